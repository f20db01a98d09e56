from dataclasses import replace
from functools import partial
from operator import call

import numpy as np
import pytest

from committees import equations
from committees.course import check, show_source, source
from committees.course.checking import BLANK, feedback
from committees.course.exercises import all_exercises

EXERCISES = all_exercises()
each_exercise = pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.name)


def handed_in(exercise, answer):
    """A prediction is handed in as a value."""
    return answer if exercise.written_inputs() else answer()


def first_or_real(exercise, first, answer, *arguments):
    return exercise.use(answer, *arguments) if answer is exercise.answer else first


def test_names_are_unique():
    names = [exercise.name for exercise in EXERCISES]
    assert sorted(names) == sorted(set(names))


@each_exercise
def test_the_answer_passes_and_blanks_do_not(exercise):
    assert feedback(exercise, handed_in(exercise, exercise.answer)).startswith("✓")
    for blank in (lambda *_: ..., lambda *_: None):
        assert feedback(replace(exercise, use=call), handed_in(exercise, blank)) == BLANK


@each_exercise
def test_each_typical_mistake_gets_its_own_message(exercise):
    assert exercise.mistakes
    for message, mistake in exercise.mistakes.items():
        assert feedback(exercise, handed_in(exercise, mistake)).startswith(f"✗ {message}")


@each_exercise
def test_copying_the_expected_value_does_not_pass(exercise):
    for arguments in exercise.written_inputs()[:1]:
        first = exercise.use(exercise.answer, *arguments)
        copying = replace(exercise, use=partial(first_or_real, exercise, first), mistakes={})
        assert feedback(copying, print).startswith("✗")


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda votes, y: 1 / 0, "ZeroDivisionError"),
        (lambda votes: votes, "TypeError"),
        (lambda votes, y: votes, "an array of shape (4, 3), not an array of shape (3,)"),
        (lambda votes, y: [...], "Is a ... left"),
        (lambda votes, y: "half", "a number, a list or an array"),
        (lambda votes, y: votes[0] / 0, "Not right yet"),
        (lambda votes, y: [[1], [1, 2]], "a number, a list or an array"),
        (lambda votes, y: votes[0, :2], "not an array of shape (3,).\n"),
        (lambda votes, y: (votes == y[:, None]).mean(axis=0).round(2), "If you round"),
        (0.75, "no brackets"),
    ],
)
def test_any_other_answer_gets_feedback_and_raises_nothing(function, words, capsys):
    check("member_accuracies", function)
    assert words in capsys.readouterr().out


def test_feedback_shows_the_failing_input(capsys):
    check("share_right", lambda predicted, truth: 0.75)
    assert capsys.readouterr().out.splitlines()[1:] == [
        "    predicted: [2, 0, 1, 1, 2]",
        "    truth: [2, 1, 0, 1, 0]",
        "    expected: 0.4",
        "    you gave: 0.75",
    ]


def test_an_answer_that_changes_its_input_spoils_no_later_check(capsys):
    check("share_right", lambda predicted, truth: np.copyto(predicted, truth))
    check("share_right", lambda predicted, truth: 1.0)
    assert "expected: 0.75" in capsys.readouterr().out


def test_an_exercise_that_has_gone_points_to_the_new_lesson(capsys):
    check("long_gone", len)
    assert "the new lesson arrives beside this one" in capsys.readouterr().out


def test_show_source_keeps_the_code_and_one_line_of_docstring(monkeypatch):
    shown = {}
    monkeypatch.setattr(source, "display", lambda data, raw: shown.update(data))
    show_source(equations.weighting)
    assert shown["text/plain"].splitlines()[1:] == [
        '    """Eq. (3): the mean of the members\' probabilities."""',
        "    return probabilities.mean(axis=1)",
    ]
