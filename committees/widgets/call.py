"""The Python that makes a committee, as one would type it."""

from functools import partial
from inspect import isclass, isroutine, signature
from typing import Any

import numpy as np
from sklearn.model_selection import PredefinedSplit

import __main__
from committees._support.reuse import same
from committees.committee import Committee
from committees.members import paper_members


class Call:
    """`code` is the call. As text, it also has the imports that it needs."""

    def __init__(self, committee: Committee) -> None:
        self._imports = {"from committees import Committee"}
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
        then = f".set_params({self._named(changes)})" if changes else ""
        self.code = f"Committee({self._named(main | params)}){then}"

    def __str__(self) -> str:
        return "; ".join([*sorted(self._imports), self.code])

    def _named(self, params: dict[str, Any]) -> str:
        return ", ".join(f"{key}={self._typed(value)}" for key, value in params.items())

    def _typed(self, value: Any) -> str:
        value = value.tolist() if isinstance(value, np.ndarray | np.generic) else value
        if isinstance(value, list | tuple):
            items = ", ".join(map(self._typed, value)) + "," * (len(value) == 1)
            return f"[{items}]" if isinstance(value, list) else f"({items})"
        if isinstance(value, partial):
            arguments = [*map(self._typed, [value.func, *value.args]), self._named(value.keywords)]
            return f"{self._typed(partial)}({', '.join(arguments)})"
        if isclass(value) or isroutine(value):
            module = value.__module__.partition("._")[0]  # its public home
            if module not in ("__main__", "builtins"):
                self._imports.add(f"from {module} import {value.__name__}")
            given = (name for name, known in vars(__main__).items() if known is value)
            return next(given, "<lambda>") if value.__name__ == "<lambda>" else value.__name__
        if hasattr(value, "get_params") or isinstance(value, PredefinedSplit):
            return f"{self._typed(type(value))}({self._named(_changed(value))})"
        self._typed(type(value))  # its repr will name it
        return f"float('{value}')" if repr(value) in ("nan", "inf") else repr(value)


def _changed(thing: Any, usual: Any = None) -> dict[str, Any]:
    """The arguments of `thing` that differ from those of `usual`, or else from the defaults."""
    params = signature(type(thing)).parameters
    values = {name: getattr(thing, name) for name in params if hasattr(thing, name)}
    return {n: v for n, v in values.items() if not same(v, getattr(usual, n, params[n].default))}
