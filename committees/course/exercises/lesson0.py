"""Lesson 0: a warm-up that shows how exercises work."""

import numpy as np

from committees.course.exercises import Exercise

EXERCISES = [
    Exercise(
        "share_right",
        answer=lambda predicted, truth: np.mean(predicted == truth),
        inputs=[
            (np.array([0, 1, 1, 0]), np.array([0, 1, 0, 0])),
            (np.array([2, 0, 1, 1, 2]), np.array([2, 1, 0, 1, 0])),
            (np.array([1, 1]), np.array([1, 1])),
        ],
        mistakes={
            "That is the number of right answers. Divide it by the number of rows.": (
                lambda predicted, truth: np.sum(predicted == truth)
            ),
            "That is the share of wrong answers.": (
                lambda predicted, truth: np.mean(predicted != truth)
            ),
            "That is a percentage. Return a share between 0 and 1.": (
                lambda predicted, truth: 100 * np.mean(predicted == truth)
            ),
        },
    ),
]
