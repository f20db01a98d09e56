"""One chosen point: its neighbourhood on the map, and a magnified copy with ticks and crosses."""

from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Circle
from matplotlib.path import Path

from committees.plots import style
from committees.plots.maps import Map
from committees.plots.plane import as_point
from committees.plots.scene import Scene
from committees.preprocessing import AutoPreprocessor

TICK = Path([(-1, 0), (-0.3, -0.8), (1, 0.9)])
ANGLES = np.linspace(0, 2 * np.pi, 48)
CIRCLE = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])
STAR: dict[str, Any] = {"marker": "*", "mfc": "white", "mec": style.INK}
LENS = 0.17  # the magnifier's radius, as a part of the map's side


class Spot:
    def __init__(self, scene: Scene, point: Any) -> None:
        self.scene, self.point = scene, np.array(as_point(point))
        self.decision = scene.at(tuple(self.point))

    def marks(self, ax: Axes, drawn: Map) -> list[Artist]:
        """What to draw on one map. The caller adds them to `ax`, or draws and drops them."""
        on_map: dict[str, Any] = {"transform": ax.transData, "clip_box": ax.bbox}
        across, up = self.point
        star = Line2D([across], [up], ms=11, **STAR, **on_map)
        if drawn.hits is None:
            return [star]
        outline = Line2D(*(self.point + self._half_axes * CIRCLE).T, color=style.INK, **on_map)
        if not len(self._rows):  # an empty ball
            return [star, outline]
        judged = np.full(len(self._rows), True) if drawn.rows is None else drawn.rows[self._rows]
        if not judged.any():  # a submodel that trained on all of them
            return [star]
        right = drawn.hits[self._rows]
        return [star, outline, *self._magnifier(ax, judged & right, judged & ~right)]

    def _magnifier(self, ax: Axes, ticked: np.ndarray, crossed: np.ndarray) -> list[Artist]:
        """It sits in the corner furthest from the point."""
        center = np.where(self.point > self.scene.plane.middle, LENS + 0.02, 0.98 - LENS)
        places = center + 0.75 * LENS * self._offsets / self._half_axes
        diameter = 2 * LENS * ax.bbox.width * 0.72  # in points
        size = diameter / (7 if len(places) <= 12 else 11)
        pen: dict[str, Any] = {"ls": "", "ms": size, "mew": size / 4, "transform": ax.transAxes}
        return [
            Circle(tuple(center), LENS, fc="white", ec=style.INK, transform=ax.transAxes, zorder=2),
            Line2D(*center[:, None], ms=7, mew=0.6, transform=ax.transAxes, **STAR),
            Line2D(*places[ticked].T, marker=TICK, mfc="none", mec=style.INK, **pen),
            Line2D(*places[crossed].T, marker="x", mec=style.WRONG, **pen),
        ]

    @cached_property
    def _rows(self) -> np.ndarray:
        """The neighbours, which "folds" shows even where no measure in force needs them."""
        local = self.scene if self.decision.n_neighbors.any() else self.scene.estimates["local"]
        (block,) = local.at(tuple(self.point)).neighborhoods()
        return block.rows[0]

    @cached_property
    def _offsets(self) -> np.ndarray:
        return np.nan_to_num(self.scene.plane.points[self._rows] - self.point)

    @cached_property
    def _half_axes(self) -> np.ndarray:
        """Of the neighbourhood: standardising turns its ball into an ellipse."""
        committee, step = self.scene.committee, self.scene.committee.preprocessor_
        standardised = isinstance(step, AutoPreprocessor)
        units = np.array([column.scale for column in step.encoding_] if standardised else [1, 1])
        known = (standardised or step is None) and committee.neighbor_space is None
        if committee.radius is not None and known:
            return committee.radius * units
        return np.linalg.norm(self._offsets / units, axis=1).max(initial=1e-9) * units
