"""Lesson 10: log-odds, and trusting a few neighbours only a little."""

import numpy as np

from committees.course.exercises import Exercise

EXERCISES = [
    Exercise(
        "log_odds",
        answer=lambda accuracy: np.log(accuracy / (1 - accuracy)),
        inputs=[(np.array([0.5, 0.9]),), (np.array([0.99, 0.7, 0.6]),), (np.array([0.25]),)],
        mistakes={
            "Those are the odds. Take their logarithm.": lambda a: a / (1 - a),
            "The odds are upside down: right goes above wrong.": lambda a: np.log((1 - a) / a),
            "Divide by the chance of being wrong before the logarithm.": np.log,
            "Use the natural logarithm, np.log.": lambda a: np.log10(a / (1 - a)),
        },
    ),
    Exercise(
        "pooled_accuracy",
        answer=lambda hits, k, overall, k0: (hits + k0 * overall) / (k + k0),
        inputs=[(5, 5, 0.8, 40), (np.array([0, 3]), 5, np.array([0.9, 0.6]), 10), (7, 20, 0.5, 1)],
        mistakes={
            "The imaginary neighbours belong in the denominator too.": (
                lambda hits, k, overall, k0: (hits + k0 * overall) / k
            ),
            "A plain mean trusts k real neighbours as much as k0 imaginary ones. Pool them.": (
                lambda hits, k, overall, k0: (hits / k + overall) / 2
            ),
            "Put brackets round k + k0: division comes before addition.": (
                lambda hits, k, overall, k0: (hits + k0 * overall) / k + k0
            ),
            "hits is a count already: you divided by k twice.": (
                lambda hits, k, overall, k0: (hits / k + k0 * overall) / (k + k0)
            ),
        },
    ),
]
