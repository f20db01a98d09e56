"""Try a student's answer on many inputs, and say what is wrong in a way that teaches."""

import warnings
from collections.abc import Set
from contextlib import redirect_stdout
from copy import deepcopy
from io import StringIO
from textwrap import indent
from typing import Any

import numpy as np

from committees.course.exercises import Arguments, Exercise, all_exercises

BLANK = "Not solved yet: replace the ... with your code, return the result, and run the cell again."
PERCENTAGE = "That is right as a percentage. Give it as a share, between 0 and 1: divide by 100."
ROUNDING = 0.00501  # the most that rounding to two decimals changes a number
UNKNOWN = """This version of the course has no exercise {!r}. If you changed the name, put it back.
If not, the lesson was rewritten: `committees lab` puts the new one beside yours, marked "new"."""


def check(name: str, answer: Any) -> None:
    """Print feedback on an exercise. A blank, wrong or crashing answer raises nothing."""
    exercises = {exercise.name: exercise for exercise in all_exercises()}
    print(feedback(exercises[name], answer) if name in exercises else UNKNOWN.format(name))


def feedback(exercise: Exercise, answer: Any) -> str:
    written = exercise.written_inputs()
    if not written:
        return _on_prediction(exercise, answer)
    if not callable(answer):
        return "✗ Give check the function itself: its name, with no brackets after it."
    if all(_is_blank(_attempt(exercise, answer, arguments)) for arguments in written):
        return BLANK
    for arguments in (inputs := written + exercise.random_inputs()):
        result = _attempt(exercise, answer, arguments, printed := StringIO())
        expected = exercise.use(exercise.answer, *deepcopy(arguments))
        if not _same(result, expected, exercise.any_order):
            mistake = _known_mistake(exercise, answer, [*written, arguments])
            rows = [*zip(exercise.labels(), arguments, strict=False), ("expected", expected)]
            rows += [] if isinstance(result, Exception) else [("you gave", result)]
            rows += [("you printed", printed.getvalue().rstrip())] if printed.tell() else []
            lines = [_labelled(*row) for row in rows]
            return "\n".join([f"✗ {mistake or _symptom(result, expected)}", *lines])
    return f"✓ Right on all {len(inputs)} inputs."


def _on_prediction(exercise: Exercise, guess: Any) -> str:
    """Showing the expected value would leave nothing to predict. Two decimals are enough."""
    if _is_blank(guess):
        return BLANK
    verdicts = {f"✗ {message}": mistake for message, mistake in exercise.mistakes.items()}
    for verdict, result in ({"✓ Right.": exercise.answer} | verdicts).items():
        if _same(guess, result(), exercise.any_order, ROUNDING):
            return verdict
    if _is_percentage(guess, exercise.answer()):
        return f"✗ {PERCENTAGE}"
    return "✗ Not right yet. Work it out on paper, one step at a time."


def _attempt(exercise: Exercise, answer: Any, arguments: Arguments, out: Any = None) -> Any:
    """The result or the exception. The inputs are copied, since an answer may change them."""
    try:
        with warnings.catch_warnings(action="ignore"), redirect_stdout(out or StringIO()):
            return exercise.use(answer, *deepcopy(arguments))
    except Exception as error:
        return error


def _is_blank(result: Any) -> bool:
    stumbled_on_dots = isinstance(result, Exception) and "ellipsis" in str(result)
    return result is None or result is ... or stumbled_on_dots


def _is_percentage(result: Any, expected: Any) -> bool:
    are_shares = 0 < np.max(expected, initial=0) <= 1
    return are_shares and _same(result, np.multiply(100, expected), False, 100 * ROUNDING)


def _same(result: Any, expected: Any, any_order: bool, tolerance: float = 1e-8) -> bool:
    if isinstance(result, Exception) or isinstance(expected, Exception):
        return type(result) is type(expected)
    got, wanted = _numbers(result, any_order), _numbers(expected, any_order)
    if got is None or wanted is None:
        return False
    return got.shape == wanted.shape and np.allclose(got, wanted, atol=tolerance, equal_nan=True)


def _numbers(value: Any, any_order: bool) -> np.ndarray | None:
    """An array, sorted if the order is free, or None if this is not made of numbers."""
    try:
        array = np.asarray(list(value) if any_order and isinstance(value, Set) else value, float)
    except (TypeError, ValueError, OverflowError):
        return None
    if value is None:  # NumPy takes it for nan
        return None
    return np.sort(array) if any_order and array.ndim else array


def _known_mistake(exercise: Exercise, answer: Any, inputs: list[Arguments]) -> str | None:
    """The message of the typical wrong answer that behaves like this one on all these inputs."""
    results = [_attempt(exercise, answer, arguments) for arguments in inputs]
    for message, mistake in exercise.mistakes.items():
        pairs = zip(results, (_attempt(exercise, mistake, each) for each in inputs), strict=True)
        # Putting the result in a list does not make it another mistake.
        alike = (_same(a, b, exercise.any_order) or _same(a, [b], False) for a, b in pairs)
        if all(alike) and not all(isinstance(result, Exception) for result in results):
            return message
    return None


def _symptom(result: Any, expected: Any) -> str:
    if isinstance(result, Exception):
        return f"Your function raised {type(result).__name__}: {result}"
    if _same(result, expected, any_order=True):
        form = "a set, which has no order" if isinstance(result, Set) else "another order"
        return f"Those are the right values, but in {form}. Here the order matters."
    got, wanted = _numbers(result, any_order=True), np.asarray(expected)
    if got is None:
        return "Return a number, a list or an array. Is a ... left, or a return missing?"
    if got.shape != wanted.shape:
        advice = " Which axis should disappear?" if got.ndim > wanted.ndim else ""
        return f"Your result is {_shape(got)}, not {_shape(wanted)}.{advice}"
    if _same(result, expected, False, ROUNDING):
        return "Very close. Do you round somewhere, or take a mean over not quite the same things?"
    if _is_percentage(result, expected):
        return PERCENTAGE
    scale = np.abs(got).sum() / (np.abs(wanted).sum() or 1)
    if wanted.size > 1 and 0 < scale < np.inf and _same(result, scale * wanted, False):
        return f"Your numbers are all {scale:.3g} times the right ones. Check what you divide by."
    return "Not right yet. Work this input out on paper, and compare each step with your code."


def _shape(array: np.ndarray) -> str:
    return f"an array of shape {array.shape}" if array.ndim else "a single number"


def _labelled(label: str, value: Any) -> str:
    if isinstance(value, float | np.ndarray):
        value = np.array2string(np.asarray(value), precision=4, threshold=60, separator=", ")
    start = f"    {label}: "
    return start + indent(str(value), " " * len(start)).lstrip(" ")
