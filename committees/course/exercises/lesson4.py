"""Lesson 4: the rules (5) to (8) at one point, and global competence (9)."""

from typing import Any

import numpy as np
from sklearn.model_selection import PredefinedSplit, cross_val_predict, cross_val_score

from committees import equations
from committees.course.exercises import Arguments, Exercise
from committees.members import KNNClassifier

# A model, and each row's feature, class and fold. The folds are mixed up, and differ in size.
FOLDED_TABLE = (
    KNNClassifier(1),
    np.array([[0], [1], [3], [7], [12], [18]]),
    np.array([0, 0, 1, 1, 0, 1]),
    np.array([2, 0, 1, 0, 1, 0]),
)


def random_folded_table(rng: np.random.Generator, size: int) -> Arguments:
    n_rows, n_folds = 2 * size + 4, rng.integers(2, 6)
    X, y = rng.random((n_rows, 2)).round(2), rng.integers(3, size=n_rows)
    return KNNClassifier(1 + size % 3), X, y, rng.permutation(n_rows) % n_folds


def out_of_fold(model: Any, X: np.ndarray, y: np.ndarray, fold: np.ndarray) -> np.ndarray:
    return cross_val_predict(model, X, y, cv=PredefinedSplit(fold))


def random_probabilities(rng: np.random.Generator, n_members: int) -> np.ndarray:
    """(members, classes), in hundredths that add up to 1."""
    return rng.multinomial(100, rng.dirichlet(np.ones(rng.integers(2, 5)), n_members)) / 100


def random_competence(rng: np.random.Generator, n_members: int) -> np.ndarray:
    """No two are equal, so that there is always one most competent member."""
    return rng.choice(np.arange(1, 100), n_members, replace=False) / 100


EXERCISES = [
    Exercise(
        "most_competent_vote",
        answer=lambda votes, competence: votes[competence.argmax()],
        inputs=[(np.array([0, 0, 1]), np.array([0.6, 0.5, 0.9]))],
        random=lambda rng, size: (rng.integers(3, size=size), random_competence(rng, size)),
        mistakes={
            "That is i, the number of the best member. Return F_i(x), the class that it chose.": (
                lambda votes, competence: competence.argmax()
            ),
            "You added up the members of each class. Here only one member is heard.": (
                lambda votes, competence: np.bincount(votes, competence).argmax()
            ),
        },
    ),
    Exercise(
        "trusted_probabilities",
        answer=lambda probabilities, competence: equations.competence_weighting(
            probabilities[None], competence[None]
        )[0],
        inputs=[(np.array([[0.9, 0.1], [0.3, 0.7]]), np.array([0.2, 0.6]))],
        random=lambda rng, size: (random_probabilities(rng, size), random_competence(rng, size)),
        mistakes={
            "That is the top of the fraction. Divide it by its sum over the classes.": (
                lambda p, competence: competence @ p
            ),
            "NumPy lined the competences up with the classes. Make them a column first.": (
                lambda p, competence: (sums := (p * competence).sum(axis=0)) / sums.sum()
            ),
        },
    ),
    Exercise(
        "trusted_votes",
        answer=lambda votes, competence, n_classes: np.bincount(votes, competence, n_classes),
        inputs=[(np.array([0, 0, 1]), np.array([0.2, 0.4, 0.8]), 2)],
        random=lambda rng, n: (rng.integers(3, size=n), random_competence(rng, n), 3 + n % 2),
        mistakes={
            "A class that nobody chose still needs its 0. Use n_classes.": (
                lambda votes, competence, n_classes: np.bincount(votes, competence)
            ),
        },
    ),
    Exercise(
        "validation_accuracy",
        answer=lambda model, X, y, fold: cross_val_score(
            model, X, y, cv=PredefinedSplit(fold)
        ).mean(),
        inputs=[FOLDED_TABLE],
        random=random_folded_table,
        trials=30,
        mistakes={
            "The model is tested on rows that it trained on. Leave the fold out of fit.": (
                lambda model, X, y, fold: model.fit(X, y).score(X, y)
            ),
            "You pooled all the rows. That is close, but V is the mean of the folds' accuracies.": (
                lambda model, X, y, fold: np.mean(out_of_fold(model, X, y, fold) == y)
            ),
        },
    ),
]
