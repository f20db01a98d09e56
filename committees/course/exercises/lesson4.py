"""Lesson 4: the rules (5) to (8) at one point, and global competence (9)."""

import numpy as np

from committees import equations
from committees.course.exercises import Exercise


def most_competent_vote(votes: np.ndarray, competence: np.ndarray) -> int:
    scores = equations.winner_takes_all(votes[None], competence[None], votes.max() + 1)
    return equations.winner(scores)[0]


def trusted_votes(votes: np.ndarray, competence: np.ndarray, n_classes: int) -> np.ndarray:
    return equations.competence_voting(votes[None], competence[None], n_classes)[0]


def trusted_probabilities(probabilities: np.ndarray, competence: np.ndarray) -> np.ndarray:
    return equations.competence_weighting(probabilities[None], competence[None])[0]


EXERCISES = [
    Exercise(
        "most_competent_vote",
        answer=most_competent_vote,
        inputs=[
            (np.array([0, 0, 1]), np.array([0.6, 0.5, 0.9])),
            (np.array([2, 1, 1, 0]), np.array([0.8, 0.7, 0.6, 0.1])),
            (np.array([1, 0, 2, 2, 1]), np.array([0.2, 0.7, 0.4, 0.5, 0.3])),
        ],
        mistakes={
            "That is i, the number of the best member. Return F_i(x), the class that it chose.": (
                lambda votes, competence: competence.argmax()
            ),
            "That is the highest competence itself. Find who has it, and return their vote.": (
                lambda votes, competence: competence.max()
            ),
            "You added up the members of each class. In (5) only one member is heard.": (
                lambda votes, competence: np.bincount(votes, competence).argmax()
            ),
        },
    ),
    Exercise(
        "trusted_probabilities",
        answer=trusted_probabilities,
        inputs=[
            (np.array([[0.9, 0.1], [0.3, 0.7]]), np.array([0.2, 0.6])),
            (np.array([[0.6, 0.3, 0.1], [0.0, 0.5, 0.5]]), np.array([1.0, 0.5])),
            (np.array([[1.0, 0.0], [0.4, 0.6], [0.2, 0.8]]), np.array([0.9, 0.0, 0.3])),
        ],
        mistakes={
            "That is the top of the fraction. Divide it by its sum over the classes.": (
                lambda probabilities, competence: competence @ probabilities
            ),
            "You divided by N, as in (3), so the result does not add up to 1. Divide by its sum.": (
                lambda probabilities, competence: competence @ probabilities / len(competence)
            ),
            "NumPy lined the competences up with the classes. Use competence[:, None].": (
                lambda probabilities, competence: (
                    (sums := (probabilities * competence).sum(axis=0)) / sums.sum()
                )
            ),
            "That is (3): you have not used the competences.": (
                lambda probabilities, competence: probabilities.mean(axis=0)
            ),
            "That is the winner, (7). Return the probabilities of all the classes, (6).": (
                lambda probabilities, competence: (competence @ probabilities).argmax()
            ),
        },
    ),
    Exercise(
        "trusted_votes",
        answer=trusted_votes,
        inputs=[
            (np.array([0, 0, 1]), np.array([0.2, 0.4, 0.8]), 2),
            (np.array([1, 0, 1, 1]), np.array([0.5, 0.9, 0.1, 0.2]), 3),
            (np.array([2, 0, 2, 1, 0]), np.array([0.7, 0.3, 0.6, 1.0, 0.0]), 3),
        ],
        mistakes={
            "That is (2), where every vote is worth 1. Here it is worth the member's competence.": (
                lambda votes, competence, n_classes: np.bincount(votes, minlength=n_classes)
            ),
            "A class that nobody chose still needs its 0. Use n_classes.": (
                lambda votes, competence, n_classes: np.bincount(votes, competence)
            ),
            "That is the winner. Return every class's sum, before the arg max.": (
                lambda votes, competence, n_classes: np.bincount(votes, competence).argmax()
            ),
            "You multiplied by the class number, which is only a name. Multiply by votes == c.": (
                lambda votes, competence, n_classes: (votes * competence).sum()
            ),
        },
    ),
    Exercise(
        "mean_fold_accuracy",
        answer=lambda right, sizes: (right / sizes).mean(axis=1),
        inputs=[
            (np.array([[4, 3, 1], [2, 2, 2]]), np.array([4, 4, 2])),
            (np.array([[5, 2], [3, 4], [1, 1]]), np.array([5, 4])),
            (np.array([[9, 8, 7, 9]]), np.array([10, 10, 10, 9])),
        ],
        mistakes={
            "You pooled all the rows. That is close, but V is the mean of the folds' accuracies.": (
                lambda right, sizes: right.sum(axis=1) / sizes.sum()
            ),
            "You averaged over the members. Average over the folds, to get one V per member.": (
                lambda right, sizes: (right / sizes).mean(axis=0)
            ),
            "Those are counts. Divide each by the size of its fold before you average.": (
                lambda right, sizes: right.mean(axis=1)
            ),
            "You added the folds' accuracies up. Divide by the number of folds.": (
                lambda right, sizes: (right / sizes).sum(axis=1)
            ),
        },
    ),
]
