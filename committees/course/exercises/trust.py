"""Lessons 4 to 7: the rules, the measures of competence, and at last the whole committee."""

from functools import partial
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.base import clone
from sklearn.model_selection import PredefinedSplit, cross_val_predict, cross_val_score

from committees import Committee, equations
from committees.course.exercises import Arguments, Exercise
from committees.datasets import load
from committees.members import KNNClassifier, NaiveBayesClassifier, paper_members
from committees.preprocessing import AutoPreprocessor

# A model, and each row's feature, class and fold. The folds are mixed up, and differ in size.
FOLDED_TABLE = (
    KNNClassifier(1),
    np.array([[0], [1], [3], [7], [12], [18]]),
    np.array([0, 0, 1, 1, 0, 1]),
    np.array([2, 0, 1, 0, 1, 0]),
)
TWO_PARTS = [([[0], [9]], [0, 1]), ([[0], [3]], [0, 1])]  # (X, y) twice; they differ at x = 4

on_numbers = partial(Committee, preprocessor=None)  # the student's tables come preprocessed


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


def nearest_rows(X: np.ndarray, point: np.ndarray, k: int, metric: str = "euclidean") -> Arguments:
    (distances,) = cdist([point], X, metric)
    return np.argsort(distances)[:k], np.sort(distances)[:k]


def random_search(rng: np.random.Generator, size: int) -> Arguments:
    points = rng.normal(size=(size + 2, rng.integers(2, 5))).round(2)
    return points[1:], points[0], int(rng.integers(1, size + 2))


def random_hits(rng: np.random.Generator, size: int) -> Arguments:
    return rng.random((rng.integers(1, 5), 2 * size)) < 0.6, rng.permutation(2 * size)[:size]


def random_parts(rng: np.random.Generator, size: int) -> Arguments:
    model, X, y, fold = random_folded_table(rng, size)
    return model, [(X[fold != f], y[fold != f]) for f in np.unique(fold)], X


def random_record(rng: np.random.Generator, size: int) -> Arguments:
    answers, y = rng.integers(3, size=(2, 2 * size))
    return answers, y, rng.permutation(2 * size)[:size], np.sort(rng.random(size).round(1))


def random_table(rng: np.random.Generator, size: int) -> Arguments:
    """Overlapping classes of at least ten rows, one for each fold, and new points among them."""
    y = rng.permutation(30 + size) % rng.integers(2, 4)
    X = rng.normal(y[:, None], size=(len(y), 2))
    members = [("knn", KNNClassifier(3)), ("bayes", NaiveBayesClassifier())]
    return members, X, y, rng.normal(size=(3, 2))


def heart_table() -> Arguments:
    """Every tenth patient is new."""
    X, y = load("heart")
    Z, new = AutoPreprocessor().fit_transform(X), np.arange(len(y)) % 10 == 0
    return paper_members(), Z[~new], y[~new].to_numpy(), Z[new]


def near_copies(rng: np.random.Generator, size: int) -> Arguments:
    """Rows that differ at one point at most, and up to 4,096 long, like the lesson's."""
    rows = np.tile(rng.integers(3, size=2**size), (4, 1))
    rows[:, rng.integers(2**size)] = rng.integers(3, size=4)
    return (rows,)


exercise_on_folds = partial(Exercise, inputs=[FOLDED_TABLE], random=random_folded_table, trials=30)

