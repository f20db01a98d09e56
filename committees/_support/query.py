"""The points that a committee is asked about."""

from collections.abc import Iterable
from typing import Any

from committees.neighborhood import Neighborhoods
from committees.opinions import Opinion, TrainedMember
from committees.space import NeighborSpace
from committees.training import TrainingSet


class Query:
    """Preprocessed points. They remember what members answered, for all variants that ask.

    With `keep_search` they also keep their widest search, so that a smaller k needs no new one.
    `predict` does without, since ties can make neighbourhoods too large to hold all at once.
    """

    def __init__(self, X: Any, data: TrainingSet, keep_search: bool = False) -> None:
        self.X, self.data, self._keep_search = X, data, keep_search
        self._opinions: dict[str, list[Opinion]] = {}
        self._widest: tuple[NeighborSpace | None, int, list[Neighborhoods]] = None, 0, []

    def opinion(self, member: TrainedMember) -> Opinion:
        known = self._opinions.setdefault(member.name, [])
        opinion = next((o for o in known if o.member is member), None) or Opinion(member, self.X)
        # Keep a member's last two forms, single and CV, and let older ones go.
        known[:] = [other for other in known if other is not opinion][-1:] + [opinion]
        return opinion

    def neighborhoods(
        self, space: NeighborSpace, k: int, radius: float | None
    ) -> Iterable[Neighborhoods]:
        if radius is not None or not self._keep_search:
            return space.find(self.X, k, radius)
        kept_space, kept_k, blocks = self._widest
        if kept_space is space and kept_k > k:
            return (part for block in blocks for part in block.cut(block.sizes(k, None)))
        if kept_space is not space or kept_k < k:
            blocks = list(space.find(self.X, k, None))
            self._widest = space, k, blocks
        return blocks
