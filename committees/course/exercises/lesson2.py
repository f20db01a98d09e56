"""Lesson 2: voting."""

import numpy as np
from scipy.stats import binom

from committees.course.exercises import Exercise

EXERCISES = [
    Exercise(
        "count_votes",
        answer=lambda votes, n_classes: np.bincount(votes, minlength=n_classes),
        inputs=[(np.array([2, 0, 2, 1, 2]), 3), (np.array([1, 1, 0]), 3), (np.array([3, 1]), 4)],
        mistakes={
            "A class that nobody chose still needs its 0, even if it is the last.": (
                lambda votes, n_classes: np.bincount(votes)
            ),
            "You left out the classes that nobody chose. Each still needs its 0.": (
                lambda votes, n_classes: np.unique(votes, return_counts=True)[1]
            ),
            "That is the winner. Stop before the arg max, and return every class's count.": (
                lambda votes, n_classes: np.bincount(votes).argmax()
            ),
            "Those are shares of the vote. Equation (2) adds up, and does not divide by N.": (
                lambda votes, n_classes: np.bincount(votes, minlength=n_classes) / len(votes)
            ),
            "You counted classes 1 to m. In code they run from 0 to m - 1.": (
                lambda votes, n_classes: np.bincount(votes, minlength=n_classes + 1)[1:]
            ),
        },
    ),
    Exercise(
        "leading_classes",
        answer=lambda counts: np.flatnonzero(counts == counts.max()),
        inputs=[(np.array(counts),) for counts in ([2, 1, 2], [1, 1, 3], [0, 2, 2, 2], [1, 1, 4])],
        mistakes={
            "argmax gives only the first leader, which hides the tie. Return them all.": (
                lambda counts: counts.argmax()
            ),
            "You have marked the leaders True. Now turn the marks into class numbers.": (
                lambda counts: counts == counts.max()
            ),
            "Those are the leaders' counts. Return their class numbers.": (
                lambda counts: counts[counts == counts.max()]
            ),
            "np.where returns a tuple with one array for each axis. Take its first item.": (
                lambda counts: np.where(counts == counts.max())
            ),
        },
    ),
    Exercise(
        "jury_accuracy",
        answer=lambda N, p: binom.sf(N // 2, N, p),
        inputs=[(3, 0.7), (5, 0.7), (1, 0.6), (11, 0.4)],
        mistakes={
            "That is a bare majority only. Add the larger majorities too.": (
                lambda N, p: binom.pmf(N // 2 + 1, N, p)
            ),
            "N // 2 jurors are not yet a majority. Start the sum one higher.": (
                lambda N, p: binom.sf(N // 2 - 1, N, p)
            ),
            "You left out the case that all N are right: range stops before its end.": (
                lambda N, p: binom.sf(N // 2, N, p) - p**N
            ),
            "There are comb(N, r) ways to choose which r jurors are right. You counted one.": (
                lambda N, p: sum(p**r * (1 - p) ** (N - r) for r in range(N // 2 + 1, N + 1))
            ),
        },
    ),
]
