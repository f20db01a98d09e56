"""A fitted committee on a plane: the numbers behind every picture."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from committees.committee import Committee
from committees.competence import is_local
from committees.decision import Decision, Query
from committees.plots.plane import Plane
from committees.validation import unknown_choice

N_FRESH = 4000
FRESH_SEED = (1, 2, 3)  # a sequence, so that no toy's whole-number seed gives the same points
ESTIMATES = {"local": "estimate (10)", "local_cv": "estimate (12)"}


@dataclass(eq=False)
class Scene:
    """Variants of a scene share its queries, so no member is asked about a point twice."""

    committee: Committee
    plane: Plane
    _queries: dict[str, Query] = field(default_factory=dict)

    def variant(self, **changes: Any) -> "Scene":
        return Scene(self.committee.variant(**changes), self.plane, self._queries)

    @cached_property
    def grid(self) -> Decision:
        return self._decide("grid", lambda: self.plane.grid)

    @cached_property
    def fresh(self) -> Decision:
        """The decision on new points from the toy."""
        return self._decide("fresh", lambda: self._sample[0])

    @cached_property
    def plain_vote(self) -> "Scene":
        return self.variant(rule="voting", competence=())

    @cached_property
    def estimates(self) -> dict[str, "Scene"]:
        return {measure: self.variant(competence=measure) for measure in ESTIMATES}

    @property
    def class_numbers(self) -> np.ndarray:
        """The place of each of the committee's classes among the plane's."""
        return np.searchsorted(self.plane.classes, self.committee.classes_)

    @property
    def is_local(self) -> bool:
        return is_local(self.grid.policy.measures)

    def member_number(self, name: str) -> int:
        if name not in self.committee.member_names_:
            raise unknown_choice("member", name, self.committee.member_names_)
        return self.committee.member_names_.index(name)

    def hits(self, member: int) -> np.ndarray | None:
        """(rows,): where the member was right, as the local measure in force counts it."""
        if not self.is_local:
            return None
        ledger, measures = self.committee.ledger_, self.grid.policy.measures
        unseen = "local_cv" in measures or "local_weighted_cv" in measures
        return (ledger.correct_cv if unseen else ledger.correct)[member]

    def true_competence(self, fresh: bool = False) -> np.ndarray:
        """(points, members): the chance of being right, which is p(the member's vote | x)."""
        votes = (self.fresh if fresh else self.grid).opinions.votes
        posterior = self._toy.posterior(self._sample[0] if fresh else self.plane.grid)
        return np.take_along_axis(posterior, self.class_numbers[votes], axis=1)

    @cached_property
    def estimate_errors(self) -> pd.DataFrame:
        """Each member's mean |estimated − true competence| on the fresh points."""
        truth = self.true_competence(fresh=True)
        errors = {
            ESTIMATES[measure]: np.abs(scene.fresh.competence - truth).mean(axis=0)
            for measure, scene in self.estimates.items()
        }
        return pd.DataFrame(errors, self.committee.member_names_)

    @cached_property
    def accuracies(self) -> pd.Series:
        """On the fresh points: each member, their plain vote, the committee and Bayes' rule."""
        X, y = self._sample
        votes = [*self.fresh.opinions.votes.T, self.plain_vote.fresh.winners, self.fresh.winners]
        answers = [*self.class_numbers[np.array(votes)], self._toy.posterior(X).argmax(axis=1)]
        names = [*self.committee.member_names_, "plain vote", "committee", "Bayes limit"]
        return pd.Series((np.array(answers) == y).mean(axis=1), names, name="accuracy")

    @property
    def _toy(self) -> Any:
        if self.plane.toy is None:
            raise ValueError("Only a toy knows the truth and can give fresh points.")
        return self.plane.toy

    @cached_property
    def _sample(self) -> tuple[np.ndarray, np.ndarray]:
        return self._toy.sample(N_FRESH, FRESH_SEED)

    def _decide(self, name: str, points: Any) -> Decision:
        if name not in self._queries:
            self._queries[name] = self.committee.query(self.plane.table(points()))
        return self.committee.decide(self._queries[name])
