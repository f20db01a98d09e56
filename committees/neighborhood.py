"""The neighbourhood of a point: the k nearest training rows, or all those inside a ball.

Rows that tie with the k-th nearest belong too, so the order of the table never matters.
Neighbourhoods therefore differ in size. They come in blocks of one size each, which keeps
the equations on plain rectangular arrays.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from committees._support.search import Copies, Index, coordinates
from committees.equations import ROUNDING


@dataclass
class Neighborhoods:
    """Equally large neighbourhoods of some of the points, nearest row first."""

    points: np.ndarray  # (points,): which of the points asked about
    rows: np.ndarray  # (points, neighbours): which training rows
    distances: np.ndarray  # (points, neighbours)
    copies: Copies | None = None  # equal points share one search

    @classmethod
    def empty(cls, n_points: int) -> "Neighborhoods":
        return cls(np.arange(n_points), np.empty((n_points, 0), int), np.empty((n_points, 0)))

    @property
    def size(self) -> int:
        return self.rows.shape[1]

    def within(self, k: int, radius: float | None) -> Iterator["Neighborhoods"]:
        """Keep the k nearest rows, or those inside the ball. Yield a block for each size."""
        if radius is None:
            kth_distance = self.distances[:, min(k, self.size) - 1, None]
            sizes = (self.distances <= kth_distance * (1 + ROUNDING)).sum(axis=1)
        else:
            sizes = (self.distances < radius * (1 - ROUNDING)).sum(axis=1)
        for size in np.flatnonzero(np.bincount(sizes)):
            at = np.flatnonzero(sizes == size)
            rows, distances = self.rows[at, :size], self.distances[at, :size]
            yield replace(self, points=self.points[at], rows=rows, distances=distances)

    def look_up(self, record: np.ndarray | None) -> Any:
        """From (members, training rows) to (points, members, neighbours)."""
        return None if record is None else record.take(self.rows.T, axis=1).transpose(2, 0, 1)

    def fill(self, table: np.ndarray, values: Any) -> None:
        """Write these points' values into a table that has a line for every point."""
        table[self.points] = values
        if self.copies is not None:
            self.copies.fill(table, self.points)


class NeighborSearch:
    """Finds neighbourhoods among the rows of `X`, by Euclidean distance.

    >>> search = NeighborSearch(np.array([[0.0], [1.0], [3.0], [4.0]]))
    >>> [block.rows.tolist() for block in search.find(np.array([[0.2], [2.0]]), k=1)]
    [[[0]], [[1, 2]]]
    """

    def __init__(self, X: Any, space: Any = None) -> None:
        self.space = space  # a fitted transformer, if distances are measured on its output
        self.index = Index(coordinates(space, X))

    def find(self, X: Any, k: int, radius: float | None = None) -> Iterator[Neighborhoods]:
        """The index gives each point a list of near rows, which is cut to the neighbourhood."""
        for near_rows in self.index.near(coordinates(self.space, X), k, radius):
            yield from Neighborhoods(*near_rows).within(k, radius)
