"""The points that a committee is asked about."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Any

from committees._support.rows import n_rows
from committees.cv_committee import Opinion
from committees.neighborhood import Neighborhoods, NeighborSearch


class Query:
    """Preprocessed points. They remember what members answered, for all variants that ask.

    A `lasting` query also keeps its widest search, so that a smaller k needs no new one.
    `predict` does without, since ties can make neighbourhoods too large to hold all at once.
    """

    def __init__(self, X: Any, training_rows: Any, lasting: bool = False) -> None:
        self.X, self.n_points = deepcopy(X) if lasting else X, n_rows(X)
        self._training_rows, self._lasting = training_rows, lasting
        self._opinions: dict[tuple[str, type], Opinion] = {}
        self._widest: tuple[NeighborSearch | None, int, list[Neighborhoods]] = None, 0, []

    def check(self: Any, training_rows: Any) -> None:
        """Refuse what is not a query of the committee that trained on these rows."""
        if not isinstance(self, Query):
            raise TypeError("decide takes a query, as in decide(committee.query(X)).")
        if self._training_rows is not training_rows:
            raise ValueError("This query was made for other data, preprocessing or random_state.")

    def opinion(self, name: str, member: Any) -> Opinion:
        opinion = self._opinions.get((name, type(member)))
        if opinion is None or opinion.member is not member:
            opinion = self._opinions[name, type(member)] = Opinion(member, self.X, name)
        return opinion

    def neighborhoods(
        self, search: NeighborSearch, k: int, radius: float | None
    ) -> Iterable[Neighborhoods]:
        if radius is not None or not self._lasting:
            return search.find(self.X, k, radius)
        kept_search, kept_k, blocks = self._widest
        if kept_search is search and kept_k > k:
            return (part for block in blocks for part in block.within(k, None))
        if kept_search is not search or kept_k < k:
            blocks = list(search.find(self.X, k))
            self._widest = search, k, blocks
        return blocks
