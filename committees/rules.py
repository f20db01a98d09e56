"""The three ways to turn opinions and competences into a decision."""

from collections.abc import Callable
from typing import Any

import numpy as np

from committees import equations as eq
from committees.opinions import Opinions
from committees.validation import unknown_choice

Rule = Callable[[Opinions, eq.Competence], eq.Scores]

# With equal competences, (8) is (2) and (6) is (3).
RULES: dict[str, Rule] = {
    "voting": lambda o, competence: eq.competence_voting(o.votes, competence, o.n_classes),
    "weighting": lambda o, competence: eq.competence_weighting(o.probabilities, competence),
    "wta": lambda o, competence: eq.winner_takes_all(o.votes, competence, o.n_classes),
}


def as_rule(rule: Any) -> Rule:
    if callable(rule):
        return rule
    if isinstance(rule, str) and rule in RULES:
        return RULES[rule]
    raise unknown_choice("rule", rule, RULES)


def shares(scores: eq.Scores, shape: tuple[int, int]) -> eq.Scores:
    """Each class's share of the scores. Classes that tie for the lead come out exactly equal."""
    scores = np.asarray(scores, dtype=float)
    if scores.shape != shape:
        raise ValueError(f"The rule must return (points, classes), {shape}, not {scores.shape}.")
    highest = scores.max(axis=1, keepdims=True)
    if not (scores.min() >= 0 and highest.min() > 0 and highest.max() < np.inf):
        raise ValueError("The rule must return finite scores >= 0, not all 0 at any point.")
    levelled = np.where(eq.is_highest(scores), highest, scores)
    return levelled / levelled.sum(axis=1, keepdims=True)