EXERCISES = [
    # Lesson 4
    Exercise(
        "most_competent_vote",
        answer=lambda votes, competence: votes[competence.argmax()],
        inputs=[(np.array([0, 0, 1]), np.array([0.6, 0.5, 0.9]))],
        random=lambda rng, size: (rng.integers(3, size=size), random_competence(rng, size)),
        mistakes={
            "That is i, the number of the best member. Return F_i(x), the class that it chose.": (
                lambda votes, competence: competence.argmax()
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
    exercise_on_folds(
        "validation_accuracy",
        answer=lambda model, X, y, fold: cross_val_score(
            model, X, y, cv=PredefinedSplit(fold)
        ).mean(),
        mistakes={
            "The model is tested on rows that it trained on. Leave the fold out of fit.": (
                lambda model, X, y, fold: model.fit(X, y).score(X, y)
            ),
            "You pooled all the rows. That is close, but V is the mean of the folds' accuracies.": (
                lambda model, X, y, fold: np.mean(out_of_fold(model, X, y, fold) == y)
            ),
        },
    ),
    # Lesson 5
    Exercise(
        "nearest_rows",
        answer=lambda X, point, k: nearest_rows(X, point, k),
        inputs=[(np.array([[4.0, 5], [9, 9], [1, 3], [7, 1]]), np.array([1.0, 1]), 2)],
        random=random_search,
        mistakes={
            "Those are squared distances. The order is right, but take the square root.": (
                lambda X, point, k: nearest_rows(X, point, k, "sqeuclidean")
            ),
        },
    ),
    Exercise(
        "local_marks",
        answer=lambda correct, rows: equations.local_competence(correct[None, :, rows])[0],
        inputs=[(np.array([[1, 1, 0, 0], [0, 1, 1, 1]], dtype=bool), np.array([3, 0, 2]))],
        random=random_hits,
        mistakes={
            "That is the accuracy on all the training points. Use only the neighbours.": (
                lambda correct, rows: correct.mean(axis=1)
            ),
        },
    ),
    Exercise(
        "decisions_repaired",
        answer=lambda: 0,
        mistakes={"All the competences change. But does a rule care about that?": lambda: 4000},
    ),
    # Lesson 6
    Exercise(
        "marks_on_noise",
        answer=lambda: (1, 0.5),
        mistakes={
            "The second is right. For the first: which point is nearest?": lambda: (0.5, 0.5),
            "The first is right. For the second: can you predict a coin?": lambda: (1, 1),
        },
    ),
    exercise_on_folds(
        "out_of_fold",
        answer=out_of_fold,
        mistakes={
            "Each row is answered by a model that trained on it. Leave its fold out of fit.": (
                lambda model, X, y, fold: model.fit(X, y).predict(X)
            ),
        },
    ),
    Exercise(
        "train_submodels",
        answer=lambda model, parts: [clone(model).fit(*part) for part in parts],
        use=lambda train, model, parts, asked: [m.predict(asked) for m in train(model, parts)],
        inputs=[(KNNClassifier(1), TWO_PARTS, [[1], [4]])],
        random=random_parts,
        trials=30,
        mistakes={
            "Your submodels all give the same answers, though they had different rows.": (
                lambda model, parts: [model.fit(*part) for part in parts]
            ),
        },
    ),
    Exercise(
        "fair_mark",
        answer=lambda answers, y, rows, distances: equations.local_weighted_cv_competence(
            (answers == y)[None, None, rows], distances[None]
        ).item(),
        inputs=[tuple(map(np.array, ([1, 0, 1, 1, 0], [0, 0, 1, 0, 1], [2, 4, 1], [0.25, 1, 3])))],
        random=random_record,
        mistakes={
            "That is (12). Divide each hit by 1 + its distance.": (
                lambda answers, y, rows, distances: np.mean((answers == y)[rows])
            ),
        },
    ),
    # Lesson 7
    Exercise(
        "star_and_stranger",
        answer=lambda: 0.7,
        mistakes={
            "That is plain weighting: the competences are not used.": lambda: 0.7 / 2,
            "That uses global competence alone.": lambda: 0.55 * 0.7 / (0.95 + 0.55),
            "That is the sum for class 1. Divide by the total.": lambda: 0.55 / 4 / 5 * 0.7,
        },
    ),
    Exercise(
        "my_committee",
        answer=on_numbers,
        use=lambda kind, members, X, y, X_new: kind(members).fit(X, y).predict_proba(X_new),
        inputs=lambda: [random_table(np.random.default_rng(1), 3), heart_table()],
        random=random_table,
        trials=4,
        mistakes={
            "The submodels and their mean are right. Now weight each member by its competence.": (
                partial(on_numbers, competence=())
            ),
            "Global competence is right. Now multiply it by the local factor.": (
                partial(on_numbers, competence="global")
            ),
            "Nearly. Divide each hit by 1 + its distance.": (
                partial(on_numbers, competence=("global", "local_cv"))
            ),
            "Nearly. Mark each row by the one submodel that never saw it, not by them all.": (
                partial(on_numbers, competence=("global", "local_weighted"))
            ),
        },
    ),
    Exercise(
        "count_distinct",
        answer=lambda predictions: len(set(map(bytes, predictions))),
        inputs=[(np.array([[0, 1, 1], [1, 1, 0], [0, 1, 1], [0, 0, 0]]),)],
        random=near_copies,
        trials=36,
        mistakes={
            "NumPy prints only the ends of a long row, so different rows can look the same.": (
                lambda predictions: len(set(map(str, predictions)))
            ),
        },
    ),
]
