"""Lesson 3: weighting."""

import numpy as np
from scipy.special import softmax

from committees import equations
from committees.course.exercises import Exercise

EXERCISES = [
    Exercise(
        "mean_probabilities",
        answer=lambda probabilities: equations.weighting(probabilities[None])[0],
        inputs=[
            (np.array([[0.9, 0.1], [0.4, 0.6], [0.2, 0.8]]),),
            (np.array([[0.5, 0.3, 0.2], [0.1, 0.8, 0.1]]),),
            (np.array([[0.25, 0.75]]),),
        ],
        mistakes={
            "You added up the members, but did not divide by their number N.": (
                lambda p: p.sum(axis=0)
            ),
            "You averaged over the classes. Average over the members, which are the rows.": (
                lambda p: p.mean(axis=1)
            ),
            "You divided by the number of classes. N is the number of members.": (
                lambda p: p.sum(axis=0) / p.shape[1]
            ),
            "You divided by N twice: a mean has already divided once.": (
                lambda p: p.mean(axis=0) / len(p)
            ),
            "That is the winner (4). Stop at (3), and return every class's probability.": (
                lambda p: p.mean(axis=0).argmax()
            ),
        },
    ),
    Exercise(
        "softmax",
        answer=lambda scores: softmax(scores),
        inputs=[(np.array(s),) for s in ([2.0, 0.0, -1.0], [-0.5, 0.5], [3.0, 3.0, 3.0, 3.0])],
        mistakes={
            "These are positive, but do not sum to 1. Divide them by their sum.": (
                lambda scores: np.exp(scores)
            ),
            "Scores can be negative, so take np.exp of them before you share them out.": (
                lambda scores: scores / scores.sum()
            ),
            "Divide by the sum of the exponentials, not by the exponential of the sum.": (
                lambda scores: np.exp(scores) / np.exp(scores.sum())
            ),
            "Divide by the sum of the exponentials, not by the sum of the scores.": (
                lambda scores: np.exp(scores) / scores.sum()
            ),
        },
    ),
    Exercise(
        "all_or_nothing",
        answer=lambda votes, n_classes: np.eye(n_classes)[votes],
        inputs=[(np.array([0, 2]), 3), (np.array([1, 1, 0]), 2), (np.array([1, 0, 1]), 3)],
        mistakes={
            "Your table is on its side. Give each member a row, and each class a column.": (
                lambda votes, n_classes: np.eye(n_classes)[votes].T
            ),
            "A class that nobody chose still needs its column of zeros: use n_classes.": (
                lambda votes, n_classes: np.eye(votes.max() + 1)[votes]
            ),
            "You have already averaged the rows. Return the table, with a row for each member.": (
                lambda votes, n_classes: np.eye(n_classes)[votes].mean(axis=0)
            ),
        },
    ),
]
