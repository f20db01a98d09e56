"""One decision, from top to bottom: opinions, competence, rule, winner."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from committees import equations as eq
from committees._support.lazy import cached_property
from committees._support.own_functions import apply_measure, apply_rule
from committees._support.query import Query
from committees.competence import Evidence, Measure, evidence_needed, weights
from committees.neighborhood import Neighborhoods
from committees.rules import Opinions, Rule, shares


class Decision:
    """Every step of a fitted committee's decision at the points of `query`."""

    def __init__(
        self, committee: Any, query: Query, measures: Sequence[str | Measure], rule: str | Rule
    ) -> None:
        self.committee, self.query, self.measures, self.rule = committee, query, measures, rule

        # What does each member say? This is `Opinion(member, X)`, which the query remembers.
        opinions = [query.opinion(name, member) for name, member in committee.members_.items()]
        self.opinions = Opinions(opinions, len(committee.classes_))

        # How competent is it? Each of `competence.MEASURES`, (9) to (13), gives one factor.
        shape = query.n_points, len(opinions)
        self.factors = [np.empty(shape, order="F") for _ in measures]
        self.n_neighbors = np.empty(query.n_points, dtype=int)
        for block in self.neighborhoods():  # some points, with equally many neighbours
            evidence = Evidence(committee._ledger, block)
            block.fill(self.n_neighbors, block.size)
            for factor, measure in zip(self.factors, measures, strict=True):
                block.fill(factor, apply_measure(measure, evidence, len(opinions)))

        # C is their product, (14) to (17). The rule gets weights: C, unless it is 0 for all.
        self.competence = eq.product(self.factors) if measures else np.ones(shape)
        self.weights = weights(self.factors, shape)

    @cached_property
    def scores(self) -> eq.Scores:
        """(points, classes): one of `rules.RULES`, (5), (6) or (8), joins the opinions."""
        return apply_rule(self.rule, self.opinions, self.weights)

    @cached_property
    def shares(self) -> eq.Scores:
        """(points, classes): the scores as shares of 1. This is `predict_proba`."""
        return shares(self.scores)

    @property
    def winners(self) -> np.ndarray:
        """(points,): the number of the class with the highest share. This is `predict`."""
        return eq.winner(self.shares)

    def neighborhoods(self) -> Iterable[Neighborhoods]:
        """N_x, from `NeighborSearch.find`. With no local measure, it is empty."""
        if "neighbors" not in evidence_needed(self.measures):
            return [Neighborhoods.empty(self.query.n_points)]
        committee = self.committee
        return self.query.neighborhoods(committee.search_, committee.k_, committee.radius_)
