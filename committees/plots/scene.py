"""A fitted committee on a plane: the numbers behind every picture."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from committees._support.balls import Balls
from committees._support.checks import unknown_choice
from committees._support.query import Query
from committees.committee import Committee
from committees.competence import evidence_needed
from committees.decision import Decision
from committees.plots.plane import SIDE, Plane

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
        """A user's own data have no fresh points, so the training points stand in."""
        return self._query(self.sample[0] if self.plane.toy else self.plane.points)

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

    @cached_property
    def patch_cells(self) -> dict[str, np.ndarray]:
        """The cells of each patch's training points."""
        plane = self.plane
        cells = (plane.framed(plane.points) * SIDE).astype(int).clip(0, SIDE - 1) @ (1, SIDE)
        patches = self._toy.patches(plane.points)
        return {name: cells[patches == name] for name in self._toy.signposts if name in patches}

    @property
    def _toy(self) -> Any:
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
        self.local_measures = [measure for measure in committee.measures_ if measure != "global"]
        # The place of each of the committee's classes among the plane's
        self.class_numbers = np.searchsorted(plane.classes, committee.classes_)

    def variant(self, **changes: Any) -> "Scene":
        return Scene(self.committee.variant(**changes), self.plane, self._probes)

    @cached_property
    def grid(self) -> Decision:
        return self._decide(self._probes.grid)

    @cached_property
    def fresh(self) -> Decision:
        return self._decide(self._probes.fresh)

    def at(self, point: tuple[float, ...]) -> Decision:
        return self.committee.decide(self._probes.at(point))

    @cached_property
    def plain_vote(self) -> "Scene":
        return self.variant(rule="voting", competence=())

    @cached_property
    def estimates(self) -> dict[str, "Scene"]:
        return {measure: self.variant(competence=measure) for measure in ESTIMATES}

    def member_number(self, name: str) -> int:
        if name not in self.committee.member_names_:
            raise unknown_choice("member", name, self.committee.member_names_)
        return self.committee.member_names_.index(name)

    def opinion(self, member: str) -> Any:
        return self.grid.opinions.members[self.member_number(member)]

    @cached_property
    def record(self) -> tuple[np.ndarray, str]:
        """(members, rows): who was right, as the measure in force counts; and a mistake's name."""
        if "validation" in evidence_needed(self.local_measures or self.committee.measures_):
            return self.committee.ledger_.correct_cv, "wrong when held out"
        return self.committee.ledger_.correct, "wrong after training on it"

    def local_hits(self, member: int) -> np.ndarray | None:
        """(rows,): the member's record, if its neighbours count."""
        return self.record[0][member] if self.local_measures else None

    @cached_property
    def say(self) -> np.ndarray:
        """(cells, members): each one's weight in the decision, where the average member has 1."""
        return self.grid.weights / self.grid.weights.mean(axis=1, keepdims=True)

    @cached_property
    def say_in_patches(self) -> dict[str, np.ndarray]:
        patches = self._probes.patch_cells if self.plane.toy else {}
        return {name: self.say[cells].mean(axis=0) for name, cells in patches.items()}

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

    def accuracy(self, votes: np.ndarray) -> float:
        return np.mean(self._probes.sample[1] == self.class_numbers[votes])

    @cached_property
    def accuracies(self) -> pd.Series:
        """On the fresh points: each member, their plain vote, the committee and Bayes' rule."""
        limit = np.mean(self._probes.fresh_posterior.argmax(axis=1) == self._probes.sample[1])
        votes = [*self.fresh.opinions.votes.T, self.plain_vote.fresh.winners, self.fresh.winners]
        names = [*self.committee.member_names_, "plain vote", "committee", "Bayes limit"]
        return pd.Series([*map(self.accuracy, votes), limit], names, name="accuracy")

    def _decide(self, query: Query) -> Decision:
        committee = self.committee
        return Balls(committee, query) if Balls.suits(committee) else committee.decide(query)

    def _chance_right(self, decision: Decision, posterior: np.ndarray) -> np.ndarray:
        """(points, members): p(the member's vote | x)."""
        return np.take_along_axis(posterior, self.class_numbers[decision.opinions.votes], axis=1)
