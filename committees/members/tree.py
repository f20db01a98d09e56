"""The SSV decision tree: grown greedily, pruned by cross-validation, printable as rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np
from sklearn.utils import check_random_state, check_scalar
from sklearn.utils.validation import check_is_fitted

from committees._support.encoded import Column
from committees.members.base import Answers, Member
from committees.members.ssv import Nodes, grow

PRUNING_FOLDS = 5


@dataclass(eq=False, repr=False, kw_only=True)
class SSVTreeClassifier(Member):
    """A decision tree that cuts where the Separability of Split Value is highest.

    With `prune`, every leaf has a price in training errors, and a branch stays only if it saves
    more than it costs. An inner cross-validation, shuffled by `random_state`, sets the price.
    The probabilities are the class frequencies in the leaf.

    >>> tree = SSVTreeClassifier(prune=False).fit([[1], [2], [3], [4]], list("aabb"))
    >>> print(tree.rules())
    if x0 <= 2.5 then a (2 of 2 rows)
    if x0 > 2.5 then b (2 of 2 rows)
    """

    max_depth: int | None = None
    prune: bool = True
    random_state: Any = 0

    def _learn(self, X: np.ndarray, y: np.ndarray) -> None:
        if self.max_depth is not None:
            check_scalar(self.max_depth, "max_depth", Integral, min_val=1)
        if not self.prune or len(y) < PRUNING_FOLDS:
            self.nodes_ = grow(X, y, np.ones((1, len(y)), dtype=bool), self.max_depth)
            return
        # Tree 0 sees every row. Tree f is tested on fold f, dealt out class by class.
        shuffled = check_random_state(self.random_state).permutation(len(y))
        fold = np.empty(len(y), dtype=int)
        fold[shuffled[y[shuffled].argsort(kind="stable")]] = np.arange(len(y)) % PRUNING_FOLDS + 1
        nodes = grow(X, y, fold != np.arange(PRUNING_FOLDS + 1)[:, None], self.max_depth)
        held_out = np.zeros_like(nodes.counts)
        np.add.at(held_out, (nodes.leaves(X, roots=fold), y), 1)
        self.nodes_ = _pruned(nodes, held_out)

    def opinion(self, X: np.ndarray) -> Answers:
        counts = self.nodes_.counts
        leaves = self.nodes_.leaves(X, roots=np.zeros(len(X), dtype=int))
        frequencies = counts.T / counts.sum(axis=1)
        return counts.argmax(axis=1)[leaves], frequencies.take(leaves, axis=1).T

    def rules(self) -> str:
        """One line for each leaf, in the names and units of the user's own table."""
        check_is_fitted(self)
        return "\n".join(self._rules(0, []))

    def _rules(self, node: int, conditions: list[str]) -> Iterator[str]:
        feature, threshold, children, _, counts = (field[node] for field in self.nodes_)
        if np.isinf(threshold):
            premise = f"if {' and '.join(conditions)} then" if conditions else "always"
            label = self.classes_[counts.argmax()]
            yield f"{premise} {label} ({counts.max()} of {counts.sum()} rows)"
            return
        sides = _conditions(self.encoding_[feature], threshold)
        for child, condition in zip(children, sides, strict=True):
            yield from self._rules(child, [*conditions, condition])


def _pruned(nodes: Nodes, held_out: np.ndarray) -> Nodes:
    """Prune at the highest price that makes the fewest errors on the rows held out.

    `held_out` counts those rows by leaf and class. All prices are tried at once, leaves first.
    """
    prices = np.append(np.geomspace(nodes.counts[0].sum() / 2, 0.4, 40), 0)
    errors = nodes.counts.sum(axis=1) - nodes.counts.max(axis=1)
    cost = errors[:, None] + prices  # (nodes, prices), and so are the next two
    is_leaf = np.ones(cost.shape, dtype=bool)
    majority = nodes.counts.argmax(axis=1)
    hits = np.tile(held_out[np.arange(len(cost)), majority][:, None], len(prices))
    for depth in reversed(range(nodes.depth[-1])):
        at = np.flatnonzero((nodes.depth == depth) & ~nodes.is_leaf)
        left, right = nodes.children[at].T
        held_out[at] = held_out[left] + held_out[right]
        branch_cost = cost[left] + cost[right]
        is_leaf[at] = cost[at] <= branch_cost
        cost[at] = np.minimum(cost[at], branch_cost)
        leaf_hits = held_out[at, majority[at]][:, None]
        hits[at] = np.where(is_leaf[at], leaf_hits, hits[left] + hits[right])
    best_price = hits[1 : PRUNING_FOLDS + 1].sum(axis=0).argmax()
    return _first_tree(nodes, is_leaf[:, best_price])


def _first_tree(nodes: Nodes, is_leaf: np.ndarray) -> Nodes:
    """Tree 0 alone, down to the given leaves."""
    kept = [0]
    for node in kept:
        if not is_leaf[node]:
            kept.extend(nodes.children[node])
    kept.sort()
    tree, is_leaf = Nodes(*(field[kept] for field in nodes)), is_leaf[kept]
    children = np.searchsorted(kept, np.where(is_leaf, kept, tree.children.T).T)
    return tree._replace(children=children, threshold=np.where(is_leaf, np.inf, tree.threshold))


def _conditions(column: Column, threshold: float) -> tuple[str, str]:
    if column.category is not None:
        return f"{column.name} is not {column.category}", f"{column.name} is {column.category}"
    # Round at the column's own scale, so that a cut at 0 does not print as 1e-17.
    decimals = 5 - int(np.floor(np.log10(column.scale)))
    value = threshold * column.scale + column.mean
    value = threshold if (column.mean, column.scale) == (0, 1) else round(value, decimals) + 0.0
    return f"{column.name} <= {value:.10g}", f"{column.name} > {value:.10g}"
