"""A shortcut for the explorer: local competence for every step of the radius at once.

(10) to (13) are means, over the ball, of a row's record times its closeness. So the terms are
summed in rings, and a ball is the sum of its rings. The measure itself gives both parts of a term.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from scipy.sparse import coo_array
from scipy.spatial.distance import cdist

from committees._support.rows import batches, dense
from committees._support.search import coordinates
from committees.competence import MEASURES, Evidence
from committees.decision import Decision
from committees.equations import ROUNDING
from committees.neighborhood import Neighborhoods
from committees.training import Ledger

RADII = [step / 20 for step in range(1, 31)]
MEANS = ("local", "local_weighted", "local_cv", "local_weighted_cv")
MOST_ROWS = 1000  # with more, one small ball is much quicker than all of them


def decide(committee: Any, query: Any) -> Decision:
    """The numbers of `committee.decide(query)`, by the shortcut where it applies."""
    local = [measure for measure in committee.measures_ if measure != "global"]
    is_quick = len(local) == 1 and local[0] in MEANS and committee.search_.index.n_rows <= MOST_ROWS
    if is_quick and (radius := round(committee.radius_ or 0, 14)) in RADII:
        return _Summed(committee, query, local[0], RADII.index(radius))
    return committee.decide(query)


class _Summed(Decision):
    def __init__(self, committee: Any, query: Any, local: str, step: int) -> None:
        rows = np.arange(committee.search_.index.n_rows)
        record = _alone(local, committee._ledger, rows, np.zeros(len(rows)))
        sums = _sums(query, committee.search_, local, record.tobytes())[step]
        means = (sums[1:] / np.maximum(sums[0], 1)).T  # 0 in an empty ball
        measures = [m if m == "global" else lambda _: means for m in committee.measures_]
        super().__init__(committee, query, measures, committee.rule_)
        self.n_neighbors = sums[0].astype(int)

    def neighborhoods(self) -> list[Neighborhoods]:
        return [Neighborhoods.empty(self.query.n_points)]


def _alone(measure: str, ledger: Ledger, rows: np.ndarray, distances: np.ndarray) -> np.ndarray:
    """(rows, members): the measure, where each row is the only neighbour."""
    neighbors = Neighborhoods(rows, rows[:, None], distances[:, None])
    return MEASURES[measure](Evidence(ledger, neighbors))


@lru_cache(4)  # a scene's grid and fresh points, under two measures
def _sums(query: Any, search: Any, measure: str, record: bytes) -> np.ndarray:
    """(radii, 1 + members, points): the size of each ball, and then each member's sum over it."""
    X, training = coordinates(search.space, query.X), dense(search.index.X)
    hits, right = np.frombuffer(record).reshape(len(training), -1), np.ones((1, len(training)))
    edges, faultless = np.multiply(RADII, 1 - ROUNDING), Ledger(right[0], None, right, right)
    sums = np.empty((len(RADII), 1 + hits.shape[1], len(X)))
    for points in batches(np.arange(len(X)), len(training)):
        distances = cdist(X[points], training)
        point, row = np.nonzero(inside := distances < edges[-1])
        ring = edges.searchsorted(distances[inside], side="right") * len(points) + point
        closeness = _alone(measure, faultless, row, distances[inside])[:, 0]
        terms = coo_array((closeness, (ring, row)), (len(RADII) * len(points), len(training)))
        rings = np.column_stack([np.bincount(ring, minlength=terms.shape[0]), terms @ hits])
        sums[:, :, points] = rings.reshape(len(RADII), len(points), -1).swapaxes(1, 2)
    return sums.cumsum(axis=0, out=sums)
