import ast
import re
from dataclasses import replace
from functools import partial
from operator import call

import numpy as np
import pytest
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from committees import Committee, equations
from committees.course import check, show_source, source
from committees.course.checking import BLANK, feedback
from committees.course.exercises import Exercise, all_exercises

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
def test_code_is_tried_on_random_inputs(exercise):
    assert bool(exercise.random_inputs()) == bool(exercise.written_inputs())


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("leading_classes", lambda counts: np.flatnonzero(counts > counts.mean())),
        ("most_competent_vote", lambda votes, c: max(votes, key=lambda v: c[votes == v].mean())),
        ("count_distinct", lambda predictions: len({str(row) for row in predictions})),
    ],
)
def test_an_answer_that_is_right_only_on_easy_inputs_fails(name, answer, capsys):
    check(name, answer)
    assert capsys.readouterr().out.startswith("✗")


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
        (lambda votes, y: (votes == y[:, None]).mean(axis=0).round(2), "Do you round"),
        (0.75, "no brackets"),
    ],
)
def test_any_other_answer_gets_feedback_and_raises_nothing(function, words, capsys):
    check("member_accuracies", function)
    assert words in capsys.readouterr().out


def shifted_by(shift):
    return lambda scores: (powers := np.exp(scores - shift(scores))) / powers.sum()


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        *[("safe_softmax", shifted_by(f), "still overflow") for f in (np.mean, min, np.median)],
        ("safe_softmax", shifted_by(lambda scores: 0), "Not right yet"),
        ("expert_and_amateurs", 79.2, "percentage"),
        ("oracle_over_guessers", 58, "percentage"),
        ("marks_on_noise", (100, 50), "percentage"),
        ("share_right", lambda predicted, truth: 100 * np.mean(predicted == truth), "percentage"),
        ("mild_against_loud", 1100, "Not right yet"),
        ("decisions_repaired", 0.3, "Not right yet"),
        ("leading_classes", lambda counts: [np.argmax(counts)], "hides the tie"),
        ("trusted_probabilities", lambda p, c: c @ p, "all 0.8 times"),
        ("trusted_probabilities", lambda p, c: c @ p / len(c), "all 0.4 times"),
        ("trusted_probabilities", lambda p, c: [0, 0], "Not right yet"),
        ("local_marks", lambda correct, rows: correct[:, rows].sum(axis=1), "all 3 times"),
    ],
)
def test_a_near_miss_is_named_for_what_it_is(name, answer, words, capsys):
    check(name, answer)
    assert words in capsys.readouterr().out


def test_feedback_shows_the_failing_input(capsys):
    check("share_right", lambda predicted, truth: 0.5)
    assert capsys.readouterr().out.splitlines()[1:] == [
        "    predicted: [0, 1, 1, 0]",
        "    truth: [0, 1, 0, 0]",
        "    expected: 0.75",
        "    you gave: 0.5",
    ]


def test_an_answer_that_changes_its_input_spoils_no_later_check(capsys):
    check("share_right", lambda predicted, truth: np.copyto(predicted, truth))
    check("share_right", lambda predicted, truth: 1.0)
    assert "expected: 0.75" in capsys.readouterr().out


def test_an_exercise_that_has_gone_points_to_the_new_lesson(capsys):
    check("long_gone", len)
    assert "puts the new one beside yours" in capsys.readouterr().out


def test_show_source_keeps_the_code_and_one_line_of_docstring(monkeypatch):
    shown = {}
    monkeypatch.setattr(source, "display", lambda data, raw: shown.update(data))
    show_source(equations.weighting)
    assert shown["text/plain"].splitlines()[1:] == [
        '    """Eq. (3): the mean of the members\' probabilities."""',
        "    return probabilities.mean(axis=1)",
    ]


LEADERS = Exercise(
    "leaders",
    answer=lambda counts: np.flatnonzero(counts == counts.max()),
    inputs=[(np.array([2, 1, 2]),)],
    mistakes={},
    random=lambda rng, size: (rng.integers(4, size=13 - size),),
)


def above_the_mean(counts):
    print("mean", counts.mean())
    return np.flatnonzero(counts > counts.mean())


def test_the_smallest_random_input_that_fails_is_shown_with_what_it_printed(capsys):
    lines = feedback(LEADERS, above_the_mean).splitlines()
    assert re.fullmatch(r"    counts: \[\d\]", lines[1])
    assert lines[2:4] == ["    expected: [0]", "    you gave: []"]
    assert lines[4].startswith("    you printed: mean") and len(lines) == 5
    assert capsys.readouterr().out == ""


def test_a_mistake_that_only_random_inputs_expose_gets_its_message():
    exercise = replace(LEADERS, mistakes={"Not the mean.": above_the_mean})
    assert feedback(exercise, above_the_mean).startswith("✗ Not the mean.")


def test_an_exercise_needs_no_random_inputs():
    exercise = Exercise("leaders", LEADERS.answer, LEADERS.inputs * 3, {})
    assert feedback(exercise, LEADERS.answer) == "✓ Right on all 3 inputs."


@pytest.mark.parametrize(("form", "words"), [(set, "a set"), (np.flip, "another order")])
def test_order_is_free_or_else_named_as_the_only_fault(form, words):
    def answer(counts):
        return form(LEADERS.answer(counts))

    assert feedback(replace(LEADERS, any_order=True), answer).startswith("✓")
    assert feedback(LEADERS, answer).startswith(f"✗ Those are the right values, but in {words}")


def test_a_class_is_checked_through_its_use():
    class Blank:
        def fit(self, counts):
            return ...

    exercise = replace(
        LEADERS, answer=StandardScaler, use=lambda kind, counts: kind().fit(counts[:, None]).mean_
    )
    assert feedback(exercise, StandardScaler).startswith("✓")
    assert feedback(exercise, Blank) == BLANK
    assert "\n    counts: [2, 1, 2]\n" in feedback(exercise, MinMaxScaler)


@pytest.mark.parametrize(
    ("guess", "start"),
    [(2 / 3, "✓"), (0.67, "✓"), (0.5, "✗ A coin."), (0.7, "✗ Not"), (len, "✗ Not"), (..., BLANK)],
)
def test_a_prediction_is_judged_without_giving_the_result_away(guess, start):
    verdict = feedback(Exercise("guess", lambda: 2 / 3, [], {"A coin.": lambda: 0.5}), guess)
    assert verdict.startswith(start) and "0.6" not in verdict


def test_a_listing_is_folded_and_takes_methods(monkeypatch):
    shown = {}
    monkeypatch.setattr(source, "display", lambda data, raw: shown.update(data))
    show_source(Committee.fit, equations.voting)
    listing = shown["text/markdown"]
    assert listing.startswith("<details><summary>The package's <code>Committee.fit</code>, ")
    assert all(part in listing for part in ("```python\n", "\ndef fit(", "\ndef voting("))
    ast.parse(shown["text/plain"])
