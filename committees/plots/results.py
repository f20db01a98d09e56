"""Pictures of benchmark results. They take what `committees.benchmark.statistics` returns."""

import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes

from committees.plots.drawing import new_axes
from committees.plots.style import INK, NEUTRAL, literal

DOT_COLOR = "#7a7a7a"


def plot_by_table(
    values: pd.DataFrame, label: str = "gain, in points of accuracy", ax: Axes | None = None
) -> Axes:
    """A row for each column of (tables, columns) values: a dot per table, a diamond at the mean."""
    ax = ax or _new_axes(values.shape[1])
    long = values.rename(columns=literal).melt(var_name="column", value_name="value")
    sns.scatterplot(long, x="value", y="column", color=DOT_COLOR, alpha=0.55, linewidth=0, ax=ax)
    rows = range(values.shape[1])
    ax.plot(values.mean(), rows, "D", color=INK, markeredgecolor="white")
    ax.axvline(0, color=INK, linewidth=0.8, zorder=0)
    ax.set(xlabel=f"{label}\n(dots: tables; diamond: their mean)", ylabel="")
    _finish(ax, len(rows))
    return ax


def plot_ranks(ranks: pd.Series, critical_difference: float, ax: Axes | None = None) -> Axes:
    """A critical-difference diagram. A bar on the right joins columns that cannot be told apart."""
    ax = ax or _new_axes(len(ranks))
    ranks = ranks.sort_values(kind="stable")
    ax.plot(ranks.to_numpy(), range(len(ranks)), "o", color=INK)
    ax.axvspan(ranks.iloc[0], ranks.iloc[0] + critical_difference, color=NEUTRAL, alpha=0.5, lw=0)
    for place, (first, last) in enumerate(cliques(ranks, critical_difference)):
        x, beside = 1.02 + 0.02 * place, ax.get_yaxis_transform()
        ax.plot([x, x], [first, last], c=INK, lw=3, transform=beside, clip_on=False)
    ax.set_yticks(range(len(ranks)), [literal(name) for name in ranks.index])
    ax.set_xlabel(
        f"mean rank (1 is best); shaded: the critical difference, {critical_difference:.1f}\n"
        "a bar joins columns that do not differ significantly"
    )
    _finish(ax, len(ranks))
    return ax


def cliques(ranks: pd.Series, critical_difference: float) -> list[tuple[int, int]]:
    """The first and last place of each longest run of sorted ranks within the difference."""
    starts: dict[int, int] = {}
    for first, rank in enumerate(ranks):
        starts.setdefault(int((ranks < rank + critical_difference).sum()) - 1, first)
    return [(first, last) for last, first in starts.items() if first < last]


def _new_axes(n_rows: int) -> Axes:
    return new_axes(7, 1.2 + 0.25 * n_rows)


def _finish(ax: Axes, n_rows: int) -> None:
    ax.set_ylim(n_rows - 0.5, -0.5)
    ax.grid(axis="y", color=NEUTRAL, linewidth=0.5)
    ax.set_axisbelow(True)
    sns.despine(ax=ax)
