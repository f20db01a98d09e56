"""Lesson 5: the neighbour search and local competence, (10) and (11)."""

import numpy as np
from scipy.spatial.distance import cdist

from committees import equations
from committees.course.exercises import Arguments, Exercise


def nearest_rows(X: np.ndarray, point: np.ndarray, k: int, metric: str = "euclidean") -> Arguments:
    (distances,) = cdist([point], X, metric)
    return np.argsort(distances)[:k], np.sort(distances)[:k]


def random_search(rng: np.random.Generator, size: int) -> Arguments:
    points = rng.normal(size=(size + 2, rng.integers(2, 5))).round(2)
    return points[1:], points[0], int(rng.integers(1, size + 2))


def random_hits(rng: np.random.Generator, size: int) -> Arguments:
    return rng.random((rng.integers(1, 5), 2 * size)) < 0.6, rng.permutation(2 * size)[:size]


EXERCISES = [
    Exercise(
        "nearest_rows",
        answer=lambda X, point, k: nearest_rows(X, point, k),
        inputs=[(np.array([[4.0, 5], [9, 9], [1, 3], [7, 1]]), np.array([1.0, 1]), 2)],
        random=random_search,
        mistakes={
            "Those are squared distances. The order is right, but take the square root.": (
                lambda X, point, k: nearest_rows(X, point, k, "sqeuclidean")
            ),
            "You added up the differences. Use the straight-line distance, by Pythagoras.": (
                lambda X, point, k: nearest_rows(X, point, k, "cityblock")
            ),
        },
    ),
    Exercise(
        "local_marks",
        answer=lambda correct, rows: equations.local_competence(correct[None, :, rows])[0],
        inputs=[(np.array([[1, 1, 0, 0], [0, 1, 1, 1]], dtype=bool), np.array([3, 0, 2]))],
        random=random_hits,
        mistakes={
            "That is the accuracy on all the training points. Use only the neighbours.": (
                lambda correct, rows: correct.mean(axis=1)
            ),
        },
    ),
    Exercise(
        "decisions_repaired",
        answer=lambda: 0,
        inputs=[],
        mistakes={"All the competences change. But does a rule care about that?": lambda: 4000},
    ),
]
