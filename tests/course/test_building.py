"""The checks of lessons 0 to 7 refuse near misses, and accept any right way of working."""

import re

import nbformat
import numpy as np
import pytest
from sklearn.base import clone
from sklearn.model_selection import StratifiedKFold
from sklearn.neighbors import NearestNeighbors

from committees import Committee, paper_members
from committees.course.checking import feedback
from committees.course.exercises import all_exercises
from committees.course.handout import lessons
from committees.datasets import load
from committees.preprocessing import AutoPreprocessor

EXERCISES = {exercise.name: exercise for exercise in all_exercises()}


def best_on_average(votes, competence):
    return max(np.unique(votes), key=lambda c: competence[votes == c].mean())


def by_scikit_learn(X, point, k):
    distances, rows = NearestNeighbors(n_neighbors=k).fit(X).kneighbors([point])
    return rows[0], distances[0]


def last_of_equals_first(X, point, k):
    distances = np.linalg.norm(X - point, axis=1)
    rows = sorted(range(len(X)), key=lambda row: (distances[row], -row))[:k]
    return rows, distances[rows]


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("leading_classes", lambda counts: np.flatnonzero(counts > counts.mean())),
        ("most_competent_vote", best_on_average),
        ("count_distinct", lambda predictions: len({str(row) for row in predictions})),
        ("count_distinct", lambda predictions: len(set(predictions.sum(axis=1)))),
        ("count_votes", lambda votes, n: [sum(votes == c) for c in range(min(n, 4))]),
        ("safe_softmax", lambda s: (e := np.exp(s - s.mean())) / e.sum()),
        ("nearest_rows", lambda X, point, k: by_scikit_learn(X[:, :2], point[:2], k)),
        ("local_marks", lambda correct, rows: correct[:, : len(rows)].mean(axis=1)),
    ],
)
def test_a_near_miss_fails(name, answer):
    assert feedback(EXERCISES[name], answer).startswith("✗")


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("leading_classes", lambda counts: {c for c, n in enumerate(counts) if n == max(counts)}),
        ("leading_classes", lambda counts: np.flatnonzero(counts == counts.max())[::-1]),
        ("nearest_rows", by_scikit_learn),
        ("nearest_rows", last_of_equals_first),
        ("count_distinct", lambda predictions: len({tuple(row) for row in predictions})),
    ],
)
def test_another_right_answer_passes(name, answer):
    assert feedback(EXERCISES[name], answer).startswith("✓")


def my_committee(old="", new=""):
    """The class in the solution of exercise 7.2, with one piece of it replaced."""
    text = "\n".join(cell.source for cell in nbformat.read(lessons()[7], as_version=4).cells)
    code = re.search(r"```python\n(class MyCommittee.*?)```", text, re.DOTALL)[1]
    namespace = {"np": np, "clone": clone, "StratifiedKFold": StratifiedKFold}
    exec(re.sub(old, new, code), namespace)
    return namespace["MyCommittee"]


@pytest.mark.parametrize(("table", "new"), [("heart", [245]), ("wine", [0, 70, 140])])
def test_the_classifier_of_lesson_7_equals_the_package(table, new):
    X, y = load(table)
    X_known, y_known = X.drop(index=new), y.drop(index=new)
    scale = AutoPreprocessor().fit(X_known)
    mine = my_committee()(paper_members()).fit(scale.transform(X_known), y_known.to_numpy())
    expected = Committee().fit(X_known, y_known).predict_proba(X.loc[new])
    assert mine.predict_proba(scale.transform(X.loc[new])) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (r"clone\(model\)", "model"),
        (r"\[:5\]", "[:4]"),
        ("self.accuracy = .*", "self.accuracy = self.hits.mean(axis=1)"),
    ],
)
def test_a_small_slip_in_the_classifier_fails(old, new):
    assert feedback(EXERCISES["my_committee"], my_committee(old, new)).startswith("✗")


@pytest.mark.parametrize(
    ("competence", "advice"),
    [("np.ones(len(self.members))", "Now weight each member"), ("self.accuracy", "local factor")],
)
def test_the_check_recognises_the_stages_that_lesson_7_suggests(competence, advice):
    stage = my_committee("competence = .*", f"competence = {competence}")
    assert advice in feedback(EXERCISES["my_committee"], stage)
