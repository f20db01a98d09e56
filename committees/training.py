"""Train the members, and record who was right on each training row.

This is the expensive part. A record is shared by every variant of a committee that it fits,
and each part of it is built when it is first needed.
"""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from sklearn.base import clone, is_classifier
from sklearn.dummy import DummyClassifier
from sklearn.frozen import FrozenEstimator
from sklearn.utils.parallel import Parallel, delayed

from committees.lazy import cached_property
from committees.members.base import Member
from committees.opinions import Opinion, Panel, blame
from committees.preprocessing import Column
from committees.validation import Fold, make_folds, take_rows


@dataclass(eq=False)
class TrainingSet:
    """Eq. (1): the rows as the members see them, and their classes."""

    X: Any
    classes: np.ndarray
    codes: np.ndarray  # each row's place in `classes`
    encoding: list[Column] | None = None  # present when "auto" prepared X

    def panel(self, name: str, models: Sequence[Any]) -> Panel:
        return Panel(name, models, self.classes, checked_input=self.encoding is not None)


@dataclass(eq=False)
class Folding:
    """The folds that all members share."""

    data: TrainingSet
    cv: Any
    groups: Any
    seed: int

    @cached_property
    def folds(self) -> list[Fold]:
        return make_folds(self.cv, self.data.X, self.data.codes, self.groups, self.seed)


@dataclass(eq=False)
class SingleModel:
    """A member trained on all rows. It stands apart, since other folds leave it as it is."""

    name: str
    estimator: Any
    data: TrainingSet
    panel: Panel | None = None


@dataclass(eq=False)
class Record:
    """All that is known about one member."""

    name: str
    estimator: Any
    data: TrainingSet
    folding: Folding
    single: SingleModel | None = None
    submodels: Panel | None = None  # one for each fold
    oof_votes: np.ndarray | None = None  # on each row, from the submodel that did not see it
    _correct: dict[Panel, np.ndarray] = field(default_factory=dict)

    def correct(self, panel: Panel) -> np.ndarray:
        """(rows,): is this trained form of the member right on its own training rows?"""
        if panel not in self._correct:
            self._correct[panel] = Opinion(panel, self.data.X).votes == self.data.codes
        return self._correct[panel]

    @cached_property
    def correct_cv(self) -> np.ndarray:
        """(rows,): was the submodel that did not see the row right on it?"""
        assert self.oof_votes is not None
        return self.oof_votes == self.data.codes

    @cached_property
    def validation_accuracy(self) -> float:
        """V in (9): the mean over the folds."""
        return float(np.mean([self.correct_cv[rows].mean() for _, rows in self.folding.folds]))

    @cached_property
    def oof_probabilities(self) -> np.ndarray:
        """(rows, classes), from the submodel that did not see the row."""
        assert self.submodels is not None
        probabilities = np.empty((len(self.data.codes), len(self.data.classes)))
        for model, (_, rows) in zip(self.submodels.models, self.folding.folds, strict=True):
            panel = self.data.panel(self.name, [model])
            probabilities[rows] = Opinion(panel, take_rows(self.data.X, rows)).probabilities
        return probabilities


@dataclass(eq=False)
class Ledger:
    """The records of one committee's members, side by side. Reading a part trains what it needs."""

    records: Sequence[Record]
    cv_members: bool
    n_jobs: int | None
    hits_in_use: tuple[str, ...] = ()  # which of `correct` and `correct_cv` the measures read

    @cached_property
    def panels(self) -> list[Panel]:
        """The members in the form in which they answer."""
        return (train_submodels if self.cv_members else train_singles)(self.records, self.n_jobs)

    @cached_property
    def correct(self) -> np.ndarray:
        """(members, rows)"""
        return np.array([r.correct(p) for r, p in zip(self.records, self.panels, strict=True)])

    @cached_property
    def correct_cv(self) -> np.ndarray:
        """(members, rows)"""
        return np.array([record.correct_cv for record in self._validated()])

    @cached_property
    def validation_accuracy(self) -> np.ndarray:
        """(members,)"""
        return np.array([record.validation_accuracy for record in self._validated()])

    @cached_property
    def oof_probabilities(self) -> np.ndarray:
        """(rows, members, classes)"""
        return np.stack([record.oof_probabilities for record in self._validated()], axis=1)

    def _validated(self) -> Sequence[Record]:
        train_submodels(self.records, self.n_jobs)
        return self.records


def train_singles(records: Sequence[Record], n_jobs: int | None) -> list[Panel]:
    """Each member as one model, trained on all rows."""
    singles = [record.single for record in records if record.single]
    missing = [single for single in singles if single.panel is None]
    jobs = [delayed(_fit)(s.name, s.estimator, s.data, slice(None)) for s in missing]
    for single, model in zip(missing, _run(jobs, n_jobs), strict=True):
        single.panel = single.data.panel(single.name, [model])
    return [single.panel for single in singles if single.panel]


def train_submodels(records: Sequence[Record], n_jobs: int | None) -> list[Panel]:
    """Each member as a CV-committee, with its out-of-fold answers."""
    missing = [record for record in records if record.submodels is None]
    for record in missing:
        refuse_frozen(record.name, record.estimator, "it would be validated on rows it has seen")
    jobs = [
        delayed(_fit_and_validate)(record.name, record.estimator, record.data, fold)
        for record in missing
        for fold in record.folding.folds
    ]
    results = iter(_run(jobs, n_jobs))
    for record in missing:
        models, record.oof_votes = [], np.empty_like(record.data.codes)
        for _, validation in record.folding.folds:
            model, record.oof_votes[validation] = next(results)
            models.append(model)
        record.submodels = record.data.panel(record.name, models)
    return [record.submodels for record in records if record.submodels]


def seeded(name: str, estimator: Any, seed: int) -> Any:
    """A copy with a seed wherever there was none, so that neither order nor n_jobs matters."""
    unset = [
        key
        for key, value in estimator.get_params().items()
        if key.rpartition("__")[2] == "random_state" and value is None
    ]
    seeds = {key: zlib.crc32(f"{seed} {name} {key}".encode()) >> 1 for key in unset}
    return clone(estimator).set_params(**seeds) if seeds else clone(estimator)


def refuse_frozen(name: str, estimator: Any, reason: str) -> None:
    parts = [estimator, *estimator.get_params().values()]
    if any(isinstance(part, FrozenEstimator) and is_classifier(part) for part in parts):
        raise ValueError(
            f"Member {name!r} is already fitted, so {reason}. Give it unfitted, or use "
            "cv_members=False, preprocessor=None and only the measures 'local' or 'local_weighted'."
        )


def _run(jobs: list[Any], n_jobs: int | None) -> list[Any]:
    return Parallel(n_jobs=n_jobs)(jobs) if jobs else []


def _fit(name: str, estimator: Any, data: TrainingSet, rows: Any) -> Any:
    X, codes = take_rows(data.X, rows), data.codes[rows]
    # A fold can lose all classes but one, and most classifiers refuse to learn that.
    model = clone(estimator) if (codes != codes[0]).any() else DummyClassifier()
    with blame(name):
        if isinstance(model, Member) and data.encoding is not None:
            return model.fit_checked(X, data.classes, codes, data.encoding)
        model.fit(X, data.classes[codes])
        return model


def _fit_and_validate(
    name: str, estimator: Any, data: TrainingSet, fold: Fold
) -> tuple[Any, np.ndarray]:
    training, validation = fold
    model = _fit(name, estimator, data, training)
    return model, Opinion(data.panel(name, [model]), take_rows(data.X, validation)).votes
