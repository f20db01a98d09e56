"""Labelled points in two dimensions, and the grid on which maps of them are worked out."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from committees.datasets import Toy
from committees.plots.style import CLASS_COLORS
from committees.validation import checked_labels, unknown_choice

SIDE = 150  # a map has SIDE × SIDE cells
MARGIN = 0.06


@dataclass(frozen=True, eq=False)
class Plane:
    """The training points of a picture. An edit gives a new plane with the same frame."""

    points: np.ndarray  # (rows, 2)
    y: np.ndarray
    classes: np.ndarray  # all that the data began with, so that an edit changes no colour
    low: np.ndarray
    high: np.ndarray
    names: list[str]
    columns: Any = None  # a DataFrame's own two labels
    n_features: int = 2  # in the table that these two came from
    toy: Toy | None = None

    @property
    def X(self) -> Any:
        return self.table(self.points)

    @property
    def codes(self) -> np.ndarray:
        return np.searchsorted(self.classes, self.y)

    @property
    def grid(self) -> np.ndarray:
        """(SIDE², 2): the centres of the cells, row by row from the bottom left."""
        steps = self.low + (np.arange(SIDE)[:, None] + 0.5) / SIDE * (self.high - self.low)
        return np.column_stack([axis.ravel() for axis in np.meshgrid(*steps.T)])

    def table(self, points: Any) -> Any:
        """Points in the form that the user gave, since members may ask for columns by name."""
        points = np.asarray(points, dtype=float)
        return points if self.columns is None else pd.DataFrame(points, columns=self.columns)

    def nearest(self, point: Any, within: float = 0.05) -> int | None:
        """The row drawn closest to `point`, if any is within this part of the frame."""
        gaps = np.linalg.norm((self.points - point) / (self.high - self.low), axis=1)
        return int(np.nanargmin(gaps)) if (gaps < within).any() else None

    def added(self, point: Any, label: Any) -> Self:
        return replace(self, points=np.vstack([self.points, point]), y=np.append(self.y, label))

    def removed(self, row: int) -> Self:
        return replace(self, points=np.delete(self.points, row, 0), y=np.delete(self.y, row))

    def relabelled(self, row: int) -> Self:
        """This row moves on to the next class."""
        y = self.y.copy()
        y[row] = self.classes[(self.codes[row] + 1) % len(self.classes)]
        return replace(self, y=y)


def as_plane(data: Any, features: Any = None) -> Plane:
    """From a toy or `(X, y)`. `features` picks two numeric columns, by default the first two."""
    toy = data if isinstance(data, Toy) else None
    X, y = as_pair(data)
    numeric = numeric_columns(X)
    features = list(numeric.columns[:2] if features is None else features)
    for feature in features:
        if feature not in numeric.columns:
            raise unknown_choice("numeric feature", feature, numeric.columns)
    if len(features) != 2 or features[0] == features[1]:
        raise ValueError(f"A picture needs two different numeric features, not {features}.")
    points, y = numeric[features].to_numpy(float, na_value=np.nan), checked_labels(X, y)
    if np.isinf(points).any():
        raise ValueError(f"One of the features {features} holds infinity. Use NaN for a gap.")
    classes = np.arange(toy.posterior(points[:1]).shape[1]) if toy else np.unique(y)
    if len(classes) > len(CLASS_COLORS):
        raise ValueError(f"A picture shows at most {len(CLASS_COLORS)} classes: {len(classes)}.")
    low, high = np.nanmin(points, axis=0), np.nanmax(points, axis=0)
    pad = np.where(high > low, MARGIN * (high - low), 1)
    names = [feature_name(feature) for feature in features]
    columns = features if isinstance(X, pd.DataFrame) else None
    return Plane(points, y, classes, low - pad, high + pad, names, columns, np.shape(X)[1], toy)


def as_pair(data: Any) -> tuple[Any, Any]:
    if isinstance(data, Toy):
        return data.X, data.y
    if not (isinstance(data, tuple | list) and len(data) == 2):
        raise ValueError('data must be a toy, such as toy("moons"), or a pair (X, y).')
    return data[0], data[1]


def numeric_columns(X: Any) -> pd.DataFrame:
    table = pd.DataFrame(X).infer_objects().select_dtypes("number", exclude="timedelta")
    return table.dropna(axis=1, how="all")


def feature_name(column: Any) -> str:
    return column if isinstance(column, str) else f"x{column}"
