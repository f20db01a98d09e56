"""One fold of the benchmark: train once, ask each member once, and decide in every way."""

from time import process_time
from typing import Any

import numpy as np
from joblib import parallel_config
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.utils.validation import has_fit_parameter
from threadpoolctl import threadpool_limits

from committees import equations
from committees._support.models import Models, fit_model
from committees._support.parameters import seeded
from committees.benchmark.columns import ALL_COMMITTEES, BEST_MEMBER, FIRST_WINS, MAJORITY, STACKING
from committees.benchmark.data import Data
from committees.committee import Committee
from committees.competence import as_measures
from committees.decision import Decision
from committees.preprocessing import AutoPreprocessor

Answers = dict[str, np.ndarray]  # column → the number of the class chosen at each test row


class TrainedFold:
    """The members, trained on one fold's training rows, and their opinions on its test rows."""

    def __init__(self, training: Data, X_test: Any, members: Any, seed: int) -> None:
        self.training, self.X_test, self.seed = training, X_test, seed
        # Between them, these two measures need all the evidence that any measure can.
        self.committee = Committee(members, competence=("local", "local_cv"), random_state=seed)
        self.committee.fit(training.X, training.y, groups=training.groups)
        self.single = self.committee.variant(cv_members=False)
        self.query = self.committee.query(X_test)
        self.opinions = self.single.decide(self.query).opinions

    def decide(self, cv_members: bool, rule: str, competence: Any) -> Decision:
        """What `variant(...).decide` would give, without the cost of making each variant."""
        committee = self.committee if cv_members else self.single
        return Decision(committee, self.query, as_measures(competence), rule)

    def members(self) -> Answers:
        return dict(zip(self.committee.member_names_, self.opinions.votes.T, strict=True))

    def committees(self, measures: dict[str, Any]) -> Answers:
        answers = {name: self.decide(True, "weighting", f).winners for name, f in measures.items()}
        for name, configuration in ALL_COMMITTEES.items():
            decision = self.decide(*configuration)
            answers[name] = decision.winners
            if configuration.rule == "wta":
                first = equations.is_highest(decision.weights).argmax(axis=1)
                answers[name + FIRST_WINS] = decision.opinions.votes[np.arange(len(first)), first]
        return answers

    def baselines(self) -> Answers:
        """The rivals that need no member to be trained again."""
        committee, y = self.committee, self.committee._ledger.training_classes
        out_of_fold = np.empty((len(y), *self.opinions.probabilities.shape[1:]))
        for j, member in enumerate(committee.members_.values()):
            for model, (_, rows) in zip(member.estimators_, member.folds_, strict=True):
                submodel = Models([model], committee.classes_, committee.rows_[rows])
                out_of_fold[rows, j] = submodel.probabilities()[:, 0]
        stack = LogisticRegression(max_iter=1000).fit(out_of_fold.reshape(len(y), -1), y)
        return {
            BEST_MEMBER: self.opinions.votes[:, committee.ledger_.validation_accuracy.argmax()],
            STACKING: stack.predict(self.opinions.probabilities.reshape(len(self.X_test), -1)),
            MAJORITY: np.full(len(self.X_test), np.bincount(y).argmax()),
        }

    def rival(self, name: str, rival: Any) -> np.ndarray:
        """A rival gets the members' columns, unless some part of it prepares its own."""
        (X, y, groups), X_test, classes = self.training, self.X_test, self.committee.classes_
        parts = {"": rival} | rival.get_params()
        if not any(map(_prepares_columns, parts.values())):
            X, X_test = self.committee.rows_, self.query.X
        model = seeded(name, rival, self.seed)
        # A Committee seeds its own members, so the outermost is put back with only its own seed.
        for key in sorted(parts, key=len, reverse=True):
            if isinstance(part := parts[key], Committee):
                part = clone(part).set_params(random_state=part.random_state or self.seed)
                model = model.set_params(**{key: part}) if key else part
        if has_fit_parameter(model, "groups"):
            model.fit(X, y, groups=groups)
        else:
            model = fit_model(model, X, classes, self.committee._ledger.training_classes)
        return Models([model], classes, X_test, name).votes()[:, 0]


def _prepares_columns(part: Any) -> bool:
    step = part.preprocessor if isinstance(part, Committee) else None
    return step is not None or isinstance(part, AutoPreprocessor | ColumnTransformer)


def score_fold(
    data: Data, folds: list, number: int, members: Any, measures: Any, rivals: Any, seed: int
) -> dict[str, float]:
    """The scores on one of a repetition's `folds`, as the fields of folds.csv."""
    training, test = map(data.take, folds[number])
    # The folds already fill the cores. On Dask, jobs within jobs would also wait for each other.
    with threadpool_limits(1), parallel_config(backend="sequential", n_jobs=1):
        start = process_time()
        fold = TrainedFold(training, test.X, members, seed)
        answers = fold.members() | fold.committees(measures)
        middle = process_time()
        answers |= fold.baselines() | {name: fold.rival(name, rival) for name, rival in rivals}
    seconds = {"committee_seconds": middle - start, "rival_seconds": process_time() - middle}
    line = {"n_test": len(test.y)} | seconds
    weights = _balancing_weights(data.y, [rows for _, rows in folds], number)
    for name, numbers in answers.items():
        hits = fold.committee.classes_[numbers] == test.y
        line |= {f"correct:{name}": int(hits.sum()), f"balanced:{name}": float(hits @ weights)}
    return {field: round(value, 4) for field, value in line.items()}


def _balancing_weights(y: np.ndarray, tests: list[np.ndarray], number: int) -> np.ndarray:
    """Weights for one fold's test rows, by which each class counts equally in the folds' mean.

    A class too rare to be in every fold counts for more in those that hold it.
    """
    classes, y = np.unique(y, return_inverse=True)
    sizes = np.array([np.bincount(y[rows], minlength=len(classes)) for rows in tests])
    share_of_folds = (sizes > 0).mean(axis=0)
    return 1 / (len(classes) * sizes[number] * share_of_folds)[y[tests[number]]]
