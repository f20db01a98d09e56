"""Ask trained members what they think. Nothing is asked until it is needed, or twice."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import softmax

from committees import equations
from committees._support.lazy import cached_property
from committees._support.rows import n_rows
from committees.members.base import Member


class MemberError(ValueError, TypeError):
    """A member failed. The message names it, and `__cause__` is the member's own error."""


@contextmanager
def blame(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise MemberError(f"Member {name!r} raised {type(error).__name__}: {error}") from error


@dataclass(eq=False)
class TrainedMember:
    """A trained member: one model, or the submodels of a CV-committee."""

    name: str
    models: Sequence[Any]
    classes: np.ndarray  # the committee's; a model may have seen fewer
    checked_input: bool  # the points come from "auto", so our own members need not check them


@dataclass(eq=False)
class Opinion:
    """One member's answers at the points X. Submodels are joined by (2) and by (3)."""

    member: TrainedMember
    X: Any

    @cached_property
    def votes(self) -> np.ndarray:
        """(points,): the number of the class chosen."""
        if len(self.member.models) == 1:
            return self.model_votes[:, 0]
        return equations.winner(equations.voting(self.model_votes, len(self.member.classes)))

    @cached_property
    def model_votes(self) -> np.ndarray:
        """(points, models)"""
        if self._in_one_pass:
            return self._in_one_pass[0]
        with blame(self.member.name):
            return np.array([self._numbers(m.predict(self.X)) for m in self.member.models]).T

    @cached_property
    def probabilities(self) -> np.ndarray:
        """(points, classes)"""
        if self._in_one_pass:
            return self._in_one_pass[1]
        with blame(self.member.name):
            return self._mean([_probabilities(model, self.X) for model in self.member.models])

    @cached_property
    def _in_one_pass(self) -> tuple[np.ndarray, np.ndarray] | None:
        """Our own members give their votes and probabilities together, at the cost of one."""
        models = self.member.models
        if not (self.member.checked_input and all(isinstance(m, Member) for m in models)):
            return None
        with blame(self.member.name):
            votes, probabilities = zip(*(model.opinion(self.X) for model in models), strict=True)
            numbers = [self._numbers(m.classes_)[v] for m, v in zip(models, votes, strict=True)]
            return np.array(numbers).T, self._mean(probabilities)

    def _mean(self, probabilities: Sequence[np.ndarray]) -> np.ndarray:
        """(3) over the models. A class that a model never saw has probability 0 there."""
        shape = n_rows(self.X), len(probabilities), len(self.member.classes)
        aligned = np.zeros(shape, order="F")
        for j, model in enumerate(self.member.models):
            aligned[:, j, self._numbers(model.classes_)] = probabilities[j]
        mean = equations.weighting(aligned)
        if not np.isfinite(mean).all():
            raise ValueError("its probabilities are not finite. Look for constant or huge values.")
        return mean

    def _numbers(self, labels: np.ndarray) -> np.ndarray:
        classes, labels = self.member.classes, np.ravel(labels)
        numbers = np.searchsorted(classes, labels).clip(max=len(classes) - 1)
        if (unknown := labels[classes[numbers] != labels]).size:
            raise ValueError(f"it knows the class {unknown[0]}, which is not in y.")
        return numbers


@dataclass(eq=False)
class Opinions:
    """What a rule decides from. Classes are numbered by their place in `classes_`."""

    members: Sequence[Opinion]
    n_classes: int

    # Both arrays keep the points next to each other in memory, which makes the equations' sums
    # over the short axes several times quicker.

    @cached_property
    def votes(self) -> np.ndarray:
        """(points, members)"""
        return np.array([member.votes for member in self.members]).T

    @cached_property
    def probabilities(self) -> np.ndarray:
        """(points, members, classes)"""
        return np.array([member.probabilities.T for member in self.members]).transpose(2, 0, 1)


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
