"""The Python that makes a committee, as one would type it."""

from inspect import isclass, isroutine, signature
from typing import Any

import numpy as np
from sklearn.model_selection import PredefinedSplit

from committees._support.reuse import same
from committees.committee import Committee
from committees.members import paper_members


class Call:
    """`code` is the call, and `imports` the statements that it needs."""

    def __init__(self, committee: Committee) -> None:
        self.imports = {"from committees import Committee"}
        params, paper = _changed(committee), dict(paper_members())
        members = dict(params.pop("members", paper))
        changes = {name: "drop" for name in paper if name not in members}
        kinds = [(name, type(member)) for name, member in members.items()]
        if kinds == [(name, type(paper[name])) for name in paper if name in members]:
            for name, member in members.items():
                changes |= {f"{name}__{k}": v for k, v in _changed(member, paper[name]).items()}
        else:
            params["members"], changes = list(members.items()), {}
        main = {key: getattr(committee, key) for key in ("rule", "competence", "cv_members")}
        self.code = f"Committee({self._arguments(main | params)})"
        if changes:
            self.code += f".set_params({self._arguments(changes)})"

    def _arguments(self, params: dict[str, Any]) -> str:
        return ", ".join(f"{key}={self._typed(value)}" for key, value in params.items())

    def _typed(self, value: Any) -> str:
        if isinstance(value, np.ndarray | np.generic):
            return self._typed(value.tolist())
        if isinstance(value, list | tuple):
            items = ", ".join(map(self._typed, value))
            return (
                f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"
            )
        if isclass(value) or isroutine(value):
            module = value.__module__.partition("._")[0]  # its public home
            if module not in ("__main__", "builtins"):
                self.imports.add(f"from {module} import {value.__name__}")
            return value.__name__
        if hasattr(value, "get_params") or isinstance(value, PredefinedSplit):
            return f"{self._typed(type(value))}({self._arguments(_changed(value))})"
        self._typed(type(value))  # its repr will name it
        return f"float('{value}')" if repr(value) in ("nan", "inf") else repr(value)


def _changed(thing: Any, usual: Any = None) -> dict[str, Any]:
    """The arguments of `thing` that differ from those of `usual`, or else from the defaults."""
    return {
        name: getattr(thing, name)
        for name, parameter in signature(type(thing)).parameters.items()
        if hasattr(thing, name)
        and not same(getattr(thing, name), getattr(usual, name, parameter.default))
    }
