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
from committees.plots.scene import Scene
from committees.preprocessing import AutoPreprocessor

TICK = Path([(-1, 0), (-0.3, -0.8), (1, 0.9)])
ANGLES = np.linspace(0, 2 * np.pi, 48)
CIRCLE = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])
LENS = 0.17  # the magnifier's radius, as a part of the map's side


class Spot:
    def __init__(self, scene: Scene, point: Any) -> None:
        self.scene, self.point = scene, np.asarray(point, dtype=float)
        self.decision = scene.at(self.point)

    def marks(self, ax: Axes, drawn: Map) -> list[Artist]:
        """What to draw on one map. The caller adds them to `ax`, or draws and drops them."""
        marks = [] if drawn.hits is None else self._neighborhood(ax, drawn, drawn.hits)
        look: dict[str, Any] = {"marker": "*", "ms": 11, "mfc": "white", "mec": style.INK}
        star = Line2D(*self.point[:, None], **look, transform=ax.transData)
        star.set_clip_box(ax.bbox)
        return [star, *marks]

    @cached_property
    def rows(self) -> np.ndarray:
        decision, policy = self.decision, self.decision.policy
        (block,) = decision.query.neighborhoods(decision.space, policy.k, policy.radius)
        return block.rows[0]

    def _neighborhood(self, ax: Axes, drawn: Map, hits: np.ndarray) -> list[Artist]:
        plane, rows = self.scene.plane, self.rows
        offsets = np.nan_to_num(plane.points[rows] - self.point)
        reach = self._reach(offsets)
        outline = Line2D(*(self.point + reach * CIRCLE).T, color=style.INK, transform=ax.transData)
        outline.set_clip_box(ax.bbox)
        judged = np.ones(len(rows), dtype=bool) if drawn.rows is None else drawn.rows[rows]
        if not judged.any():
            return [] if len(rows) else [outline]

        def line(points: np.ndarray, **look: Any) -> Line2D:
            return Line2D(*points.T, ls="", transform=ax.transAxes, **look)

        # The magnifier sits in the corner furthest from the point.
        center = np.where(self.point > (plane.low + plane.high) / 2, LENS + 0.02, 0.98 - LENS)
        places, width = center + 0.75 * LENS * offsets / reach, 2 * LENS * ax.bbox.width * 0.72
        marks: list[Artist] = [
            outline,
            Circle(tuple(center), LENS, fc="white", ec=style.INK, transform=ax.transAxes, zorder=2),
            line(center[None], marker="*", ms=7, mfc="white", mec=style.INK, mew=0.6),
        ]
        size = width / (7 if len(rows) <= 12 else 11)
        for right, marker, color in ((True, TICK, style.INK), (False, "x", style.WRONG)):
            chosen = places[judged & (hits[rows] == right)]
            marks.append(line(chosen, marker=marker, ms=size, mfc="none", mec=color, mew=size / 4))
        return marks

    def _reach(self, offsets: np.ndarray) -> np.ndarray:
        """The half-axes of the neighbourhood: standardising turns its ball into an ellipse."""
        committee, step = self.scene.committee, self.scene.committee.preprocessor_
        standardised = isinstance(step, AutoPreprocessor)
        units = np.array([column.scale for column in step.encoding_] if standardised else [1, 1])
        known = (standardised or step is None) and committee.neighbor_space is None
        if committee.radius is not None and known:
            return committee.radius * units
        return np.linalg.norm(offsets / units, axis=1).max(initial=1e-9) * units
