"""What our members share: checking input, numbering classes, and answering in one pass."""

from abc import ABC, abstractmethod
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from committees._support.encoded import Column, Encoded
from committees.equations import winner

Answers = tuple[np.ndarray, np.ndarray]  # class numbers (points,), probabilities (points, classes)


class Member(ClassifierMixin, BaseEstimator, ABC):
    """A classifier of numeric tables. Subclasses supply `_learn` and `opinion`."""

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from X and y. If X comes from an `AutoPreprocessor`, its columns are known."""
        numbers, y = validate_data(self, X, y, dtype=float)
        check_classification_targets(y)
        classes, codes = np.unique(y, return_inverse=True)
        return self.fit_checked(X if isinstance(X, Encoded) else numbers, classes, codes)

    def fit_checked(self, X: np.ndarray, classes: np.ndarray, codes: np.ndarray) -> Self:
        """Learn from finite floats and class numbers, which a committee checks once for all."""
        present, codes = np.unique(codes, return_inverse=True)
        self.classes_, self.n_features_in_ = classes[present], X.shape[1]
        names = getattr(self, "feature_names_in_", (f"x{i}" for i in range(X.shape[1])))
        self.encoding_ = getattr(X, "encoding", None) or [Column(n, i) for i, n in enumerate(names)]
        self._learn(np.asarray(X, dtype=float), codes)
        return self

    def predict(self, X: Any) -> np.ndarray:
        votes, _ = self._answers(X)
        return self.classes_[votes]

    def predict_proba(self, X: Any) -> np.ndarray:
        return self._answers(X)[1]

    def _answers(self, X: Any) -> Answers:
        check_is_fitted(self)
        return self.opinion(validate_data(self, X, reset=False, dtype=float))

    @abstractmethod
    def _learn(self, X: np.ndarray, y: np.ndarray) -> None:
        """Learn from classes numbered 0, 1, ..."""

    @abstractmethod
    def opinion(self, X: np.ndarray) -> Answers:
        """The chosen classes and the probabilities together, for input that is already checked."""


def most_probable(probabilities: np.ndarray) -> Answers:
    return winner(probabilities), probabilities
