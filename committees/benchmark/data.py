"""A table made ready for the benchmark, and the traps in it that a verdict must allow for."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from committees._support.checks import checked_labels
from committees.datasets import TABLE_NAMES, copy_groups, load

N_FOLDS = 10


class Data(NamedTuple):
    """Features, labels and, if there are copies, a number that each row shares with its own."""

    X: pd.DataFrame
    y: np.ndarray
    groups: np.ndarray | None = None

    def take(self, rows: np.ndarray) -> "Data":
        groups = None if self.groups is None else self.groups[rows]
        return Data(self.X.iloc[rows], self.y[rows], groups)

    def without_copies(self) -> "Data":
        if self.groups is None:
            return self
        return self.take(np.unique(self.groups, return_index=True)[1])

    def summary(self) -> dict[str, Any]:
        """What settings.json records of the table."""
        numeric = [pd.api.types.is_numeric_dtype(dtype) for dtype in self.X.dtypes]
        labels, originals = [*map(str, self.y)], self.without_copies()
        text = self.X.to_csv(index=False, lineterminator="\n") + json.dumps([numeric, labels])
        return {
            "rows": len(labels),
            "sha256": hashlib.sha256(text.encode()).hexdigest(),
            "classes": pd.Series(labels).value_counts().to_dict(),
            "copies": len(labels) - len(originals.y),
            "giveaways": [str(n) for n, c in originals.X.items() if gives_away(c, originals.y)],
        }


def checked_tables(tables: Any) -> dict[str, Data]:
    """From any form that `run_benchmark` takes."""
    if not isinstance(tables, Mapping):
        names = [tables] if isinstance(tables, str) else list(tables)
        if not all(isinstance(name, str) for name in names):
            raise ValueError("Give tables as names, or your own data as {'a name': (X, y)}.")
        tables = {name: load(name) for name in names}
    if not tables:
        raise ValueError("Give at least one table.")
    return {str(name): _checked(name, X, y) for name, (X, y) in tables.items()}


def _checked(name: str, X: Any, y: Any) -> Data:
    X, y = pd.DataFrame(X), checked_labels(X, y)
    groups = copy_groups(X, y)
    # The paper lets copies part, so a shipped table does, under any name and in any form.
    if groups is not None and _outline(X, y) in (_outline(*load(name)) for name in TABLE_NAMES):
        groups = None
    data = Data(X, y, groups)
    *_, second, largest = sorted(np.unique(data.without_copies().y, return_counts=True)[1])
    if largest < N_FOLDS or second < 2:
        needed = f"a class of at least {N_FOLDS} rows and another of 2, not counting copies"
        raise ValueError(f"The table {name!r} is too small for {N_FOLDS} folds. It needs {needed}.")
    return data


def _outline(X: pd.DataFrame, y: Any) -> tuple[list[int], int]:
    """The classes' sizes and the number of repeated rows, which no order or encoding alters."""
    return sorted(pd.Series(y).value_counts()), X.duplicated().sum()


def gives_away(column: pd.Series, y: np.ndarray) -> bool:
    """With the rows in this column's order, does each nearly always have its neighbour's class?"""
    values = pd.factorize(column, sort=True)[0]
    # Equal values are shuffled, since the file itself may be sorted by class.
    order = np.lexsort([np.random.default_rng(0).random(len(y)), values])
    values, y = values[order], pd.factorize(y)[0][order]
    neighbor = np.where(values == np.roll(values, 1), np.roll(y, 1), np.roll(y, -1))
    mistakes = (neighbor != y)[:-1].sum()  # the last row has no next one
    by_chance = len(y) - (np.bincount(y) ** 2).sum() / len(y)
    borders = y.max()  # even a perfect column is wrong where one class ends and the next begins
    return bool(mistakes - borders <= (by_chance - borders) / 10)
