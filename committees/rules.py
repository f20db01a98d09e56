"""The three ways to turn opinions and competences into a decision."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from committees import equations as eq
from committees._support.lazy import cached_property


@dataclass
class Opinions:
    """What a rule decides from: the `Opinion` of each member, stacked into arrays.

    A member is asked only for what the rule reads. The arrays keep the points next to each other
    in memory, which makes the equations' sums several times quicker.
    """

    members: Sequence[Any]
    n_classes: int

    @cached_property
    def votes(self) -> eq.Votes:
        """(points, members)"""
        return np.array([member.votes for member in self.members]).T

    @cached_property
    def probabilities(self) -> eq.Probabilities:
        """(points, members, classes)"""
        return np.array([member.probabilities.T for member in self.members]).transpose(2, 0, 1)


Rule = Callable[[Opinions, eq.Competence], eq.Scores]

# With equal competences, (8) is (2) and (6) is (3).
RULES: dict[str, Rule] = {
    "voting": lambda o, competence: eq.competence_voting(o.votes, competence, o.n_classes),
    "weighting": lambda o, competence: eq.competence_weighting(o.probabilities, competence),
    "wta": lambda o, competence: eq.winner_takes_all(o.votes, competence, o.n_classes),
}


def shares(scores: eq.Scores) -> eq.Scores:
    """Each class's share of the scores. Classes that tie for the lead come out exactly equal."""
    levelled = np.where(eq.is_highest(scores), scores.max(axis=1, keepdims=True), scores)
    return levelled / levelled.sum(axis=1, keepdims=True)
