"""Shortcuts for the neighbour search. None of them ever misses a neighbour."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from committees._support.rows import batches, center_of, compact, dense, transformed
from committees.equations import ROUNDING

TREE_COLUMNS = 7  # with more columns than this, a scan of all rows is quicker than a k-d tree


def coordinates(space: Any, X: Any) -> np.ndarray:
    X = transformed(space, X)
    try:
        return np.asarray_chkfinite(dense(X), dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"Distances need finite numbers without gaps ({error}). "
            "Use preprocessor='auto' or neighbor_space=AutoPreprocessor()."
        ) from error


class Copies(NamedTuple):
    """Which rows of a table repeat an earlier row."""

    rows: np.ndarray
    originals: np.ndarray  # the first row that equals each

    @classmethod
    def among(cls, X: np.ndarray) -> "Copies":
        # Only rows with the same fingerprint can be equal, and this is quicker than sorting them.
        kinds, _ = pd.factorize(np.einsum("ij,j", X, np.sin(np.arange(X.shape[1]) + 1.0)))
        first = np.flatnonzero(np.diff(np.maximum.accumulate(kinds), prepend=-1))[kinds]
        rows = np.flatnonzero(first != np.arange(len(X)))
        rows = rows[(X[rows] == X[first[rows]]).all(axis=1)]
        return cls(rows, first[rows])

    def fill(self, table: np.ndarray, written: np.ndarray) -> None:
        """Repeat the lines just written for their copies."""
        due = np.isin(self.originals, written, kind="table")
        table[self.rows[due]] = table[self.originals[due]]


class Index:
    """Lists rows of `X` near a point, in order: all of its neighbourhood, and perhaps more."""

    def __init__(self, X: np.ndarray) -> None:
        self.X, self.n_rows = compact(X), len(X)
        self.tree = KDTree(X) if X.shape[1] <= TREE_COLUMNS else None
        # Centred and scaled, so that any table fits into single precision, which is twice as fast.
        self.center = center_of(X)
        self.scale = np.abs(X - self.center).max() or 1.0
        v = (X - self.center) / self.scale
        self.sketch = compact(np.vstack([-2 * v.T, (v**2).sum(axis=1)]).astype(np.float32))

    def near(self, X: np.ndarray, k: int, radius: float | None) -> Iterator[tuple]:
        """Yield the fields of `Neighborhoods`, in blocks small enough to work on."""
        found = Copies.among(X)
        copies = found if len(found.rows) else None
        pending = np.delete(np.arange(len(X)), found.rows)
        # The tree gives a fixed number of rows. Where all of them belong, more might: ask again.
        width = k + 1 if radius is None else 8
        while self.tree is not None and len(pending) and width <= self.n_rows // 8:
            unfinished = []
            for points in batches(pending, width):
                distances, rows = self.tree.query(X[points], width)
                done = distances[:, -1] > (radius or distances[:, k - 1] * (1 + ROUNDING))
                unfinished.append(points[~done])
                kept = slice(None) if done.all() else done
                yield points[kept], rows[kept], distances[kept], copies
            pending, width = np.concatenate(unfinished), 4 * width
        for points in batches(pending, self.n_rows):
            if radius is None:
                yield points, *self._scan_nearest(X[points], min(k, self.n_rows)), copies
            else:
                yield points, *self._scan_ball(X[points], radius), copies

    def _scan_ball(self, X: np.ndarray, radius: float) -> tuple[np.ndarray, np.ndarray]:
        distances = cdist(X, dense(self.X))
        rows = distances.argsort(axis=1)[:, : (distances < radius).sum(axis=1).max()]
        return rows, np.take_along_axis(distances, rows, axis=1)

    def _scan_nearest(self, X: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
        """The shortlisted rows in order, and their exact distances, padded with infinity."""
        point, row = np.divmod(np.flatnonzero(self._shortlist(X, k)), self.n_rows)
        place = np.arange(len(point)) - np.searchsorted(point, point)
        distances = np.full((len(X), place.max() + 1), np.inf)
        rows = np.zeros(distances.shape, dtype=int)
        rows[point, place] = row
        for at in batches(np.arange(len(point)), X.shape[1]):
            gaps = X[point[at]] - dense(self.X[row[at]])
            distances[point[at], place[at]] = np.sqrt(np.einsum("ij,ij->i", gaps, gaps))
        order = np.arange(len(X))[:, None], distances.argsort(axis=1)
        return rows[order], distances[order]

    @np.errstate(over="ignore", invalid="ignore")
    def _shortlist(self, X: np.ndarray, k: int) -> np.ndarray:
        """(points, rows): could the row be among the k nearest? A rough product rules out most."""
        x, (n_terms, n_rows) = (X - self.center) / self.scale, self.sketch.shape
        # |x - v|² = |x|² - 2 x·v + |v|², and |x|² does not change the order.
        rough = np.column_stack([x, np.ones(len(x))]).astype(np.float32) @ self.sketch
        # Each group's minimum is some row's value, so at least k rows are within the k-th of them.
        n_groups = min(n_rows, 64 * k)
        grouped = rough[:, : n_rows // n_groups * n_groups].reshape(len(x), -1, n_groups)
        kth = np.partition(grouped.min(axis=1), k - 1, axis=1)[:, k - 1]
        # Each term can add an error of 6e-8 of their total size, which for rows this near is at
        # most 9|x|² + 4|kth|. The margin covers that twice: for the row, and for the k-th itself.
        margin = 1e-6 * (n_terms + 3) * (2 * (x**2).sum(axis=1) + np.abs(kth)) + 1e-30
        return ~(rough > (kth + margin).astype(np.float32)[:, None])  # an overflow keeps the row
