"""The paper's Table 1, as text, HTML and CSV."""

from collections.abc import Mapping, Sequence
from html import escape

import pandas as pd

from committees.benchmark import statistics
from committees.benchmark.columns import (
    BEST_MEMBER,
    COMMITTEES,
    DEFAULT,
    RECONSTRUCTION,
    STACKING,
    VOTING,
)
from committees.benchmark.results import Results
from committees.benchmark.store import no_formula

EDGE = "border-left:1px solid #999;"
BOLD = "font-weight:bold;background:#0072b233;"
UPRIGHT = "writing-mode:vertical-rl;white-space:nowrap;font-weight:normal;text-align:end;"


def paper_groups(results: Results) -> dict[str, list[str]]:
    """The members and the 15 committees of the reconstruction."""
    return {"members": results.members, **RECONSTRUCTION}


def rival_groups(results: Results) -> dict[str, list[str]]:
    """Plain voting and the paper's best committee, (17), beside the rivals."""
    return {"committees": [VOTING, DEFAULT], "rivals": [BEST_MEMBER, STACKING, *results.rivals]}


class Table1:
    """Mean accuracies, with the best of each row and those that a t-test cannot tell from it.

    `groups` maps a heading to its columns, and only these compete. The default is the paper's.
    `corrected` allows for the overlap of the folds, which the paper's test does not.
    """

    def __init__(
        self,
        results: Results,
        groups: Mapping[str, Sequence[str]] | None = None,
        *,
        corrected: bool = False,
    ) -> None:
        self.groups = {name: list(g) for name, g in (groups or paper_groups(results)).items()}
        columns = [column for group in self.groups.values() for column in group]
        if len(set(columns)) < len(columns):
            raise ValueError("A column can be in the table only once.")
        if unknown := [c for c in columns if c not in results.settings["columns"]]:
            raise ValueError(f"There is no column {unknown[0]!r}. See results.accuracy.columns.")
        scores = results.accuracy[columns]
        self.means = 100 * statistics.table_means(scores)
        self.best = statistics.is_best(scores)
        self.top = statistics.at_top(scores, corrected=corrected)
        self.n_best = self.top.sum()
        self.n_group_best = pd.Series({n: self.n_best[g].sum() for n, g in self.groups.items()})
        self._test = f"{'corrected ' if corrected else ''}paired t-test, 95%"

    def to_csv(self) -> str:
        cells = self._cells(top_mark="+")
        for name, group in self.groups.items():
            cells.loc["#g-best", group[0]] = str(self.n_group_best[name])
        return cells.rename(index=no_formula, columns=no_formula).to_csv(lineterminator="\n")

    def to_html(self) -> str:
        return f'<!doctype html><meta charset="utf-8"><title>Table 1</title>{self._repr_html_()}\n'

    def __repr__(self) -> str:
        cells = self._cells(top_mark="+")
        blocks = [f"Accuracy in %.  * best   + not significantly worse ({self._test})"]
        for name, group in self.groups.items():
            blocks.append(f"{name} (#g-best {self.n_group_best[name]})\n{_aligned(cells[group])}")
        return "\n\n".join(blocks)

    def _repr_html_(self) -> str:
        groups, cells = self.groups.items(), self._cells(top_mark="")
        edge = {c: EDGE if c == group[0] else "" for _, group in groups for c in group}
        bold = self.top.map(lambda top: BOLD if top else "").reindex(cells.index, fill_value="")
        rows = [
            _row("", [_cell("th", name, EDGE, len(group)) for name, group in groups]),
            _row("", [_cell("th", c, UPRIGHT + edge[c]) for c in cells]),
        ]
        for label, texts in cells.iterrows():
            rows.append(
                _row(label, [_cell("td", texts[c], bold[c][label] + edge[c]) for c in cells])
            )
        totals = [_cell("td", self.n_group_best[name], EDGE, len(group)) for name, group in groups]
        rows.append(_row("#g-best", totals))
        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="overflow-x:auto;line-height:1.3">'
            f'<table style="border-collapse:collapse;font-size:12px">{"".join(rows)}</table>'
            f"Accuracy in %. * best; <b>bold</b>: not significantly worse ({self._test}).</div>"
        )

    def _cells(self, top_mark: str) -> pd.DataFrame:
        marks = self.top.map(lambda top: top_mark if top else "").mask(self.best, "*")
        footer = pd.DataFrame(
            {"mean": self.means.mean().map("{:.1f}".format), "#best": self.n_best.astype(str)}
        )
        return pd.concat([self.means.map("{:.1f}".format) + marks, footer.T]).rename_axis("table")


def _row(label: str, cells: list[str]) -> str:
    return f"<tr>{_cell('th', label, 'white-space:nowrap')}{''.join(cells)}</tr>"


def _cell(tag: str, text: object, style: str, span: int = 1) -> str:
    style = f"padding:2px 4px;text-align:center;{style}"
    return f'<{tag} colspan="{span}" style="{style}">{escape(str(text))}</{tag}>'


def _aligned(cells: pd.DataFrame) -> str:
    """The cells as text, with the digits in line whether or not a mark follows them."""
    cells = cells.map(lambda cell: cell if cell[-1] in "*+" else cell + " ")
    upper, lower = zip(*map(_heading, cells), strict=True)
    rows = [("", *upper), ("", *lower), *cells.itertuples()]
    left = max(len(label) for label, *_ in rows)
    width = max(len(cell) for _, *row in rows for cell in row) + 2
    lines = [label.ljust(left) + "".join(c.rjust(width) for c in row) for label, *row in rows]
    return "\n".join(line.rstrip() for line in lines if line.strip())


def _heading(column: str) -> tuple[str, str]:
    """A column's name on two lines, to keep the text narrow."""
    words = column.split(" ")
    cut = 2 if column in COMMITTEES else 1
    return " ".join(words[:cut]), " ".join(words[cut:])
