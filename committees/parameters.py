"""Named members as scikit-learn parameters, and telling whether a parameter has changed."""

from collections.abc import Callable
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any, Self

import joblib
from sklearn.base import BaseEstimator, is_regressor
from sklearn.frozen import FrozenEstimator
from sklearn.utils import check_random_state

from committees.members import paper_members
from committees.training import Folding, TrainingSet

EQUAL_ONLY_TO_ITSELF = (type, FrozenEstimator, TrainingSet, Folding)


class NamedMembers(BaseEstimator):
    """Lets `name` and `name__param` reach the members, the default five too."""

    members: Any

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        params = super().get_params(deep=deep)
        for name, member in self._named_members().items() if deep else ():
            params[name] = member
            if hasattr(member, "get_params") and not isinstance(member, type):
                params |= {f"{name}__{key}": value for key, value in member.get_params().items()}
        return params

    def set_params(self, **params: Any) -> Self:
        self.members = params.pop("members", self.members)
        members = self._named_members()
        if any(key.partition("__")[0] in members for key in params):
            self.members = [(name, params.pop(name, member)) for name, member in members.items()]
        return super().set_params(**params)

    def _named_members(self) -> dict[str, Any]:
        try:
            return dict(paper_members() if self.members is None else self.members)
        except (TypeError, ValueError):
            return {}  # scikit-learn wants complaints to wait until fit

    def _checked_members(self) -> dict[str, Any]:
        members, reserved = self._named_members(), self.get_params(deep=False)
        if not members or (self.members is not None and len(members) != len(self.members)):
            raise ValueError(
                "members must be a list of (name, classifier) pairs, names all different."
            )
        for name, member in members.items():
            if not isinstance(name, str) or "__" in name or name in reserved:
                raise ValueError(
                    f"A member cannot be called {name!r}. Use text without '__' that is not "
                    "the name of a parameter."
                )
            check_classifier(name, member)
        return members


def check_classifier(name: str, member: Any) -> None:
    is_estimator = all(hasattr(member, method) for method in ("fit", "predict", "get_params"))
    if not is_estimator or isinstance(member, type) or is_regressor(member):
        raise ValueError(f"Member {name!r} must be a classifier such as SVC(), not {member!r}.")


def as_seed(random_state: Any) -> int:
    if isinstance(random_state, Integral):
        return int(random_state)
    return int(check_random_state(random_state).randint(2**31 - 1))


@dataclass
class Parts:
    """The fitted parts of a committee, each kept with the arguments that built it."""

    built: dict[Any, tuple[tuple[Any, ...], Any]] = field(default_factory=dict)

    def get(self, key: Any, build: Callable[..., Any], *arguments: Any) -> Any:
        """`build(*arguments)`, unless this part was already built from the same ones."""
        old_arguments, part = self.built.get(key, (None, None))
        if not same(old_arguments, arguments):
            part = build(*arguments)
            self.built[key] = arguments, part
        return part


def same(a: Any, b: Any) -> bool:
    """Would these two values of a parameter train the same thing?"""
    if a is b:
        return True
    if type(a) is not type(b) or isinstance(a, EQUAL_ONLY_TO_ITSELF):
        return False
    if hasattr(a, "get_params"):
        return same(a.get_params(deep=False), b.get_params(deep=False))
    if isinstance(a, dict):
        return a.keys() == b.keys() and all(same(a[key], b[key]) for key in a)
    if isinstance(a, list | tuple):
        return len(a) == len(b) and all(map(same, a, b))
    if isinstance(a, int | float | str):
        return a == b or (a != a and b != b)  # NaN is a common parameter
    return not callable(a) and joblib.hash(a) == joblib.hash(b)
