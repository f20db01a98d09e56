"""Lay out headings, sentences and tables as plain text or as HTML."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any, TypeAlias

import numpy as np


class Heading(str):
    """A line that starts a section."""


Rows: TypeAlias = list[Sequence[Any]]  # a table: its header, and then its lines
Block: TypeAlias = str | Rows


def as_text(blocks: Iterable[Block]) -> str:
    """ASCII apart from the user's own text, so that any console can print it."""
    lines = []
    for block in blocks:
        if not isinstance(block, str):
            rows = _cells(block, marks=("wrong", "right"))
            widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
            lines += ["  " + "  ".join(map(str.rjust, row, widths)) for row in rows]
        else:
            lines.append(f"\n{block}" if isinstance(block, Heading) else block)
    return "\n".join(lines).strip("\n").replace("×", "*")


def as_html(blocks: Iterable[Block]) -> str:
    parts = []
    for block in blocks:
        if not isinstance(block, str):
            header, *body = _cells(block, marks=("✗", "✓"))
            rows = _row("th", header) + "".join(_row("td", row) for row in body)
            parts.append(f'<table style="margin:4px 0;font-size:inherit">{rows}</table>')
        else:
            style = "font-weight:bold;margin-top:8px" if isinstance(block, Heading) else ""
            parts.append(f'<div style="{style}">{literal(block)}</div>')
    return f'<div style="line-height:1.35;overflow-x:auto">{"".join(parts)}</div>'


def _cells(table: Rows, marks: tuple[str, str]) -> list[list[str]]:
    def text(column: Any, value: Any) -> str:
        if column in ("class", "row"):
            return str(value)
        if isinstance(value, bool | np.bool_):
            return marks[int(value)]
        return f"{value:.3f}" if isinstance(value, float) else str(value)

    return [list(map(text, table[0], row)) for row in table]


def _row(tag: str, cells: list[str]) -> str:
    start = f'<{tag} style="padding:1px 6px;text-align:right">'
    return "<tr>" + "".join(f"{start}{literal(cell)}</{tag}>" for cell in cells) + "</tr>"


def literal(text: Any) -> str:
    """Escape HTML. MathJax reads no formula across elements, so $ and \\ get their own."""
    return escape(str(text)).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")
