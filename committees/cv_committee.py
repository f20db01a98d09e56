"""The models of one cross-validation, kept and used together."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, get_tags
from sklearn.utils.validation import check_is_fitted

from committees import equations
from committees._support.checks import checked_labels, checked_rows, unknown_choice
from committees._support.parameters import as_seed, check_classifier, seeded
from committees.folds import Folding
from committees.opinions import Opinion
from committees.rules import shares
from committees.training import Record, TrainingSet, train


class CVCommittee(ClassifierMixin, BaseEstimator):
    """Cross-validate `estimator`, and let the fold models decide by "voting" or "weighting".

    X reaches the estimator untouched. `cv`, `n_jobs` and `random_state` are as in `Committee`.

    Attributes
    ----------
    estimators_ : one fitted submodel for each fold
    folds_ : the (training rows, validation rows) of each
    oof_predictions_ : each row's class, according to the submodel that did not see it
    validation_accuracy_ : V in (9), the mean accuracy over the folds

    Examples
    --------
    >>> from committees.members import KNNClassifier
    >>> X, y = [[0], [1], [2], [7], [8], [9]], list("aaabbb")
    >>> CVCommittee(KNNClassifier(1), cv=3).fit(X, y).validation_accuracy_
    1.0
    """

    def __init__(
        self,
        estimator: Any,
        *,
        rule: str = "voting",
        cv: Any = 10,
        n_jobs: int | None = None,
        random_state: Any = 0,
    ) -> None:
        self.estimator = estimator
        self.rule = rule
        self.cv = cv
        self.n_jobs = n_jobs
        self.random_state = random_state

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        if self.rule not in ("voting", "weighting"):
            raise unknown_choice("rule", self.rule, ("voting", "weighting"))
        name, seed = type(self.estimator).__name__, as_seed(self.random_state)
        check_classifier(name, self.estimator)
        X = checked_rows(self, X, reset=True)
        data = TrainingSet(X, *np.unique(checked_labels(X, y), return_inverse=True))
        folding = Folding(self.cv, X, data.codes, groups, seed)
        (record,) = train(
            [Record(name, seeded(name, self.estimator, seed), data, folding)], self.n_jobs
        )
        self.classes_, self.estimators_ = data.classes, list(record.models)
        self.folds_, self.oof_predictions_ = folding.folds, data.classes[record.oof_votes]
        self.validation_accuracy_ = record.validation_accuracy
        self._member = record.member
        return self

    def predict(self, X: Any) -> np.ndarray:
        winners = equations.winner(self.predict_proba(X))
        return self.classes_[winners]

    def predict_proba(self, X: Any) -> np.ndarray:
        """(rows, classes): the shares of the vote (2), or the mean probabilities (3)."""
        check_is_fitted(self)
        opinion = Opinion(self._member, checked_rows(self, X, reset=False))
        if self.rule == "voting":
            return shares(equations.voting(opinion.model_votes, len(self.classes_)))
        return shares(opinion.probabilities)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags = get_tags(self.estimator).input_tags
        return tags
