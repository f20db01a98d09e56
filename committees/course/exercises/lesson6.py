"""Lesson 6: the out-of-fold loop, CV-committees and (13)."""

import numpy as np
from sklearn.base import clone

from committees import equations
from committees.course.exercises import Arguments, Exercise
from committees.course.exercises.lesson4 import FOLDED_TABLE, out_of_fold, random_folded_table
from committees.members import KNNClassifier

TWO_PARTS = [([[0], [9]], [0, 1]), ([[0], [3]], [0, 1])]  # (X, y) twice; they differ at x = 4


def random_parts(rng: np.random.Generator, size: int) -> Arguments:
    model, X, y, fold = random_folded_table(rng, size)
    return model, [(X[fold != f], y[fold != f]) for f in np.unique(fold)], X


def random_record(rng: np.random.Generator, size: int) -> Arguments:
    answers, y = rng.integers(3, size=(2, 2 * size))
    return answers, y, rng.permutation(2 * size)[:size], np.sort(rng.random(size).round(1))


EXERCISES = [
    Exercise(
        "marks_on_noise",
        answer=lambda: (1, 0.5),
        inputs=[],
        mistakes={
            "The second is right. For the first: which point is nearest?": lambda: (0.5, 0.5),
            "The first is right. For the second: can you predict a coin?": lambda: (1, 1),
        },
    ),
    Exercise(
        "out_of_fold",
        answer=out_of_fold,
        inputs=[FOLDED_TABLE],
        random=random_folded_table,
        trials=30,
        mistakes={
            "Each row is answered by a model that trained on it. Leave its fold out of fit.": (
                lambda model, X, y, fold: model.fit(X, y).predict(X)
            ),
            "Your answers come fold by fold. Put each one back in the place of its own row.": (
                lambda model, X, y, fold: out_of_fold(model, X, y, fold)[fold.argsort(stable=True)]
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
]
