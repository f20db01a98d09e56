"""What lets `variant` train only what is missing: it is a `fit` that finds some parts ready.

The costly steps of `fit` are marked `reusable`. Each leaves its result on the shelf of the
committee being fitted, and first looks there for one that was made from the same arguments.
"""

from collections.abc import Callable
from contextvars import ContextVar, copy_context
from copy import copy, deepcopy
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, TypeVar, cast

import joblib
import numpy as np
from sklearn import get_config
from sklearn.base import BaseEstimator, clone
from sklearn.frozen import FrozenEstimator

from committees._support.checks import checked_labels, checked_rows
from committees._support.rows import take_rows

Step = TypeVar("Step", bound=Callable[..., Any])


@dataclass
class Shelf:
    """A committee's own copy of X, y and groups, and the parts made from it, with their recipes."""

    table: tuple[Any, Any, Any]
    spare: dict[Any, Any] = field(default_factory=dict)  # the latest of each, among all variants
    inherited: dict[Any, Any] = field(default_factory=dict)
    used: dict[Any, Any] = field(default_factory=dict)
    params: dict[str, Any] = field(default_factory=dict)  # the committee's, when it was fitted

    def find(self, key: Any, parameter: Any, data: tuple) -> Any:
        for entry in filter(None, [self.inherited.get(key), self.spare.get(key)]):
            old_parameter, old_data, _ = entry
            pairs = zip(old_data, data, strict=True)
            same_data = all(a is b or (isinstance(a, int) and a == b) for a, b in pairs)
            if same_data and same(old_parameter, parameter):
                return entry
        return None

    def __reduce__(self) -> tuple:
        """A pickle holds only what is in use."""
        return Shelf, (self.table, {}, {}, self.used, self.params)


_open_shelf: ContextVar[Shelf | None] = ContextVar("shelf", default=None)


def reusable_by_name(step: Step) -> Step:
    """For `step({name: parameter}, *data)`, which gives {name: part}. It gets the missing ones."""

    @wraps(step)
    def look_up_or_make(wanted: dict[str, Any], *data: Any, **options: Any) -> dict[str, Any]:
        shelf = cast(Shelf, _open_shelf.get())
        output = get_config()["transform_output"]  # the one global setting that changes a part
        keys = {name: (step.__name__, name, type(p).__name__, output) for name, p in wanted.items()}
        entries = {name: shelf.find(keys[name], p, data) for name, p in wanted.items()}
        missing = {name: wanted[name] for name, entry in entries.items() if entry is None}
        parts = _with_shelf(None, step, missing, *data, **options) if missing else {}
        for name, key in keys.items():
            entry = entries[name] or (wanted[name], data, parts[name])
            shelf.used[key] = shelf.spare[key] = entry
        return {name: shelf.used[key][-1] for name, key in keys.items()}

    return cast(Step, look_up_or_make)


def reusable(step: Step) -> Step:
    """For `step(parameter, *data)`. It keeps a copy, as users may change their own in place."""

    @wraps(step)
    def by_name(wanted: dict[str, Any], *data: Any) -> dict[str, Any]:
        return {"": step(clone(wanted[""], safe=False), *data)}

    @wraps(step)
    def look_up_or_make(parameter: Any, *data: Any) -> Any:
        if _open_shelf.get() is None:
            return step(parameter, *data)
        return reusable_by_name(by_name)({"": clone(parameter, safe=False)}, *data)[""]

    return cast(Step, look_up_or_make)


def on_checked_copies(fit: Step) -> Step:
    """`fit` gets its own checked X and y, and a failure leaves the committee as it was."""

    @wraps(fit)
    def checked_fit(self: Any, X: Any, y: Any, *, groups: Any = None) -> Any:
        fresh = copy(self)
        X = checked_rows(fresh, X, reset=True)
        shelf = Shelf((deepcopy(X), checked_labels(X, y), deepcopy(groups)))
        self.__dict__ = vars(_fit_from(shelf, fresh, fit))
        return self

    return cast(Step, checked_fit)


def fit_variant(committee: Any, changes: dict[str, Any], checked_fit: Any) -> Any:
    nested = {key: changes.pop(key) for key in list(changes) if "__" in key}
    other = copy(committee).set_params(**changes)
    vars(other).update(clone(other.get_params(deep=False), safe=False))  # share no parameter
    other.set_params(**clone(nested, safe=False))
    old = committee._shelf
    return _fit_from(Shelf(old.table, old.spare, old.used), other, checked_fit.__wrapped__)


def _fit_from(shelf: Shelf, committee: Any, fit: Callable) -> Any:
    X, y, groups = shelf.table
    vars(committee).pop("search_", None)  # the one large part that `fit` may not replace
    members = clone(committee.members, safe=False)  # `set_params` changes them in place
    shelf.params = committee.get_params(deep=False) | {"members": members}
    _with_shelf(shelf, fit, committee, X, y, groups=groups)
    committee._shelf, shelf.inherited = shelf, {}
    for record in vars(committee._ledger).values():
        if record is not None:
            record.flags.writeable = False  # every later decision reads it
    if any(map(callable, [committee.rule, *committee.measures_])):
        committee.predict(take_rows(X, slice(1)))  # a mistake in the user's function shows now
    return committee


def _with_shelf(shelf: Shelf | None, function: Callable, *args: Any, **kwargs: Any) -> Any:
    context = copy_context()
    context.run(_open_shelf.set, shelf)
    return context.run(function, *args, **kwargs)


def same(a: Any, b: Any) -> bool:
    """Would these two values of a parameter train the same thing?"""
    if a is b:
        return True
    if type(a) is not type(b) or isinstance(a, type | FrozenEstimator):
        return False
    if hasattr(a, "get_params"):
        # `vars` also holds settings that are not parameters, such as those of `set_output`.
        a, b = (vars(e) if isinstance(e, BaseEstimator) else e.get_params() for e in (a, b))
        return "classes_" not in a and same(a, b)
    if isinstance(a, dict):
        return a.keys() == b.keys() and all(same(a[key], b[key]) for key in a)
    if isinstance(a, list | tuple):
        return len(a) == len(b) and all(map(same, a, b))
    if isinstance(a, int | float | str | np.ndarray):
        return np.array_equal(a, b) or (isinstance(a, float) and a != a and b != b)  # NaN
    return not callable(a) and joblib.hash(a) == joblib.hash(b)


class WholeLedger:
    """A committee's ledger, with the parts that it lacks taken from a variant that needs them."""

    NEEDED_BY = {"validation_accuracy": "global", "correct_cv": "global", "correct": "local"}

    def __init__(self, committee: Any) -> None:
        self._committee = committee

    def __getattr__(self, part: str) -> np.ndarray:
        if part not in self.NEEDED_BY:
            raise AttributeError(f"A ledger has {', '.join(self.NEEDED_BY)}, and not {part}.")
        if (record := getattr(self._committee._ledger, part)) is not None:
            return record
        params = self._committee._shelf.params | {"competence": self.NEEDED_BY[part]}
        return getattr(self._committee.variant(**params)._ledger, part)

    def __repr__(self) -> str:
        names, rows = self._committee.member_names_, len(self._committee._ledger.training_classes)
        return f"<Ledger of {', '.join(names)} on {rows} rows: {', '.join(self.NEEDED_BY)}>"
