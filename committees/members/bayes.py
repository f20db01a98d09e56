"""Naive Bayes for tables with numeric and nominal columns."""

from numbers import Real

import numpy as np
from scipy.special import softmax
from sklearn.utils import check_scalar

from committees.members.base import Answers, Member, most_probable


class NaiveBayesClassifier(Member):
    """A Gaussian for each numeric column, and smoothed counts for each nominal one.

    `alpha` is added to every count. `var_smoothing`, as a fraction of the largest variance,
    is added to every variance. Columns are nominal where an `AutoPreprocessor` made them so.
    """

    def __init__(self, *, alpha: float = 1.0, var_smoothing: float = 1e-9) -> None:
        self.alpha = alpha
        self.var_smoothing = var_smoothing

    def _learn(self, X: np.ndarray, y: np.ndarray) -> None:
        for name in ("alpha", "var_smoothing"):
            check_scalar(getattr(self, name), name, Real, min_val=0, include_boundaries="neither")
        by_class = [X[y == c] for c in range(len(self.classes_))]
        self.log_prior_ = np.log(np.bincount(y) / len(y))

        self.nominal_ = np.array([column.category is not None for column in self.encoding_])
        sources = np.array([column.source for column in self.encoding_])[self.nominal_]
        counts = np.array([rows[:, self.nominal_].sum(axis=0) for rows in by_class]) + self.alpha
        self.log_frequencies_ = np.log(counts / (counts @ (sources[:, None] == sources)))

        # A constant column says nothing about the class, and has no variance to divide by.
        self.numeric_ = ~self.nominal_ & (np.ptp(X, axis=0) > 0)
        floor = self.var_smoothing * X[:, self.numeric_].var(axis=0).max(initial=0)
        numbers = [rows[:, self.numeric_] for rows in by_class]
        self.means_ = np.array([rows.mean(axis=0) for rows in numbers])
        self.variances_ = np.array([rows.var(axis=0) for rows in numbers]) + floor

    def opinion(self, X: np.ndarray) -> Answers:
        numbers = X[:, self.numeric_]
        log_joint = self.log_prior_[:, None] + self.log_frequencies_ @ X[:, self.nominal_].T
        for c, (mean, variance) in enumerate(zip(self.means_, self.variances_, strict=True)):
            log_joint[c] -= ((numbers - mean) ** 2 @ (1 / variance) + np.log(variance).sum()) / 2
        return most_probable(softmax(log_joint, axis=0).T)
