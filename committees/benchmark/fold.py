"""One fold of the benchmark: train once, ask each member once, and decide in every way."""

from dataclasses import replace
from time import process_time
from typing import Any

import numpy as np
import pandas as pd
from joblib import parallel_config
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from committees import equations
from committees._support.parameters import seeded
from committees.benchmark.columns import ALL_COMMITTEES, BEST_MEMBER, FIRST_WINS, MAJORITY, STACKING
from committees.committee import Committee
from committees.decision import Decision

Answers = dict[str, np.ndarray]  # column → the number of the class chosen at each test row


class TrainedFold:
    """The members, trained on one fold's training rows, and their opinions on its test rows."""

    def __init__(self, X: Any, y: Any, X_test: Any, members: Any, seed: int) -> None:
        self.committee = Committee(members, random_state=seed).fit(X, y)
        self.query = self.committee.query(X_test)
        self.on_cv_members = self.committee.decide(self.query)
        self.on_single_members = self.committee.variant(cv_members=False).decide(self.query)

    def decide(self, name: str) -> Decision:
        """The decision of the committee with this name, from the opinions already given."""
        cv_members, rule, competence = ALL_COMMITTEES[name]
        decision = self.on_cv_members if cv_members else self.on_single_members
        return replace(decision, policy=replace(decision.policy, rule=rule, measures=competence))

    def members(self) -> Answers:
        votes = self.on_single_members.opinions.votes
        return dict(zip(self.committee.member_names_, votes.T, strict=True))

    def committees(self) -> Answers:
        answers = {}
        for name, configuration in ALL_COMMITTEES.items():
            decision = self.decide(name)
            answers[name] = decision.winners
            if configuration.rule == "wta":
                first = equations.is_highest(decision.weights).argmax(axis=1)
                answers[name + FIRST_WINS] = decision.opinions.votes[np.arange(len(first)), first]
        return answers

    def rivals(self, rivals: Any, seed: int) -> Answers:
        """The first three need no member to be trained again. All see the preprocessed rows."""
        ledger, data = self.committee.ledger_, self.query.data
        opinions = self.on_single_members.opinions
        stack = LogisticRegression(max_iter=1000)
        stack.fit(ledger.oof_probabilities.reshape(len(data.codes), -1), data.codes)
        answers = {
            BEST_MEMBER: opinions.votes[:, ledger.validation_accuracy.argmax()],
            STACKING: stack.predict(opinions.probabilities.reshape(len(opinions.votes), -1)),
            MAJORITY: np.full(len(opinions.votes), np.bincount(data.codes).argmax()),
        }
        for name, rival in rivals:
            model = seeded(name, rival, seed).fit(data.X, data.classes[data.codes])
            answers[name] = np.searchsorted(data.classes, np.ravel(model.predict(self.query.X)))
        return answers


def score_fold(
    X: pd.DataFrame, y: np.ndarray, rows: tuple, members: Any, rivals: Any, seed: int
) -> dict[str, float]:
    """The fold's line of folds.csv, without the three fields that say which fold it is."""
    train, test = rows
    # The folds already fill the cores. On Dask, jobs within jobs would also wait for each other.
    with threadpool_limits(1), parallel_config(backend="sequential", n_jobs=1):
        start = process_time()
        fold = TrainedFold(X.iloc[train], y[train], X.iloc[test], members, seed)
        answers = fold.members() | fold.committees()
        middle = process_time()
        answers |= fold.rivals(rivals, seed)
    line = {
        "n_test": len(test),
        "committee_seconds": round(middle - start, 2),
        "rival_seconds": round(process_time() - middle, 2),
    }
    _, true_class, class_sizes = np.unique(y[test], return_inverse=True, return_counts=True)
    for name, numbers in answers.items():
        hits = fold.committee.classes_[numbers] == y[test]
        recalls = np.bincount(true_class, hits) / class_sizes
        line[f"correct:{name}"] = int(hits.sum())
        line[f"balanced:{name}"] = round(float(recalls.mean()), 4)
    return line
