"""The folds of a cross-validation, which all members share."""

import warnings
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold, check_cv
from sklearn.utils import check_consistent_length

from committees._support.lazy import cached_property

Fold = tuple[np.ndarray, np.ndarray]  # training rows, validation rows


@dataclass(eq=False)
class Folding:
    """A way to fold a table. It is tried only when folds are needed, since it may be refused."""

    cv: Any
    X: Any
    y: np.ndarray
    groups: Any
    seed: int

    @cached_property
    def folds(self) -> list[Fold]:
        return make_folds(self.cv, self.X, self.y, self.groups, self.seed)


def make_folds(cv: Any, X: Any, y: np.ndarray, groups: Any, seed: int) -> list[Fold]:
    """Folds in which every row is validated exactly once, by a model that has not seen it."""
    check_consistent_length(y, groups)
    if groups is not None and (gaps := pd.isna(np.asarray(groups, dtype=object))).any():
        raise ValueError(f"groups has a gap in row {gaps.argmax()}. Give every row a group.")
    cv = 5 if cv is None else cv  # as in scikit-learn
    splitter = _stratified(int(cv), y, groups, seed) if isinstance(cv, Integral) else check_cv(cv)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")
        rows = np.arange(len(y))
        folds = [(rows[a], rows[b]) for a, b in splitter.split(X, y, groups) if len(b)]
    if not folds or not np.array_equal(np.sort(np.concatenate([b for _, b in folds])), rows):
        raise ValueError(
            "The validation parts of cv do not partition the rows: each row must be in exactly "
            "one. Use a number of folds, or a splitter such as KFold or GroupKFold."
        )
    if any(np.isin(validation, training).any() for training, validation in folds):
        raise ValueError("A fold of cv trains on its own validation rows. Keep the two apart.")
    return folds


def _stratified(most_folds: int, y: np.ndarray, groups: Any, seed: int) -> Any:
    if most_folds < 2:
        raise ValueError(f"cv must be at least 2, not {most_folds}.")
    n_groups = len(y) if groups is None else len(np.unique(groups))
    n_folds = min(most_folds, n_groups, np.bincount(y).max())
    if n_folds < 2:
        raise ValueError(
            "Cross-validation needs at least two groups, and a class with at least two rows. "
            "Give more data, or use cv_members=False with a measure that needs no validation."
        )
    kind = StratifiedKFold if groups is None else StratifiedGroupKFold
    return kind(n_folds, shuffle=True, random_state=seed)
