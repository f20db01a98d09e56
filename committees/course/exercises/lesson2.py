"""Lesson 2: voting."""

import numpy as np
from scipy.stats import binom

from committees.course.exercises import Exercise

EXERCISES = [
    Exercise(
        "count_votes",
        answer=lambda votes, n_classes: np.bincount(votes, minlength=n_classes),
        inputs=[(np.array([2, 0, 2, 1, 2]), 3), (np.array([1, 1, 0]), 3), (np.array([3, 1]), 4)],
        random=lambda rng, size: (rng.integers(m := int(rng.integers(2, 7)), size=size), m),
        mistakes={
            "A class that nobody chose still needs its 0, even if it is the last.": (
                lambda votes, n_classes: np.bincount(votes)
            ),
        },
    ),
    Exercise(
        "leading_classes",
        answer=lambda counts: np.flatnonzero(counts == counts.max()),
        inputs=[(np.array([2, 1, 2]),), (np.array([1, 1, 3]),)],
        random=lambda rng, size: (rng.multinomial(size, np.ones(m := rng.integers(2, 6)) / m),),
        any_order=True,
        mistakes={
            "argmax gives only the first leader, which hides the tie. Return them all.": (
                lambda counts: counts.argmax()
            ),
            "np.where returns a tuple with one array for each axis. Take its first item.": (
                lambda counts: np.where(counts == counts.max())
            ),
        },
    ),
    Exercise(
        "jury_accuracy",
        answer=lambda N, p: binom.sf(N // 2, N, p),
        inputs=[(3, 0.7), (1, 0.6)],
        random=lambda rng, size: (2 * size + 1, round(rng.random(), 2)),
        mistakes={
            "Better. But is the first term of your sum a majority?": (
                lambda N, p: binom.sf(N // 2 - 1, N, p)
            ),
            "Better. But one way for the majority to be right is still missing.": (
                lambda N, p: binom.sf(N // 2, N, p) - p**N
            ),
        },
    ),
    Exercise(
        "expert_and_amateurs",
        answer=lambda: 0.9 * (1 - 0.4**2) + 0.1 * 0.6**2,
        inputs=[],
        mistakes={
            "That is the expert alone. The other two can outvote the expert.": lambda: 0.9,
            "That is the jurors' mean accuracy, not the majority's.": lambda: 0.7,
            "The majority can also be right when the expert is wrong.": lambda: 0.9 * (1 - 0.4**2),
        },
    ),
]
