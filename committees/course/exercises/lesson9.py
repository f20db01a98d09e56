"""Lesson 9: a clinic's messy files to practise on, and the exercises."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any

import numpy as np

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


def _prepared(new: np.ndarray, by: np.ndarray) -> np.ndarray:
    return np.nan_to_num((new - np.nanmean(by)) / np.nanstd(by))


def _random_columns(rng: np.random.Generator, size: int) -> tuple[np.ndarray, ...]:
    return tuple(rng.permutation([np.nan, *rng.permutation(99)[: size + 1]]) for _ in range(2))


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


EXERCISES = [
    Exercise(
        "prepare_column",
        answer=lambda train, new: _prepared(new, by=train),
        inputs=[(np.array([40, 60, np.nan]), np.array([70, np.nan, 45]))],
        random=_random_columns,
        mistakes={"Which μ and σ did you use?": lambda t, new: _prepared(new, np.append(t, new))},
    ),
    Exercise(
        "balanced_competence",
        answer=lambda evidence: _weighted_hits(evidence, power_of_size=-1),
        use=_ask,
        inputs=[(np.array([[[True, False]]]), np.array([[0, 1]]), np.array([0, 0, 0, 1]))],
        random=_random_evidence,
        mistakes={
            "Every neighbour still counts the same.": lambda evidence: _weighted_hits(evidence, 0),
            "That favours the large class even more.": lambda evidence: _weighted_hits(evidence, 1),
        },
    ),
]
