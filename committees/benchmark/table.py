"""The paper's Table 1, as text, HTML and CSV."""

from collections.abc import Mapping, Sequence
from html import escape

import pandas as pd

from committees.benchmark import statistics
from committees.benchmark.columns import BEST_MEMBER, COMMITTEES, RECONSTRUCTION, STACKING
from committees.benchmark.store import Results, as_text


def paper_groups(results: Results) -> dict[str, list[str]]:
    """The members and the 15 committees of the reconstruction."""
    return {"members": results.members, **RECONSTRUCTION}


def rival_groups(results: Results) -> dict[str, list[str]]:
    """Plain voting and the paper's best committee, (17), beside the rivals."""
    return {
        "committees": ["single voting", "cv weighting G+LWcv"],
        "rivals": [BEST_MEMBER, STACKING, *results.rivals],
    }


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
        cells = self._cells("+")
        cells.loc["#g-best"] = [
            "" if i else str(self.n_group_best[name])
            for name, group in self.groups.items()
            for i in range(len(group))
        ]
        return cells.rename(index=as_text, columns=as_text).to_csv(lineterminator="\n")

    def __repr__(self) -> str:
        cells = self._cells("+").map(lambda cell: cell if cell[-1] in "*+" else cell + " ")
        blocks = [f"Accuracy in %.  * best   + not significantly worse ({self._test})"]
        for name, group in self.groups.items():
            rows = [
                *zip(("", ""), zip(*map(_heading, group), strict=True), strict=True),
                *zip(cells.index, cells[group].to_numpy(), strict=True),
            ]
            left = max(len(label) for label, _ in rows)
            width = max(len(cell) for _, row in rows for cell in row) + 2
            lines = [label.ljust(left) + "".join(c.rjust(width) for c in r) for label, r in rows]
            title = f"{name} (#g-best {self.n_group_best[name]})"
            blocks.append("\n".join([title, *(line.rstrip() for line in lines if line.strip())]))
        return "\n\n".join(blocks)

    def _repr_html_(self) -> str:
        def cell(tag: str, text: object, span: int = 1, style: str = "") -> str:
            style = f"padding:2px 4px;text-align:center;{style}"
            return f'<{tag} colspan="{span}" style="{style}">{escape(str(text))}</{tag}>'

        def spanning(tag: str, texts: Mapping[str, object]) -> list[str]:
            return [cell(tag, texts[n], len(g), edge) for n, g in self.groups.items()]

        edge = "border-left:1px solid #999;"
        edges = {group[0]: edge for group in self.groups.values()}
        upright = "writing-mode:vertical-rl;white-space:nowrap;font-weight:normal;text-align:end;"
        rows = [
            ("", spanning("th", {name: name for name in self.groups})),
            ("", [cell("th", c, style=upright + edges.get(c, "")) for c in self.means]),
        ]
        for label, texts in self._cells("").iterrows():
            bold = self.top.loc[label] if label in self.top.index else {}
            styles = {
                c: "font-weight:bold;background:#0072b233;" * bool(bold.get(c)) for c in texts.index
            }
            line = [cell("td", t, style=styles[c] + edges.get(c, "")) for c, t in texts.items()]
            rows.append((label, line))
        rows.append(("#g-best", spanning("td", self.n_group_best)))
        body = "".join(
            f"<tr>{cell('th', label, style='white-space:nowrap')}{''.join(line)}</tr>"
            for label, line in rows
        )
        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="overflow-x:auto;line-height:1.3">'
            f'<table style="border-collapse:collapse;font-size:12px">{body}</table>'
            f"Accuracy in %. * best; <b>bold</b>: not significantly worse ({self._test}).</div>"
        )

    def to_html(self) -> str:
        return f'<!doctype html><meta charset="utf-8"><title>Table 1</title>{self._repr_html_()}\n'

    def _cells(self, top_mark: str) -> pd.DataFrame:
        marks = self.top.map(lambda top: top_mark if top else "").mask(self.best, "*")
        footer = pd.DataFrame(
            {"mean": self.means.mean().map("{:.1f}".format), "#best": self.n_best.astype(str)}
        )
        return pd.concat([self.means.map("{:.1f}".format) + marks, footer.T]).rename_axis("table")


def _heading(column: str) -> tuple[str, str]:
    """A column's name on two lines, to keep the text narrow."""
    words = column.split(" ")
    cut = 2 if column in COMMITTEES else 1
    return " ".join(words[:cut]), " ".join(words[cut:])
