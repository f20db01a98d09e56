"""A table of numbers that remembers what its columns mean."""

from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Column:
    """One encoded column: (value - mean) / scale, or a 0/1 flag for one category."""

    name: str
    source: int  # its place in the user's table; the flags of one nominal column share it
    category: str | None = None
    mean: float = 0.0
    scale: float = 1.0


class Encoded(np.ndarray):
    """An array whose `encoding` stays with whole rows, and is lost when the columns change.

    So naive Bayes knows the nominal columns inside any wrapper that only picks rows.
    """

    encoding: list[Column] | None = None

    def __new__(cls, values: np.ndarray, encoding: list[Column] | None) -> "Encoded":
        array = values.view(cls)
        array.encoding = encoding
        return array

    def __getitem__(self, key: Any) -> Any:
        part, columns = np.asarray(self)[key], key[1:] if isinstance(key, tuple) else ()
        whole = all(c is ... or (isinstance(c, slice) and c == slice(None)) for c in columns)
        return Encoded(part, self.encoding) if whole and np.ndim(part) == 2 else part

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array[()] if return_scalar else np.asarray(array)  # arithmetic gives plain numbers

    def copy(self, order: Any = "C") -> "Encoded":
        return Encoded(np.array(self, order=order), self.encoding)

    def __deepcopy__(self, memo: Any) -> "Encoded":
        return self.copy()

    def __reduce__(self) -> tuple:
        return Encoded, (np.asarray(self), self.encoding)
