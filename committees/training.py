"""Train the members, and keep a ledger of who was right on each training row."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import clone

from committees._support.models import blame, in_parallel
from committees._support.reuse import reusable_by_name
from committees.cv_committee import CVCommittee, Opinion


@dataclass
class Ledger:
    """The members' record on the training rows. A part that no measure needs stays None."""

    training_classes: np.ndarray  # (rows,): the number of each row's true class
    validation_accuracy: Any = None  # (members,): V in (9)
    correct_cv: Any = None  # (members, rows): was the submodel that did not see the row right?
    correct: Any = None  # (members, rows): is the member right, having trained on the row?


@reusable_by_name
def train(members: dict[str, Any], X: Any, y: np.ndarray, *, n_jobs: int | None) -> dict[str, Any]:
    """Fit a copy of each member. The two branches differ only in what runs in parallel."""

    def fit(name: str, member: Any, **params: Any) -> Any:
        with blame(name):
            return clone(member).set_params(**params).fit(X, y)

    if all(isinstance(member, CVCommittee) for member in members.values()):
        return {name: fit(name, member, n_jobs=n_jobs) for name, member in members.items()}
    estimators = [member.estimator for member in members.values()]
    return dict(zip(members, in_parallel(fit, members.items(), estimators, n_jobs), strict=True))


@reusable_by_name
def votes_on(members: dict[str, Any], X: Any) -> dict[str, np.ndarray]:
    """The number of the class that each trained member gives each row of X."""
    return {name: Opinion(member, X, name).votes for name, member in members.items()}
