"""Support vector machines, trained by scikit-learn and evaluated by matrix products."""

from itertools import combinations
from numbers import Real

import numpy as np
from scipy.special import softmax
from sklearn.svm import SVC
from sklearn.utils import check_scalar

from committees._support.rows import batches, center_of, compact
from committees.members.base import Answers, Member


class SVMClassifier(Member):
    """One machine for each pair of classes, with a `"rbf"` (Gaussian) or `"linear"` kernel.

    The class is the one that wins most pairs, exactly as in `SVC`. The probabilities are the
    softmax of each class's worst margin against any other.
    """

    def __init__(self, kernel: str = "rbf", *, C: float = 1.0, gamma: float = 0.1) -> None:
        self.kernel = kernel
        self.C = C
        self.gamma = gamma

    def _learn(self, X: np.ndarray, y: np.ndarray) -> None:
        if self.kernel not in ("rbf", "linear"):
            raise ValueError(f"kernel must be 'rbf' or 'linear', not {self.kernel!r}.")
        check_scalar(self.gamma, "gamma", Real, min_val=0)
        svc = SVC(kernel=self.kernel, C=self.C, gamma=self.gamma).fit(X, y)
        self.pairs_ = list(combinations(range(len(self.classes_)), 2))
        # SVC packs the weights of all machines together, and flips the sign for two classes.
        sign = -1 if len(self.classes_) == 2 else 1
        packed, owner = sign * svc.dual_coef_, y[svc.support_]
        self.intercepts_ = sign * svc.intercept_
        self.weights_ = np.array(
            [packed[b - 1] * (owner == a) + packed[a] * (owner == b) for a, b in self.pairs_]
        )
        if self.kernel == "linear":
            self.weights_ = self.weights_ @ svc.support_vectors_
            return
        # -γ|x - v|² = (x, |x|², 1)·(2γv, -γ, -γ|v|²). Centring keeps the rounding small.
        self.center_ = center_of(svc.support_vectors_)
        v = svc.support_vectors_ - self.center_
        terms = np.column_stack([-2 * v, np.ones(len(v)), (v**2).sum(axis=1)])
        self.support_terms_ = compact(-self.gamma * terms)

    def opinion(self, X: np.ndarray) -> Answers:
        wins = np.zeros((len(self.classes_), len(X)), dtype=int)
        worst = np.full(wins.shape, np.inf)
        for (a, b), margin in zip(self.pairs_, self._margins(X), strict=True):
            wins[a] += margin > 0
            wins[b] += margin <= 0
            worst[a] = np.minimum(worst[a], margin)
            worst[b] = np.minimum(worst[b], -margin)
        return wins.argmax(axis=0), softmax(worst, axis=0).T

    def _margins(self, X: np.ndarray) -> np.ndarray:
        """(pairs, points): positive where the first class of the pair wins."""
        if self.kernel == "linear":
            return self.weights_ @ X.T + self.intercepts_[:, None]
        x = X - self.center_
        terms = np.column_stack([x, np.einsum("ij,ij->i", x, x), np.ones(len(x))])
        margins = []
        for part in batches(terms, 4 * self.support_terms_.shape[0]):
            exponents = self.support_terms_ @ part.T
            margins.append(self.weights_ @ np.exp(exponents, out=exponents))
        return np.hstack(margins) + self.intercepts_[:, None]
