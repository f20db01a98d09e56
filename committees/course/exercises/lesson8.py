"""Lesson 8: the benchmark."""

import numpy as np
from scipy.stats import rankdata

from committees.course.exercises import Exercise

DIFFERENCES = [
    np.array(d, dtype=float)
    for d in ([3, -1, 3, 3], [1, 2, 3], [-2, 0, -5, 1, -3], [1, 0, 2, 4, 1, 1])
]
WRONG_DDOF = "NumPy's var and std divide by n. Pass ddof=1 to divide by n - 1."


def t(d: np.ndarray, correction: float = 0, ddof: int = 1) -> float:
    return d.mean() / np.sqrt((1 / len(d) + correction) * d.var(ddof=ddof))


EXERCISES = [
    Exercise(
        "paired_t",
        answer=lambda d: t(d),
        inputs=[(d,) for d in DIFFERENCES],
        mistakes={
            WRONG_DDOF: lambda d: t(d, ddof=0),
            "That is the noise of one fold. The mean of n folds is steadier: divide s² by n.": (
                lambda d: d.mean() / d.std(ddof=1)
            ),
            "You divided by the variance of the mean. Take its square root first.": (
                lambda d: d.mean() / (d.var(ddof=1) / len(d))
            ),
        },
    ),
    Exercise(
        "corrected_t",
        answer=lambda d, n_folds: t(d, 1 / (n_folds - 1)),
        inputs=list(zip(DIFFERENCES, (4, 3, 5, 3), strict=True)),
        mistakes={
            "That is the plain t. Add 1 / (K - 1) to 1 / n.": lambda d, n_folds: t(d),
            "One fold tests and K - 1 folds train, so the ratio is 1 / (K - 1), not 1 / K.": (
                lambda d, n_folds: t(d, 1 / n_folds)
            ),
            WRONG_DDOF: lambda d, n_folds: t(d, 1 / (n_folds - 1), ddof=0),
        },
    ),
    Exercise(
        "mean_ranks",
        answer=lambda accuracy: rankdata(-accuracy, axis=1).mean(axis=0),
        inputs=[
            (np.array([[90, 80, 70], [60, 75, 65]]),),
            (np.array([[90, 90, 70], [50, 60, 99]]),),
            (np.array([[81, 80], [71, 70], [50, 90]]),),
        ],
        mistakes={
            "You gave rank 1 to the lowest accuracy. It belongs to the highest.": (
                lambda accuracy: rankdata(accuracy, axis=1).mean(axis=0)
            ),
            "You ranked the mean accuracies. Rank within each table first, then average.": (
                lambda accuracy: rankdata(-accuracy.mean(axis=0))
            ),
            "argsort says who is in each place, not which place each one has. Use rankdata.": (
                lambda accuracy: (np.argsort(-accuracy, axis=1) + 1).mean(axis=0)
            ),
            "Classifiers that tie must share their ranks: 1.5 each, not 1 and 2.": (
                lambda accuracy: rankdata(-accuracy, "ordinal", axis=1).mean(axis=0)
            ),
        },
    ),
]
