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
        random=lambda rng, size: tuple(rng.integers(3, size=(2, size))),
        mistakes={
            "That is the number of right answers. Divide it by the number of rows.": (
                lambda predicted, truth: np.sum(predicted == truth)
            ),
        },
    ),
]
