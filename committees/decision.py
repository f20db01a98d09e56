"""The cheap part: from points, through opinions and competence, to a decision."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from committees import equations
from committees.competence import Evidence, Measure, evaluate, is_local, weights
from committees.lazy import cached_property
from committees.neighborhood import Neighborhoods
from committees.opinions import Opinion, Opinions, Panel
from committees.rows import n_rows
from committees.rules import as_rule, shares
from committees.space import NeighborSpace
from committees.training import Ledger, TrainingSet


class Query:
    """Preprocessed points. They remember what members answered, for all variants that ask."""

    def __init__(self, X: Any, data: TrainingSet) -> None:
        self.X, self.data = X, data
        self._opinions: dict[str, list[Opinion]] = {}

    def opinion(self, panel: Panel) -> Opinion:
        known = self._opinions.setdefault(panel.name, [])
        opinion = next((o for o in known if o.panel is panel), None) or Opinion(panel, self.X)
        # Keep a member's last two forms, single and CV, and let older ones go.
        known[:] = [other for other in known if other is not opinion][-1:] + [opinion]
        return opinion

    def neighborhoods(
        self, space: NeighborSpace, k: int, radius: float | None
    ) -> Iterable[Neighborhoods]:
        return space.find(self.X, k, radius)


class StandingQuery(Query):
    """A query that also keeps its widest search, so that a smaller k needs no new one."""

    _widest: tuple[NeighborSpace, int, list[Neighborhoods]] | None = None

    def neighborhoods(
        self, space: NeighborSpace, k: int, radius: float | None
    ) -> Iterable[Neighborhoods]:
        if radius is not None:
            return space.find(self.X, k, radius)
        if self._widest is None or self._widest[0] is not space or self._widest[1] < k:
            self._widest = space, k, list(space.find(self.X, k, None))
        if self._widest[1] == k:
            return self._widest[2]
        return (part for block in self._widest[2] for part in block.cut(block.sizes(k, None)))


@dataclass(frozen=True)
class Policy:
    """The parameters that need no training."""

    rule: Any
    measures: Sequence[str | Measure]
    k: int
    radius: float | None


@dataclass(eq=False)
class Decision:
    """Every step of a committee's decision at some points, each worked out when first read.

    evidence  → factors    each measure, (9) to (13), on each block of neighbourhoods
    factors   → weights    their product, (14) to (17), never 0 for all members
    opinions, weights → scores    the rule: (5), (6) or (8)
    scores    → shares → winners    what `predict_proba` and `predict` return
    """

    query: Query
    ledger: Ledger
    space: NeighborSpace
    policy: Policy

    @cached_property
    def opinions(self) -> Opinions:
        members = [self.query.opinion(panel) for panel in self.ledger.panels]
        return Opinions(members, len(self.query.data.classes))

    def evidence(self) -> Iterable[Evidence]:
        """The evidence, a block of points at a time. Without a local measure, no neighbours."""
        if is_local(self.policy.measures):
            blocks = self.query.neighborhoods(self.space, self.policy.k, self.policy.radius)
        else:
            nothing = np.empty((self._shape[0], 0), dtype=int)
            blocks = [Neighborhoods(np.arange(len(nothing)), nothing, nothing)]
        return (Evidence(self.ledger, block) for block in blocks)

    @cached_property
    def _measured(self) -> tuple[list[Any], np.ndarray]:
        factors = [np.empty(self._shape, order="F") for _ in self.policy.measures]
        sizes = np.empty(self._shape[0], dtype=int)
        for evidence in self.evidence():
            points, rows, _ = evidence.neighbors
            sizes[points] = rows.shape[1]
            for factor, measure in zip(factors, self.policy.measures, strict=True):
                factor[points] = evaluate(measure, evidence)
        return factors, sizes

    @property
    def factors(self) -> list[equations.Competence]:
        """One (points, members) array for each measure."""
        return self._measured[0]

    @property
    def n_neighbors(self) -> np.ndarray:
        """(points,): the size of each neighbourhood."""
        return self._measured[1]

    @cached_property
    def competence(self) -> equations.Competence:
        """(points, members): the product of the factors, true zeros included."""
        return equations.product(self.factors) if self.factors else np.ones(self._shape)

    @cached_property
    def weights(self) -> equations.Competence:
        """(points, members): the competence that the rule is given, never 0 for all members."""
        return weights(self.factors, self._shape)

    @cached_property
    def scores(self) -> equations.Scores:
        """(points, classes): what the rule returns."""
        return as_rule(self.policy.rule)(self.opinions, self.weights)

    @cached_property
    def shares(self) -> equations.Scores:
        """(points, classes): the answer of `predict_proba`."""
        return shares(self.scores, (self._shape[0], self.opinions.n_classes))

    @property
    def winners(self) -> np.ndarray:
        """(points,): the number of the class chosen."""
        return equations.winner(self.shares)

    @property
    def _shape(self) -> tuple[int, int]:
        return n_rows(self.query.X), len(self.ledger.answering)
