"""Labelled points in two dimensions, the grid on which maps are worked out, and marks on them."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from contourpy import contour_generator
from scipy.ndimage import gaussian_filter

from committees._support.checks import checked_labels, unknown_choice
from committees.datasets.toys import Toy
from committees.plots.style import CLASS_COLORS, CLASS_MARKERS, INK

SIDE = 150  # a map has SIDE × SIDE cells
MARGIN = 0.06  # round the points, as a part of their range
REACH = 0.05  # of a click, as a part of the frame
N_FRESH = 4000
FRESH_SEED = (1, 2, 3)  # a sequence, so that no toy's whole-number seed gives the same points
CENTRES = (np.arange(SIDE) + 0.5) / SIDE  # of the cells, along a side of the frame


class Pen(NamedTuple):
    """Sizes are in pixels, on a map 200 pixels wide."""

    meaning: str  # for the legend, if not ""
    marker: str  # matplotlib's name for it; "" joins the places by a line, which NaN breaks
    size: float = 0
    fill: str = "none"
    edge: str = INK
    width: float = 0.8


Marks = dict[Pen, np.ndarray]  # the (places, 2) in the frame at which each pen draws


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
    folds: Any = None  # (rows,): once there are edits, the fold in which each row stays

    @property
    def X(self) -> Any:
        return self.table(self.points)

    @cached_property
    def pens(self) -> list[Pen]:
        """One for each class. A dark edge keeps a point clear of its own class's region."""
        prefix = "class " if self.classes.dtype.kind in "biuf" else ""
        looks = zip(self.classes, CLASS_MARKERS, CLASS_COLORS, strict=False)
        return [Pen(f"{prefix}{c}", shape, 3.8, color, width=0.3) for c, shape, color in looks]

    @property
    def grid(self) -> np.ndarray:
        """(SIDE², 2): the centres of the cells, row by row from the bottom left."""
        steps = self.unframed(CENTRES[:, None])
        return np.column_stack([axis.ravel() for axis in np.meshgrid(*steps.T)])

    @cached_property
    def fresh(self) -> tuple[np.ndarray, np.ndarray]:
        """New points from the toy, and their classes. Other data have only their own."""
        return self.toy.sample(N_FRESH, FRESH_SEED) if self.toy else (self.points, self.y)

    @cached_property
    def posteriors(self) -> dict[str, np.ndarray]:
        if self.toy is None:
            raise ValueError("Only a toy knows the truth and can give fresh points.")
        return {"grid": self.toy.posterior(self.grid), "fresh": self.toy.posterior(self.fresh[0])}

    @cached_property
    def patches(self) -> list[tuple[str, np.ndarray, np.ndarray]]:
        """For each of a toy's patches: its name, the place to write it, and its points' cells."""
        if self.toy is None:
            return []
        cells = (self.framed(self.points) * SIDE).astype(int).clip(0, SIDE - 1) @ (1, SIDE)
        of, signs = self.toy.patches(self.points), self.toy.signposts.items()
        return [(name, self.framed(at), cells[of == name]) for name, at in signs if name in of]

    @cached_property
    def places(self) -> np.ndarray:
        """(rows, 2): where in the frame each row is drawn. Repeats spiral out, so that all show."""
        repeat = pd.DataFrame(self.points).groupby([0, 1], dropna=False).cumcount().to_numpy()
        step = 0.014 * np.sqrt(repeat.clip(max=12)) * np.exp(2.4j * repeat)
        return self.framed(self.points) + step[:, None].view(float)

    @cached_property
    def clarity(self) -> np.ndarray:
        """(SIDE, SIDE): 1 among the points, and 0 far from them all. This is the veil."""
        counts, _ = np.histogramdd(self.framed(self.points)[:, ::-1], SIDE, [(0, 1), (0, 1)])
        reach = SIDE * max(0.02, 0.45 / np.sqrt(len(self.y)))
        nearby = gaussian_filter(counts, reach, mode="constant") * 2 * np.pi * reach**2
        return 1 - np.exp(-2 * nearby)

    def marks(self, rows: np.ndarray | bool = True) -> Marks:
        return {p: self.places[rows & (self.y == self.classes[n])] for n, p in enumerate(self.pens)}

    def framed(self, points: Any) -> np.ndarray:
        """Places in the frame, from (0, 0) at the bottom left to (1, 1)."""
        return (points - self.low) / (self.high - self.low)

    def unframed(self, places: Any) -> np.ndarray:
        return self.low + places * (self.high - self.low)

    def table(self, points: Any) -> Any:
        """Points in the form that the user gave, since members may ask for columns by name."""
        table = pd.DataFrame(points, columns=self.features, dtype=float)
        return table if isinstance(self.source, pd.DataFrame) else np.array(table)

    def point_at(self, place: Any) -> list[float]:
        """The point at a place in the frame, to no more digits than a click can mean."""
        digits = np.ceil(-np.log10((self.high - self.low) / (2 * SIDE))).astype(int).tolist()
        return list(map(round, self.unframed(np.clip(place, 0, 1)).tolist(), digits))

    def edited(self, action: str, point: Any, label: Any, folds: np.ndarray) -> Self:
        """Add a point, or "remove" or "relabel" the row drawn nearest to it, if one is in reach."""
        points, y = self.points, self.y.copy()
        gaps = np.nan_to_num(np.linalg.norm(self.places - self.framed(point), axis=1), nan=np.inf)
        if action == "add":  # to the smallest fold
            points, y = np.vstack([points, point]), np.append(y, label)
            folds = np.append(folds, np.bincount(folds).argmin())
        elif gaps[row := gaps.argmin()] > REACH:
            return self
        elif action == "remove":
            points, y, folds = (np.delete(each, row, axis=0) for each in (points, y, folds))
        else:  # to the next class
            y[row] = np.roll(self.classes, -1)[self.classes.searchsorted(y[row])]
        return replace(self, points=points, y=y, folds=folds)


