"""Grow trees by the Separability of Split Value, a whole level at a time.

For a cut into left L and right R, with L_c and R_c the rows of class c,

    SSV = 2 · Σ_c |L_c| · (|R| - |R_c|)  -  Σ_c min(|L_c|, |R_c|)
        = 2 · |L| · |R|  -  Σ_c [2 · |L_c| · |R_c| + min(|L_c|, |R_c|)]

The bracket depends only on how many rows of class c lie on the left. So, along a sorted column,
the sum over classes is a running total, and one cumulative sum scores every cut of every node.
`separability` is the plain form. The rest of this file is that shortcut, tested to choose the same.
"""

from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from committees._support.rows import batches

MANY_FLAGS = 100  # from this many columns of 0 and 1, counting their ones beats sorting them


def separability(left: np.ndarray, right: np.ndarray) -> Any:
    """The criterion for a cut, from the rows of each class on its left and on its right.

    >>> print(separability(np.array([5, 0]), np.array([4, 2])))
    16
    """
    separated_pairs = (left * (right.sum(axis=0) - right)).sum(axis=0)
    torn_apart = np.minimum(left, right).sum(axis=0)
    return 2 * separated_pairs - torn_apart


class Nodes(NamedTuple):
    """The nodes of one or more trees: the roots first, then level after level."""

    feature: np.ndarray
    threshold: np.ndarray  # rows with a value up to this go left; infinite in a leaf
    children: np.ndarray  # (nodes, 2): left and right; a leaf points to itself
    depth: np.ndarray
    counts: np.ndarray  # (nodes, classes): the training rows that reach the node

    @property
    def is_leaf(self) -> np.ndarray:
        return np.isinf(self.threshold)

    def leaves(self, X: np.ndarray, roots: np.ndarray) -> np.ndarray:
        """The leaf that each row of X reaches from its root."""
        node, values, first_cell = roots, X.ravel(), np.arange(len(X)) * X.shape[1]
        for _ in range(self.depth[-1]):
            goes_right = values[first_cell + self.feature[node]] > self.threshold[node]
            node = self.children.take(2 * node + goes_right)
        return node


def grow(X: np.ndarray, y: np.ndarray, samples: np.ndarray, max_depth: int | None) -> Nodes:
    """Grow a tree on each row of `samples`, a (trees, rows) mask, until no leaf can be cut."""
    n_classes, columns = y.max() + 1, np.ascontiguousarray(X.T)
    counts = np.array([np.bincount(y[sample], minlength=n_classes) for sample in samples])
    # The first column is always sorted, as its line of `rows` tells which node holds each row.
    is_flag = ((columns == 0) | (columns == 1)).all(axis=1) & (np.arange(len(columns)) > 0)
    is_flag &= is_flag.sum() >= MANY_FLAGS
    flags = csr_array(X[:, is_flag]) if is_flag.any() else None
    sorted_columns = columns if flags is None else columns[~is_flag]
    is_open = np.ones(len(samples), dtype=bool)  # the nodes of this level that are worth a search
    # Each line of `rows` lists their rows node by node, and within a node by one feature's value.
    by_value = sorted_columns.argsort(axis=1)
    rows = np.hstack([_select(by_value, sample[by_value]) for sample in samples])
    levels, n_done = list[Nodes](), 0
    while n_nodes := len(counts):
        feature, threshold = np.zeros(n_nodes, dtype=int), np.full(n_nodes, np.inf)
        if is_open.any():
            score, best, cut = _best_cuts(sorted_columns, y, rows, counts[is_open])
            best = np.flatnonzero(~is_flag)[best]
            if flags is not None:
                flag_scores = _score_flags(flags, y, rows[0], counts[is_open])
                flag, top = np.flatnonzero(is_flag)[flag_scores.argmax(1)], flag_scores.max(1)
                wins = (top > score) | ((top == score) & (top > 0) & (flag < best))
                best[wins], cut[wins] = flag[wins], 0.5
            feature[is_open], threshold[is_open] = best, cut
        # The next level lists the left children of this one, and then the right ones.
        is_cut, children = np.isfinite(threshold), np.arange(n_nodes).repeat(2).reshape(-1, 2)
        children[is_cut] = n_nodes + np.arange(2 * is_cut.sum()).reshape(2, -1).T
        depth = np.full(n_nodes, len(levels))
        levels.append(Nodes(feature, threshold, n_done + children, depth, counts))
        n_done += n_nodes

        node = np.arange(n_nodes).repeat(is_open * counts.sum(axis=1))  # at each place in `rows`
        goes_right = columns.take(rows + (feature * len(X))[node]) > threshold[node]
        cell = (goes_right[0] * n_nodes + node) * n_classes + y[rows[0]]
        halves = np.bincount(cell, minlength=2 * counts.size).reshape(2, n_nodes, n_classes)
        goes_on = is_cut & ((halves > 0).sum(axis=2) > 1) & (len(levels) != max_depth)
        left, right = ~goes_right & goes_on[0][node], goes_right & goes_on[1][node]
        rows = np.hstack([_select(rows, left), _select(rows, right)])
        counts, is_open = halves[:, is_cut].reshape(-1, n_classes), goes_on[:, is_cut].ravel()
    return Nodes(*map(np.concatenate, zip(*levels, strict=True)))


