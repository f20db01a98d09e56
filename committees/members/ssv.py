"""Grow trees by the Separability of Split Value, a whole level at a time.

For a cut into left L and right R, with L_c and R_c the rows of class c,

    SSV = 2 · Σ_c |L_c| · (|R| - |R_c|)  -  Σ_c min(|L_c|, |R_c|)
        = 2 · |L| · |R|  -  Σ_c [2 · |L_c| · |R_c| + min(|L_c|, |R_c|)]

The bracket depends only on how many rows of class c lie on the left. So, along a sorted column,
the sum over classes is a running total, and one cumulative sum scores every cut of every node.
"""

from typing import NamedTuple

import numpy as np

from committees.neighborhood import batches


class Nodes(NamedTuple):
    """The nodes of one or more trees: the roots first, then level after level."""

    feature: np.ndarray
    threshold: np.ndarray  # rows with a value up to this go left; infinite in a leaf
    left: np.ndarray  # the right child is left + 1; a leaf points to itself
    depth: np.ndarray
    counts: np.ndarray  # (nodes, classes): the training rows that reach the node

    @property
    def is_leaf(self) -> np.ndarray:
        return np.isinf(self.threshold)

    def leaves(self, X: np.ndarray, roots: np.ndarray) -> np.ndarray:
        """The leaf that each row of X reaches from its root."""
        node, values, first_cell = roots, X.ravel(), np.arange(len(X)) * X.shape[1]
        for _ in range(self.depth[-1]):
            value = values[first_cell + self.feature[node]]
            node = self.left[node] + (value > self.threshold[node])
        return node


def grow(X: np.ndarray, y: np.ndarray, samples: np.ndarray, max_depth: int | None) -> Nodes:
    """Grow a tree on each row of `samples`, a (trees, rows) mask, until no leaf can be cut."""
    n_classes, n_nodes = y.max() + 1, len(samples)
    columns = np.ascontiguousarray(X.T)
    # Each line of `rows` lists the rows node by node, and within a node by one feature's value.
    by_value = columns.argsort(axis=1)
    rows = np.hstack([by_value[sample[by_value]].reshape(len(columns), -1) for sample in samples])
    node, levels, n_done = np.nonzero(samples)[0], list[Nodes](), 0
    while n_nodes:
        counts = np.bincount(node * n_classes + y[rows[0]], minlength=n_nodes * n_classes)
        counts = counts.reshape(n_nodes, n_classes)
        feature, threshold = np.zeros(n_nodes, dtype=int), np.full(n_nodes, np.inf)
        is_open = ((counts > 0).sum(axis=1) > 1) & (len(levels) != max_depth)
        rows, node = rows.compress(is_open[node], axis=1), node[is_open[node]]
        if is_open.any():
            feature[is_open], threshold[is_open] = _best_cuts(columns, y, rows, counts[is_open])

        is_cut = np.isfinite(threshold)
        first_child = 2 * (is_cut.cumsum() - 1)
        left = n_done + np.where(is_cut, n_nodes + first_child, np.arange(n_nodes))
        levels.append(Nodes(feature, threshold, left, np.full(n_nodes, len(levels)), counts))
        n_done, n_nodes = n_done + n_nodes, 2 * is_cut.sum()

        if not is_cut[is_open].all():
            rows, node = rows.compress(is_cut[node], axis=1), node[is_cut[node]]
        offset, limit = feature[node] * len(X), threshold[node]
        children = _compact(first_child[node], n_nodes)
        for part in batches(rows, 16 * len(node)):
            child = children + (columns.ravel()[part + offset] > limit)
            part[:] = part.ravel()[_stable_order(child)]
        node = np.sort(child[0]).astype(int)
    return Nodes(*map(np.concatenate, zip(*levels, strict=True)))


def _best_cuts(
    columns: np.ndarray, y: np.ndarray, rows: np.ndarray, counts: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each node's best feature and threshold. Ties go to the first feature and the lowest cut."""
    sizes, n_rows = counts.sum(axis=1), rows.shape[1]
    starts, node = sizes.cumsum() - sizes, np.repeat(np.arange(len(counts)), sizes)
    n_left = _ranks(sizes)
    pairs = 2 * n_left * (sizes[node] - n_left)

    # What the bracket gains when the first, second, ... row of a class moves to the left.
    class_size, rank = np.repeat(counts.ravel(), counts.ravel()), _ranks(counts.ravel())
    gains = _torn(rank, class_size - rank) - _torn(rank - 1, class_size - rank + 1)

    group, y = _compact(node * counts.shape[1], counts.size), _compact(y, counts.size)
    scores = np.empty(rows.shape, dtype=np.int64)
    for features in batches(range(len(columns)), 16 * n_rows):
        part, score = rows[features.start : features.stop], scores[features.start : features.stop]
        score.ravel()[_stable_order(group + y[part])] = gains
        # The bracket is back at 0 after a node's last row, so one running sum serves all nodes.
        np.subtract(pairs, score.cumsum(axis=1), out=score)
        values = columns.ravel()[part + np.array(features)[:, None] * columns.shape[1]]
        np.putmask(score[:, :-1], values[:, :-1] == values[:, 1:], -1)
    scores[:, starts + sizes - 1] = -1  # no cut lies between equal values or after the last row

    best = np.maximum.reduceat(scores, starts, axis=1)
    feature, score = best.argmax(axis=0), best.max(axis=0)
    reached = np.flatnonzero(scores[feature[node], np.arange(n_rows)] == score[node])
    cut = reached[np.searchsorted(reached, starts)]
    below, above = (columns[feature, rows[feature, at]] for at in (cut, cut + 1))
    middle = below / 2 + above / 2
    return feature, np.where(score < 0, np.inf, np.where(middle < above, middle, below))


def _torn(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """The bracket: the cost of tearing one class into two parts of these sizes."""
    return 2 * left * right + np.minimum(left, right)


def _ranks(sizes: np.ndarray) -> np.ndarray:
    """1, 2, ... counted afresh in each of the consecutive groups of these sizes."""
    return np.arange(1, sizes.sum() + 1) - np.repeat(sizes.cumsum() - sizes, sizes)


def _compact(numbers: np.ndarray, largest: int) -> np.ndarray:
    """The smallest integer type that will do: NumPy sorts 8 and 16 bits in linear time."""
    return numbers.astype(np.min_scalar_type(largest))


def _stable_order(keys: np.ndarray) -> np.ndarray:
    """The stable sorting order of each line, as positions in the flattened array."""
    return keys.argsort(axis=1, kind="stable") + np.arange(len(keys))[:, None] * keys.shape[1]
