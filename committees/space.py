"""The spaces that a committee works in: one for its members, and one for its distances."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import issparse
from sklearn.utils import get_tags

from committees._support.lazy import cached_property
from committees._support.parameters import seeded
from committees.neighborhood import Neighborhoods, NeighborSearch
from committees.training import TrainingSet


@dataclass(eq=False)
class NeighborSpace:
    """The training rows where distances are measured. Built when first searched."""

    data: TrainingSet
    transformer: Any
    seed: int

    @cached_property
    def _fitted(self) -> Any:
        return fit_unsupervised("neighbor_space", self.transformer, self.data.X, self.seed)

    @cached_property
    def _search(self) -> NeighborSearch:
        return NeighborSearch(self._coordinates(self.data.X))

    def find(self, X: Any, k: int, radius: float | None) -> Iterator[Neighborhoods]:
        return self._search.find(self._coordinates(X), k, radius)

    def _coordinates(self, X: Any) -> np.ndarray:
        X = transformed(self._fitted, X)
        try:
            return np.asarray_chkfinite(X.toarray() if issparse(X) else X, dtype=float)
        except (TypeError, ValueError) as error:
            raise ValueError(
                f"Distances need finite numbers without gaps ({error}). "
                "Use preprocessor='auto' or neighbor_space=AutoPreprocessor()."
            ) from error


def fit_unsupervised(role: str, transformer: Any, X: Any, seed: int) -> Any:
    """Fit without y: a step that saw the labels before the folds would inflate validation."""
    if transformer is None:
        return None
    if not hasattr(transformer, "transform"):
        raise ValueError(f"{role} must be a scikit-learn transformer, not {transformer!r}.")
    transformer = seeded(role, transformer, seed)
    try:
        return transformer.fit(X)
    except (TypeError, ValueError) as error:
        if not _needs_labels(transformer):
            raise
        raise ValueError(
            f"{role} is fitted without y, so that no label leaks into the folds. "
            "Put a supervised step inside each member's own Pipeline."
        ) from error


def transformed(transformer: Any, X: Any) -> Any:
    return X if transformer is None else transformer.transform(X)


def _needs_labels(transformer: Any) -> bool:
    parts = [transformer, *transformer.get_params().values()]
    return any(
        get_tags(part).target_tags.required or hasattr(part, "score_func")
        for part in parts
        if hasattr(part, "__sklearn_tags__") and not isinstance(part, type)
    )
