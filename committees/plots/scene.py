"""A fitted committee on a plane: the numbers behind every picture."""

from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import pandas as pd

from committees._support.balls import decide
from committees._support.checks import unknown_choice
from committees.committee import Committee
from committees.competence import evidence_needed
from committees.decision import Decision
from committees.plots.plane import Plane

ESTIMATES = {"local": "estimate (10)", "local_cv": "estimate (12)"}


class Scene:
    """The committee's decisions on the `grid`, on `fresh` points and `at` any point."""

    def __init__(self, committee: Committee, plane: Plane, query: Any = None) -> None:
        self.committee, self.plane, self.members = committee, plane, committee.member_names_
        self.local_measures = [measure for measure in committee.measures_ if measure != "global"]
        # The place of each of the committee's classes among the plane's
        self.class_numbers = np.searchsorted(plane.classes, committee.classes_)
        self.pens = [plane.pens[number] for number in self.class_numbers]
        # Variants share their queries, which remember the members' answers.
        self._query = query or {
            "grid": committee.query(plane.table(plane.grid)),
            "fresh": committee.query(plane.table(plane.fresh[0])),
            "at": lru_cache(1)(lambda point: committee.query(plane.table([point]))),
        }

    def variant(self, **changes: Any) -> "Scene":
        return Scene(self.committee.variant(**changes), self.plane, self._query)

    @cached_property
    def grid(self) -> Decision:
        return decide(self.committee, self._query["grid"])

    @cached_property
    def fresh(self) -> Decision:
        return decide(self.committee, self._query["fresh"])

    def at(self, point: tuple[float, ...]) -> Decision:
        return self.committee.decide(self._query["at"](point))

    @cached_property
    def plain_vote(self) -> "Scene":
        return self.variant(rule="voting", competence=())

    @cached_property
    def estimates(self) -> dict[str, "Scene"]:
        return {measure: self.variant(competence=measure) for measure in ESTIMATES}

    def member_number(self, name: str) -> int:
        if name not in self.members:
            raise unknown_choice("member", name, self.members)
        return self.members.index(name)

    def opinion(self, member: str) -> Any:
        return self.grid.opinions.members[self.member_number(member)]

    @cached_property
    def record(self) -> tuple[np.ndarray, str]:
        """(members, rows): who was right, as the measure in force counts; and a mistake's name."""
        if "validation" in evidence_needed(self.local_measures or self.committee.measures_):
            return self.committee.ledger_.correct_cv, "wrong when held out"
        return self.committee.ledger_.correct, "wrong after training on it"

    def hits(self, member: str) -> np.ndarray | None:
        """(rows,): the member's record, if its neighbours count."""
        return self.record[0][self.member_number(member)] if self.local_measures else None

    @cached_property
    def say(self) -> np.ndarray:
        """(cells, members): each one's weight in the decision, where the average member has 1."""
        return self.grid.weights / self.grid.weights.mean(axis=1, keepdims=True)

    def true_competence(self, where: str) -> np.ndarray:
        """(points, members): p(the member's vote | x), on the "grid" or the "fresh" points."""
        votes = self.class_numbers[getattr(self, where).opinions.votes]
        return np.take_along_axis(self.plane.posteriors[where], votes, axis=1)

    @cached_property
    def estimate_errors(self) -> pd.DataFrame:
        """Each member's mean |estimated − true competence| on the fresh points."""
        estimates = np.array([scene.fresh.competence for scene in self.estimates.values()])
        errors = np.abs(estimates - self.true_competence("fresh")).mean(axis=1)
        return pd.DataFrame(errors.T, self.members, list(ESTIMATES.values()))

    def accuracy(self, votes: np.ndarray) -> float:
        return np.mean(self.plane.fresh[1] == self.class_numbers[votes])

    @cached_property
    def accuracies(self) -> pd.Series:
        """On the fresh points: each member, their plain vote, the committee and Bayes' rule."""
        limit = np.mean(self.plane.posteriors["fresh"].argmax(axis=1) == self.plane.fresh[1])
        votes = [*self.fresh.opinions.votes.T, self.plain_vote.fresh.winners, self.fresh.winners]
        names = [*self.members, "plain vote", "committee", "Bayes limit"]
        return pd.Series([*map(self.accuracy, votes), limit], names, name="accuracy")
