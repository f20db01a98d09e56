"""Lesson 10: log-odds, and trusting a few neighbours only a little."""

import numpy as np

from committees.course.exercises import Exercise


def _pooled(hits: np.ndarray, k: int, overall: np.ndarray) -> np.ndarray:
    return (hits + 40 * overall) / (k + 40)


def _random_hits(rng: np.random.Generator, size: int) -> tuple[np.ndarray, np.ndarray]:
    points, members, k = rng.integers(1, size + 2, 3)
    return rng.random((points, members, k)) < 0.6, rng.uniform(0.5, 1, members).round(2)


EXERCISES = [
    Exercise(
        "outvoting_the_expert",
        answer=lambda: np.ceil(np.log(99) / np.log(7 / 3)),
        inputs=[],
        mistakes={"Weigh by log-odds.": lambda: 2, "Add up that many. Is it enough?": lambda: 5},
    ),
    Exercise(
        "pool_neighbours",
        answer=lambda correct, overall: _pooled(correct.sum(axis=-1), correct.shape[-1], overall),
        inputs=[(np.array([[[1, 1], [0, 0]]]) > 0, np.array([0.8, 0.8]))],
        random=_random_hits,
        mistakes={
            "Count one member's hits by hand.": lambda c, V: _pooled(c.sum(axis=1), c.shape[1], V),
            "The hits are right now. Is k?": lambda c, V: _pooled(c.sum(axis=-1), c.shape[1], V),
        },
    ),
]
