"""Check what the user hands over, and say what to do when it will not work."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import check_consistent_length, column_or_1d, indexable
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import validate_data

from committees._support.rows import n_rows


def checked_rows(estimator: Any, X: Any, *, reset: bool) -> Any:
    """X, with the columns that training saw, in their order. `reset` records them."""
    if hasattr(X, "iter_columns"):  # Polars: as one array, its dates would become numbers
        X = pd.DataFrame({column.name: column.to_numpy() for column in X.iter_columns()})
    (X,) = indexable(X)
    if n_rows(X) == 0:
        raise ValueError("X has no rows (0 samples). Give at least one.")
    if reset:
        estimator._columns = X.columns if isinstance(X, pd.DataFrame) else None
    elif isinstance(X, pd.DataFrame) and (columns := estimator._columns) is not None:
        if X.columns.equals(columns):
            return X
        missing = list(columns.difference(X.columns, sort=False))
        if missing or len(X.columns.get_indexer_for(columns)) > columns.nunique():
            raise ValueError(
                f"X must have the columns that training saw, once each. Missing: {missing}."
            )
        return X[columns]
    if not isinstance(X, list | tuple) and not hasattr(X, "shape"):
        X = np.asarray(X)
    if not reset and hasattr(estimator, "n_features_in_") and np.ndim(X) == 1:
        raise ValueError("X must be a table of rows. Reshape your data: [x] for a single row.")
    return validate_data(estimator, X, reset=reset, skip_check_array=True)


def checked_labels(X: Any, y: Any) -> np.ndarray:
    if y is None:
        raise ValueError("A committee requires y to be passed, but the target y is None.")
    # A list is read as objects, or NumPy would turn a NaN among text into the label "nan".
    labels = column_or_1d(np.asarray(y, object if isinstance(y, list) else None), warn=True).copy()
    check_consistent_length(X, labels)
    if pd.isna(labels).any():
        row = pd.isna(labels).argmax()
        raise ValueError(f"y has no label (NaN) in row {row}. Drop the rows that have none.")
    if labels.dtype == object:
        labels = pd.Series(labels, dtype=object).infer_objects().to_numpy()
    if labels.dtype == object and not all(isinstance(label, str) for label in labels):
        raise ValueError(
            "Unknown label type: y must be all text or all numbers. Use y.astype(str)."
        )
    if labels.dtype.kind == "f" and not (np.isfinite(labels) & (labels == labels.round())).all():
        raise ValueError(
            "Unknown label type: y is continuous or infinite, and a committee predicts classes. "
            "Cut it into classes first, for example with pd.cut(y, 3).astype(str)."
        )
    if (labels == labels[0]).all():
        raise ValueError(f"y has only one class, {labels[0]}. Give rows of at least two.")
    check_classification_targets(labels)
    return labels


def unknown_choice(what: str, value: Any, choices: Iterable[str]) -> ValueError:
    return ValueError(f"Unknown {what} {value!r}. Choose from {', '.join(map(repr, choices))}.")


def name_of(choice: Any) -> str:
    """Of a measure or a rule, which may be a function."""
    return choice if isinstance(choice, str) else getattr(choice, "__name__", type(choice).__name__)
