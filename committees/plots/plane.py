"""Labelled points in two dimensions, and the grid on which maps of them are worked out."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from committees._support.checks import checked_labels, unknown_choice
from committees.datasets import Toy
from committees.plots.style import CLASS_COLORS

SIDE = 150  # a map has SIDE × SIDE cells
MARGIN = 0.06  # round the points, as a part of their range
REACH = 0.05  # of a click, as a part of the frame


@dataclass(frozen=True, eq=False)
class Plane:
    """The training points of a picture. An edit gives a new plane with the same frame."""

    points: np.ndarray  # (rows, 2)
    y: np.ndarray
    classes: np.ndarray  # all that the data began with, so that an edit changes no colour
    low: np.ndarray  # the frame's bottom left
    high: np.ndarray
    source: Any  # the user's whole X, unedited
    features: list[Any]  # which two of its columns are drawn
    toy: Toy | None

    @property
    def X(self) -> Any:
        return self.table(self.points)

    @property
    def codes(self) -> np.ndarray:
        return np.searchsorted(self.classes, self.y)

    @property
    def names(self) -> list[str]:
        return [feature_name(feature) for feature in self.features]

    @property
    def n_features(self) -> int:
        return np.shape(self.source)[1]

    @property
    def middle(self) -> np.ndarray:
        return (self.low + self.high) / 2

    @property
    def grid(self) -> np.ndarray:
        """(SIDE², 2): the centres of the cells, row by row from the bottom left."""
        steps = self.low + (np.arange(SIDE)[:, None] + 0.5) / SIDE * (self.high - self.low)
        return np.column_stack([axis.ravel() for axis in np.meshgrid(*steps.T)])

    def table(self, points: Any) -> Any:
        """Points in the form that the user gave, since members may ask for columns by name."""
        points = np.asarray(points, dtype=float)
        is_frame = isinstance(self.source, pd.DataFrame)
        return pd.DataFrame(points, columns=self.features) if is_frame else points

    def rounded(self, point: np.ndarray) -> list[float]:
        """To no more digits than a click can mean."""
        digits = np.ceil(-np.log10((self.high - self.low) / (2 * SIDE)))
        return [round(float(value), int(n)) for value, n in zip(point, digits, strict=True)]

    def nearest(self, point: Any) -> int | None:
        """The row drawn closest to `point`, if any is within reach."""
        gaps = np.linalg.norm((self.points - point) / (self.high - self.low), axis=1)
        return int(np.nanargmin(gaps)) if (gaps < REACH).any() else None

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
    if toy and features is not None:
        raise ValueError("features is for your own (X, y). A toy has only two.")
    if not (toy or (isinstance(data, tuple | list) and len(data) == 2)):
        raise ValueError('data must be a toy, such as toy("moons"), or a pair (X, y).')
    X, y = (toy.X, toy.y) if toy else data
    features, points = _two_columns(X, features)
    y = checked_labels(X, y)
    classes = np.arange(toy.posterior(points[:1]).shape[1]) if toy else np.unique(y)
    if len(classes) > len(CLASS_COLORS):
        raise ValueError(f"A picture shows at most {len(CLASS_COLORS)} classes: {len(classes)}.")
    low, high = np.nanmin(points, axis=0), np.nanmax(points, axis=0)
    pad = np.where(high > low, MARGIN * (high - low), 1)
    return Plane(points, y, classes, low - pad, high + pad, X, features, toy)


def _two_columns(X: Any, features: Any) -> tuple[list[Any], np.ndarray]:
    numeric = numeric_columns(X)
    if features is None:
        features = numeric.columns[:2]
    features = list(features) if pd.api.types.is_list_like(features) else [features]
    for feature in features:
        if feature not in numeric.columns:
            raise unknown_choice("numeric feature", feature, numeric.columns)
    if len(features) != 2 or features[0] == features[1]:
        raise ValueError(f"A picture needs two different numeric features, not {features}.")
    points = numeric[features].to_numpy(float, na_value=np.nan)
    if points.shape[1] > 2:
        raise ValueError(f"Several columns share one of the names {features}. Rename them.")
    if np.isinf(points).any():
        raise ValueError(f"One of the features {features} holds infinity. Use NaN for a gap.")
    return features, points


def as_point(point: Any) -> tuple[float, float]:
    values = np.asarray(point, dtype=float).ravel()
    if values.shape != (2,) or not np.isfinite(values).all():
        raise ValueError(f"point must be two finite numbers, not {point!r}.")
    return float(values[0]), float(values[1])


def numeric_columns(X: Any) -> pd.DataFrame:
    table = pd.DataFrame(X).infer_objects().select_dtypes("number", exclude="timedelta")
    return table.dropna(axis=1, how="all")


def feature_name(column: Any) -> str:
    return column if isinstance(column, str) else f"x{column}"
