"""One decision, step by step. Every number is read from the `Decision` that `predict` uses."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from committees import equations as eq
from committees._support import arithmetic, picture
from committees._support.checks import name_of
from committees._support.page import as_html, as_text
from committees._support.rows import dense, take_rows
from committees.competence import evidence_needed
from committees.decision import Decision


class Explanation:
    """Why a committee decided as it did on one row: a picture in a notebook, text elsewhere.

    Attributes
    ----------
    verdict : label
        The class that `predict` gives.
    shares : Series
        By class, as `predict_proba` gives.
    notes : list of str
        Any tie, fallback or unseen category, and whether this is a training row.
    """

    def __init__(self, decision: Decision, colors: Any = picture.CLASS_COLORS) -> None:
        committee = decision.committee
        self.decision, self.colors = decision, colors
        self.classes, self.members = committee.classes_, committee.member_names_
        (self._near,) = decision.neighborhoods()
        self._table, self._labels, _ = committee._shelf.table
        is_frame = isinstance(self._table, pd.DataFrame)
        self._index = self._table.index if is_frame else pd.RangeIndex(len(self._labels))
        self.row_labels = self._index[self._near.rows[0]]  # what the user calls each neighbour
        self.verdict = self.classes.tolist()[decision.winners[0]]
        self.shares = pd.Series(decision.shares[0], self.classes, name="share")
        self.notes = [*self._notes_on_the_row(), *self._notes_on_competence(), *self._ties()]

        # (members, neighbours) for each record that the measures look up
        needs = [evidence_needed([m]) for m in decision.measures if m != "global"]
        kinds = {"correct": "training answers", "correct_cv": "validation"}
        self.hits = {
            kind: self._near.look_up(getattr(committee._ledger, kind))[0]
            for kind, need in kinds.items()
            if any(need in each for each in needs)
        }

    @property
    def neighbors(self) -> pd.DataFrame:
        """By position in the training table: each one's distance and class, and who was right."""
        (rows,), (distances,) = self._near.rows, self._near.distances
        columns, names = [distances, self._labels[rows]], ["distance", "class"]
        for kind, hits in self.hits.items():
            suffix = " (cv)" if kind == "correct_cv" and len(self.hits) > 1 else ""
            columns, names = [*columns, *hits], names + [name + suffix for name in self.members]
        table = pd.DataFrame(dict(enumerate(columns)), pd.Index(rows, name="position"))
        return table.set_axis(names, axis=1)

    @property
    def neighbor_rows(self) -> pd.DataFrame:
        """The neighbours' own values, as `fit` was given them, under the table's row labels."""
        rows = dense(take_rows(self._table, self._near.rows[0]))
        return rows if isinstance(rows, pd.DataFrame) else pd.DataFrame(rows, self._near.rows[0])

    @property
    def terms(self) -> tuple[np.ndarray, np.ndarray]:
        """The rule adds up weight × opinion. These are (members,) and (members, classes)."""
        decision = self.decision
        if decision.rule == "weighting":
            return decision.weights[0], decision.opinions.probabilities[0]
        weights = eq.is_highest(decision.weights) if decision.rule == "wta" else decision.weights
        return weights[0].astype(float), np.eye(len(self.classes))[decision.opinions.votes[0]]

    def to_frame(self) -> pd.DataFrame:
        """A row for each member: its factors, competence, weight used, vote and probabilities."""
        decision, columns = self.decision, {}
        names = [name_of(measure) for measure in decision.measures]
        taken = [*names, "competence", "weight", "vote", "product"]
        for number, (name, (factor,)) in enumerate(zip(names, decision.factors, strict=True), 1):
            columns[f"{name} #{number}" if taken.count(name) > 1 else name] = factor
        columns |= {"competence": decision.competence[0], "weight": decision.weights[0]}
        columns["vote"] = self.classes[decision.opinions.votes[0]]
        if decision.rule not in ("voting", "wta"):
            by_class = zip(self.classes, decision.opinions.probabilities[0].T, strict=True)
            columns |= {f"p({label})": values for label, values in by_class}
        return pd.DataFrame(columns, pd.Index(self.members, name="member"))

    def __repr__(self) -> str:
        return as_text(arithmetic.worked_out(self))

    def _repr_html_(self) -> str:
        return picture.as_picture(self, folded=as_html(arithmetic.worked_out(self)))

    def _notes_on_the_row(self) -> Iterator[str]:
        rows, x = self.decision.committee.rows_, self.decision.query.X
        encoding = getattr(rows, "encoding", None) or []
        own = self._near.rows[self._near.distances <= eq.ROUNDING]
        also = "it is its own neighbour and " if own.size else ""
        if encoding and not own.size:
            own = np.flatnonzero((x == rows).all(axis=1))
        if own.size:
            yield (
                f"This point equals the training row {self._index[own[0]]}, so {also}the "
                "members have seen it. Expect less on new rows."
            )
        nominal = {c.source: c.name for c in encoding if c.category is not None}
        flagged = {encoding[at].source for at in np.flatnonzero(x)} if nominal else set()
        for source in sorted(nominal.keys() - flagged):
            yield f"Training never saw this row's value of {nominal[source]}, so it sets no flag."

    def _notes_on_competence(self) -> Iterator[str]:
        decision, committee, size = self.decision, self.decision.committee, self._near.size
        if "neighbors" in evidence_needed(decision.measures) and not size:
            yield "The ball holds no training row."
        if size and committee.radius_ is None and size > committee.k_:
            yield f"There are {size} neighbours, as rows tie for place {committee.k_}."
        for measure, factor in zip(decision.measures, decision.factors, strict=True):
            if not factor.any():
                yield f"The factor {name_of(measure)} is 0 for every member, so it drops out."
        if not decision.competence.any() and (decision.weights == 1).all():
            yield "No competence is left, so all members count equally."

    def _ties(self) -> Iterator[str]:
        if self.decision.rule == "wta":
            best = np.array(self.members)[eq.is_highest(self.decision.weights)[0]]
            tie = " tie as the most competent, so they vote."
            yield ", ".join(best) + (tie if len(best) > 1 else " is the most competent.")
        leaders = self.classes[eq.is_highest(self.decision.shares)[0]]
        if len(leaders) > 1:
            yield f"The classes {', '.join(map(str, leaders))} tie, and the first of them wins."
