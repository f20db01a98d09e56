"""Train the members, and record who was right on each training row.

This is the expensive part. A record is shared by every variant of a committee that it fits,
and each part of it is built when it is first needed.
"""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.utils.parallel import Parallel, delayed

from committees._support.lazy import cached_property
from committees._support.parameters import refuse_frozen
from committees._support.rows import take_rows
from committees.folds import Fold, Folding
from committees.members.base import Member
from committees.opinions import Opinion, TrainedMember, blame
from committees.preprocessing import Column

NO_ROWS = np.array([], dtype=int)


@dataclass(eq=False)
class TrainingSet:
    """Eq. (1): the rows as the members see them, and their classes."""

    X: Any
    classes: np.ndarray
    codes: np.ndarray  # each row's place in `classes`
    encoding: list[Column] | None = None  # present when "auto" prepared X

    def trained(self, name: str, models: Sequence[Any]) -> TrainedMember:
        return TrainedMember(name, models, self.classes, checked_input=self.encoding is not None)

    def ask(self, name: str, model: Any, rows: np.ndarray) -> Opinion:
        """One model's opinion on some of these rows."""
        return Opinion(self.trained(name, [model]), take_rows(self.X, rows))


@dataclass(eq=False)
class Record:
    """One member in one form, and how it did on the training rows."""

    name: str
    estimator: Any
    data: TrainingSet
    folding: Folding | None  # None: one model on all rows. Otherwise a submodel for each fold.
    models: Sequence[Any] = ()  # `train` fills in these two
    oof_votes: np.ndarray | None = None  # on each row, from the submodel that did not see it

    @property
    def folds(self) -> Sequence[Fold]:
        return self.folding.folds if self.folding else [(np.arange(len(self.data.codes)), NO_ROWS)]

    @cached_property
    def member(self) -> TrainedMember:
        return self.data.trained(self.name, self.models)

    @cached_property
    def correct(self) -> np.ndarray:
        """(rows,): is the member right on its own training rows?"""
        return Opinion(self.member, self.data.X).votes == self.data.codes

    @property
    def correct_cv(self) -> np.ndarray:
        """(rows,): was the submodel that did not see the row right on it?"""
        return self.data.codes == self.oof_votes

    @cached_property
    def validation_accuracy(self) -> float:
        """V in (9): the mean over the folds."""
        return float(np.mean([self.correct_cv[rows].mean() for _, rows in self.folds]))

    @cached_property
    def oof_probabilities(self) -> np.ndarray:
        """(rows, classes), from the submodel that did not see the row."""
        probabilities = np.empty((len(self.data.codes), len(self.data.classes)))
        for model, (_, rows) in zip(self.models, self.folds, strict=True):
            probabilities[rows] = self.data.ask(self.name, model, rows).probabilities
        return probabilities


@dataclass(eq=False)
class Ledger:
    """The records of one committee's members, side by side. Reading a part trains what it needs."""

    answering: Sequence[Record]  # the members in the form in which they give their opinions
    validated: Sequence[Record]  # the members as CV-committees, which may be the same records
    n_jobs: int | None
    hits_in_use: tuple[str, ...] = ()  # which of `correct` and `correct_cv` the measures read

    def note_hits_in_use(self) -> None:
        """Call after a first decision. What it read is what has been cached, in `vars(self)`."""
        self.hits_in_use = tuple(kind for kind in ("correct", "correct_cv") if kind in vars(self))

    @cached_property
    def members(self) -> list[TrainedMember]:
        return [record.member for record in train(self.answering, self.n_jobs)]

    @cached_property
    def correct(self) -> np.ndarray:
        """(members, rows)"""
        return _read_only([record.correct for record in train(self.answering, self.n_jobs)])

    @cached_property
    def correct_cv(self) -> np.ndarray:
        """(members, rows)"""
        return _read_only([record.correct_cv for record in train(self.validated, self.n_jobs)])

    @cached_property
    def validation_accuracy(self) -> np.ndarray:
        """(members,)"""
        return _read_only([r.validation_accuracy for r in train(self.validated, self.n_jobs)])

    @cached_property
    def oof_probabilities(self) -> np.ndarray:
        """(rows, members, classes)"""
        by_member = [record.oof_probabilities for record in train(self.validated, self.n_jobs)]
        return _read_only(np.stack(by_member, axis=1))


def train(records: Sequence[Record], n_jobs: int | None) -> Sequence[Record]:
    """Train the records that have no models yet, in one batch of jobs, and return them all."""
    missing = [record for record in records if not record.models]
    if not missing:
        return records
    for record in missing:
        if record.folding:
            refuse_frozen(record.name, record.estimator, "it has seen its validation rows")
    jobs = [
        delayed(_fit_and_validate)(record.name, record.estimator, record.data, fold)
        for record in missing
        for fold in record.folds
    ]
    # Threads start at once, and our own members spend most of their time outside Python's lock.
    prefer = "threads" if all(isinstance(r.estimator, Member) for r in missing) else None
    with warnings.catch_warnings():  # scikit-learn's jobs swap the filters, which threads share
        results = iter(Parallel(n_jobs=n_jobs, prefer=prefer)(jobs))
    for record in missing:
        models, votes = [], np.full_like(record.data.codes, -1)
        for _, validation in record.folds:
            model, votes[validation] = next(results)
            models.append(model)
        record.oof_votes, record.models = votes, models
    return records


def _fit_and_validate(
    name: str, estimator: Any, data: TrainingSet, fold: Fold
) -> tuple[Any, np.ndarray]:
    training, validation = fold
    X, codes = take_rows(data.X, training), data.codes[training]
    # A fold can lose all classes but one, and most classifiers refuse to learn that.
    model = clone(estimator) if (codes != codes[0]).any() else DummyClassifier()
    with blame(name):
        if isinstance(model, Member) and data.encoding is not None:
            model.fit_checked(X, data.classes, codes, data.encoding)
        else:
            model.fit(X, data.classes[codes])
    return model, data.ask(name, model, validation).votes if len(validation) else NO_ROWS


def _read_only(values: Any) -> np.ndarray:
    """Every later decision reads these arrays, so no measure may change them."""
    array = np.array(values)
    array.flags.writeable = False
    return array
