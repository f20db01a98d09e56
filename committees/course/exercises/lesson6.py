"""Lesson 6: CV-committees, (12) and (13)."""

import numpy as np

from committees import equations
from committees.course.exercises import Exercise

# (submodels, neighbours), then each neighbour's fold, class and distance.
# The first case is the lesson's worked example.
CASES = [
    tuple(np.array(part) for part in case)
    for case in [
        ([[0, 1, 1, 0], [0, 1, 1, 1], [1, 1, 1, 0]], [2, 0, 0, 1], [0, 1, 1, 0], [0.25, 1, 3, 4]),
        ([[2, 0, 1], [1, 1, 1]], [1, 0, 1], [1, 0, 1], [0.0, 1.0, 1.5]),
        ([[0, 0], [1, 0], [1, 2]], [2, 1], [1, 2], [0.5, 2.0]),
    ]
]


def unseen(answers: np.ndarray, fold: np.ndarray) -> np.ndarray:
    return answers[fold, np.arange(len(fold))]


def majority(answers: np.ndarray) -> np.ndarray:
    return equations.winner(equations.voting(answers.T, answers.max() + 1))


EXERCISES = [
    Exercise(
        "unseen_answers",
        answer=unseen,
        inputs=[case[:2] for case in CASES],
        mistakes={
            "That picks whole rows. Pair each fold with its own column, so one answer is left.": (
                lambda answers, fold: answers[fold]
            ),
            "That is the submodels' vote, and most of them trained on the neighbour.": (
                lambda answers, fold: majority(answers)
            ),
            "Neighbour number v need not be in fold number v. Look its fold up.": (
                lambda answers, fold: answers.diagonal()
            ),
        },
    ),
    Exercise(
        "local_cv",
        answer=lambda answers, fold, labels: (unseen(answers, fold) == labels).mean(),
        inputs=[case[:3] for case in CASES],
        mistakes={
            "You asked every submodel. Ask only the one that did not train on the neighbour.": (
                lambda answers, fold, labels: (answers == labels).mean()
            ),
            "That is (10): you marked the vote of the whole CV-committee.": (
                lambda answers, fold, labels: (majority(answers) == labels).mean()
            ),
            "That counts the right answers. Divide by the number of neighbours.": (
                lambda answers, fold, labels: (unseen(answers, fold) == labels).sum()
            ),
        },
    ),
    Exercise(
        "local_weighted_cv",
        answer=lambda answers, fold, labels, distances: (
            (unseen(answers, fold) == labels) / (1 + distances)
        ).mean(),
        inputs=CASES,
        mistakes={
            "That is (12). Divide each right answer by 1 + its distance.": (
                lambda answers, fold, labels, distances: (unseen(answers, fold) == labels).mean()
            ),
            "You asked every submodel. Ask only the one that did not train on the neighbour.": (
                lambda answers, fold, labels, distances: (
                    (answers == labels) / (1 + distances)
                ).mean()
            ),
            "That is the sum. (13) also divides by the number of neighbours.": (
                lambda answers, fold, labels, distances: (
                    (unseen(answers, fold) == labels) / (1 + distances)
                ).sum()
            ),
        },
    ),
]
