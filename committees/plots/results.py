"""Pictures of benchmark results. They take what `committees.benchmark.statistics` returns."""

import pandas as pd
from matplotlib.axes import Axes

from committees.plots.drawing import new_axes
from committees.plots.style import INK, NEUTRAL, literal, typeset


def plot_by_table(
    values: pd.DataFrame, label: str = "gain, in points of accuracy", ax: Axes | None = None
) -> Axes:
    """A row for each column of (tables, columns) values: a dot per table, a diamond at the mean."""
    ax, rows = _rows(values.columns, ax), range(values.shape[1])
    ax.scatter(values, [rows] * len(values), color="gray", alpha=0.55, linewidth=0)
    ax.plot(values.mean(), rows, "D", color=INK, markeredgecolor="white")
    ax.axvline(0, color=INK, linewidth=0.8, zorder=0)
    ax.set_xlabel(f"{label}\n(dots: tables; diamond: their mean)")
    return ax


def plot_ranks(ranks: pd.Series, critical_difference: float, ax: Axes | None = None) -> Axes:
    """A critical-difference diagram. A bar on the right joins columns that cannot be told apart."""
    ranks = ranks.sort_values(kind="stable")
    ax = _rows(ranks.index, ax)
    ax.plot(ranks.to_numpy(), range(len(ranks)), "o", color=INK)
    ax.axvspan(ranks.iloc[0], ranks.iloc[0] + critical_difference, color=NEUTRAL, alpha=0.5, lw=0)
    for place, (first, last) in enumerate(cliques(ranks, critical_difference)):
        x, beside = 1.02 + 0.02 * place, ax.get_yaxis_transform()
        ax.plot([x, x], [first, last], c=INK, lw=3, transform=beside, clip_on=False)
    label = f"mean rank (1 is best); shaded: the critical difference, {critical_difference:.1f}"
    ax.set_xlabel(f"{label}\na bar joins columns that do not differ significantly")
    return ax


def cliques(ranks: pd.Series, critical_difference: float) -> list[tuple[int, int]]:
    """The first and last place of each longest run of sorted ranks within the difference."""
    starts: dict[int, int] = {}
    for first, rank in enumerate(ranks):
        starts.setdefault(int((ranks < rank + critical_difference).sum()) - 1, first)
    return [(first, last) for last, first in starts.items() if first < last]


def _rows(names: pd.Index, ax: Axes | None) -> Axes:
    """Axes with a row for each name, from the top down."""
    ax = ax or new_axes(7, 1.2 + 0.25 * len(names))
    ax.set_yticks(range(len(names)), [literal(name) for name in names])
    ax.set(ylim=(len(names) - 0.5, -0.5), axisbelow=True)
    ax.grid(axis="y", color=NEUTRAL, linewidth=0.5)
    ax.spines[["top", "right"]].set_visible(False)
    return typeset(ax)
