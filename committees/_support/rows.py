"""Count, take, batch, transform and store the rows of any kind of table."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, issparse

CELLS = 2**19  # numbers held at once by a step that works in batches


def n_rows(X: Any) -> int:
    return X.shape[0] if hasattr(X, "shape") else len(X)


def take_rows(X: Any, rows: Any) -> Any:
    if isinstance(X, list | tuple):
        return X[rows] if isinstance(rows, slice) else [X[row] for row in rows]
    return getattr(X, "iloc", X)[rows]


def batches(items: Any, cells_each: int = 20) -> Iterator[Any]:
    """Slices of `items`, each small enough to work on at once."""
    step = max(1, CELLS // max(1, cells_each))
    return (take_rows(items, slice(at, at + step)) for at in range(0, n_rows(items), step))


def as_one_row(x: Any, columns: pd.Index | None) -> Any:
    if isinstance(x, Mapping | pd.Series):
        x = pd.DataFrame([dict(x)])
    elif isinstance(x, str) or np.ndim(x) == 1:
        x = x[None] if isinstance(x, np.ndarray) else [x]
        if columns is not None and np.shape(x) == (1, len(columns)):
            x = pd.DataFrame(x, columns=columns).infer_objects()
    if np.isscalar(x) or n_rows(x) != 1:
        raise ValueError("explain takes one row, such as X.iloc[0] or X[0].")
    return x


def transformed(transformer: Any, X: Any) -> Any:
    """The transformer, if there is one, gets a copy, since it may work in place."""
    return X if transformer is None else transformer.transform(deepcopy(X))


def compact(X: np.ndarray) -> Any:
    """Sparse if nearly all zeros, as the flags of many categories are. Each fold keeps a copy."""
    return csr_array(X) if np.count_nonzero(X) < X.size / 20 and min(X.shape) > 20 else X


def dense(X: Any) -> Any:
    return X.toarray() if issparse(X) else X


def center_of(X: np.ndarray) -> np.ndarray:
    """What to subtract to keep rounding small. Columns of mostly zeros stay so, for `compact`."""
    return X.mean(axis=0) * (np.count_nonzero(X, axis=0) > len(X) / 10)
