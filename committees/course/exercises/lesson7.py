"""Lesson 7: the products (14) to (17), and the whole method."""

import numpy as np

from committees import equations
from committees.course.exercises import Exercise
from committees.course.exercises.lesson4 import trusted_probabilities as weigh
from committees.course.exercises.lesson5 import local_weighted

# (members,), (members, neighbours), (neighbours,) and (members, classes).
# The first case is the lesson's worked example.
CASES = [
    (np.array(accuracy), np.array(correct, dtype=bool), np.array(distances), np.array(opinions))
    for accuracy, correct, distances, opinions in [
        ([0.9, 0.6], [[1, 1, 0, 0], [0, 1, 1, 1]], [0.25, 1, 3, 4], [[0.8, 0.2], [0.1, 0.9]]),
        ([0.5, 0.8, 1], [[1, 1], [1, 0], [0, 1]], [0.0, 3], [[1, 0], [0.5, 0.5], [0.2, 0.8]]),
        ([0.7, 0.4], [[1, 0, 1], [1, 1, 1]], [0.5, 0.5, 2], [[0.6, 0.3, 0.1], [0, 0.2, 0.8]]),
    ]
]


def combined(accuracy: np.ndarray, correct: np.ndarray, distances: np.ndarray) -> np.ndarray:
    """(15) or (17) at one point."""
    return equations.global_and_local_weighted(accuracy, correct[None], distances[None])[0]


EXERCISES = [
    Exercise(
        "combined",
        answer=combined,
        inputs=[case[:3] for case in CASES],
        mistakes={
            "You added the two competences. Multiply them, despite the + in the name G+LW.": (
                lambda accuracy, correct, distances: accuracy + local_weighted(correct, distances)
            ),
            "That is (14): the distances are not used.": (
                lambda accuracy, correct, distances: accuracy * correct.mean(axis=1)
            ),
            "That is the local factor alone. Multiply it by each member's accuracy.": (
                lambda accuracy, correct, distances: local_weighted(correct, distances)
            ),
            "The local factor is a mean over the neighbours, not a sum.": (
                lambda accuracy, correct, distances: (
                    combined(accuracy, correct, distances) * len(distances)
                )
            ),
        },
    ),
    Exercise(
        "whole_method",
        answer=lambda accuracy, correct_cv, distances, probabilities: weigh(
            probabilities, combined(accuracy, correct_cv, distances)
        ),
        inputs=CASES,
        mistakes={
            "Those are the sums on top of (6). Divide by their total, so that they add up to 1.": (
                lambda accuracy, correct, distances, p: combined(accuracy, correct, distances) @ p
            ),
            "That is plain weighting (3): the competences are not used.": (
                lambda accuracy, correct, distances, p: p.mean(axis=0)
            ),
            "The global factor is missing: multiply by each member's accuracy.": (
                lambda accuracy, correct, distances, p: weigh(p, local_weighted(correct, distances))
            ),
            "That uses (16). In (17), each right answer is divided by 1 + its distance.": (
                lambda accuracy, correct, distances, p: weigh(p, accuracy * correct.mean(axis=1))
            ),
            "That is the winner (7). Return the probabilities (6) of all classes.": (
                lambda accuracy, correct, distances, p: weigh(
                    p, combined(accuracy, correct, distances)
                ).argmax()
            ),
        },
    ),
    Exercise(
        "count_distinct",
        answer=lambda predictions: len(np.unique(predictions, axis=0)),
        inputs=[
            (np.array([[0, 1, 1], [1, 1, 0], [0, 1, 1], [0, 0, 0]]),),
            (np.array([[0, 2], [0, 2], [0, 2]]),),
            (np.array([[0, 0, 1, 1], [0, 0, 1, 0], [1, 1, 0, 0]]),),
        ],
        mistakes={
            "That counts the classes. Compare whole rows: np.unique needs an axis.": (
                lambda predictions: len(np.unique(predictions))
            ),
            "You compared columns, which are points. Each committee is a row.": (
                lambda predictions: np.unique(predictions, axis=1).shape[1]
            ),
            "Two committees can choose each class equally often, yet at different points.": (
                lambda predictions: len(np.unique(predictions.sum(axis=1)))
            ),
        },
    ),
]
