"""Try a student's function on several inputs, and say what is wrong in a way that teaches."""

import inspect
import warnings
from collections.abc import Callable
from copy import deepcopy
from textwrap import indent
from typing import Any

import numpy as np

from committees.course.exercises import Exercise, all_exercises

BLANK = "Not solved yet: replace the ... with your code, return the result, and run the cell again."


def check(name: str, function: Callable[..., Any]) -> None:
    """Print feedback on an exercise. A blank, wrong or crashing answer raises nothing."""
    exercises = {exercise.name: exercise for exercise in all_exercises()}
    if name not in exercises:
        raise ValueError(f"There is no exercise {name!r}. Choose from: {', '.join(exercises)}.")
    print(feedback(exercises[name], function))


def feedback(exercise: Exercise, function: Callable[..., Any]) -> str:
    if not callable(function):
        return "✗ Give check the function itself: its name, with no brackets after it."
    results = [_attempt(function, arguments) for arguments in exercise.inputs]
    if all(result is None or result is ... for result in results):
        return BLANK
    for arguments, result in zip(exercise.inputs, results, strict=True):
        expected = exercise.answer(*deepcopy(arguments))
        if not _same(result, expected):
            diagnosis = _known_mistake(exercise, results) or _symptom(result, expected)
            names = inspect.signature(exercise.answer).parameters
            rows = [*zip(names, arguments, strict=False), ("expected", expected)]
            if not isinstance(result, Exception):
                rows.append(("you gave", result))
            return "\n".join([f"✗ {diagnosis}", *(_labelled(*row) for row in rows)])
    return f"✓ Right on all {len(results)} inputs."


def _attempt(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    """The result or the exception. The inputs are copied, since an answer may change them."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return function(*deepcopy(arguments))
    except Exception as error:
        return error


def _same(result: Any, expected: Any) -> bool:
    if isinstance(result, Exception) or isinstance(expected, Exception):
        return type(result) is type(expected)
    got, wanted = _numbers(result), _numbers(expected)
    if got is None or wanted is None:
        return False
    return got.shape == wanted.shape and np.allclose(got, wanted, equal_nan=True)


def _numbers(value: Any) -> np.ndarray | None:
    try:
        return None if value is None else np.asarray(value, dtype=float)
    except (TypeError, ValueError):
        return None


def _known_mistake(exercise: Exercise, results: list[Any]) -> str | None:
    """The message of the typical wrong answer that behaves like this one on every input."""
    for message, mistake in exercise.mistakes.items():
        theirs = [_attempt(mistake, arguments) for arguments in exercise.inputs]
        if all(map(_same, results, theirs)) and not all(isinstance(r, Exception) for r in theirs):
            return message
    return None


def _symptom(result: Any, expected: Any) -> str:
    if isinstance(result, Exception):
        return f"Your function raised {type(result).__name__}: {result}"
    got, wanted = _numbers(result), np.asarray(expected)
    if got is None:
        return "Return a number, a list or an array. Is a ... left, or a return missing?"
    if got.shape != wanted.shape:
        advice = " Which axis should disappear?" if got.ndim > wanted.ndim else ""
        return f"Your result is {_shape(got)}, not {_shape(wanted)}.{advice}"
    if np.allclose(got, wanted, rtol=0, atol=0.005):
        return "Very close. If you round the result, leave that out."
    return "Not right yet. Work this input out on paper, and compare each step with your code."


def _shape(array: np.ndarray) -> str:
    return f"an array of shape {array.shape}" if array.ndim else "a single number"


def _labelled(label: str, value: Any) -> str:
    if isinstance(value, float | np.ndarray):
        value = np.array2string(np.asarray(value), precision=4, threshold=60, separator=", ")
    start = f"    {label}: "
    return start + indent(str(value), " " * len(start)).lstrip(" ")
