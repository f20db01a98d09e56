"""One fold of the benchmark: train once, ask each member once, and decide in every way."""

from time import process_time
from typing import Any

import numpy as np
import pandas as pd
from joblib import parallel_config
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from committees import equations
from committees._support.models import Models
from committees._support.parameters import seeded
from committees.benchmark.columns import ALL_COMMITTEES, BEST_MEMBER, FIRST_WINS, MAJORITY, STACKING
from committees.committee import Committee
from committees.decision import Decision

Answers = dict[str, np.ndarray]  # column → the number of the class chosen at each test row


class TrainedFold:
    """The members, trained on one fold's training rows, and their opinions on its test rows."""

    def __init__(self, X: Any, y: Any, X_test: Any, members: Any, seed: int) -> None:
        all_evidence = ("local", "local_cv")
        self.committee = Committee(members, competence=all_evidence, random_state=seed).fit(X, y)
        self.single = self.committee.variant(cv_members=False)
        self.query = self.committee.query(X_test)
        self.on_single_members = self.single.decide(self.query)

    def decide(self, name: str) -> Decision:
        """The decision of the committee with this name, from the opinions already given."""
        cv_members, rule, competence = ALL_COMMITTEES[name]
        return Decision(self.committee if cv_members else self.single, self.query, competence, rule)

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
        committee, opinions = self.committee, self.on_single_members.opinions
        X, classes, codes = committee.rows_, committee.classes_, committee._ledger.training_classes
        oof = np.empty((len(codes), len(committee.members_), len(classes)))
        for j, member in enumerate(committee.members_.values()):
            for model, (_, rows) in zip(member.estimators_, member.folds_, strict=True):
                oof[rows, j] = Models([model], classes, X[rows]).probabilities()[:, 0]
        stack = LogisticRegression(max_iter=1000).fit(oof.reshape(len(codes), -1), codes)
        answers = {
            BEST_MEMBER: opinions.votes[:, committee.ledger_.validation_accuracy.argmax()],
            STACKING: stack.predict(opinions.probabilities.reshape(len(opinions.votes), -1)),
            MAJORITY: np.full(len(opinions.votes), np.bincount(codes).argmax()),
        }
        for name, rival in rivals:
            model = seeded(name, rival, seed).fit(X, classes[codes])
            answers[name] = np.searchsorted(classes, np.ravel(model.predict(self.query.X)))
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
