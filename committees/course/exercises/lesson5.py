"""Lesson 5: local competence, (10) and (11)."""

import numpy as np

from committees import equations
from committees.course.exercises import Exercise

# (members, neighbours) and (neighbours,). The first pair is the lesson's worked example.
CORRECT_AND_DISTANCES = [
    (np.array([[1, 1, 0, 0], [0, 1, 1, 1]], dtype=bool), np.array([0.25, 1.0, 3.0, 4.0])),
    (np.array([[1, 1], [1, 0], [0, 0]], dtype=bool), np.array([0.0, 3.0])),
    (np.array([[1, 0, 1]], dtype=bool), np.array([0.5, 0.5, 2.0])),
]


def local_weighted(correct: np.ndarray, distances: np.ndarray) -> np.ndarray:
    """(11) at one point."""
    return equations.local_weighted_competence(correct[None], distances[None])[0]


EXERCISES = [
    Exercise(
        "local",
        answer=lambda answers, labels: equations.local_competence((answers == labels)[None])[0],
        inputs=[
            (np.array([[0, 1, 0, 1], [1, 1, 1, 0]]), np.array([0, 1, 1, 0])),
            (np.array([[2, 0], [2, 1], [0, 0]]), np.array([2, 1])),
            (np.array([[1, 1, 1]]), np.array([1, 0, 2])),
        ],
        mistakes={
            "That counts the right answers. Divide by the number of neighbours.": (
                lambda answers, labels: (answers == labels).sum(axis=1)
            ),
            "You divided by the number of neighbours twice: a mean already divides.": (
                lambda answers, labels: (answers == labels).mean(axis=1) / len(labels)
            ),
            "You divided by the number of members, not the number of neighbours.": (
                lambda answers, labels: (answers == labels).sum(axis=1) / len(answers)
            ),
            "You averaged over the members. Average along each row, over the neighbours.": (
                lambda answers, labels: (answers == labels).mean(axis=0)
            ),
            "That is one number for all members. Each needs its own: give the mean an axis.": (
                lambda answers, labels: (answers == labels).mean()
            ),
        },
    ),
    Exercise(
        "local_weighted",
        answer=local_weighted,
        inputs=CORRECT_AND_DISTANCES,
        mistakes={
            "Divide by 1 + distance. Without the 1, a neighbour at distance 0 breaks the sum.": (
                lambda correct, distances: (correct / distances).mean(axis=1)
            ),
            "That is the sum. (11) also divides by the number of neighbours.": (
                lambda correct, distances: (correct / (1 + distances)).sum(axis=1)
            ),
            "You divided by the number of neighbours twice: a mean already divides.": (
                lambda correct, distances: local_weighted(correct, distances) / len(distances)
            ),
            "A sensible formula, but (11) divides by the number of neighbours, not the weights.": (
                lambda correct, distances: np.average(correct, 1, 1 / (1 + distances))
            ),
            "Put brackets round 1 + distances: division comes before addition.": (
                lambda correct, distances: (correct / 1 + distances).mean(axis=1)
            ),
        },
    ),
    Exercise(
        "weighted_accuracy",
        answer=lambda correct, distances: np.average(correct, 1, 1 / (1 + distances)),
        inputs=CORRECT_AND_DISTANCES,
        mistakes={
            "That is still (11). Divide by the sum of the weights instead.": local_weighted,
            "That is (10): near and far neighbours count the same.": (
                lambda correct, distances: correct.mean(axis=1)
            ),
            "You divided by both the number of neighbours and the weights. Use a sum on top.": (
                lambda correct, distances: (
                    local_weighted(correct, distances) / (1 / (1 + distances)).sum()
                )
            ),
        },
    ),
]
