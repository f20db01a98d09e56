"""The named competence measures, and the evidence that they and users' own measures work from."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from committees import equations as eq
from committees._support.checks import unknown_choice
from committees.neighborhood import Neighborhoods
from committees.opinions import MemberError
from committees.training import Ledger


@dataclass
class Evidence:
    """What a measure knows about some points, all with the same number of neighbours.

    Each reading gives a new array, which the measure is free to change.
    """

    ledger: Ledger  # the members' results on the whole training table
    neighbors: Neighborhoods

    @property
    def n_points(self) -> int:
        return len(self.neighbors.points)

    @property
    def validation_accuracy(self) -> eq.Accuracies:
        """(members,): V in (9)."""
        return self.ledger.validation_accuracy.copy()

    @property
    def distances(self) -> eq.Distances:
        """(points, neighbours), nearest first."""
        return self.neighbors.distances.copy(order="F")

    @property
    def correct(self) -> eq.Hits:
        """(points, members, neighbours): is the member right there, having trained on it?"""
        return self._at_neighbors(self.ledger.correct)

    @property
    def correct_cv(self) -> eq.Hits:
        """(points, members, neighbours): was the submodel that did not see the row right?"""
        return self._at_neighbors(self.ledger.correct_cv)

    def _at_neighbors(self, values: np.ndarray) -> np.ndarray:
        """Look up (members, rows) at the neighbours, giving (points, members, neighbours)."""
        return values.take(self.neighbors.rows.T, axis=1).transpose(2, 0, 1)


def sharp(evidence: Evidence, power: float = 4, prior_rows: float = 40) -> eq.Competence:
    """Our measure, not the paper's: a power of the odds that the member is right near x.

    A few neighbours say little, so they are pooled with `prior_rows` imaginary ones on which the
    member does as well as it does overall. The most competent member at each point gets 1.
    """
    record, near = evidence.ledger.correct_cv, evidence.correct_cv
    overall = (record.sum(axis=1) + 1) / (record.shape[1] + 2)  # never quite 0 or 1
    accuracy = (near.sum(axis=-1) + prior_rows * overall) / (near.shape[-1] + prior_rows)
    odds = accuracy / (1 - accuracy)
    return (odds / odds.max(axis=1, keepdims=True)) ** power


Measure = Callable[[Evidence], eq.Competence]

MEASURES: dict[str, Measure] = {
    "global": lambda e: eq.global_competence(e.validation_accuracy, e.n_points),
    "local": lambda e: eq.local_competence(e.correct),
    "local_weighted": lambda e: eq.local_weighted_competence(e.correct, e.distances),
    "local_cv": lambda e: eq.local_cv_competence(e.correct_cv),
    "local_weighted_cv": lambda e: eq.local_weighted_cv_competence(e.correct_cv, e.distances),
    "sharp": sharp,
}
EQUATIONS = {
    "global": 9,
    "local": 10,
    "local_weighted": 11,
    "local_cv": 12,
    "local_weighted_cv": 13,
}


def as_measures(competence: Any) -> tuple[str | Measure, ...]:
    """The factors that the `competence` parameter stands for."""
    measures = tuple(competence) if isinstance(competence, tuple | list) else (competence,)
    for measure in measures:
        if not (callable(measure) or (isinstance(measure, str) and measure in MEASURES)):
            raise unknown_choice("competence measure", measure, MEASURES)
    return measures


def needs_neighbors(measures: Sequence[str | Measure]) -> bool:
    return any(measure != "global" for measure in measures)


def name_of(choice: Any) -> str:
    return choice if isinstance(choice, str) else getattr(choice, "__name__", type(choice).__name__)


def evaluate(measure: str | Measure, evidence: Evidence) -> eq.Competence:
    """One factor of the competence, checked, since the measure may be the user's own."""
    function = MEASURES[measure] if isinstance(measure, str) else measure
    try:
        if evidence.neighbors.rows.size or measure == "global":
            values = np.asarray(function(evidence), float)
        else:
            values = _on_empty_balls(function, evidence)
    except (AttributeError, TypeError) as error:
        if callable(measure) and not isinstance(error, MemberError):
            error.add_note(f"The measure {name_of(measure)!r} is given one argument, an Evidence.")
        raise
    shape = evidence.n_points, len(evidence.ledger.answering)
    if values.shape not in (shape, shape[1:]):
        raise ValueError(
            f"The measure {name_of(measure)!r} must return (points, members), here {shape}, "
            f"not {values.shape}."
        )
    if not (values.min() >= 0 and values.max() < np.inf):
        raise ValueError(f"The measure {name_of(measure)!r} must return finite numbers >= 0.")
    return values


def _on_empty_balls(function: Measure, evidence: Evidence) -> eq.Competence:
    """A mean over no neighbours counts as 0."""
    try:
        with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
            return np.nan_to_num(np.asarray(function(evidence), float))
    except (IndexError, ValueError) as error:
        raise ValueError(
            f"The measure {name_of(function)!r} failed on a point with no neighbours "
            f"({error}). Let it allow for an empty ball, or widen the radius."
        ) from error


def weights(factors: Sequence[eq.Competence], shape: tuple[int, int]) -> eq.Competence:
    """The product of the factors, kept from silencing every member at once.

    A factor that is 0 for all members drops out. If the product still is, all count equally.
    """
    kept = [np.where(factor.any(axis=1, keepdims=True), factor, 1) for factor in factors]
    product = np.asfortranarray(eq.product(kept)) if kept else np.ones(shape, order="F")
    product[~product.any(axis=1)] = 1
    return product
