"""Look through benchmark results: choose the columns, the tables and the question."""

import ipywidgets
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from committees._support.checks import unknown_choice
from committees.benchmark import Results, Table1, load_results, statistics
from committees.benchmark.columns import DEFAULT, SHARP
from committees.benchmark.table import paper_groups, rival_groups
from committees.plots.results import plot_by_table, plot_ranks
from committees.widgets.inputs import WRAP, menu
from committees.widgets.still import StillPicture

VIEWS = ("gain over voting", "mean ranks", "spread", "each choice", "Table 1", "Table 1, corrected")


class ResultsBrowser(StillPicture):
    """`controls` has "view", "columns" and "tables". A view draws into `image` or `table`."""

    def __init__(self, results: Results, view: str) -> None:
        super().__init__()
        if view not in VIEWS:
            raise unknown_choice("view", view, VIEWS)
        self.results, self.table = results, ipywidgets.HTML()
        self._groups = {
            "Table 1, reconstructed": paper_groups(results),
            "measures": {"measures": ["cv weighting", DEFAULT, SHARP, *results.measures]},
            "rivals": rival_groups(results),
        }
        tables = [("all", results.tables), *((f"only {name}", [name]) for name in results.tables)]
        self.controls = {
            "view": menu("View", VIEWS, view),
            "columns": menu("Columns", list(self._groups), "Table 1, reconstructed"),
            "tables": menu("Tables", tables, results.tables),
        }
        self.on_change(self.controls.values(), lambda _: self._update())
        bar = ipywidgets.HBox(list(self.controls.values()), layout=WRAP)
        self.children = [bar, self.error, self.image, self.table]
        self._update()

    def _update(self) -> None:
        view, columns, tables = (control.value for control in self.controls.values())
        results = Results(self.results.settings, self.results.folds.loc[tables])
        groups, is_table = self._groups[columns], view.startswith("Table 1")
        self.controls["columns"].disabled = view == "each choice"
        self.image.layout.display = "none" if is_table else None
        table = Table1(results, groups, corrected=view != "Table 1") if is_table else None
        self.table.value = "" if table is None else table._repr_html_()
        if not is_table or not self.image.value:  # the still picture is never empty
            figure = Figure(figsize=(7.5, 5.5), dpi=90, layout="constrained")
            names = [name for group in groups.values() for name in group]
            self.show_figure(figure, alt_text=_draw(view, results, names, figure.subplots()))


def _draw(view: str, results: Results, names: list[str], ax: Axes) -> str:
    """Draw a view, and say what it shows."""
    scores, chosen = results.accuracy, results.accuracy[names]
    if view == "mean ranks":
        plot_ranks(statistics.mean_ranks(chosen), statistics.critical_difference(chosen), ax)
        return "A critical-difference diagram of the classifiers' mean ranks."
    if view == "spread":
        values = statistics.spread(chosen)
        label = "standard deviation across repetitions, in points"
        if results.repeats < 2:
            label = "there is no spread, as there is only one repetition"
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
