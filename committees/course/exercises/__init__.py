"""The coding exercises. Each module here holds one lesson's, in a list called `EXERCISES`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from pkgutil import iter_modules
from typing import Any


@dataclass(frozen=True)
class Exercise:
    """A function for the student to write."""

    name: str
    answer: Callable[..., Any]  # a right one; its parameter names label the inputs in feedback
    inputs: Sequence[tuple[Any, ...]]  # arguments to try, the easiest to follow by hand first
    mistakes: Mapping[str, Callable[..., Any]]  # what to tell the student: a typical wrong answer


def all_exercises() -> list[Exercise]:
    modules = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
    return [exercise for module in modules for exercise in module.EXERCISES]
