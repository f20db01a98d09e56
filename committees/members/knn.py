"""k nearest neighbours."""

from numbers import Integral

import numpy as np
from sklearn.utils import check_scalar

from committees.equations import voting
from committees.members.base import Answers, Member, most_probable
from committees.neighborhood import NeighborSearch


class KNNClassifier(Member):
    """The nearest training rows vote, and so does every row that ties with the k-th.

    >>> KNNClassifier(1).fit([[0], [2], [9]], ["a", "b", "b"]).predict_proba([[1]])
    array([[0.5, 0.5]])
    """

    def __init__(self, n_neighbors: int = 5) -> None:
        self.n_neighbors = n_neighbors

    def _learn(self, X: np.ndarray, y: np.ndarray) -> None:
        check_scalar(self.n_neighbors, "n_neighbors", Integral, min_val=1)
        self.search_, self.y_ = NeighborSearch(X.copy()), y

    def opinion(self, X: np.ndarray) -> Answers:
        shares = np.empty((len(X), len(self.classes_)), order="F")
        for points, rows, _ in self.search_.find(X, self.n_neighbors):
            shares[points] = voting(self.y_[rows.T].T, len(self.classes_)) / rows.shape[1]
        return most_probable(shares)
