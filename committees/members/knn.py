"""k nearest neighbours."""

from numbers import Integral

import numpy as np
from sklearn.utils import check_scalar

from committees._support.search import Copies
from committees.equations import ROUNDING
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
        # Equal rows are searched for once, and vote as many times as they occur.
        copies = Copies.among(X)
        ballots = np.eye(len(self.classes_))[y]
        np.add.at(ballots, copies.originals, ballots[copies.rows])
        self.search_ = NeighborSearch(np.delete(X, copies.rows, axis=0))
        self.ballots_ = np.delete(ballots, copies.rows, axis=0).T  # (classes, distinct rows)
        self.has_copies_ = len(copies.rows) > 0

    def opinion(self, X: np.ndarray) -> Answers:
        counts = np.empty((len(X), len(self.classes_)), order="F")
        for near in self.search_.find(X, self.n_neighbors):
            ballots = near.look_up(self.ballots_)  # (points, classes, neighbours)
            if self.has_copies_:  # so the k-th row comes sooner than the k-th distinct one
                short = (ballots.sum(axis=1).cumsum(axis=1)[:, :-1] < self.n_neighbors).sum(axis=1)
                kth_distance = np.take_along_axis(near.distances, short[:, None], axis=1)
                ballots *= (near.distances <= kth_distance * (1 + ROUNDING))[:, None]
            near.fill(counts, ballots.sum(axis=2))
        return most_probable(counts / counts.sum(axis=1, keepdims=True))
