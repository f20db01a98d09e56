"""Everything that decides the numbers of a fold, as the plain values of settings.json."""

import dis
import hashlib
import inspect
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from importlib import import_module, metadata
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

from sklearn.base import clone

from committees._support.parameters import check_classifier
from committees.benchmark.columns import column_names
from committees.benchmark.data import N_FOLDS, Data

FORMAT = 2
LIBRARIES = ("committees", "numpy", "pandas", "scikit-learn", "scipy")


def settings_of(
    tables: dict[str, Data], members: list, measures: Any, rivals: list, seed: int
) -> dict[str, Any]:
    """Folds may be kept together only if these settings agree."""
    for pair in members + rivals:
        if not (isinstance(pair, tuple | list) and len(pair) == 2 and isinstance(pair[0], str)):
            raise ValueError(f"Give members and rivals as (name, classifier) pairs, not {pair!r}.")
        check_classifier(*pair)
    if not isinstance(measures, Mapping) or not all(isinstance(name, str) for name in measures):
        raise ValueError(f"Give measures as {{'a name': function}}, not {measures!r}.")
    return {
        "format": FORMAT,
        "folds": N_FOLDS,
        "seed": int(seed),
        "libraries": {name: metadata.version(name) for name in LIBRARIES},
        "members": {name: described(member) for name, member in members},
        "measures": {name: described(measure) for name, measure in measures.items()},
        "rivals": {name: described(rival) for name, rival in rivals},
        "columns": column_names([n for n, _ in members], [*measures], [n for n, _ in rivals]),
        "tables": {name: data.summary() for name, data in tables.items()},
    }


def described(entrant: Any) -> list[str]:
    """Its repr for people, without addresses in memory, and the fingerprint of it untrained."""
    return [re.sub(r" at 0x\w+", "", repr(entrant)), fingerprint(clone(entrant, safe=False))]


def fingerprint(value: Any, known: dict[int, tuple] | None = None) -> str:
    """A hash that is alike in every process, and changes with any code or data that `value` uses.

    A pickle would not do: it holds a function's name, and not what the function does.
    """
    if isinstance(value, str | bytes | int | float | None):
        return repr(value)
    known = known or {}  # by id; it keeps each value alive, so that no id is used twice
    if id(value) not in known:
        known[id(value)] = value, "a part of itself"
        parts = [fingerprint(part, known) for part in _parts(value)]
        known[id(value)] = value, hashlib.sha256(repr(parts).encode()).hexdigest()
    return known[id(value)][1]


def _parts(value: Any) -> Any:
    match value:
        case list() | tuple():
            return value
        case dict():
            return value.items()
        case set() | frozenset():
            return sorted(map(fingerprint, value))
        case CodeType():
            return value.co_code, value.co_consts, value.co_names
        case FunctionType():
            home = value.__globals__
            read = [] if _library(home) else list(_read_by(value.__code__, home))
            return value.__code__, value.__defaults__, value.__kwdefaults__, value.__closure__, read
        case type() | ModuleType():
            if library := _library(vars(inspect.getmodule(value) or value)):
                return value.__name__, library, getattr(sys.modules.get(library), "__version__", "")
            own = {k: v for k, v in vars(value).items() if callable(v) or not k.startswith("__")}
            return own, getattr(value, "__bases__", None)
        # A property, a static or class method, or a cached function
        case property(fget=function) | object(__wrapped__=function):
            return [function]
    try:
        return [value.cell_contents if isinstance(value, CellType) else value.__reduce_ex__(4)]
    except (TypeError, ValueError):  # an open file or a lock, say
        return [type(value)]


def _read_by(code: CodeType, home: dict[str, Any]) -> Iterator[Any]:
    """The globals that the code reads, and the modules that it imports."""
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield home.get(instruction.argval)
        elif instruction.opname == "IMPORT_NAME":
            with suppress(ImportError, ValueError):
                yield import_module(instruction.argval)
        elif isinstance(instruction.argval, CodeType):
            yield from _read_by(instruction.argval, home)


def _library(home: Mapping[str, Any]) -> str | None:
    """The installed package that this namespace belongs to. A notebook or script has none."""
    package = home.get("__name__", "").partition(".")[0]
    is_installed = "-packages" in (home.get("__file__") or "") or package == "committees"
    return package if is_installed or package in sys.stdlib_module_names else None
