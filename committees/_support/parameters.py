"""Members and seeds as scikit-learn parameters: reach them by name, check them, seed them."""

import zlib
from collections.abc import Iterator
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, clone, is_classifier, is_regressor
from sklearn.frozen import FrozenEstimator
from sklearn.utils import Tags, check_random_state, check_scalar, get_tags

from committees._support.checks import unknown_choice
from committees._support.reuse import reusable
from committees.members import paper_members
from committees.rules import RULES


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

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = self.preprocessor == "auto"
        return tags


def checked_classifiers(committee: Any, seed: int) -> dict[str, Any]:
    """Check a committee's parameters, and give a seeded copy of each classifier that sits."""
    rule, radius, given = committee.rule, committee.radius, committee.members
    if not (callable(rule) or (isinstance(rule, str) and rule in RULES)):
        raise unknown_choice("rule", rule, RULES)
    if isinstance(committee.cv, Iterator):
        raise ValueError("cv can be read only once. Give the splitter, or list(its splits).")
    check_scalar(committee.cv_members, "cv_members", (bool, np.bool_))
    check_scalar(committee.n_neighbors, "n_neighbors", Integral, min_val=1)
    if radius is not None and not (isinstance(radius, Real) and float(radius) > 0):
        raise ValueError(f"radius must be a positive number or None, not {radius!r}.")

    named = committee._named_members()
    members = {name: member for name, member in named.items() if member != "drop"}
    if not members or (given is not None and len(named) != len(given)):
        raise ValueError(
            "members must be a list of (name, classifier) pairs, names all different, "
            "and not all dropped."
        )
    reserved = committee.get_params(deep=False)
    for name, member in members.items():
        if not isinstance(name, str) or "__" in name or name in reserved:
            raise ValueError(
                f"A member cannot be called {name!r}. Use text without '__' that is not "
                "the name of a parameter."
            )
        check_classifier(name, member)
        if committee.preprocessor is not None:
            _refuse_fixed_inputs(f"Member {name!r}", member, "be given preprocessed columns")
    return {name: seeded(name, member, seed) for name, member in members.items()}


def checked_submodel(estimator: Any, seed: int) -> Any:
    """A seeded copy of a classifier that can be cross-validated."""
    name = type(estimator).__name__
    check_classifier(name, estimator)
    _refuse_fixed_inputs("The classifier", estimator, "be cross-validated")
    return seeded(name, estimator, seed)


def check_classifier(name: str, member: Any) -> None:
    is_estimator = all(hasattr(member, method) for method in ("fit", "predict", "get_params"))
    if not is_estimator or isinstance(member, type) or is_regressor(member):
        raise ValueError(f"Member {name!r} must be a classifier such as SVC(), not {member!r}.")


@reusable
def as_seed(random_state: Any) -> int:
    if isinstance(random_state, Integral):
        return int(random_state)
    return int(check_random_state(random_state).randint(2**31 - 1))


def seeded(name: str, estimator: Any, seed: int) -> Any:
    """A copy with a seed wherever there was none, so that neither order nor n_jobs matters."""
    params = estimator.get_params()
    unset = [key for key in params if key.split("__")[-1] == "random_state" and params[key] is None]
    seeds = {key: zlib.crc32(f"{seed} {name} {key}".encode()) >> 1 for key in unset}
    return clone(estimator).set_params(**seeds) if seeds else clone(estimator)


def _refuse_fixed_inputs(who: str, estimator: Any, what: str) -> None:
    parts = [estimator, *estimator.get_params().values()]
    if any(isinstance(part, FrozenEstimator) and is_classifier(part) for part in parts):
        raise ValueError(
            f"{who} is already fitted, so it cannot {what}. Give it unfitted, or use "
            "cv_members=False, preprocessor=None and only the measures 'local' or 'local_weighted'."
        )
    if isinstance(estimator, BaseEstimator) and get_tags(estimator).input_tags.pairwise:
        raise ValueError(
            f"{who} takes a precomputed kernel or distances, so it cannot {what}. "
            "Give the features as X, and the kernel or metric by name or as a function."
        )
