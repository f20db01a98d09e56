"""Lesson 8: what repetitions do to a t-test, and ranks."""

import numpy as np
from scipy.stats import rankdata

from committees.course.exercises import Exercise


def _t(d: np.ndarray, n_folds: float, ddof: int = 1) -> float:
    return d.mean() / np.sqrt((1 / d.size + 1 / (n_folds - 1)) * d.var(ddof=ddof))


EXERCISES = [
    Exercise(
        "t_after_repeating",
        answer=lambda: 0.8 * np.sqrt(9),
        inputs=[],
        mistakes={"One symbol has grown.": lambda: 0.8, "Mind the square root.": lambda: 0.8 * 9},
    ),
    Exercise(
        "compare_by_folds",
        answer=lambda first, second: _t(first - second, first.shape[1]),
        inputs=[(np.array([[83.0, 79], [73, 93]]), np.array([[80.0, 80], [70, 90]]))],
        random=lambda rng, size: tuple(rng.uniform(60, 95, (2, 1 + size // 3, size + 2)).round(2)),
        mistakes={
            "That is the plain t. The correction is missing.": lambda a, b: _t(a - b, np.inf),
            "One fold tests, but not all K folds train.": lambda a, b: _t(a - b, a.shape[1] + 1),
            "K counts the folds of one repetition.": lambda a, b: _t(a - b, a.size),
            "NumPy's var divides by n. Look up ddof.": lambda a, b: _t(a - b, a.shape[1], ddof=0),
        },
    ),
    Exercise(
        "mean_ranks",
        answer=lambda accuracy: rankdata(-accuracy, axis=1).mean(axis=0),
        inputs=[(np.array([[90, 80, 70], [60, 75, 65]]),), (np.array([[90, 90, 70]]),)],
        random=lambda rng, size: (rng.integers(80, 90, (size, 2 + size // 2)),),
        mistakes={
            "Rank 1 belongs to the highest accuracy.": lambda a: rankdata(a, axis=1).mean(axis=0),
            "Rank the second table by hand.": lambda a: np.argsort(-a, axis=1).mean(axis=0) + 1,
            "Ties must share their ranks.": lambda a: rankdata(-a, "ordinal", axis=1).mean(axis=0),
        },
    ),
]
