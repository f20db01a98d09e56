"""One decision by a small committee, with every vote, probability and competence editable."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from ipywidgets import HTML, Dropdown, FloatSlider, GridBox
from matplotlib.figure import Figure

from committees._support.checks import unknown_choice
from committees.competence import weights
from committees.plots.ballot import TITLES, contributions, plot_ballot, verdict
from committees.plots.style import CLASS_COLORS
from committees.widgets.inputs import menu
from committees.widgets.still import StillPicture

EXAMPLE = [[0.5, 0.4, 0.1], [0.5, 0.3, 0.2], [0.4, 0.3, 0.3], [0.1, 0.8, 0.1], [0.1, 0.3, 0.6]]
EXAMPLE_COMPETENCES = [0.6, 0.5, 0.6, 0.7, 0.9]
MOST_MEMBERS, MOST_CLASSES = 15, len(CLASS_COLORS)


class Ballot(StillPicture):
    """`controls` holds "votes", "probabilities" and "competences", each a list by member.

    `scores` maps each rule to the classes' present sums.
    """

    def __init__(
        self,
        votes: np.ndarray,
        probabilities: np.ndarray,
        competences: np.ndarray | None,
        rules: Sequence[str],
    ) -> None:
        super().__init__()
        self.rules = rules
        self._with_competence = competences is not None or "wta" in rules
        if competences is None:
            competences = np.ones(len(votes))
        classes = [(f"class {c}", c) for c in range(probabilities.shape[1])]
        self.controls: dict[str, list] = {
            "votes": [menu("", classes, int(vote)) for vote in votes],
            "probabilities": [[_slider(p) for p in row] for row in probabilities],
            "competences": [_slider(competence) for competence in competences],
        }
        for vote, row, competence in zip(*self.controls.values(), strict=True):
            self.on_change([vote, *row, competence], partial(self._edit, vote, row))
        self.children = [self._table(), self.error, self.image]
        self._draw()

    def _table(self) -> GridBox:
        """A row for each member, with only the columns that the rules read."""
        columns = {"vote": self.controls["votes"]}
        if "weighting" in self.rules:
            by_class = zip(*self.controls["probabilities"], strict=True)
            columns |= {f"p(class {c})": list(column) for c, column in enumerate(by_class)}
        if self._with_competence:
            columns["competence"] = self.controls["competences"]
        cells = [HTML(f"<b>{heading}</b>") for heading in ("member", *columns)]
        for member, row in enumerate(zip(*columns.values(), strict=True), start=1):
            cells += [HTML(f"F{member}"), *row]
        widths = "64px 96px" + " minmax(140px, 190px)" * (len(columns) - 1)
        return GridBox(cells, layout={"grid_template_columns": widths, "grid_gap": "0 8px"})

    def _edit(self, vote: Dropdown, row: list[FloatSlider], change: Any) -> None:
        """Keep a member's probabilities summing to 1 and in step with its vote, and count again."""
        p = np.array([control.value for control in row])
        if change.owner is vote:  # the new vote swaps probabilities with the likeliest class
            p[[vote.value, p.argmax()]] = p[[p.argmax(), vote.value]]
        elif change.owner in row:  # the other classes share what is left, as they did before
            others = np.arange(len(p)) != row.index(change.owner)
            rest = p[others] if p[others].any() else np.ones(len(p) - 1)
            p[others] = (1 - change.new) * rest / rest.sum()
            if p[vote.value] < p.max():
                vote.value = int(p.argmax())
        for control, value in zip(row, p, strict=True):
            control.value = value
        self._draw()

    def _draw(self) -> None:
        votes = np.array([vote.value for vote in self.controls["votes"]])
        probabilities = np.array([[p.value for p in row] for row in self.controls["probabilities"]])
        competences = np.array([[c.value for c in self.controls["competences"]]])
        trust = weights([competences], competences.shape)[0]
        width, height = min(8.4, 5.5 * len(self.rules)), 0.7 + 0.45 * probabilities.shape[1]
        figure = Figure(figsize=(width, height), dpi=100)
        margins = {"left": 0.7 / width, "right": 0.98, "bottom": 0.03, "top": 1 - 0.55 / height}
        axes = figure.subplots(1, len(self.rules), sharey=True, squeeze=False, gridspec_kw=margins)
        self.scores, outcomes = {}, []
        for rule, ax in zip(self.rules, axes.flat, strict=True):
            terms = contributions(rule, votes, probabilities, trust)
            title = TITLES[rule][self._with_competence]
            plot_ballot(terms, title, ax)
            self.scores[rule] = terms.sum(axis=0)
            outcomes.append(f"{title}: {verdict(terms)}.")
        if not competences.any():
            figure.text(0.98, 0.02, "Every competence is 0, so all count equally.", ha="right")
        self.show_figure(figure, f"Bars of each class's sum. {' '.join(outcomes)}")


def _slider(value: float) -> FloatSlider:
    return FloatSlider(value, min=0, max=1, step=0.01, layout={"width": "auto"})


def ballot(
    votes: Any = None,
    probabilities: Any = None,
    competences: Any = None,
    *,
    rules: str | Sequence[str] = ("voting", "weighting", "wta"),
) -> Ballot:
    """Show how `rules` count one ballot. With no numbers given, it is a worked example.

    `votes` are class numbers from 0, one for each member; `probabilities` is (members, classes).
    Either follows from the other. `competences` lie between 0 and 1, and are equal if left out.
    """
    rules = (rules,) if isinstance(rules, str) else tuple(rules)
    for rule in rules or (None,):
        if rule not in TITLES:
            raise unknown_choice("rule", rule, TITLES)
    if votes is None and probabilities is None:
        probabilities = EXAMPLE
        if competences is None and "wta" in rules:
            competences = EXAMPLE_COMPETENCES
    votes, probabilities = _checked_opinions(votes, probabilities)
    if competences is not None:
        competences = np.asarray(competences, dtype=float)
        if competences.shape != votes.shape or not ((competences >= 0) & (competences <= 1)).all():
            raise ValueError(f"competences must be {len(votes)} numbers between 0 and 1.")
    return Ballot(votes, probabilities, competences, rules)


def _checked_opinions(votes: Any, probabilities: Any) -> tuple[np.ndarray, np.ndarray]:
    if votes is not None:
        votes = np.asarray(votes)
        if votes.ndim != 1 or not votes.size or not np.isin(votes, range(MOST_CLASSES)).all():
            raise ValueError(f"votes must be a list of class numbers, 0 to {MOST_CLASSES - 1}.")
        votes = votes.astype(int)
    if probabilities is None:
        probabilities = np.eye(max(2, votes.max() + 1))[votes]
    p = np.asarray(probabilities, dtype=float)
    if p.ndim != 2 or not (1 <= len(p) <= MOST_MEMBERS and 2 <= p.shape[1] <= MOST_CLASSES):
        raise ValueError(
            f"A ballot holds 1 to {MOST_MEMBERS} members and 2 to {MOST_CLASSES} classes, "
            f"but (members, classes) is {p.shape}."
        )
    # Rows that were rounded for printing, such as 0.33 three times, are welcome.
    if not (p.min() >= 0 and np.allclose(p.sum(axis=1), 1, atol=0.02)):
        raise ValueError("Each member's probabilities must be at least 0, and sum to 1.")
    if votes is None:
        votes = p.argmax(axis=1)
    if len(votes) != len(p) or votes.max() >= p.shape[1]:
        raise ValueError("votes and probabilities must be of the same members and classes.")
    return votes, p / p.sum(axis=1, keepdims=True)
