"""Look through benchmark results: choose the columns, the tables and the question."""

from dataclasses import replace
from io import BytesIO
from typing import Any

import ipywidgets
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from committees.benchmark import (
    COMMITTEES,
    Results,
    Table1,
    load_results,
    paper_groups,
    rival_groups,
    statistics,
)
from committees.benchmark.columns import FIRST_WINS
from committees.plots.results import plot_by_table, plot_ranks
from committees.widgets.still import StillPicture

VIEWS = ("gain over voting", "mean ranks", "spread", "each choice", "Table 1", "Table 1, corrected")


class ResultsBrowser(StillPicture):
    """`controls` has "view", "columns" and "tables". A view draws into `image` or `table`."""

    def __init__(self, results: Results, view: str) -> None:
        super().__init__()
        if view not in VIEWS:
            raise ValueError(f"There is no view {view!r}. Choose from {', '.join(VIEWS)}.")
        self.results, self.table = results, ipywidgets.HTML()
        wta = [name for name, c in COMMITTEES.items() if c.rule == "wta" and c.cv_members]
        self._groups = {
            "the paper's 20": paper_groups(results),
            "rivals": rival_groups(results),
            "WTA's two tie rules": {
                "tied members vote": wta,
                "the first wins": [name + FIRST_WINS for name in wta],
            },
        }
        tables = {"all": results.tables} | {f"only {name}": [name] for name in results.tables}
        if len(results.tables) > 1:
            tables |= {
                f"all but {n}": [t for t in results.tables if t != n] for n in results.tables
            }
        self.controls = {
            "view": ipywidgets.Dropdown(options=VIEWS, value=view, description="View"),
            "columns": ipywidgets.Dropdown(options=list(self._groups), description="Columns"),
            "tables": ipywidgets.Dropdown(options=list(tables.items()), description="Tables"),
        }
        for control in self.controls.values():
            control.observe(self._update, "value")
        bar = ipywidgets.HBox(list(self.controls.values()), layout={"flex_flow": "row wrap"})
        self.image.layout.align_self = "flex-start"
        self.children = [bar, self.error, self.image, self.table]
        self._update()

    def _update(self, _: Any = None) -> None:
        with self.showing_errors():
            view, columns, tables = (control.value for control in self.controls.values())
            results = replace(self.results, folds=self.results.folds.loc[tables])
            groups, is_table = self._groups[columns], view.startswith("Table 1")
            self.controls["columns"].disabled = view == "each choice"
            self.image.layout.display = "none" if is_table else None
            self.table.value = (
                Table1(results, groups, corrected=view != "Table 1")._repr_html_()
                if is_table
                else ""
            )
            if not is_table or not self.image.value:  # the still picture is never empty
                figure, png = Figure(figsize=(7.5, 5.5), layout="constrained"), BytesIO()
                names = [name for group in groups.values() for name in group]
                self.alt_text = _draw(view, results, names, figure.subplots())
                figure.savefig(png, format="png", dpi=90)
                self.image.value = png.getvalue()


def _draw(view: str, results: Results, names: list[str], ax: Axes) -> str:
    """Draw a view, and say what it shows."""
    scores = results.accuracy
    if view == "mean ranks":
        chosen = scores[names]
        plot_ranks(statistics.mean_ranks(chosen), statistics.critical_difference(chosen), ax)
        return "A critical-difference diagram of the classifiers' mean ranks."
    if view == "spread" and results.repeats < 2:
        ax.text(0.5, 0.5, "The spread needs at least two repetitions.", ha="center")
        ax.set_axis_off()
        return "No spread: there is only one repetition."
    if view == "spread":
        values = statistics.spread(scores[names])
        label = "standard deviation across repetitions, in points"
    elif view == "each choice":
        values, label = statistics.choice_effects(scores), "points gained in matched pairs"
    else:
        values = statistics.gains(scores).filter(items=names)
        label = "points gained over plain voting"
    plot_by_table(values, label, ax)
    return f"A dot plot with one dot for each table: {label}."


def browse_results(results: Results | None = None, *, view: str = VIEWS[0]) -> ResultsBrowser:
    """A widget on these results, or on those that come with the package."""
    return ResultsBrowser(load_results() if results is None else results, view)
