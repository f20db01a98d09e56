"""The folds of a cross-validation, which all members share."""

import warnings
from numbers import Integral
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold, check_cv
from sklearn.utils import check_consistent_length

from committees._support.reuse import reusable


class Folds(list[tuple[np.ndarray, np.ndarray]]):
    """Checked pairs of (training rows, validation rows). Members share them, and make no copy."""

    def __sklearn_clone__(self) -> Self:
        return self


@reusable
def make_folds(cv: Any, X: Any, y: np.ndarray, groups: Any, seed: int) -> Folds:
    """Folds in which every row is validated exactly once, by a model that has not seen it."""
    if isinstance(cv, Folds) and groups is None and sum(len(b) for _, b in cv) == len(y):
        return cv
    check_consistent_length(y, groups)
    if groups is not None and (gaps := pd.isna(np.asarray(groups, dtype=object))).any():
        raise ValueError(f"groups has a gap in row {gaps.argmax()}. Give every row a group.")
    rows, (_, y) = np.arange(len(y)), np.unique(y, return_inverse=True)
    cv = 5 if cv is None else cv  # as in scikit-learn
    splitter = _stratified(int(cv), y, groups, seed) if isinstance(cv, Integral) else check_cv(cv)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class|The groups parameter")
        folds = Folds((rows[a], rows[b]) for a, b in splitter.split(X, y, groups) if len(b))
    _check(folds, y, rows if groups is None else pd.factorize(np.ravel(groups))[0])
    return folds


def _check(folds: Folds, y: np.ndarray, groups: np.ndarray) -> None:
    if not folds or not np.array_equal(np.sort(np.hstack([b for _, b in folds])), range(len(y))):
        raise ValueError(
            "The validation parts of cv do not partition the rows: each row must be in exactly "
            "one. Use a number of folds, or a splitter such as KFold or GroupKFold."
        )
    if any(np.isin(groups[b], groups[a]).any() for a, b in folds):
        raise ValueError(
            "A fold of cv trains on its own validation rows, or on rows of their groups. "
            "Use a number of folds, or a splitter that keeps them apart, such as GroupKFold."
        )
    never_taught = sum((~np.isin(y[b], y[a])).sum() for a, b in folds)
    if never_taught > len(y) / 2 or sum(len(set(y[a])) < 2 for a, _ in folds) > len(folds) / 2:
        raise ValueError(
            "These folds leave nothing to learn: most are validated on a class that their "
            "training rows lack. Do the groups, or the order of the rows, follow the classes?"
        )


def _stratified(most_folds: int, y: np.ndarray, groups: Any, seed: int) -> Any:
    n_groups = len(y) if groups is None else len(np.unique(groups))
    n_folds = min(most_folds, n_groups, np.bincount(y).max())
    if n_folds < 2:
        raise ValueError(
            f"Cross-validation needs at least 2 folds (cv is {most_folds}), 2 groups, and a class "
            "with 2 rows. To do without it, use cv_members=False and the measure 'local' or none."
        )
    kind = StratifiedKFold if groups is None else StratifiedGroupKFold
    return kind(n_folds, shuffle=True, random_state=seed)
