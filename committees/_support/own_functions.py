"""Call a measure or a rule and check what it returns, since it may be the user's own."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from typing import Any

import numpy as np

from committees._support.checks import name_of
from committees._support.models import MemberError
from committees.competence import MEASURES, Evidence
from committees.rules import RULES, Opinions


def apply_measure(measure: Any, evidence: Evidence, n_members: int) -> np.ndarray:
    """(points, members): one factor of the competence."""
    function, name = MEASURES[measure] if isinstance(measure, str) else measure, name_of(measure)
    with _reminding(f"The measure {name!r} is given one argument, an Evidence."):
        if evidence.distances.size:
            given = _own_copy(evidence) if callable(measure) else evidence
            values = np.asarray(function(given), float)
        else:
            values = _on_empty_balls(function, evidence)
    shape = evidence.n_points, n_members
    if values.shape not in (shape, shape[1:]):
        raise ValueError(
            f"The measure {name!r} must return (points, members), here {shape}, not {values.shape}."
        )
    if not (values.min() >= 0 and values.max() < np.inf):
        raise ValueError(f"The measure {name!r} must return finite numbers >= 0.")
    return values


def apply_rule(rule: Any, opinions: Opinions, weights: np.ndarray) -> np.ndarray:
    """(points, classes): the rule's scores. It gets arrays of its own, and may work in place."""
    function = RULES[rule] if isinstance(rule, str) else rule
    with _reminding("A rule is given two arguments: an Opinions, and the competence."):
        scores = np.asarray(function(replace(opinions), weights.copy(order="F")), float)
    if scores.shape != (shape := (len(weights), opinions.n_classes)):
        raise ValueError(f"The rule must return (points, classes), {shape}, not {scores.shape}.")
    if not (scores.min() >= 0 and scores.max() < np.inf and scores.any(axis=1).all()):
        raise ValueError("The rule must return finite scores >= 0, not all 0 at any point.")
    return scores


@contextmanager
def _reminding(note: str) -> Iterator[None]:
    try:
        yield
    except (AttributeError, TypeError) as error:
        if not isinstance(error, MemberError):
            error.add_note(note)
        raise


@np.errstate(invalid="ignore", divide="ignore")
def _on_empty_balls(function: Any, evidence: Evidence) -> np.ndarray:
    """A mean over no neighbours counts as 0."""
    try:
        return np.nan_to_num(np.asarray(function(_own_copy(evidence, _QuietArray)), float))
    except (IndexError, ValueError) as error:
        raise ValueError(
            f"The measure {name_of(function)!r} failed on a point with no neighbours "
            f"({error}). Let it allow for an empty ball, or widen the radius."
        ) from error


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
