"""The cheap part: from points, through opinions and competence, to a decision."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from committees import equations
from committees._support.lazy import cached_property
from committees._support.query import Query
from committees._support.rows import n_rows
from committees.competence import Evidence, Measure, evaluate, needs_neighbors, weights
from committees.neighborhood import Neighborhoods
from committees.opinions import Opinions
from committees.rules import apply_rule, shares
from committees.space import NeighborSpace
from committees.training import Ledger


@dataclass(frozen=True)
class Policy:
    """The parameters that need no training."""

    rule: Any
    measures: Sequence[str | Measure]
    k: int
    radius: float | None


@dataclass(eq=False)
class Decision:
    """Every step of a committee's decision at some points, from top to bottom.

    The members are asked only when their opinions are read, which the rule does.
    """

    query: Query
    ledger: Ledger
    space: NeighborSpace
    policy: Policy

    def __post_init__(self) -> None:
        members, n_classes = self.ledger.members, len(self.query.data.classes)
        self.opinions = Opinions([self.query.opinion(member) for member in members], n_classes)

        # (9) to (13): one factor for each measure
        n_points, measures = n_rows(self.query.X), self.policy.measures
        shape = n_points, len(members)
        self.factors = [np.empty(shape, order="F") for _ in measures]
        self.n_neighbors = np.empty(n_points, dtype=int)
        for evidence in self.evidence():
            points, rows, _ = evidence.neighbors
            self.n_neighbors[points] = rows.shape[1]
            for factor, measure in zip(self.factors, measures, strict=True):
                factor[points] = evaluate(measure, evidence)

        # (14) to (17): their product. The weights are the same, but never 0 for all members.
        self.competence = equations.product(self.factors) if measures else np.ones(shape)
        self.weights = weights(self.factors, shape)

    @cached_property
    def scores(self) -> equations.Scores:
        """(points, classes): the rule, which is (5), (6) or (8)."""
        # It gets arrays of its own, since a user's rule may work in place.
        return apply_rule(self.policy.rule, replace(self.opinions), self.weights.copy(order="F"))

    @cached_property
    def shares(self) -> equations.Scores:
        """(points, classes): the answer of `predict_proba`."""
        return shares(self.scores)

    @property
    def winners(self) -> np.ndarray:
        """(points,): the number of the class that `predict` gives."""
        return equations.winner(self.shares)

    def evidence(self) -> Iterable[Evidence]:
        """The evidence, a block of points at a time. Without a local measure, no neighbours."""
        if needs_neighbors(self.policy.measures):
            blocks = self.query.neighborhoods(self.space, self.policy.k, self.policy.radius)
        else:
            nothing = np.empty((n_rows(self.query.X), 0), dtype=int)
            blocks = [Neighborhoods(np.arange(len(nothing)), nothing, nothing)]
        return (Evidence(self.ledger, block) for block in blocks)
