"""Lesson 8: the benchmark."""

import numpy as np
from scipy.stats import rankdata

from committees.course.exercises import Exercise

DIFFERENCES = [[3.0, -1, 3, 3], [1.0, 2, 3], [-2.0, 0, -5, 1, -3]]

EXERCISES = [
    Exercise(
        "paired_t",
        answer=lambda d: d.mean() / np.sqrt(d.var(ddof=1) / len(d)),
        inputs=[(np.array(d),) for d in DIFFERENCES],
        mistakes={
            "NumPy's var and std divide by n. Pass ddof=1 to divide by n - 1.": (
                lambda d: d.mean() / np.sqrt(d.var() / len(d))
            ),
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
        answer=lambda d, k: d.mean() / np.sqrt((1 / len(d) + 1 / (k - 1)) * d.var(ddof=1)),
        inputs=[(np.array(d), k) for d, k in zip(DIFFERENCES, (4, 3, 5), strict=True)]
        + [(np.array([1.0, 0, 2, 4, 1, 1]), 3)],
        mistakes={
            "That is the plain t. Add 1 / (k - 1) to 1 / n.": (
                lambda d, k: d.mean() / np.sqrt(d.var(ddof=1) / len(d))
            ),
            "One fold tests and k - 1 folds train, so the ratio is 1 / (k - 1), not 1 / k.": (
                lambda d, k: d.mean() / np.sqrt((1 / len(d) + 1 / k) * d.var(ddof=1))
            ),
            "NumPy's var divides by n. Pass ddof=1 to divide by n - 1.": (
                lambda d, k: d.mean() / np.sqrt((1 / len(d) + 1 / (k - 1)) * d.var())
            ),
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
            "Classifiers that tie must share their ranks: 1.5 each, not 1 and 2.": (
                lambda accuracy: rankdata(-accuracy, "ordinal", axis=1).mean(axis=0)
            ),
        },
    ),
]
