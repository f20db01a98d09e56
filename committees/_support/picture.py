"""An explanation as a picture, in the plain HTML that even an untrusted notebook shows."""

from collections.abc import Iterator
from html import escape
from itertools import cycle
from typing import Any

from committees._support.arithmetic import HITS, decimals_for, rule_title
from committees._support.page import literal

CLASS_COLORS = (  # first those of Okabe and Ito, which were made for colour-blind readers
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9"),
    *("#d55e00", "#f0e442", "#000000", "#8c613c", "#999999"),
)
NAME, BAR, FIGURE = 72, 160, 52  # the widths of a line's three parts, in pixels
MOST_NEIGHBORS = 50  # that get a column each
WRAPS = "height:auto;white-space:normal;word-wrap:break-word"  # for names, which may be long
LINE = "white-space:nowrap;overflow:hidden;margin-bottom:1px"
PANEL = f"display:inline-block;vertical-align:top;width:{NAME + BAR + FIGURE}px;margin:0 6px 5px 0"


def as_picture(explanation: Any, folded: str) -> str:
    """Its steps stand side by side where there is room, and otherwise one below the other."""
    color_of = dict(zip(explanation.classes, cycle(explanation.colors)))
    steps = [_competence(explanation), _count(explanation, color_of)]
    if len(explanation.row_labels):
        steps.insert(0, _neighbors(explanation, color_of))
    panels = "".join(
        f'<div style="{PANEL}"><b>{number}. {literal(title)}</b>{"".join(lines)}</div>'
        for number, (title, *lines) in enumerate(steps, 1)
    )
    notes = "".join(f"<div><i>{literal(note)}</i></div>" for note in explanation.notes)
    return (
        '<div style="font-size:12px;line-height:16px;color:#222;background-color:#fff;padding:3px">'
        f"{panels}{notes}</div><details style='font-size:12px'>"
        f'<summary style="cursor:pointer">The arithmetic</summary>{folded}</details>'
    )


def _neighbors(explanation: Any, color_of: dict) -> Iterator[str]:
    table, kind = explanation.neighbors, [*explanation.hits][-1]
    n_shown = min(len(table), MOST_NEIGHBORS)
    width = (BAR + FIGURE) // max(n_shown, 5)
    some = "" if n_shown == len(table) else f"{n_shown} of "
    yield f"Who was right on {some}the {len(table)} nearest?"
    small = f"font-size:10px;line-height:13px;min-height:13px;{WRAPS}"
    if width > 30:  # room for figures
        yield _line("row", [_box(label, width, small) for label in explanation.row_labels], "#666")
        yield _line("distance", [_box(f"{d:.2f}", width, small) for d in table.iloc[:, 0]], "#666")
    labels = table.iloc[:n_shown, 1]
    room = 6 + 3 * max(len(str(label)) for label in labels)  # for two lines; else colour must do
    chips = [_box(c, width, f"{small};{_filled(color_of[c])}", least=room) for c in labels]
    yield _line("class", chips, "#666")
    cross = _box("✗", width, "color:#fff;background-color:#762a83", least=10)
    tick = _box("✓", width, "background-color:#d9f0d3", least=10)
    for name, hits in zip(explanation.members, explanation.hits[kind], strict=True):
        yield _line(name, [tick if hit else cross for hit in hits[:n_shown]])
    yield f'<div style="color:#666">Pale: got it right, {HITS[kind]}</div>'


def _competence(explanation: Any) -> Iterator[str]:
    (weights,) = explanation.decision.weights
    yield "How far is each member trusted?"
    for j, (name, weight) in enumerate(zip(explanation.members, weights, strict=True), 1):
        bar = _box(f"F{j}", BAR * weight / weights.max(), "background-color:#c4c4c4", least=16)
        yield _line(name, [bar, _box(f"{weight:.3f}", FIGURE)])


def _count(explanation: Any, color_of: dict) -> Iterator[str]:
    """A bar for each class, stacked from what each member adds to it, and then the verdict."""
    decision, (weights, opinions) = explanation.decision, explanation.terms
    terms = decision.scores if callable(decision.rule) else weights[:, None] * opinions
    names = [""] if callable(decision.rule) else [f"F{j + 1}" for j in range(len(terms))]
    prefix = "class " if explanation.classes.dtype.kind in "biuf" else ""
    totals = terms.sum(axis=0)
    yield f"{rule_title(decision)}: sums by class"
    for (label, color), column, total in zip(color_of.items(), terms.T, totals, strict=True):
        parts = zip(names, BAR * column / totals.max(), strict=True)
        bar = [_box(name, width, _filled(color), least=16) for name, width in parts]
        figure = _box(f"{total:.{decimals_for(totals)}f}", BAR, "text-align:left;padding-left:6px")
        yield _line(f"{prefix}{label}", [*bar, figure])
    look = f"margin-top:5px;padding:4px 6px;font-size:14px;{_filled(color_of[explanation.verdict])}"
    verdict, share = literal(f"{prefix}{explanation.verdict}"), explanation.shares.max()
    yield f'<div style="{look}">Verdict: <b>{verdict}</b> (share {share:.1%})</div>'


def _line(name: Any, boxes: list[str], color: str = "#222") -> str:
    cells = _box(name, NAME, f"text-align:left;{WRAPS}") + "".join(boxes)
    return f'<div style="{LINE};color:{color}">{cells}</div>'


def _box(text: Any, width: float, look: str = "", least: float = 0) -> str:
    """A cell, with a pixel of space after it. Below the `least` width, text shows on hover."""
    return (
        f'<span title="{escape(str(text))}" style="display:inline-block;vertical-align:top;'
        f"height:16px;width:{max(width - 1, 0):.1f}px;margin-right:{int(width >= 1)}px;"
        f'overflow:hidden;text-align:center;{look}">'
        f"{literal(text) if width >= least else ''}</span>"
    )


def _filled(color: str) -> str:
    """The colour mixed with white, so that dark text can be read on it."""
    mixed = (round(255 - 0.5 * (255 - part)) for part in bytes.fromhex(color[1:]))
    return f"color:#222;background-color:#{bytes(mixed).hex()}"
