"""What is worth knowing about one decision, beyond its numbers."""

from collections.abc import Iterator

import numpy as np

from committees import equations
from committees.competence import name_of, needs_neighbors
from committees.decision import Decision
from committees.neighborhood import Neighborhoods


def notes(decision: Decision, neighbors: Neighborhoods) -> list[str]:
    return [
        *_on_the_row(decision, neighbors),
        *_on_competence(decision, neighbors.rows.size),
        *_on_ties(decision),
    ]


def _on_the_row(decision: Decision, neighbors: Neighborhoods) -> Iterator[str]:
    x, data = decision.query.X, decision.query.data
    if (own := neighbors.rows[neighbors.distances <= equations.ROUNDING]).size:
        yield (
            f"This point equals the training row at position {own[0]}, so it is its own "
            "neighbour and the members have seen it. Expect less on new rows."
        )
    elif data.encoding and (own := np.flatnonzero((x == data.X).all(axis=1))).size:
        yield (
            f"This point equals the training row at position {own[0]}, so the members have "
            "seen it. Expect less on new rows."
        )
    nominal = {c.source: c.name for c in data.encoding or () if c.category is not None}
    flagged = {c.source for at, c in enumerate(data.encoding or ()) if x[0, at]}
    for source in sorted(nominal.keys() - flagged):
        yield f"Training never saw this row's value of {nominal[source]}, so it sets no flag."


def _on_competence(decision: Decision, n_neighbors: int) -> Iterator[str]:
    policy = decision.policy
    if needs_neighbors(policy.measures) and not n_neighbors:
        yield "The ball holds no training row."
    if policy.radius is None and n_neighbors > policy.k:
        yield f"There are {n_neighbors} neighbours, as rows tie for place {policy.k}."
    for measure, factor in zip(policy.measures, decision.factors, strict=True):
        if not factor.any():
            yield f"The factor {name_of(measure)} is 0 for every member, so it drops out."
    if not decision.competence.any() and (decision.weights == 1).all():
        yield "No competence is left, so all members count equally."


def _on_ties(decision: Decision) -> Iterator[str]:
    if decision.policy.rule == "wta":
        names = np.array([member.name for member in decision.ledger.members])
        best = names[equations.is_highest(decision.weights)[0]]
        tie = " tie as the most competent, so they vote."
        yield ", ".join(best) + (tie if len(best) > 1 else " is the most competent.")
    leaders = decision.query.data.classes[equations.is_highest(decision.shares)[0]]
    if len(leaders) > 1:
        yield f"The classes {', '.join(map(str, leaders))} tie, and the first of them wins."
