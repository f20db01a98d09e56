"""A fitted committee on a plane: the numbers behind every picture."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from committees._support.checks import unknown_choice
from committees._support.query import Query
from committees.committee import Committee
from committees.competence import evidence_needed
from committees.datasets import Toy
from committees.decision import Decision
from committees.plots.plane import Plane

N_FRESH = 4000
FRESH_SEED = (1, 2, 3)  # a sequence, so that no toy's whole-number seed gives the same points
ESTIMATES = {"local": "estimate (10)", "local_cv": "estimate (12)"}


@dataclass(eq=False)
class Probes:
    """The points at which a scene is examined. Its variants share them, and members' answers."""

    committee: Committee
    plane: Plane
    _latest: tuple[tuple[float, ...], Query] | None = None

    @cached_property
    def grid(self) -> Query:
        return self._query(self.plane.grid)

    @cached_property
    def fresh(self) -> Query:
        return self._query(self.sample[0])

    def at(self, point: tuple[float, ...]) -> Query:
        if self._latest is None or self._latest[0] != point:
            self._latest = point, self._query([point])
        return self._latest[1]

    @cached_property
    def sample(self) -> tuple[np.ndarray, np.ndarray]:
        """New points from the toy, and their classes."""
        return self._toy.sample(N_FRESH, FRESH_SEED)

    @cached_property
    def grid_posterior(self) -> np.ndarray:
        return self._toy.posterior(self.plane.grid)

    @cached_property
    def fresh_posterior(self) -> np.ndarray:
        return self._toy.posterior(self.sample[0])

    @property
    def _toy(self) -> Toy:
        if self.plane.toy is None:
            raise ValueError("Only a toy knows the truth and can give fresh points.")
        return self.plane.toy

    def _query(self, points: Any) -> Query:
        return self.committee.query(self.plane.table(points))


class Scene:
    """`grid`, `fresh` and `at` are the committee's decisions at the probes of the same name."""

    def __init__(self, committee: Committee, plane: Plane, probes: Probes | None = None) -> None:
        self.committee, self.plane = committee, plane
        self._probes = probes or Probes(committee, plane)

    def variant(self, **changes: Any) -> "Scene":
        return Scene(self.committee.variant(**changes), self.plane, self._probes)

    @cached_property
    def grid(self) -> Decision:
        return self.committee.decide(self._probes.grid)

    @cached_property
    def fresh(self) -> Decision:
        return self.committee.decide(self._probes.fresh)

    def at(self, point: tuple[float, ...]) -> Decision:
        return self.committee.decide(self._probes.at(point))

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

    def member_number(self, name: str) -> int:
        if name not in self.committee.member_names_:
            raise unknown_choice("member", name, self.committee.member_names_)
        return self.committee.member_names_.index(name)

    def hits(self, member: int) -> np.ndarray | None:
        """(rows,): where the member was right, as the local measure in force counts it."""
        local = [measure for measure in self.committee.measures_ if measure != "global"]
        kind = "correct_cv" if "validation" in evidence_needed(local) else "correct"
        return getattr(self.committee.ledger_, kind)[member] if local else None

    @property
    def true_competence(self) -> np.ndarray:
        """(cells, members), on the grid."""
        return self._chance_right(self.grid, self._probes.grid_posterior)

    @cached_property
    def estimate_errors(self) -> pd.DataFrame:
        """Each member's mean |estimated − true competence| on the fresh points."""
        truth = self._chance_right(self.fresh, self._probes.fresh_posterior)
        errors = {
            ESTIMATES[measure]: np.abs(scene.fresh.competence - truth).mean(axis=0)
            for measure, scene in self.estimates.items()
        }
        return pd.DataFrame(errors, self.committee.member_names_)

    @cached_property
    def accuracies(self) -> pd.Series:
        """On the fresh points: each member, their plain vote, the committee and Bayes' rule."""
        votes = [*self.fresh.opinions.votes.T, self.plain_vote.fresh.winners, self.fresh.winners]
        answers = [self.class_numbers[vote] for vote in votes]
        answers.append(self._probes.fresh_posterior.argmax(axis=1))
        names = [*self.committee.member_names_, "plain vote", "committee", "Bayes limit"]
        _, y = self._probes.sample
        return pd.Series([np.mean(answer == y) for answer in answers], names, name="accuracy")

    def _chance_right(self, decision: Decision, posterior: np.ndarray) -> np.ndarray:
        """(points, members): p(the member's vote | x)."""
        return np.take_along_axis(posterior, self.class_numbers[decision.opinions.votes], axis=1)
