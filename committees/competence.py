"""Competence: the evidence on a member near a point, and the measures that judge it."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from committees import equations as eq
from committees._support.checks import unknown_choice
from committees.neighborhood import Neighborhoods
from committees.training import Ledger


class Evidence:
    """The ledger, looked up at the neighbours of some points. All have equally many neighbours."""

    def __init__(self, ledger: Ledger, neighbors: Neighborhoods) -> None:
        self.ledger, self.n_points = ledger, len(neighbors.points)
        self.validation_accuracy = ledger.validation_accuracy  # (members,): V in (9)
        self.training_classes = ledger.training_classes  # (rows,)
        # (points, neighbours), nearest first
        self.distances = np.asfortranarray(neighbors.distances)
        self.neighbor_classes = ledger.training_classes[neighbors.rows]
        # (points, members, neighbours): was the member right there? First having trained on
        # the row, and then by the submodel that did not see it.
        self.correct = neighbors.look_up(ledger.correct)
        self.correct_cv = neighbors.look_up(ledger.correct_cv)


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
EQUATIONS = dict(zip(MEASURES, (9, 10, 11, 12, 13), strict=False))  # sharp is not in the paper
# What `fit` must provide for each. It provides everything for any other measure.
NEEDS = {
    "global": {"validation"},
    "local": {"neighbors", "training answers"},
    "local_weighted": {"neighbors", "training answers"},
    "local_cv": {"neighbors", "validation"},
    "local_weighted_cv": {"neighbors", "validation"},
    "sharp": {"neighbors", "validation"},
}
EVERYTHING = {"neighbors", "training answers", "validation"}


def as_measures(competence: Any) -> tuple[str | Measure, ...]:
    """The factors that the `competence` parameter stands for."""
    measures = tuple(competence) if isinstance(competence, tuple | list) else (competence,)
    for measure in measures:
        if not (callable(measure) or (isinstance(measure, str) and measure in MEASURES)):
            raise unknown_choice("competence measure", measure, MEASURES)
    return measures


def evidence_needed(measures: Sequence[str | Measure]) -> set[str]:
    each = [NEEDS.get(m, EVERYTHING) if isinstance(m, str) else EVERYTHING for m in measures]
    return set().union(*each)


def weights(factors: Sequence[eq.Competence], shape: tuple[int, int]) -> eq.Competence:
    """The product of the factors, kept from silencing every member at once.

    A factor that is 0 for all members drops out. If the product still is, all count equally.
    """
    kept = [np.where(factor.any(axis=1, keepdims=True), factor, 1) for factor in factors]
    product = np.asfortranarray(eq.product(kept)) if kept else np.ones(shape, order="F")
    product[~product.any(axis=1)] = 1
    return product
