"""The count of one ballot: what each member adds to each class."""

import numpy as np
from matplotlib.axes import Axes

from committees import equations as eq
from committees.plots.style import CLASS_COLORS, INK, tint

TITLES = {  # with equal competences, and with different ones
    "voting": ("Voting (2)", "Voting with competence (8)"),
    "weighting": ("Weighting (3, 4)", "Weighting with competence (6, 7)"),
    "wta": ("Winner takes all (5)", "Winner takes all (5)"),
}


def contributions(
    rule: str, votes: np.ndarray, probabilities: np.ndarray, competences: np.ndarray
) -> np.ndarray:
    """(members, classes): the terms of the rule's sum for one point."""
    if rule == "weighting":
        return probabilities * (competences / competences.sum())[:, None]
    if rule == "wta":
        competences = eq.is_highest(competences[None])[0].astype(float)
    return eq.competence_voting(votes[:, None], competences[:, None], probabilities.shape[1])


def verdict(terms: np.ndarray) -> str:
    """The outcome of a count, in words."""
    leaders = np.flatnonzero(eq.is_highest(terms.sum(axis=0)[None]))
    if len(leaders) == 1:
        return f"class {leaders[0]} wins"
    return f"a tie: the first, class {leaders[0]}, wins"


def plot_ballot(terms: np.ndarray, title: str, ax: Axes) -> Axes:
    """One bar for each class, built from the members' `contributions`."""
    totals = terms.sum(axis=0)
    classes = range(len(totals))
    colors = CLASS_COLORS[: len(totals)]
    for member, (row, ends) in enumerate(zip(terms, terms.cumsum(axis=0), strict=True), start=1):
        ax.barh(classes, row, left=ends - row, color=tint(colors), edgecolor=colors)
        for c in np.flatnonzero(row > 0.065 * terms.sum()).tolist():  # room for a label
            middle = ends[c] - row[c] / 2
            ax.text(middle, c, f"F{member}", ha="center", va="center", color=INK, size=8)
    for c, leads in enumerate(eq.is_highest(totals[None])[0]):
        weight = "bold" if leads else "normal"
        ax.text(totals[c], c, f" {round(totals[c], 3):g}", va="center", color=INK, weight=weight)
    ax.set_yticks(classes, [f"class {c}" for c in classes])
    ax.set(xlim=(0, 1.15 * terms.sum()), ylim=(len(totals) - 0.5, -0.5), xticks=[])
    ax.set_title(f"{title}\n{verdict(terms)}", loc="left", fontsize=10)
    ax.spines[["top", "right", "bottom"]].set_visible(False)
    return ax
