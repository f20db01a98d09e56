"""Lesson 1: who is right, and how the SSV tree scores a cut."""

import numpy as np

from committees.course.exercises import Exercise
from committees.members.ssv import separability

VOTES_AND_CLASSES = [
    (np.array([[0, 0, 1], [0, 1, 0], [1, 1, 0], [0, 0, 0]]), np.array([0, 1, 0, 1])),
    (np.array([[2, 2], [0, 1], [1, 0], [2, 1], [0, 0]]), np.array([2, 1, 2, 1, 0])),
    (np.array([[1, 0, 1, 1], [0, 0, 2, 0], [2, 1, 1, 1]]), np.array([1, 2, 2])),
    (np.array([[0, 1], [0, 0]]), np.array([0, 1])),  # square, so a wrong axis raises nothing
]


def hits(votes: np.ndarray, y: np.ndarray) -> np.ndarray:
    return votes == y[:, None]


def separated(left: np.ndarray, right: np.ndarray) -> int:
    return (left * (right.sum() - right)).sum()


def torn(left: np.ndarray, right: np.ndarray) -> int:
    return np.minimum(left, right).sum()


EXERCISES = [
    Exercise(
        "member_accuracies",
        answer=lambda votes, y: hits(votes, y).mean(axis=0),
        inputs=VOTES_AND_CLASSES,
        mistakes={
            "You averaged over the members, so you have a number per point. Average over points.": (
                lambda votes, y: hits(votes, y).mean(axis=1)
            ),
            "NumPy lines y up with the columns, which are members. Compare with y[:, None].": (
                lambda votes, y: (votes == y).mean(axis=0)
            ),
            "You averaged the whole table. Keep one number per member, with axis=.": (
                lambda votes, y: hits(votes, y).mean()
            ),
            "Those are counts of right answers. Divide them by n, the number of points.": (
                lambda votes, y: hits(votes, y).sum(axis=0)
            ),
        },
    ),
    Exercise(
        "oracle_accuracy",
        answer=lambda votes, y: hits(votes, y).any(axis=1).mean(),
        inputs=VOTES_AND_CLASSES,
        mistakes={
            "That is the number of points that have a hit. Divide it by the number of points.": (
                lambda votes, y: hits(votes, y).any(axis=1).sum()
            ),
            "That is how often ALL members are right. One is enough for the oracle.": (
                lambda votes, y: hits(votes, y).all(axis=1).mean()
            ),
            "That is the best single member. The oracle may pick another one at each point.": (
                lambda votes, y: hits(votes, y).mean(axis=0).max()
            ),
            "You asked whether each member is ever right. Ask whether each point has a hit.": (
                lambda votes, y: hits(votes, y).any(axis=0).mean()
            ),
            "That is the members' mean accuracy. A point counts in full if anyone is right.": (
                lambda votes, y: hits(votes, y).mean()
            ),
        },
    ),
    Exercise(
        "ssv",
        answer=separability,
        inputs=[
            (np.array([5, 0]), np.array([4, 2])),
            (np.array([9, 1]), np.array([0, 1])),
            (np.array([3, 2, 0]), np.array([1, 4, 5])),
        ],
        mistakes={
            "Each separated pair is worth 2 points, and you gave it 1.": (
                lambda left, right: separated(left, right) - torn(left, right)
            ),
            "The pairs are right. Now subtract the penalty for tearing classes apart.": (
                lambda left, right: 2 * separated(left, right)
            ),
            "That is right for two classes only. With more, pair L_c with all |R| - |R_c|.": (
                lambda left, right: 2 * (left[:2] @ right[1::-1]) - torn(left, right)
            ),
            "The 2 multiplies the pairs only, not the penalty.": (
                lambda left, right: 2 * (separated(left, right) - torn(left, right))
            ),
            "You paired rows of the SAME class. Pair L_c with the |R| - |R_c| others.": (
                lambda left, right: 2 * (left * right).sum() - torn(left, right)
            ),
            "Take the smaller part of EACH class, with np.minimum, and only then add up.": (
                lambda left, right: 2 * separated(left, right) - min(left.sum(), right.sum())
            ),
        },
    ),
]
