"""Lessons 8 to 10: their exercises, and the clinic's messy files that lesson 9 imports."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any

import numpy as np
from scipy.stats import rankdata

from committees.course.exercises import Exercise
from committees.datasets import load

NEW_PATIENTS = [245, 0, 4]  # rows of the heart table; the first is the patient of the tour


def messy_text(*, new: bool = False) -> str:
    """The heart table with a title, an ID and a stray word, sorted by class; or its new rows."""
    X, y = load("heart")
    names = {"cp": "pain", "chol": "cholesterol", "thalach": "top pulse", "oldpeak": "ST drop"}
    names |= {"ca": "vessels", "thal": "scan"}
    table = X[["age", "sex", *names]].rename(columns=names)
    table = table.astype({"cholesterol": object, "vessels": "Int64"})
    table["outcome"] = np.where(y == 1, "ill", "healthy")
    known = table.drop(NEW_PATIENTS).sort_values("outcome", ascending=False, kind="stable")
    known.loc[known.index[2], "cholesterol"] = "high"
    table = table.loc[NEW_PATIENTS].drop(columns="outcome") if new else known
    table.insert(0, "patient id", 1001 + new * len(known) + np.arange(len(table)))
    cells = table.to_csv(sep=";", decimal=",", na_rep="?", index=False, lineterminator="\n")
    return "Heart clinic\n\n" + cells


@contextmanager
def temporary_file(text: str) -> Iterator[Path]:
    """A file that holds `text`, away from the student's own, until the `with` block ends."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "clinic.csv")
        path.write_text(text, encoding="utf-8")
        yield path


@contextmanager
def plain_refusals() -> Iterator[None]:
    """A refusal still stops Run All, but Jupyter shows its message with no traceback."""
    try:
        yield
    except (ValueError, OSError) as refusal:
        vars(refusal)["_render_traceback_"] = f"✗ {refusal}".splitlines
        raise


def _t(d: np.ndarray, n_folds: float, ddof: int = 1) -> float:
    return d.mean() / np.sqrt((1 / d.size + 1 / (n_folds - 1)) * d.var(ddof=ddof))


def _prepared(new: np.ndarray, by: np.ndarray) -> np.ndarray:
    return np.nan_to_num((new - np.nanmean(by)) / np.nanstd(by))


def _ask(measure: Any, correct_cv: Any, neighbor_classes: Any, training_classes: Any) -> Any:
    classes = {"neighbor_classes": neighbor_classes, "training_classes": training_classes}
    return measure(SimpleNamespace(correct_cv=correct_cv, **classes))


def _random_evidence(rng: np.random.Generator, size: int) -> tuple[np.ndarray, ...]:
    _, classes = np.unique(rng.integers(2 + size // 4, size=size + 4), return_inverse=True)
    return rng.random((size, 2, size + 2)) < 0.6, rng.choice(classes, (size, size + 2)), classes


def _weighted_hits(evidence: Any, power_of_size: int) -> np.ndarray:
    sizes = np.bincount(evidence.training_classes)[evidence.neighbor_classes]
    weights = sizes[:, None, :] ** float(power_of_size)
    return (evidence.correct_cv * weights).sum(axis=-1) / weights.sum(axis=-1)


def _pooled(correct: np.ndarray, overall: np.ndarray, axis: int = -1) -> np.ndarray:
    return (correct.sum(axis) + 40 * overall) / (correct.shape[axis] + 40)


def _random_hits(rng: np.random.Generator, size: int) -> tuple[np.ndarray, np.ndarray]:
    points, members, k = rng.integers(1, size + 2, 3)
    return rng.random((points, members, k)) < 0.6, rng.uniform(0.5, 1, members).round(2)


EXERCISES = [
    Exercise(
        "t_after_repeating",
        answer=lambda: 0.8 * np.sqrt(9),
        mistakes={"One symbol has grown.": lambda: 0.8, "Mind the square root.": lambda: 0.8 * 9},
    ),
    Exercise(
        "compare_by_folds",
        answer=lambda first, second: _t(first - second, first.shape[1]),
        inputs=[(np.array([[83.0, 79], [73, 93]]), np.array([[80.0, 80], [70, 90]]))],
        random=lambda rng, size: tuple(rng.uniform(60, 95, (2, 1 + size // 3, size + 2)).round(2)),
        mistakes={
            "That is the plain t. The correction is missing.": lambda a, b: _t(a - b, np.inf),
            "One fold tests, but not all K folds train.": lambda a, b: _t(a - b, a.shape[1] + 1),
            "K counts the folds of one repetition.": lambda a, b: _t(a - b, a.size),
            "NumPy's var divides by n. Look up ddof.": lambda a, b: _t(a - b, a.shape[1], ddof=0),
        },
    ),
    Exercise(
        "mean_ranks",
        answer=lambda accuracy: rankdata(-accuracy, axis=1).mean(axis=0),
        inputs=[(np.array([[90, 80, 70], [60, 75, 65]]),), (np.array([[90, 90, 70]]),)],
        random=lambda rng, size: (rng.integers(80, 90, (size, 2 + size // 2)),),
        mistakes={
            "Rank 1 belongs to the highest accuracy.": lambda a: rankdata(a, axis=1).mean(axis=0),
            "Rank the second table by hand.": lambda a: np.argsort(-a, axis=1).mean(axis=0) + 1,
            "Ties must share their ranks.": lambda a: rankdata(-a, "ordinal", axis=1).mean(axis=0),
        },
    ),
    Exercise(
        "prepare_column",
        answer=lambda train, new: _prepared(new, by=train),
        inputs=[(np.array([40, 60, np.nan]), np.array([70, np.nan, 45]))],
        random=lambda rng, n: tuple(rng.permutation([np.nan, *range(2 * n + 5)]).reshape(2, -1)),
        mistakes={"Which μ and σ did you use?": lambda t, new: _prepared(new, np.append(t, new))},
    ),
    Exercise(
        "balanced_competence",
        answer=lambda evidence: _weighted_hits(evidence, power_of_size=-1),
        use=_ask,
        inputs=[(np.array([[[True, False]]]), np.array([[0, 1]]), np.array([0, 0, 0, 1]))],
        random=_random_evidence,
        mistakes={"Every neighbour still counts the same.": lambda e: _weighted_hits(e, 0)},
    ),
    Exercise(
        "outvoting_the_expert",
        answer=lambda: np.ceil(np.log(99) / np.log(7 / 3)),
        mistakes={"Weigh by log-odds.": lambda: 2, "Add up that many. Is it enough?": lambda: 5},
    ),
    Exercise(
        "pool_neighbours",
        answer=lambda correct, overall: _pooled(correct, overall),
        inputs=[(np.array([[[1, 1], [0, 0]]]) > 0, np.array([0.8, 0.8]))],
        random=_random_hits,
        mistakes={"Count one member's hits by hand.": lambda c, V: _pooled(c, V, axis=1)},
    ),
]
