"""Lessons 0 to 3: members that count equally, in a vote or a mean."""

import numpy as np
from scipy.special import softmax
from scipy.stats import binom

from committees.course.exercises import Exercise

EXERCISES = [
    # Lesson 0
    Exercise(
        "share_right",
        answer=lambda predicted, truth: np.mean(predicted == truth),
        inputs=[(np.array([0, 1, 1, 0]), np.array([0, 1, 0, 0]))],
        random=lambda rng, size: tuple(rng.integers(3, size=(2, size))),
        mistakes={
            "That is the number of right answers. Divide it by the number of rows.": (
                lambda predicted, truth: np.sum(predicted == truth)
            ),
        },
    ),
    # Lesson 1
    Exercise(
        "member_accuracies",
        answer=lambda votes, y: (votes == y[:, None]).mean(axis=0),
        inputs=[
            (np.array([[0, 0, 1], [0, 1, 0], [1, 1, 0], [0, 0, 0]]), np.array([0, 1, 0, 1])),
            (np.array([[0, 1], [0, 0]]), np.array([0, 1])),  # square, so a wrong axis still runs
        ],
        random=lambda rng, n: (rng.integers(3, size=(n, 1 + n % 5)), rng.integers(3, size=n)),
        mistakes={
            "NumPy lines y up with the columns, which are members. Make y a column first.": (
                lambda votes, y: (votes == y).mean(axis=0)
            ),
        },
    ),
    Exercise(
        "oracle_over_guessers",
        answer=lambda: 1 - (3 / 4) ** 3,
        mistakes={
            "Adding the chances counts some points twice: two can both be right.": lambda: 3 / 4,
            "That is how often the oracle fails.": lambda: (3 / 4) ** 3,
        },
    ),
    # Lesson 2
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
        mistakes={
            "That is the expert alone. The other two can outvote the expert.": lambda: 0.9,
            "The majority can also be right when the expert is wrong.": lambda: 0.9 * (1 - 0.4**2),
        },
    ),
    # Lesson 3
    Exercise(
        "safe_softmax",
        answer=lambda scores: softmax(scores),
        # On the last, shifts by the least, the mean, the median and the first all overflow alike.
        inputs=[(np.array(s, float),) for s in ([2, 0, -1], [1002, 1000, 999], [0, 0, 3000])],
        random=lambda rng, size: (rng.normal(rng.normal(0, 1000), 2**size, 2 + size // 4).round(),),
        mistakes={
            "Shifting is the right idea. But after yours a score can still overflow exp.": (
                lambda scores: (powers := np.exp(scores - scores.mean())) / powers.sum()
            ),
        },
    ),
    Exercise(
        "mild_against_loud",
        answer=lambda: 11,
        mistakes={"Nearly: that many only tie with the loud member.": lambda: 10},
    ),
]
