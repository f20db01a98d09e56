"""One decision by a small committee, with every vote, probability and competence editable."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from ipywidgets import HTML, GridBox
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.linalg import block_diag

from committees import equations as eq
from committees._support.checks import unknown_choice
from committees.competence import weights
from committees.plots.style import CLASS_COLORS, INK, tint
from committees.widgets.inputs import menu
from committees.widgets.still import StillPicture, share_slider

TITLES = {  # with equal competences, and with different ones
    "voting": ("Voting (2)", "Voting with competence (8)"),
    "weighting": ("Weighting (3, 4)", "Weighting with competence (6, 7)"),
    "wta": ("Winner takes all (5)", "Winner takes all (5)"),
}
EXAMPLE = [[0.5, 0.4, 0.1], [0.5, 0.3, 0.2], [0.4, 0.3, 0.3], [0.1, 0.8, 0.1], [0.1, 0.3, 0.6]]
EXAMPLE_COMPETENCES = [0.6, 0.5, 0.6, 0.7, 0.9]
MOST_MEMBERS, MOST_CLASSES = 15, len(CLASS_COLORS)
# Each figure sits close to its own slider, and leaves the track room in a narrow window.
STYLE = "<style>.ballot-table .widget-readout {min-width:46px; margin:0; text-align:left}</style>"


class Ballot(StillPicture):
    """`controls` holds "votes", "probabilities" and "competences", each a list by member.

    `scores` maps each rule to the classes' present sums. The sliders show hundredths, but the
    numbers given are counted exactly until they are edited.
    """

    def __init__(self, votes: Any, p: np.ndarray, competences: Any, rules: Sequence[str]) -> None:
        super().__init__()
        self.rules, self._with_competence = rules, competences is not None or "wta" in rules
        self._competences = np.ones(len(p)) if competences is None else competences
        # A drag keeps the other classes' proportions, which rounding at every step would wear away.
        self._probabilities, self._unrounded = p, p.copy()
        classes = [(f"class {c}", c) for c in range(p.shape[1])]
        self.controls: dict[str, list] = {
            "votes": [menu("", classes, int(vote)) for vote in votes],
            "probabilities": [[share_slider(share) for share in _hundredths(row)] for row in p],
            "competences": [share_slider(competence) for competence in self._competences],
        }
        for j, (vote, row, competence) in enumerate(zip(*self.controls.values(), strict=True)):
            self.on_change([vote, *row, competence], partial(self._edit, j))
        self.children = [self._table(), self.error, self.image]
        self._draw()

    def _table(self) -> GridBox:
        """A row for each member, with only the columns that the rules read. A large one scrolls."""
        columns = {"vote": self.controls["votes"]}
        if "weighting" in self.rules:
            by_class = zip(*self.controls["probabilities"], strict=True)
            columns |= {f"p(class {c})": list(column) for c, column in enumerate(by_class)}
        if self._with_competence:
            columns["competence"] = self.controls["competences"]
        cells = [HTML(STYLE), *(HTML(f"<b>{heading}</b>") for heading in columns)]
        for member, row in enumerate(zip(*columns.values(), strict=True), start=1):
            cells += [HTML(f"F{member}"), *row]
        widths = "32px 90px" + " minmax(110px, 180px)" * (len(columns) - 1)
        layout = {"grid_template_columns": widths, "max_height": "260px", "overflow": "auto"}
        return GridBox(cells, layout=layout).add_class("ballot-table")

    def _edit(self, member: int, change: Any) -> None:
        """Keep a member's probabilities summing to 1 and in step with its vote, and count again."""
        vote, row, competence = (column[member] for column in self.controls.values())
        p, counted = self._unrounded[member], self._probabilities[member]
        if change.owner is competence:
            self._competences[member] = change.new
        elif change.owner is vote:  # the new vote swaps probabilities with the likeliest class
            pair = [vote.value, counted.argmax()]
            p[pair], counted[pair] = p[pair[::-1]], counted[pair[::-1]]
        else:  # the other classes share what is left, as they did before
            others = np.arange(len(p)) != row.index(change.owner)
            rest = p[others] if p[others].any() else np.ones(len(p) - 1)
            p[~others], p[others] = change.new, (1 - change.new) * rest / rest.sum()
            counted[:] = _hundredths(p)
            if counted[vote.value] < counted.max():
                vote.value = int(counted.argmax())
        for slider, share in zip(row, _hundredths(counted), strict=True):
            slider.value = share
        self._draw()

    def _draw(self) -> None:
        votes, p = np.array([vote.value for vote in self.controls["votes"]]), self._probabilities
        trust = weights([self._competences[None]], (1, len(votes)))[0]
        width, height = min(8.4, 5.5 * len(self.rules)), min(3.1, 0.9 + 0.45 * p.shape[1])
        figure = Figure(figsize=(width, height), dpi=100)
        figure.subplots_adjust(0.7 / width, 0.3 / height, 0.98, 1 - 0.5 / height, wspace=0.1)
        axes = figure.subplots(1, len(self.rules), sharey=True, squeeze=False)[0]
        self.scores = {}
        for rule, ax in zip(self.rules, axes, strict=True):
            terms = _contributions(rule, votes, p, trust)
            _draw_count(terms, TITLES[rule][self._with_competence], ax)
            self.scores[rule] = terms.sum(axis=0)
        outcomes = [ax.get_title("left").replace("\n", ": ") for ax in axes]
        if not self._competences.any():
            figure.supxlabel("Every competence is 0, so all members count equally.", size=10)
        self.show_figure(figure, f"Bars of each class's sum. {'. '.join(outcomes)}.")


