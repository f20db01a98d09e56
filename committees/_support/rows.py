"""Count, take and batch the rows of any kind of table."""

from collections.abc import Iterator
from typing import Any

CELLS = 2**19  # numbers held at once by a step that works in batches


def n_rows(X: Any) -> int:
    return X.shape[0] if hasattr(X, "shape") else len(X)


def take_rows(X: Any, rows: Any) -> Any:
    if isinstance(X, list | tuple):
        return X[rows] if isinstance(rows, slice) else [X[row] for row in rows]
    return getattr(X, "iloc", X)[rows]


def batches(items: Any, cells_each: int) -> Iterator[Any]:
    """Slices of `items`, each small enough to work on at once."""
    step = max(1, CELLS // max(1, cells_each))
    return (items[start : start + step] for start in range(0, len(items), step))
