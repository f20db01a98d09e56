"""Put maps, charts and whole views on matplotlib axes."""

from typing import Any

import numpy as np
from matplotlib import pyplot as plt
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from committees.plots.maps import Map
from committees.plots.plane import SIDE, Pen, Plane
from committees.plots.style import LEADER, gradient, literal, typeset
from committees.plots.views import Spot, View

LEGEND = {"frameon": False, "handlelength": 1, "columnspacing": 1}
LEADING = {"color": "white", "weight": "bold", "bbox": {"color": LEADER, "pad": 1}}


def new_axes(width: float = 5, height: float = 4.5) -> Axes:
    return plt.subplots(figsize=(width, height), layout="constrained")[1]


def draw_map(ax: Axes, plane: Plane, drawn: Map, spot: Spot | None, zoom: float) -> None:
    """`zoom` is the size in points of one of a pen's pixels."""
    colors = drawn.palette[drawn.shades].reshape(SIDE, SIDE, 3)
    colors = 1 - (1 - colors) * plane.clarity[..., None] if drawn.is_veiled else colors
    extent = tuple(np.column_stack([plane.low, plane.high]).flat)
    ax.imshow(colors, extent=extent, origin="lower", aspect="auto", interpolation="bilinear")
    for pen, places in (drawn.marks | (spot.marks(drawn) if spot else {})).items():
        ax.add_line(_line(plane.unframed(places), pen, zoom))
    for (x, y), label, leads in drawn.labels:
        look = {"ha": "center", "va": "center", "size": 4 + 4 * zoom} | (LEADING if leads else {})
        ax.text(x, y, label, look, transform=ax.transAxes)
    title = ": ".join(filter(None, [drawn.title, drawn.note]))
    ax.set_title(literal(f"{title}\n{spot.ticks(drawn)}" if spot else title), size="medium", y=1)
    ax.locator_params(nbins=4)  # leaves room for long numbers
    ax.grid(False)


def draw_key(view: View, axes: list[Axes], owner: Any, **where: Any) -> None:
    """The colour scale beside these axes, and a legend that belongs to `owner`."""
    if scale := view.maps[0].scale:
        colors = plt.cm.ScalarMappable(cmap=ListedColormap(gradient(scale.colors)))
        side: Any = {"location": "bottom", "shrink": 0.5} if len(axes) > 1 else {}
        bar = axes[0].figure.colorbar(colors, ax=axes, label=scale.meaning, aspect=35, **side)
        bar.set_ticks([0, 0.5, 1], labels=scale.ends)
    handles = [_line(np.empty((0, 2)), pen, 1.4) for pen in view.key]
    owner.legend(handles, [literal(pen.meaning) for pen in view.key], **LEGEND, **where)


def draw_bars(ax: Axes, title: str, bars: list[tuple[str, float, str]]) -> Axes:
    rows, (names, values, colors) = range(len(bars)), zip(*bars, strict=True)
    ax.bar_label(ax.barh(rows, values, color=colors), fmt=" %.3f")
    ax.set_yticks(rows, list(map(literal, names)))
    ax.set(ylim=(len(bars) - 0.5, -0.5), xticks=[], xmargin=0.15, frame_on=False)
    ax.set_title(literal(title), size="medium")
    return typeset(ax)


def draw_view(plane: Plane, view: View, spot: Spot | None) -> Figure:
    """All that the explorer shows, for readers who have no kernel."""
    charts = [(view.chart_title, view.bars)] * bool(view.bars) + ([spot.chart] if spot else [])
    rows, columns = view.shape
    heights = [rows * (7.2 / columns + 0.3) + 1.3, *(0.5 + 0.19 * len(b) for _, b in charts)]
    figure = Figure((7.8, sum(heights)), 100, layout="constrained")
    upper, *lower = figure.subfigures(len(heights), height_ratios=heights, squeeze=False).flat
    axes = [upper.add_subplot(rows, columns, n + 1) for n in range(len(view.maps))]
    for ax, drawn in zip(axes, view.maps, strict=True):
        draw_map(ax, plane, drawn, spot, zoom=min(1.1, 2.7 / columns))
        ax.label_outer(remove_inner_ticks=True)
    per_line = max(1, 150 // (8 + max(len(pen.meaning) for pen in view.key)))
    draw_key(view, axes, upper, loc="outside lower center", ncols=min(6, per_line))
    upper.suptitle(literal(view.caption_on(plane)), size="medium", wrap=True)
    for part, chart in zip(lower, charts, strict=True):
        draw_bars(part.subplots(), *chart)
    return typeset(figure)


def _line(points: np.ndarray, pen: Pen, zoom: float) -> Line2D:
    look: Any = {"marker": pen.marker, "ls": "" if pen.marker else "-", "mfc": pen.fill}
    size, width = zoom * pen.size, zoom * pen.width
    return Line2D(*points.T, **look, ms=size, color=pen.edge, mec=pen.edge, lw=width, mew=width)