def _contributions(rule: str, votes: np.ndarray, p: np.ndarray, trust: np.ndarray) -> np.ndarray:
    """(members, classes): the terms of the rule's sums, for one point's votes and probabilities.

    Each member is given its own copy of the classes, so that the equation keeps its terms apart.
    """
    if rule == "weighting":
        return eq.competence_weighting(block_diag(*p)[None], trust[None]).reshape(p.shape)
    count = eq.winner_takes_all if rule == "wta" else eq.competence_voting
    own_votes = votes + p.shape[1] * np.arange(len(votes))
    return count(own_votes[None], trust[None], p.size).reshape(p.shape)


def _draw_count(terms: np.ndarray, title: str, ax: Axes) -> None:
    """One bar for each class, built from the members' `terms`, under the verdict."""
    totals = terms.sum(axis=0)
    full = max(totals.max(), 0.6 * totals.sum())  # a steady scale, until one bar outgrows it
    classes, colors = range(len(totals)), CLASS_COLORS[: len(totals)]
    for member, (row, ends) in enumerate(zip(terms, terms.cumsum(axis=0), strict=True), start=1):
        ax.barh(classes, row, left=ends - row, color=tint(colors), edgecolor=colors)
        for c in np.flatnonzero(row > 0.09 * full).tolist():  # room for a label
            ax.text(ends[c] - row[c] / 2, c, f"F{member}", ha="center", va="center", size=8)
    leads, winner = eq.is_highest(totals[None])[0], eq.winner(totals[None])[0]
    for c, weight in enumerate(np.where(leads, "bold", "normal").tolist()):
        ax.text(totals[c], c, f" {round(totals[c], 3):g}", va="center", color=INK, weight=weight)
    verdict = f"a tie: the first, class {winner}," if leads.sum() > 1 else f"class {winner}"
    ax.set_title(f"{title}\n{verdict} wins", loc="left", fontsize=10)
    ax.set_yticks(classes, [f"class {c}" for c in classes])
    ax.set(xlim=(0, 1.25 * full), ylim=(len(totals) - 0.5, -0.5), xticks=[])
    ax.spines[["top", "right", "bottom"]].set_visible(False)


def _hundredths(p: np.ndarray) -> np.ndarray:
    """Round probabilities so that they still sum to 1: the largest remainders go up."""
    whole, remainders = np.divmod(100 * p, 1)
    whole[np.argsort(-remainders, kind="stable")[: round(remainders.sum())]] += 1
    return whole / 100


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
        competences = EXAMPLE_COMPETENCES if competences is None and "wta" in rules else competences
    votes, probabilities = _checked_opinions(votes, probabilities)
    if competences is not None:
        competences = np.array(competences, dtype=float)
        if competences.shape != votes.shape or not ((competences >= 0) & (competences <= 1)).all():
            raise ValueError(f"competences must be {len(votes)} numbers between 0 and 1.")
    return Ballot(votes, probabilities, competences, rules)


def _checked_opinions(votes: Any, probabilities: Any) -> tuple[np.ndarray, np.ndarray]:
    if votes is not None:
        votes = np.asarray(votes)
        if votes.ndim != 1 or not votes.size or not np.isin(votes, range(MOST_CLASSES)).all():
            raise ValueError(f"votes must be a list of class numbers, 0 to {MOST_CLASSES - 1}.")
    if probabilities is None:
        probabilities = votes[:, None] == np.arange(max(2, votes.max() + 1))
    p = np.asarray(probabilities, dtype=float)
    if p.ndim != 2 or not (1 <= len(p) <= MOST_MEMBERS and 2 <= p.shape[1] <= MOST_CLASSES):
        limits = f"1 to {MOST_MEMBERS} members and 2 to {MOST_CLASSES} classes"
        raise ValueError(f"A ballot holds {limits}, but (members, classes) is {p.shape}.")
    # Rows that were rounded for printing, such as 0.33 three times, are welcome.
    if not (p.min() >= 0 and np.allclose(p.sum(axis=1), 1, atol=0.02)):
        raise ValueError("Each member's probabilities must be at least 0, and sum to 1.")
    votes = p.argmax(axis=1) if votes is None else votes
    if len(votes) != len(p) or votes.max() >= p.shape[1]:
        raise ValueError("votes and probabilities must be of the same members and classes.")
    return votes, p / p.sum(axis=1, keepdims=True)
