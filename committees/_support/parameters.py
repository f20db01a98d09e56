"""Members and seeds as scikit-learn parameters: reach them by name, check them, seed them."""

import zlib
from numbers import Integral
from typing import Any, Self

from sklearn.base import BaseEstimator, clone, is_classifier, is_regressor
from sklearn.frozen import FrozenEstimator
from sklearn.utils import check_random_state

from committees.members import paper_members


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