def boundary(votes: np.ndarray, width: float = 0.8) -> Marks:
    """The lines between cells of different classes, for (cells,) or (cells, models)."""
    each = votes.astype(np.uint8).reshape(SIDE**2, -1).T
    return {Pen("boundary", "", width=width): np.vstack([_borders(v.tobytes()) for v in each])}


@lru_cache(64)  # a member's boundary outlasts most changes
def _borders(votes: bytes) -> np.ndarray:
    cells, lines = np.frombuffer(votes, np.uint8).reshape(SIDE, SIDE), [np.empty((0, 2))]
    for number in range(cells.max()):  # the last class has only the others' borders
        # Less than half a blur rounds the cells' corners, and moves no cell across the line.
        height = gaussian_filter(0.49 * (cells == number), 1, radius=2) + 0.51 * (cells == number)
        for line in contour_generator(CENTRES, CENTRES, height).lines(0.5):
            lines += [np.asarray(line), np.full((1, 2), np.nan)]
    return np.vstack(lines)


def as_plane(data: Any, features: Any = None) -> Plane:
    """From a toy or `(X, y)`. `features` picks two numeric columns, by default the first two."""
    toy = data if isinstance(data, Toy) else None
    if toy and features is not None:
        raise ValueError("features is for your own (X, y). A toy has only two.")
    if not (toy or (isinstance(data, tuple | list) and len(data) == 2)):
        raise ValueError('data must be a toy, such as toy("moons"), or a pair (X, y).')
    X, y = (toy.X, toy.y) if toy else data
    numeric, y = numeric_columns(X), checked_labels(X, y)
    features = numeric.columns[:2] if features is None else features
    features = list(features) if pd.api.types.is_list_like(features) else [features]
    if unknown := [feature for feature in features if feature not in numeric.columns]:
        raise unknown_choice("numeric feature", unknown[0], numeric.columns)
    points = numeric[features].to_numpy(float, na_value=np.nan)
    if len(set(features)) != 2 or points.shape[1] != 2:
        raise ValueError(f"Choose two different numeric features, not {[*numeric[features]]}.")
    classes = np.arange(toy.posterior(points[:1]).shape[1]) if toy else np.unique(y)
    if len(classes) > len(CLASS_COLORS):
        raise ValueError(f"A picture shows at most {len(CLASS_COLORS)} classes: {len(classes)}.")
    if np.isinf(points).any():
        raise ValueError(f"One of the features {features} holds infinity. Use NaN for a gap.")
    low, high = np.nanmin(points, axis=0), np.nanmax(points, axis=0)
    pad = np.where(high > low, MARGIN * (high - low), 1)
    return Plane(points, y, classes, low - pad, high + pad, X, features, toy)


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
