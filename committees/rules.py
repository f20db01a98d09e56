"""The three ways to turn opinions and competences into a decision."""

from collections.abc import Callable
from typing import Any

import numpy as np

from committees import equations as eq
from committees._support.checks import unknown_choice
from committees.opinions import MemberError, Opinions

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


def apply_rule(rule: Any, opinions: Opinions, competence: eq.Competence) -> eq.Scores:
    """The rule's scores, checked, since it may be the user's own."""
    try:
        scores = np.asarray(as_rule(rule)(opinions, competence), dtype=float)
    except (AttributeError, TypeError) as error:
        if callable(rule) and not isinstance(error, MemberError):
            error.add_note("A rule is given two arguments: an Opinions, and the competence.")
        raise
    if scores.shape != (shape := (len(competence), opinions.n_classes)):
        raise ValueError(f"The rule must return (points, classes), {shape}, not {scores.shape}.")
    if not (scores.min() >= 0 and scores.max() < np.inf and scores.any(axis=1).all()):
        raise ValueError("The rule must return finite scores >= 0, not all 0 at any point.")
    return scores


def shares(scores: eq.Scores) -> eq.Scores:
    """Each class's share of the scores. Classes that tie for the lead come out exactly equal."""
    levelled = np.where(eq.is_highest(scores), scores.max(axis=1, keepdims=True), scores)
    return levelled / levelled.sum(axis=1, keepdims=True)
