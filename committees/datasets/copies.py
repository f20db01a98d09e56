"""Find rows that were pasted twice. Split across folds, they would be tested on themselves."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import pdtrc


def copy_groups(X: Any, y: Any) -> np.ndarray | None:
    """A group number for each row, shared by copies that cannot be coincidence; None if none are.

    A table of three yes/no columns repeats its rows naturally, and those stay independent.

    >>> X = np.random.default_rng(0).normal(size=(8, 9))
    >>> copy_groups(X[[0, 1, 2, 3, 4, 5, 6, 7, 1]], list("ababababb"))
    array([0, 1, 2, 3, 4, 5, 6, 7, 1])
    """
    # A copy may have been given an ID of its own.
    columns = [c for _, c in pd.DataFrame(X).items() if c.dtype.kind == "f" or not c.is_unique]
    codes = np.array([pd.factorize(c)[0] + 1 for c in [*columns, pd.Series(np.ravel(y))]])
    # A row's fingerprint is a sum over its cells, so that any one cell can be taken out again.
    cells = np.array([pd.util.hash_array(c + i * codes.size) for i, c in enumerate(codes)])
    rows = pd.factorize(cells.sum(axis=0))[0]
    counts = np.bincount(rows)
    if not columns or counts.max() == 1:
        return None
    if len(counts) >= 20 and (times := np.gcd.reduce(counts)) > 1:  # the whole table was pasted
        original = pd.Series(rows).groupby(rows).cumcount() // times
        return pd.factorize(original * len(rows) + rows)[0]
    twins, by_chance = counts[rows] - 1, _twins_by_chance(cells[:-1])
    rare = by_chance < 0.5
    pairs, expected = twins[rare].sum() / 2, by_chance[rare].sum() / 2
    if pairs <= 2 * expected or pdtrc(pairs - 1, expected) > 0.001:  # Poisson's upper tail
        return None
    return pd.factorize(np.where(rare, rows, -1 - np.arange(len(rows))))[0]


def _twins_by_chance(cells: np.ndarray) -> np.ndarray:
    """How many other rows should equal each row. `cells` has the shape (columns, rows)."""
    whole = cells.sum(axis=0)
    shares = np.array([_occurrences(column) for column in cells]) / len(whole)
    if_independent = len(whole) * shares.prod(axis=0)
    # Related columns repeat more often than that, but then many rows also differ in just one cell.
    near = sum(_occurrences(whole - column) for column in cells) - len(cells) * _occurrences(whole)
    return np.maximum(if_independent, near / (1 / shares - 1).sum(axis=0).clip(1))


def _occurrences(values: np.ndarray) -> np.ndarray:
    codes = pd.factorize(values)[0]
    return np.bincount(codes)[codes]
