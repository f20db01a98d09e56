"""Lesson 7: the products (14) to (17), and the whole method."""

from functools import partial

import numpy as np

from committees.committee import Committee
from committees.course.exercises import Arguments, Exercise
from committees.datasets import load
from committees.members import KNNClassifier, NaiveBayesClassifier, paper_members
from committees.preprocessing import AutoPreprocessor

on_numbers = partial(Committee, preprocessor=None)  # the student's tables come preprocessed


def random_table(rng: np.random.Generator, size: int) -> Arguments:
    """Overlapping classes of at least ten rows, one for each fold, and new points among them."""
    y = rng.permutation(30 + size) % rng.integers(2, 4)
    X = rng.normal(y[:, None], size=(len(y), 2))
    members = [("knn", KNNClassifier(3)), ("bayes", NaiveBayesClassifier())]
    return members, X, y, rng.normal(size=(3, 2))


def heart_table() -> Arguments:
    """Every tenth patient is new."""
    X, y = load("heart")
    Z, new = AutoPreprocessor().fit_transform(X), np.arange(len(y)) % 10 == 0
    return paper_members(), Z[~new], y[~new].to_numpy(), Z[new]


def near_copies(rng: np.random.Generator, size: int) -> Arguments:
    """Rows that differ at one point at most, and up to 4,096 long, like the lesson's."""
    rows = np.tile(rng.integers(3, size=2**size), (4, 1))
    rows[:, rng.integers(2**size)] = rng.integers(3, size=4)
    return (rows,)


EXERCISES = [
    Exercise(
        "star_and_stranger",
        answer=lambda: 0.7,
        inputs=[],
        mistakes={
            "That is plain weighting: the competences are not used.": lambda: 0.7 / 2,
            "That uses global competence alone.": lambda: 0.55 * 0.7 / (0.95 + 0.55),
            "That is the sum for class 1. Divide by the total.": lambda: 0.55 / 4 / 5 * 0.7,
        },
    ),
    Exercise(
        "my_committee",
        answer=on_numbers,
        use=lambda kind, members, X, y, X_new: kind(members).fit(X, y).predict_proba(X_new),
        inputs=lambda: [random_table(np.random.default_rng(1), 3), heart_table()],
        random=random_table,
        trials=4,
        mistakes={
            "The submodels and their mean are right. Now weight each member by its competence.": (
                partial(on_numbers, competence=())
            ),
            "Global competence is right. Now multiply it by the local factor.": (
                partial(on_numbers, competence="global")
            ),
            "The local factor is right. Now multiply it by each member's accuracy.": (
                partial(on_numbers, competence="local_weighted_cv")
            ),
            "Nearly. Divide each hit by 1 + its distance.": (
                partial(on_numbers, competence=("global", "local_cv"))
            ),
            "Nearly. Mark each row by the one submodel that never saw it, not by them all.": (
                partial(on_numbers, competence=("global", "local_weighted"))
            ),
        },
    ),
    Exercise(
        "count_distinct",
        answer=lambda predictions: len(set(map(bytes, predictions))),
        inputs=[(np.array([[0, 1, 1], [1, 1, 0], [0, 1, 1], [0, 0, 0]]),)],
        random=near_copies,
        trials=36,
        mistakes={
            "NumPy prints only the ends of a long row, so different rows can look the same.": (
                lambda predictions: len(set(map(str, predictions)))
            ),
        },
    ),
]
