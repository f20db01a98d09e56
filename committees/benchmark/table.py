"""The paper's Table 1, as text, HTML, CSV and LaTeX."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

import pandas as pd

from committees._support.page import Heading, as_text, literal
from committees.benchmark import statistics
from committees.benchmark.columns import BEST_MEMBER, DEFAULT, RECONSTRUCTION, STACKING, VOTING
from committees.benchmark.results import Results, no_formula


def paper_groups(results: Results) -> dict[str, list[str]]:
    """The members, the 15 committees of the reconstruction, and any measures of your own."""
    own = {"your measures": results.measures} if results.measures else {}
    return {"members": results.members, **RECONSTRUCTION, **own}


def rival_groups(results: Results) -> dict[str, list[str]]:
    """Plain voting, the paper's best committee and your measures, beside the rivals."""
    rivals = [BEST_MEMBER, STACKING, *results.rivals]
    return {"committees": [VOTING, DEFAULT, *results.measures], "rivals": rivals}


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
        test = f"{'corrected ' if corrected else ''}paired t-test, 95%"
        self._key = f"Accuracy in %. * best; {{}}: not significantly worse ({test})."

    def to_csv(self) -> str:
        """The mean accuracies in per cent, as plain numbers."""
        means = self.means.round(4).rename(index=no_formula, columns=no_formula)
        return means.to_csv(lineterminator="\n")

    def to_html(self) -> str:
        return f'<!doctype html><meta charset="utf-8"><title>Table 1</title>{self._repr_html_()}\n'

    def to_latex(self) -> str:
        """A tabular, scaled to the width of the page. It needs the package graphicx."""
        rows = [" & ".join(row) + r" \\" for row in self._grid(_latex_cell)]
        layout = "|".join(["l", *("r" * len(group) for group in self.groups.values())])
        start = rf"\resizebox{{\linewidth}}{{!}}{{\begin{{tabular}}{{{layout}}}"
        lines = [start, *rows[:2], r"\hline", *rows[2:-3], r"\hline", *rows[-3:], r"\end{tabular}}"]
        return "\n".join([*lines, "", _latex_cell(self._key.format("bold")), ""])

    def _repr_html_(self) -> str:
        group = '<colgroup span="{}" style="border-right:1px solid gray"></colgroup>'
        rows = "".join(group.format(span) for span in [1, *map(len, self.groups.values())])
        rows += "".join(f"<tr>{''.join(row)}</tr>" for row in self._grid(_html_cell))
        table = f'<table style="border-collapse:collapse;font-size:11px;margin:0">{rows}</table>'
        return f'<div style="line-height:1.3">{table}{self._key.format("<b>bold</b>")}</div>'

    def __repr__(self) -> str:
        # A space in place of a mark keeps the digits in line.
        cells = self._cells(top_mark="+").map(lambda cell: cell if cell[-1] in "*+" else cell + " ")
        blocks: list = [self._key.format("+")]
        for name, group in self.groups.items():
            upper, _, lower = zip(*(column.rpartition(" ") for column in ["", *group]), strict=True)
            blocks.append(Heading(f"{name} (#g-best {self.n_group_best[name]})"))
            blocks.append([*filter(any, [upper, lower]), *cells[group].itertuples()])
        return as_text(blocks)

    def _cells(self, top_mark: str = "") -> pd.DataFrame:
        marks = self.top.map(lambda top: top_mark if top else "").mask(self.best, "*")
        footer = {"mean": self.means.mean().map("{:.1f}".format), "#best": self.n_best.astype(str)}
        return pd.concat([self.means.map("{:.1f}".format) + marks, pd.DataFrame(footer).T])

    def _grid(self, cell: Callable[..., str]) -> Iterator[list[str]]:
        """The rows that HTML and LaTeX share, each with its own way to write a `cell`."""
        groups = self.groups.items()
        yield [cell(""), *(cell(name, span=len(group)) for name, group in groups)]
        yield [cell(""), *(cell(column, is_name=True) for column in self.means)]
        tops: list[dict] = [*self.top.to_dict("records"), {}, {}]  # none in the footer
        for (label, texts), top in zip(self._cells().iterrows(), tops, strict=True):
            yield [cell(label), *(cell(t, is_top=top.get(c, False)) for c, t in texts.items())]
        yield [cell("#g-best"), *(cell(self.n_group_best[n], span=len(g)) for n, g in groups)]


def _html_cell(text: object, span: int = 1, is_name: bool = False, is_top: bool = False) -> str:
    """In the few styles that an untrusted notebook keeps, which cannot set a name on end."""
    text = literal(text)
    if is_name:  # a word to a line keeps 20 columns within a laptop's window
        text = re.sub("([ _+])", r"\1<br>", text).replace("weighting", "weight.")
    mark = ";font-weight:bold;background-color:rgba(0,114,178,0.2)" if is_top else ""
    return f'<td colspan="{span}" style="padding:2px;text-align:center{mark}">{text}</td>'


def _latex_cell(text: object, span: int = 1, is_name: bool = False, is_top: bool = False) -> str:
    words = ["backslash", "asciitilde", "asciicircum", "less", "greater", "bar"]
    escapes = {sign: rf"\text{word}{{}}" for sign, word in zip("\\~^<>|", words, strict=True)}
    escapes |= {sign: "\\" + sign for sign in "&%$#_{}"} | {"\n": " "}
    style = r"\rotatebox{90}" * is_name + r"\textbf" * is_top
    text = style + "{" + "".join(escapes.get(sign, sign) for sign in str(text)) + "}"
    return rf"\multicolumn{{{span}}}{{c}}{{{text}}}" if span > 1 else text
