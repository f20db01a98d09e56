"""The count of one ballot: what each member adds to each class."""

import numpy as np
from matplotlib.axes import Axes
from scipy.linalg import block_diag

from committees import equations as eq
from committees.plots.style import CLASS_COLORS, INK, tint

TITLES = {  # with equal competences, and with different ones
    "voting": ("Voting (2)", "Voting with competence (8)"),
    "weighting": ("Weighting (3, 4)", "Weighting with competence (6, 7)"),
    "wta": ("Winner takes all (5)", "Winner takes all (5)"),
}


def contributions(rule: str, votes: np.ndarray, p: np.ndarray, trust: np.ndarray) -> np.ndarray:
    """(members, classes): the terms of the rule's sums, for one point's votes and probabilities.

    Each member is given its own copy of the classes, so that the equation keeps its terms apart.
    """
    if rule == "weighting":
        return eq.competence_weighting(block_diag(*p)[None], trust[None]).reshape(p.shape)
    count = eq.winner_takes_all if rule == "wta" else eq.competence_voting
    own_votes = votes + p.shape[1] * np.arange(len(votes))
    return count(own_votes[None], trust[None], p.size).reshape(p.shape)


def plot_ballot(terms: np.ndarray, title: str, ax: Axes) -> None:
    """One bar for each class, built from the members' `contributions`, under the verdict."""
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
