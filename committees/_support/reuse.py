"""What lets `variant` train only what is missing: fitted parts, kept while they still apply."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import joblib
from sklearn.frozen import FrozenEstimator

from committees.folds import Folding
from committees.training import TrainingSet

EQUAL_ONLY_TO_ITSELF = (type, FrozenEstimator, TrainingSet, Folding)


@dataclass
class Parts:
    """The fitted parts of a committee, each kept with the arguments that built it."""

    built: dict[Any, tuple[tuple[Any, ...], Any]] = field(default_factory=dict)

    def get(self, key: Any, build: Callable[..., Any], *arguments: Any) -> Any:
        """`build(*arguments)`, unless this part was already built from the same ones."""
        old_arguments, part = self.built.get(key, (None, None))
        if not same(old_arguments, arguments):
            part = build(*arguments)
            self.built[key] = arguments, part
        return part


def same(a: Any, b: Any) -> bool:
    """Would these two values of a parameter train the same thing?"""
    if a is b:
        return True
    if type(a) is not type(b) or isinstance(a, EQUAL_ONLY_TO_ITSELF):
        return False
    if hasattr(a, "get_params"):
        return same(a.get_params(deep=False), b.get_params(deep=False))
    if isinstance(a, dict):
        return a.keys() == b.keys() and all(same(a[key], b[key]) for key in a)
    if isinstance(a, list | tuple):
        return len(a) == len(b) and all(map(same, a, b))
    if isinstance(a, int | float | str):
        return a == b or (a != a and b != b)  # NaN is a common parameter
    return not callable(a) and joblib.hash(a) == joblib.hash(b)
