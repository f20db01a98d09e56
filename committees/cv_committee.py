"""The models of one cross-validation: they vote, and they validate."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, get_tags
from sklearn.utils.validation import check_is_fitted

from committees import equations as eq
from committees._support.checks import checked_labels, checked_rows, unknown_choice
from committees._support.folds import make_folds
from committees._support.lazy import cached_property
from committees._support.models import Models, fit_model, in_parallel
from committees._support.parameters import as_seed, checked_submodel
from committees._support.rows import take_rows
from committees.rules import shares


@dataclass(eq=False, repr=False)
class CVCommittee(ClassifierMixin, BaseEstimator):
    """Cross-validate `estimator`, and let the submodels decide by "voting" or "weighting".

    X reaches the estimator untouched. `cv`, `n_jobs` and `random_state` are as in `Committee`.

    Attributes
    ----------
    estimators_ : list
        One fitted submodel for each fold.
    folds_ : list
        The (training rows, validation rows) of each.
    oof_predictions_ : array
        Out-of-fold answers: each row's class, according to the submodel that did not see it.
    validation_accuracy_ : float
        V in (9), the mean accuracy over the folds.

    Examples
    --------
    >>> from committees.members import KNNClassifier
    >>> X, y = [[0], [1], [2], [7], [8], [9]], list("aaabbb")
    >>> CVCommittee(KNNClassifier(1), cv=3).fit(X, y).validation_accuracy_
    1.0
    """

    estimator: Any
    _: KW_ONLY
    rule: str = "voting"
    cv: Any = 10
    n_jobs: int | None = None
    random_state: Any = 0

    def fit(self, X: Any, y: Any, *, groups: Any = None) -> Self:
        """For each fold, train a submodel on the other rows, and test it on that fold."""
        if self.rule not in ("voting", "weighting"):
            raise unknown_choice("rule", self.rule, ("voting", "weighting"))
        seed = as_seed(self.random_state)
        estimator = checked_submodel(self.estimator, seed)
        X, y = checked_rows(self, X, reset=True), checked_labels(X, y)
        classes, class_numbers = np.unique(y, return_inverse=True)
        folds = make_folds(self.cv, X, y, groups, seed)

        def submodel(training: np.ndarray, validation: np.ndarray) -> tuple[Any, np.ndarray]:
            model = fit_model(estimator, take_rows(X, training), classes, class_numbers[training])
            unseen = take_rows(X, validation)
            return model, Models([model], classes, unseen).votes()[:, 0]  # model.predict(unseen)

        models, answers = zip(*in_parallel(submodel, folds, [estimator], self.n_jobs), strict=True)
        self.classes_, self.folds_, self.estimators_ = classes, folds, list(models)
        self.oof_predictions_ = np.empty_like(y)
        for (_, validation), votes in zip(folds, answers, strict=True):
            self.oof_predictions_[validation] = classes[votes]
        correct = self.oof_predictions_ == y
        self.validation_accuracy_ = float(np.mean([correct[rows].mean() for _, rows in folds]))
        return self

    def predict(self, X: Any) -> np.ndarray:
        winners = eq.winner(self.predict_proba(X))
        return self.classes_[winners]

    def predict_proba(self, X: Any) -> np.ndarray:
        """(rows, classes): the shares of the vote (2), or the mean probabilities (3)."""
        check_is_fitted(self)
        opinion = Opinion(self, checked_rows(self, X, reset=False))
        return shares(opinion.vote_counts if self.rule == "voting" else opinion.probabilities)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags = get_tags(self.estimator).input_tags
        return tags


class SingleModel(BaseEstimator):
    """A member that is not a CV-committee: one model, trained on all the rows."""

    def __init__(self, estimator: Any) -> None:
        self.estimator = estimator

    def fit(self, X: Any, y: np.ndarray) -> Self:
        self.classes_, class_numbers = np.unique(y, return_inverse=True)
        self.estimators_ = [fit_model(self.estimator, X, self.classes_, class_numbers)]
        return self


class Opinion:
    """What one member says at the points X: its models vote, and their probabilities are averaged.

    A single model is the case of one voter. Classes go by their numbers, from 0.
    """

    def __init__(self, member: CVCommittee | SingleModel, X: Any, name: str | None = None) -> None:
        self.member = member
        self._models = Models(member.estimators_, member.classes_, X, name)

    @cached_property
    def model_votes(self) -> eq.Votes:
        """(points, models)"""
        return self._models.votes()

    @property
    def vote_counts(self) -> eq.Scores:
        """(points, classes): voting (2) among the models."""
        return eq.voting(self.model_votes, len(self.member.classes_))

    @cached_property
    def votes(self) -> np.ndarray:
        """(points,): F_j(x), the class that most of the models chose."""
        is_single = len(self.member.estimators_) == 1
        return self.model_votes[:, 0] if is_single else eq.winner(self.vote_counts)

    @cached_property
    def probabilities(self) -> eq.Scores:
        """(points, classes): p(i | x, F_j), by weighting (3) among the models."""
        return eq.weighting(self._models.probabilities())
