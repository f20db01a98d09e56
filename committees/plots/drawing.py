"""Put the parts of a picture on a matplotlib `ax`. Figures and widgets both draw with these."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import pyplot as plt
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from committees.plots import style
from committees.plots.maps import Map
from committees.plots.plane import Plane

RING: dict[str, Any] = {"marker": "o", "ls": "", "mfc": "none", "mec": style.INK, "mew": 1.2}


def new_axes(width: float, height: float) -> Axes:
    return plt.subplots(figsize=(width, height), layout="constrained")[1]


def draw_points(ax: Axes, plane: Plane, drawn: Map, size: float = 5) -> None:
    """The training points of a map, with a ring round each mistake."""
    shown = np.ones(len(plane.y), dtype=bool) if drawn.rows is None else drawn.rows
    for number in range(len(plane.classes)):
        points = plane.points[shown & (plane.codes == number)]
        ax.plot(*points.T, **_class_look(number), ms=size)
    if drawn.mistakes is not None:
        ax.plot(*plane.points[drawn.mistakes].T, **RING, ms=1.7 * size)
    ax.set(xlim=(plane.low[0], plane.high[0]), ylim=(plane.low[1], plane.high[1]))


def legend_entries(plane: Plane, maps: Sequence[Map]) -> tuple[list[Artist], list[str]]:
    prefix = "class " if plane.classes.dtype.kind in "biuf" else ""
    entries: list[tuple[Artist, str]] = [
        (Line2D([], [], **_class_look(number), ms=9), prefix + str(label))
        for number, label in enumerate(plane.classes)
    ]
    if any(drawn.mistakes is not None for drawn in maps):
        entries.append((Line2D([], [], **RING, ms=9), "mistake"))
    swatches = dict.fromkeys(swatch for drawn in maps for swatch in drawn.swatches)
    entries += [(Patch(fc=color, ec=style.INK, lw=0.5), meaning) for meaning, color in swatches]
    return [handle for handle, _ in entries], [style.literal(label) for _, label in entries]


def color_scale(top: float) -> ScalarMappable:
    return ScalarMappable(Normalize(0, top), style.COMPETENCE_CMAP)


def draw_chart(ax: Axes, table: pd.DataFrame, title: str) -> Axes:
    """A dot for each figure of the table, and the figures themselves on the right."""
    rows, is_pair = np.arange(len(table)), table.shape[1] == 2
    marks = ["● ", "○ "] if is_pair else [""]
    for (name, values), fill in zip(table.items(), (style.INK, "white"), strict=False):
        ax.plot(values.to_numpy(), rows, "o", mec=style.INK, mfc=fill, ms=7, label=name)
    for row, values in enumerate(table.to_numpy()):
        figures = "  ".join(f"{mark}{v:.3f}" for mark, v in zip(marks, values, strict=True))
        ax.text(1.02, row, figures, transform=ax.get_yaxis_transform(), va="center")
    if is_pair:
        title += "\n● {}    ○ {}".format(*table.columns)
    ax.set_yticks(rows, [style.literal(name) for name in table.index])
    ax.set_ylim(len(table) - 0.5, -0.5)
    ax.set_title(title, fontsize="medium", y=1)
    ax.locator_params(axis="x", nbins=5)
    ax.grid(axis="y", color=style.NEUTRAL)
    return ax


def _class_look(number: int) -> dict[str, Any]:
    marker, color = style.CLASS_MARKERS[number], style.CLASS_COLORS[number]
    return {"marker": marker, "ls": "", "mfc": color, "mec": "white", "mew": 0.4}
