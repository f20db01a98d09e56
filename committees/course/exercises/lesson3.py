"""Lesson 3: weighting."""

import numpy as np
from scipy.special import softmax

from committees.course.exercises import Exercise

EXERCISES = [
    Exercise(
        "safe_softmax",
        answer=lambda scores: softmax(scores),
        inputs=[(np.array([2.0, 0.0, -1.0]),), (np.array([1002.0, 1000.0, 999.0]),)],
        random=lambda rng, size: (rng.normal(rng.normal(0, 1000), 2**size, 2 + size // 4).round(),),
        mistakes={
            "np.exp overflows on large scores, and infinity / infinity is nan.": (
                lambda scores: np.exp(scores) / np.exp(scores).sum()
            ),
            "Shifting is the right idea. But after your shift a score can still be large.": (
                lambda scores: (powers := np.exp(scores - scores.min())) / powers.sum()
            ),
        },
    ),
    Exercise(
        "mild_against_loud",
        answer=lambda: 11,
        inputs=[],
        mistakes={
            "That would win a vote. Under weighting, add up the probabilities.": lambda: 2,
            "Nearly: that many only tie with the loud member.": lambda: 10,
            "A mild member gives 0.55 to one class AND 0.45 to the other.": lambda: 21,
        },
    ),
]
