"""Everything that decides the numbers of a fold, as the plain values of settings.json."""

import hashlib
import json
from collections.abc import Mapping
from importlib.metadata import version
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import check_scalar

from committees._support.parameters import check_classifier
from committees.benchmark.columns import column_names

FORMAT = 1
N_FOLDS = 10
LIBRARIES = ("committees", "numpy", "pandas", "scikit-learn", "scipy")


def settings_of(data: Mapping[str, Any], members: Any, rivals: Any, seed: int) -> dict[str, Any]:
    """`data` is {name: (X, y)}. Folds may be kept together only if these settings agree."""
    check_scalar(seed, "seed", Integral, min_val=0)
    for pair in [*members, *rivals]:
        if not (isinstance(pair, tuple | list) and len(pair) == 2 and isinstance(pair[0], str)):
            raise ValueError(f"Give members and rivals as (name, classifier) pairs, not {pair!r}.")
        check_classifier(*pair)
    return {
        "format": FORMAT,
        "folds": N_FOLDS,
        "seed": int(seed),
        "libraries": {name: version(name) for name in LIBRARIES},
        "members": described(dict(members)),
        "rivals": described(dict(rivals)),
        "columns": column_names([name for name, _ in members], [name for name, _ in rivals]),
        "tables": {
            name: {"rows": len(y), "sha256": checksum(X, y)} for name, (X, y) in data.items()
        },
    }


def checksum(X: pd.DataFrame, y: np.ndarray) -> str:
    """SHA-256 of the values, the labels, and which columns are numeric."""
    numeric = [pd.api.types.is_numeric_dtype(dtype) for dtype in X.dtypes]
    text = X.to_csv(index=False, lineterminator="\n") + json.dumps([numeric, [*map(str, y)]])
    return hashlib.sha256(text.encode()).hexdigest()


def described(value: Any) -> Any:
    """A classifier and all its parameters as plain JSON values. `repr` would leave some out."""

    def plain(part: Any) -> Any:
        if hasattr(part, "__qualname__"):  # a function's repr holds an address, new in each process
            return f"{getattr(part, '__module__', '')}.{part.__qualname__}"
        if hasattr(part, "get_params"):
            return {"class": type(part).__name__, **plain(part.get_params(deep=False))}
        if isinstance(part, dict):
            return {str(key): plain(item) for key, item in part.items()}
        if isinstance(part, list | tuple):
            return [plain(item) for item in part]
        return part.tolist() if hasattr(part, "tolist") else part

    return json.loads(json.dumps(plain(value), default=repr), parse_constant=str)
