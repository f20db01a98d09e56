"""A fitted committee on a plane: the numbers behind every picture."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from committees.committee import Committee
from committees.competence import is_local
from committees.decision import Decision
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
    _shared: dict[str, Any] = field(default_factory=dict)

    def variant(self, **changes: Any) -> "Scene":
        return Scene(self.committee.variant(**changes), self.plane, self._shared)

    @cached_property
    def grid(self) -> Decision:
        return self._decide("grid", lambda: self.plane.grid)

    @cached_property
    def fresh(self) -> Decision:
        """The decision on new points from the toy."""
        return self._decide("fresh", lambda: self._sample[0])

    def at(self, point: Any) -> Decision:
        """The decision on one point. Only the latest point is remembered."""
        if self._shared.get("coordinates") != tuple(point):
            self._shared.pop("point", None)
            self._shared["coordinates"] = tuple(point)
        return self._decide("point", lambda: [point])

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
        ledger = self.committee.ledger_
        return getattr(ledger, ledger.hits_in_use[-1])[member] if ledger.hits_in_use else None

    def true_competence(self, fresh: bool = False) -> np.ndarray:
        """(points, members): the chance of being right, which is p(the member's vote | x)."""
        votes = (self.fresh if fresh else self.grid).opinions.votes
        return np.take_along_axis(self._posterior(fresh), self.class_numbers[votes], axis=1)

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
        y = self._sample[1]
        votes = [*self.fresh.opinions.votes.T, self.plain_vote.fresh.winners, self.fresh.winners]
        answers = [*self.class_numbers[np.array(votes)], self._posterior(True).argmax(axis=1)]
        names = [*self.committee.member_names_, "plain vote", "committee", "Bayes limit"]
        return pd.Series((np.array(answers) == y).mean(axis=1), names, name="accuracy")

    @property
    def _toy(self) -> Any:
        if self.plane.toy is None:
            raise ValueError("Only a toy knows the truth and can give fresh points.")
        return self.plane.toy

    @property
    def _sample(self) -> tuple[np.ndarray, np.ndarray]:
        return self._once("sample", lambda: self._toy.sample(N_FRESH, FRESH_SEED))

    def _posterior(self, fresh: bool) -> np.ndarray:
        if fresh:
            return self._once("fresh posterior", lambda: self._toy.posterior(self._sample[0]))
        return self._once("grid posterior", lambda: self._toy.posterior(self.plane.grid))

    def _decide(self, name: str, points: Callable[[], Any]) -> Decision:
        query = self._once(name, lambda: self.committee.query(self.plane.table(points())))
        return self.committee.decide(query)

    def _once(self, name: str, work_out: Callable[[], Any]) -> Any:
        if name not in self._shared:
            self._shared[name] = work_out()
        return self._shared[name]