def _best_cuts(
    columns: np.ndarray, y: np.ndarray, rows: np.ndarray, counts: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each node's best score, feature and cut. Ties go to the first feature and the lowest cut."""
    scores, sizes = _score_all_cuts(columns, y, rows, counts), counts.sum(axis=1)
    starts = sizes.cumsum() - sizes
    best = np.maximum.reduceat(scores, starts, axis=1)
    feature, score = best.argmax(axis=0), best.max(axis=0)
    along_best = scores.take((feature * rows.shape[1]).repeat(sizes) + np.arange(rows.shape[1]))
    reached = np.flatnonzero(along_best == score.repeat(sizes))
    cut = reached[np.searchsorted(reached, starts)]
    below, above = columns[feature, rows[feature, [cut, cut + (score > 0)]]]
    middle = below / 2 + above / 2
    return score, feature, np.where(score > 0, np.where(middle < above, middle, below), np.inf)


def _score_flags(flags: Any, y: np.ndarray, rows: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """(nodes, flags): the SSV of parting each node's rows by each flag."""
    n_nodes, n_classes = counts.shape
    cell = y[rows] * n_nodes + np.arange(n_nodes).repeat(counts.sum(axis=1))
    belongs = csr_array((np.ones(len(rows)), (cell, rows)), shape=(counts.size, len(y)))
    right = (belongs @ flags).toarray().reshape(n_classes, n_nodes, -1)
    return separability(counts.T[:, :, None] - right, right)


def _score_all_cuts(
    columns: np.ndarray, y: np.ndarray, rows: np.ndarray, counts: np.ndarray
) -> np.ndarray:
    """The SSV of a cut after each place in `rows`, or 0 where no cut can be made.

    Every real cut of a node that holds two classes scores at least 1.
    """
    sizes, class_sizes = counts.sum(axis=1), counts.T.ravel()
    n_left = _ranks(sizes)
    pairs = 2 * n_left * (sizes.repeat(sizes) - n_left)
    # As the r-th of a class's n rows moves left, the bracket gains 2d + sign(d), d = n + 1 - 2r.
    d = (class_sizes + 1).repeat(class_sizes) - 2 * _ranks(class_sizes)
    gains = np.split(2 * d + np.sign(d), counts.sum(axis=0).cumsum()[:-1])

    scores, y = np.empty(rows.shape, dtype=np.int64), y.astype(np.min_scalar_type(len(gains)))
    for features in batches(np.arange(len(columns)), 16 * rows.shape[1]):
        part, score = rows[features[0] : features[-1] + 1], scores[features[0] : features[-1] + 1]
        labels = y.take(part)
        for c, gain in enumerate(gains):
            score.put(np.flatnonzero(labels == c), gain)
        # The bracket is back at 0 after a node's last row, so one running sum serves all nodes.
        np.subtract(pairs, score.cumsum(axis=1), out=score)
        values = columns.take(part + features[:, None] * columns.shape[1])
        score[:, :-1] *= values[:, :-1] != values[:, 1:]
    return scores


def _select(rows: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """The chosen places of each line, in their order. Quicker than `rows[chosen]`."""
    return rows.take(np.flatnonzero(chosen)).reshape(len(rows), -1)


def _ranks(sizes: np.ndarray) -> np.ndarray:
    """1, 2, ... counted afresh in each of the consecutive groups of these sizes."""
    return np.arange(1, sizes.sum() + 1) - np.repeat(sizes.cumsum() - sizes, sizes)
