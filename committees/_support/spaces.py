"""The spaces that a committee works in: one for its members, and one for its distances."""

from copy import deepcopy
from typing import Any

from committees._support.parameters import seeded
from committees._support.reuse import reusable
from committees._support.rows import transformed
from committees.neighborhood import NeighborSearch
from committees.preprocessing import AutoPreprocessor


@reusable
def preprocess(preprocessor: Any, X: Any, seed: int) -> tuple[Any, Any]:
    """The fitted preprocessor, and X as it leaves it."""
    step = AutoPreprocessor() if preprocessor == "auto" else preprocessor
    step = fit_unsupervised("preprocessor", step, X, seed)
    return step, transformed(step, X)


@reusable
def neighbor_search(space: Any, X: Any, seed: int) -> NeighborSearch:
    return NeighborSearch(X, fit_unsupervised("neighbor_space", space, X, seed))


def fit_unsupervised(role: str, transformer: Any, X: Any, seed: int) -> Any:
    """Fit without y: a step that saw the labels before the folds would inflate validation."""
    if transformer is None:
        return None
    if not hasattr(transformer, "transform"):
        raise ValueError(f"{role} must be a scikit-learn transformer, not {transformer!r}.")
    transformer = seeded(role, transformer, seed)
    try:
        return transformer.fit(deepcopy(X), None)
    except (TypeError, ValueError) as error:
        error.add_note(
            f"{role} is fitted without y, so that no label leaks into the folds. "
            "If it needs y, put it inside each member's own Pipeline."
        )
        raise
