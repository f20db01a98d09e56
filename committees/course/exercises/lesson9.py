"""Lesson 9: a messy table to practise on, and the exercises."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from committees.course.exercises import Exercise
from committees.datasets import load


def messy_text() -> str:
    """The heart table with a title, an ID, a stray word and the rows sorted by class."""
    X, y = load("heart")
    names = {"cp": "pain", "chol": "cholesterol", "thalach": "top pulse", "oldpeak": "ST drop"}
    names |= {"ca": "vessels", "thal": "scan"}
    table = X[["age", "sex", *names]].rename(columns=names)
    table = table.astype({"cholesterol": object, "vessels": "Int64"})
    table["outcome"] = np.where(y == 1, "ill", "well")
    table = table.sort_values("outcome", kind="stable", ignore_index=True)
    table.insert(0, "patient id", table.index + 1001)
    table.loc[2, "cholesterol"] = "high"
    cells = table.to_csv(sep=";", decimal=",", na_rep="?", index=False, lineterminator="\n")
    return "Heart clinic\n\n" + cells


@contextmanager
def temporary_file(text: str) -> Iterator[Path]:
    """A file that holds `text`, away from the student's own, until the `with` block ends."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "clinic.csv")
        path.write_text(text, encoding="utf-8")
        yield path


def _standardised(values: np.ndarray, by: np.ndarray) -> np.ndarray:
    return (values - np.nanmean(by)) / np.nanstd(by)


def _mean_share(truth: np.ndarray, guess: np.ndarray, groups: np.ndarray) -> float:
    return float(np.mean([(truth == guess)[groups == c].mean() for c in np.unique(groups)]))


EXERCISES = [
    Exercise(
        "prepare_column",
        answer=lambda train, new: np.nan_to_num(_standardised(new, by=train)),
        inputs=[
            (np.array([40, 60, np.nan]), np.array([70, np.nan, 45])),
            (np.array([1.0, 1, 5, 5]), np.array([3.0, 9])),
            (np.array([np.nan, 2, 4, 9]), np.array([np.nan, 0, 1, 8])),
        ],
        mistakes={
            "You measured the new rows. The mean and the spread must come from train alone.": (
                lambda train, new: np.nan_to_num(_standardised(new, by=new))
            ),
            "The new rows leaked into the mean and the spread. Measure train alone.": (
                lambda train, new: np.nan_to_num(_standardised(new, by=np.append(train, new)))
            ),
            "Unlike lesson 8's t-test, this standard deviation divides by n. Leave out ddof=1.": (
                lambda train, new: np.nan_to_num(
                    (new - np.nanmean(train)) / np.nanstd(train, ddof=1)
                )
            ),
            "The scale is right, but a gap is still nan. It should become the mean, now 0.": (
                lambda train, new: _standardised(new, by=train)
            ),
            "One gap in train makes its mean() nan. Use np.nanmean and np.nanstd.": (
                lambda train, new: np.nan_to_num((new - train.mean()) / train.std())
            ),
            "You filled the gaps with a raw 0, an age of 0 years. Standardise first, then fill.": (
                lambda train, new: _standardised(np.nan_to_num(new), by=train)
            ),
        },
    ),
    Exercise(
        "mean_recall",
        answer=lambda truth, guess: _mean_share(truth, guess, groups=truth),
        inputs=[
            (np.array([0, 0, 0, 0, 1, 1]), np.array([0, 0, 0, 0, 0, 1])),
            (np.array([0, 0, 0, 1]), np.array([0, 0, 0, 0])),
            (np.array([0, 1, 1, 2, 2, 2]), np.array([0, 1, 2, 2, 0, 1])),
        ],
        mistakes={
            "That is plain accuracy, where a large class counts for more. Score each class "
            "by itself, then average.": lambda truth, guess: np.mean(truth == guess),
            "You grouped the rows by the guess. Group them by their true class.": (
                lambda truth, guess: _mean_share(truth, guess, groups=guess)
            ),
            "That works for two classes only. Take the classes from np.unique(truth).": (
                lambda truth, guess: np.mean([np.mean(guess[truth == c] == c) for c in (0, 1)])
            ),
        },
    ),
]
