"""The coding exercises. Each module here lists those of several lessons in `EXERCISES`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from inspect import signature
from operator import call
from pkgutil import iter_modules
from typing import Any

import numpy as np

Arguments = tuple[Any, ...]
LARGEST_SIZE = 12


@dataclass(frozen=True)
class Exercise:
    """A function or class for the student to write or, with no inputs, a result to predict."""

    name: str
    answer: Callable[..., Any]  # a right one; its parameter names label the inputs in feedback
    inputs: Sequence[Arguments] | Callable[[], Sequence[Arguments]] = ()  # the easiest first
    # What to tell the student, and the typical wrong answer that earns it.
    mistakes: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    random: Callable[[np.random.Generator, int], Arguments] | None = None  # draws one of a size
    any_order: bool = False  # whether the order along the result's last axis is free
    trials: int = 200  # how many random inputs to draw
    use: Callable[..., Any] = call  # how to get a result from an answer and the arguments

    def labels(self) -> list[str]:
        """The names of the arguments."""
        if self.use is call:
            return list(signature(self.answer).parameters)
        return list(signature(self.use).parameters)[1:]

    def written_inputs(self) -> list[Arguments]:
        return list(self.inputs() if callable(self.inputs) else self.inputs)

    def random_inputs(self) -> list[Arguments]:
        """The same ones every time, those with the fewest numbers first."""
        if self.random is None:
            return []
        rng, sizes = np.random.default_rng(0), np.linspace(1, LARGEST_SIZE, self.trials)
        return sorted((self.random(rng, round(size)) for size in sizes), key=_count_numbers)


def _count_numbers(value: Any) -> int:
    return sum(map(_count_numbers, value)) if isinstance(value, list | tuple) else np.size(value)


def all_exercises() -> list[Exercise]:
    modules = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
    return [exercise for module in modules for exercise in module.EXERCISES]
