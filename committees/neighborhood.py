"""The neighbourhood of a point: the k nearest training rows, or all those inside a ball.

Rows that tie with the k-th nearest belong too, so the order of the table never matters.
Neighbourhoods therefore differ in size. They come in blocks of one size each, which keeps
the equations on plain rectangular arrays and memory bounded.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from committees._support.rows import batches
from committees._support.shortlist import Shortlist
from committees.equations import ROUNDING

TREE_COLUMNS = 7  # with more columns than this, a scan of all rows is quicker than a k-d tree


class Neighborhoods(NamedTuple):
    """Equally large neighbourhoods of some of the points, nearest row first."""

    points: np.ndarray  # (points,): which of the points asked about
    rows: np.ndarray  # (points, neighbours): which training rows
    distances: np.ndarray  # (points, neighbours)

    def sizes(self, k: int, radius: float | None) -> np.ndarray:
        """How many of each point's rows are among its k nearest, or inside its ball."""
        if radius is not None:
            return (self.distances < radius * (1 - ROUNDING)).sum(axis=1)
        kth = self.distances[:, min(k, self.distances.shape[1]) - 1, None]
        return (self.distances <= kth * (1 + ROUNDING)).sum(axis=1)

    def cut(self, sizes: np.ndarray, widest: float = np.inf) -> Iterator["Neighborhoods"]:
        """Cut each point's rows to its size, and yield a block for each size up to `widest`."""
        for size in np.flatnonzero(np.bincount(sizes)):
            if size <= widest:
                at = np.flatnonzero(sizes == size)
                yield Neighborhoods(
                    self.points[at], self.rows[at, :size], self.distances[at, :size]
                )


class NeighborSearch:
    """Finds neighbourhoods among the rows of `X`, by Euclidean distance.

    >>> search = NeighborSearch(np.array([[0.0], [1.0], [3.0], [4.0]]))
    >>> [block.rows.tolist() for block in search.find(np.array([[0.2], [2.0]]), k=1)]
    [[[0]], [[1, 2]]]
    """

    def __init__(self, X: np.ndarray) -> None:
        self.X = X
        self.tree = KDTree(X) if X.shape[1] <= TREE_COLUMNS else None
        self.shortlist = Shortlist(X)

    def find(self, X: np.ndarray, k: int, radius: float | None = None) -> Iterator[Neighborhoods]:
        """Yield blocks that hold each point of `X` once."""
        pending = np.arange(len(X))
        # The tree gives a fixed number of rows. Where all of them belong, more might: ask again.
        width = k + 1 if radius is None else 8
        while self.tree is not None and len(pending) and width <= len(self.X) // 8:
            unfinished = []
            for points in batches(pending, width):
                distances, rows = self.tree.query(X[points], width)
                nearest = Neighborhoods(points, rows, distances)
                sizes = nearest.sizes(k, radius)
                yield from nearest.cut(sizes, widest=width - 1)
                unfinished.append(points[sizes == width])
            pending, width = np.concatenate(unfinished), 4 * width
        for points in batches(pending, len(self.X)):
            if radius is None:
                distances, rows = self._scan_nearest(X[points], min(k, len(self.X)))
            else:
                distances, rows = self._scan_ball(X[points], radius)
            nearest = Neighborhoods(points, rows, distances)
            yield from nearest.cut(nearest.sizes(k, radius))

    def _scan_ball(self, X: np.ndarray, radius: float) -> tuple[np.ndarray, np.ndarray]:
        distances = cdist(X, self.X)
        rows = distances.argsort(axis=1)[:, : (distances < radius).sum(axis=1).max()]
        return np.take_along_axis(distances, rows, axis=1), rows

    def _scan_nearest(self, X: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
        """Exact distances to the shortlisted rows, in order, padded with infinity."""
        point, row = np.divmod(np.flatnonzero(self.shortlist.candidates(X, k)), len(self.X))
        place = np.arange(len(point)) - np.searchsorted(point, point)
        distances = np.full((len(X), place.max() + 1), np.inf)
        rows = np.zeros(distances.shape, dtype=int)
        rows[point, place] = row
        for at in batches(np.arange(len(point)), X.shape[1]):
            gaps = X[point[at]] - self.X[row[at]]
            distances[point[at], place[at]] = np.sqrt(np.einsum("ij,ij->i", gaps, gaps))
        order = np.arange(len(X))[:, None], distances.argsort(axis=1)
        return distances[order], rows[order]
