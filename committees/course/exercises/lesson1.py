"""Lesson 1: who is right."""

import numpy as np

from committees.course.exercises import Exercise

EXERCISES = [
    Exercise(
        "member_accuracies",
        answer=lambda votes, y: (votes == y[:, None]).mean(axis=0),
        inputs=[
            (np.array([[0, 0, 1], [0, 1, 0], [1, 1, 0], [0, 0, 0]]), np.array([0, 1, 0, 1])),
            (np.array([[0, 1], [0, 0]]), np.array([0, 1])),  # square, so a wrong axis still runs
        ],
        random=lambda rng, n: (rng.integers(3, size=(n, 1 + n % 5)), rng.integers(3, size=n)),
        mistakes={
            "You averaged over the members, so you have a number per point. Average over points.": (
                lambda votes, y: (votes == y[:, None]).mean(axis=1)
            ),
            "NumPy lines y up with the columns, which are members. Make y a column first.": (
                lambda votes, y: (votes == y).mean(axis=0)
            ),
        },
    ),
    Exercise(
        "oracle_over_guessers",
        answer=lambda: 1 - (3 / 4) ** 3,
        inputs=[],
        mistakes={
            "That is one guesser. The oracle has three chances.": lambda: 1 / 4,
            "Adding the chances counts some points twice: two can both be right.": lambda: 3 / 4,
            "That is how often the oracle fails.": lambda: (3 / 4) ** 3,
        },
    ),
]
