"""Call a measure or a rule and check what it returns, since it may be the user's own."""

from copy import copy
from dataclasses import replace
from typing import Any

import numpy as np

from committees._support.checks import name_of
from committees.competence import MEASURES, Evidence
from committees.rules import RULES, Opinions


def apply_measure(measure: Any, evidence: Evidence, n_members: int) -> np.ndarray:
    """(points, members): one factor of the competence. A mean over no neighbours counts as 0."""
    function = MEASURES[measure] if isinstance(measure, str) else measure
    who, shape = f"The measure {name_of(measure)!r}", (evidence.n_points, n_members)
    usage = f"{who} is given one argument, an Evidence"
    if evidence.distances.size:
        given = _own_copy(evidence) if callable(measure) else evidence
        values = _call(function, f"{usage}.", given)
    else:
        usage += ", here of points with no neighbours. Allow for that, or widen the radius."
        with np.errstate(invalid="ignore", divide="ignore"):
            values = np.nan_to_num(_call(function, usage, _own_copy(evidence, _QuietArray)))
    if values.shape not in (shape, shape[1:]):
        raise ValueError(f"{who} must return (points, members), here {shape}, not {values.shape}.")
    if not (values.min() >= 0 and values.max() < np.inf):
        raise ValueError(f"{who} must return finite numbers >= 0.")
    return values


def apply_rule(rule: Any, opinions: Opinions, weights: np.ndarray) -> np.ndarray:
    """(points, classes): the rule's scores. It gets arrays of its own, and may work in place."""
    function = RULES[rule] if isinstance(rule, str) else rule
    usage = "A rule is given two arguments: an Opinions, and the competence."
    scores = _call(function, usage, replace(opinions), weights.copy(order="F"))
    if scores.shape != (shape := (len(weights), opinions.n_classes)):
        raise ValueError(f"The rule must return (points, classes), {shape}, not {scores.shape}.")
    if not (scores.min() >= 0 and scores.max() < np.inf and scores.any(axis=1).all()):
        raise ValueError("The rule must return finite scores >= 0, not all 0 at any point.")
    return scores


def _call(function: Any, usage: str, *arguments: Any) -> np.ndarray:
    try:
        return np.asarray(function(*arguments), float)
    except Exception as error:
        if error.__cause__ is None:  # or else it is a member's failure, which says so itself
            error.add_note(usage)
        raise


class _QuietArray(np.ndarray):
    """NumPy warns of an empty mean, and only the filters that all threads share could hide it."""

    def mean(self, *args: Any, **kwargs: Any) -> Any:
        plain = np.asarray(self)
        return plain.mean(*args, **kwargs) if self.size else plain.sum(*args, **kwargs) * np.nan


def _own_copy(evidence: Evidence, kind: type = np.ndarray) -> Evidence:
    other = copy(evidence)
    for name, value in vars(evidence).items():
        if isinstance(value, np.ndarray):
            setattr(other, name, value.copy(order="K").view(kind))
    return other
