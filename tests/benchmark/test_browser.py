import pandas as pd
from matplotlib.figure import Figure

from committees.plots.results import cliques, plot_by_table
from committees.widgets import browse_results
from committees.widgets.results import VIEWS


def test_cliques_are_the_longest_runs_within_the_critical_difference():
    assert cliques(pd.Series([1, 1.5, 2.2, 2.4, 5]), 1) == [(0, 1), (1, 3)]


def test_each_mean_stands_on_the_row_of_its_name():
    ax = plot_by_table(pd.DataFrame({"z": [1, 3], "a": [-1, -2]}), ax=Figure().subplots())
    assert [label.get_text() for label in ax.get_yticklabels()] == ["z", "a"]
    assert ax.lines[0].get_xydata().tolist() == [[2, 0], [-1.5, 1]]


def test_any_name_can_be_drawn(tmp_path):
    ax = plot_by_table(pd.DataFrame({"$a_$ 고양이": [1, 3]}), ax=Figure().subplots())
    ax.figure.savefig(tmp_path / "plot.png")  # a bad formula raises, and a missing letter warns
    assert ax.get_yticklabels()[0].get_text().startswith(r"\$a_\$")


def test_every_control_changes_what_is_shown():
    browser = browse_results()
    changes = [("columns", 2), ("columns", 1), ("tables", 1)]
    shown = {(browser.image.value, "")}
    for name, index in changes + [("view", i) for i in range(1, len(VIEWS))]:
        browser.controls[name].index = index
        shown.add((browser.image.value, browser.table.value))
    assert len(shown) == len(changes) + len(VIEWS)


def test_one_repetition_has_no_spread(small_results):
    assert "one repetition" in browse_results(small_results, view="spread").alt_text
