"""Train and ask any scikit-learn classifier, in the committee's own numbers for the classes."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np
from joblib import effective_n_jobs
from scipy.special import softmax
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.utils.parallel import Parallel, delayed

from committees._support.lazy import cached_property
from committees._support.rows import n_rows
from committees.members.base import Member


class MemberError(ValueError, TypeError):
    """A member failed. The message names it, and `__cause__` is the member's own error."""


@contextmanager
def blame(name: str | None) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if name is None:
            raise
        raise MemberError(f"Member {name!r} raised {type(error).__name__}: {error}") from error


def in_parallel(job: Callable, inputs: Iterable, estimators: Sequence, n_jobs: int | None) -> list:
    """`job(*each)` for each of the inputs, where the jobs train these estimators."""
    if effective_n_jobs(n_jobs) == 1:  # a job's set-up costs as much as a small model
        return [job(*each) for each in inputs]
    # Threads start at once, and our own members spend most of their time outside Python's lock.
    prefer = "threads" if all(isinstance(e, Member) for e in estimators) else None
    with warnings.catch_warnings():  # scikit-learn's jobs swap the filters, which threads share
        return Parallel(n_jobs=n_jobs, prefer=prefer)(delayed(job)(*each) for each in inputs)


def fit_model(estimator: Any, X: Any, classes: np.ndarray, numbers: np.ndarray) -> Any:
    """A copy of `estimator`, fitted on X and the labels `classes[numbers]`."""
    # A fold can lose all classes but one, and most classifiers refuse to learn that.
    model = clone(estimator) if (numbers != numbers[0]).any() else DummyClassifier()
    if _can_skip_checks([model], X):
        return model.fit_checked(X, classes, numbers)
    try:
        model.fit(deepcopy(X), classes[numbers])  # a copy, here and below: it may work in place
    except ValueError:
        # Some take only 0, 1, ... as classes. But parameters that name a class mean its label.
        params = estimator.get_params()
        naming = [params[key] for key in params if key.endswith(("class_weight", "constant"))]
        if all(value in (None, "balanced") for value in naming):
            with suppress(ValueError):
                return Renumbered(clone(estimator), deepcopy(X), classes[numbers])
        raise
    return model


class Renumbered:
    """A model that learnt the classes as 0, 1, ..., as XGBoost must, and answers in labels."""

    def __init__(self, model: Any, X: Any, y: np.ndarray) -> None:
        self.classes_, numbers = np.unique(y, return_inverse=True)
        self.model = model.fit(X, numbers)

    def predict(self, X: Any) -> np.ndarray:
        return self.classes_[np.ravel(self.model.predict(X)).astype(int)]

    def predict_proba(self, X: Any) -> np.ndarray:
        return _probabilities(self.model, X)


@dataclass
class Models:
    """Asks fitted models about the points X. A failure is blamed on the member `name`."""

    models: Sequence[Any]
    classes: np.ndarray  # the committee's; a model may have seen fewer
    X: Any
    name: str | None = None

    def votes(self) -> np.ndarray:
        """(points, models)"""
        with blame(self.name):
            if not self._in_one_pass:
                return np.array([self._numbers(m.predict(deepcopy(self.X))) for m in self.models]).T
            answers = zip(self.models, self._in_one_pass, strict=True)
            return np.array([self._numbers(m.classes_)[votes] for m, (votes, _) in answers]).T

    def probabilities(self) -> np.ndarray:
        """(points, models, classes). A class that a model never saw has probability 0 there."""
        aligned = np.zeros((n_rows(self.X), len(self.models), len(self.classes)), order="F")
        with blame(self.name):
            ready = self._in_one_pass
            for j, model in enumerate(self.models):
                own = ready[j][1] if ready else _probabilities(model, deepcopy(self.X))
                aligned[:, j, self._numbers(model.classes_)] = own
            if not np.isfinite(aligned).all():
                raise ValueError("its probabilities are not finite. Look for huge values.")
        return aligned

    @cached_property
    def _in_one_pass(self) -> list[tuple[np.ndarray, np.ndarray]]:
        """Our own members give their votes and probabilities together, at the cost of one."""
        if not _can_skip_checks(self.models, self.X):
            return []
        return [model.opinion(np.asarray(self.X)) for model in self.models]

    def _numbers(self, labels: np.ndarray) -> np.ndarray:
        labels = np.ravel(labels)
        numbers = np.searchsorted(self.classes, labels).clip(max=len(self.classes) - 1)
        if (unknown := labels[self.classes[numbers] != labels]).size:
            raise ValueError(f"it knows the class {unknown[0]}, which is not in y.")
        return numbers


def _can_skip_checks(models: Sequence[Any], X: Any) -> bool:
    """Are these our own members, with no method overridden, and is X a table of finite floats?"""
    methods = ("fit", "predict", "predict_proba")
    return (
        all(getattr(type(m), f, None) is getattr(Member, f) for m in models for f in methods)
        and isinstance(X, np.ndarray)
        and (X.dtype, X.ndim) == (float, 2)
        and bool(X.size and np.isfinite(X).all())
    )


def _probabilities(model: Any, X: Any) -> np.ndarray:
    """A model's own probabilities, or else the softmax of its margins, or else 0 and 1."""
    if hasattr(model, "predict_proba"):
        return model.predict_proba(X)
    if hasattr(model, "decision_function"):
        margins = model.decision_function(X)
        shapes = [v for k, v in model.get_params().items() if k.endswith("decision_function_shape")]
        if "ovo" in shapes and len(model.classes_) > 2:
            raise ValueError("its margins are by pair. Use decision_function_shape='ovr'.")
        return softmax(np.column_stack([-margins, margins]) if margins.ndim == 1 else margins, 1)
    return np.ravel(model.predict(X))[:, None] == model.classes_
