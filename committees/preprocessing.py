"""Turn a table into numbers on one scale, and remember what each new column means."""

import re
from contextlib import suppress
from itertools import compress
from numbers import Real
from typing import Any, Self

import numpy as np
import pandas as pd
from pandas.api import types
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags, check_array
from sklearn.utils.validation import check_is_fitted

from committees._support.checks import checked_rows
from committees._support.encoded import Column, Encoded

MAX_CATEGORIES = 1000
MISSING = "(missing)"
MOST_CODES = 10  # text with more different numbers than this is a measurement, not categories
NUMBER = re.compile(r"[^\w<>≤≥]*\d[\d.,' ]*([eE][+-]?\d+)?[^\w+]*")  # but <50 and 3+ are ranges


class AutoPreprocessor(TransformerMixin, BaseEstimator):
    """Standardise numeric columns and one-hot encode the others. This is `preprocessor="auto"`.

    A numeric gap becomes the column's mean. A nominal gap is a category of its own.
    A category that training never saw sets no flag.

    >>> table = pd.DataFrame({"age": [20, 40, None], "eyes": ["blue", "grey", "blue"]})
    >>> print(AutoPreprocessor().fit_transform(table))
    [[-1.  1.  0.]
     [ 1.  0.  1.]
     [ 0.  1.  0.]]
    """

    def fit(self, X: Any, y: Any = None) -> Self:
        self.encoding_: list[Column] = []
        self.numeric_: list[Column] = []
        self.flags_: dict[int, dict[str, int]] = {}  # source → category → encoded column
        table = as_table(checked_rows(self, X, reset=True))
        all_text = isinstance(table, np.ndarray) and table.dtype.kind == "U"
        for source, (label, values) in enumerate(pd.DataFrame(table).infer_objects().items()):
            name = label if isinstance(label, str) else f"x{label}"
            if all_text:  # NumPy writes the numbers as text, too, if any column is text
                with suppress(ValueError):
                    values = pd.to_numeric(values.replace("nan", None))
            if _is_numeric(values, name):
                self.numeric_.append(_scaled_column(values, name, source))
                self.encoding_.append(self.numeric_[-1])
            else:
                categories = _categories(values, name)
                self.flags_[source] = {c: len(self.encoding_) + i for i, c in enumerate(categories)}
                self.encoding_ += [Column(name, source, category) for category in categories]
        self._numbers(table)  # refuses infinity
        return self

    def transform(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        table = as_table(checked_rows(self, X, reset=False))
        numbers = self._numbers(table) - [column.mean for column in self.numeric_]
        numbers /= [column.scale for column in self.numeric_]
        numbers[np.isnan(numbers)] = 0
        if not self.flags_:
            return Encoded(np.ascontiguousarray(numbers), self.encoding_)
        encoded = np.zeros((len(table), len(self.encoding_)))
        encoded[:, [column.category is None for column in self.encoding_]] = numbers
        nominal = pd.DataFrame(_take(table, list(self.flags_)), copy=False)
        for flags, (name, values) in zip(self.flags_.values(), nominal.items(), strict=True):
            codes, uniques = _factorize(values)
            columns = np.array([_flag(value, flags, name) for value in uniques])[codes]
            known = np.flatnonzero(columns >= 0)
            encoded[known, columns[known]] = 1
        return Encoded(encoded, self.encoding_)

    def _numbers(self, table: Any) -> np.ndarray:
        part = _take(table, [column.source for column in self.numeric_]) if self.flags_ else table
        dtypes = part.dtypes if isinstance(part, pd.DataFrame) else [part.dtype] * part.shape[1]
        for column, dtype in zip(self.numeric_, dtypes, strict=True):
            if dtype.kind in "mMc":  # NumPy would turn these into numbers without a word
                raise ValueError(f"Column {column.name!r} was numeric in training, not {dtype}.")
        try:
            numbers = np.asarray(part, dtype=float)
        except (TypeError, ValueError):  # go column by column, to say which one is at fault
            columns = [_floats(_take(table, c.source), c.name) for c in self.numeric_]
            numbers = np.column_stack(columns)
        if np.isinf(numbers).any():
            name = self.numeric_[np.isinf(numbers).any(axis=0).argmax()].name
            raise ValueError(f"Column {name!r} holds infinity. Use a number, or NaN for a gap.")
        return numbers

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


def as_table(X: Any) -> Any:
    """A DataFrame as it is, and anything else as a 2-D array in which numbers stay numbers."""
    if isinstance(X, pd.DataFrame):
        if X.shape[1] == 0:
            raise ValueError("X has no columns. Give at least one feature.")
        return X
    if type(X) is np.ndarray and X.dtype.kind in "fiu" and X.ndim == 2 and X.size:
        return X  # check_array would swap the warning filters, which threads share
    dtype = object if isinstance(X, list | tuple) else None
    return check_array(X, dtype=dtype, ensure_all_finite=False, input_name="X")


def _take(table: Any, columns: int | list[int]) -> Any:
    return table.iloc[:, columns] if isinstance(table, pd.DataFrame) else table[:, columns]


def _is_numeric(values: pd.Series, name: str) -> bool:
    if isinstance(values.dtype, pd.CategoricalDtype):
        return False
    kind = types.infer_dtype(values, skipna=True)
    if kind == "string":
        _refuse_numbers_as_text(values, name)
    if kind in {"string", "boolean", "bytes"}:
        return False
    if kind in {"integer", "floating", "mixed-integer-float", "decimal", "empty"}:
        return True
    if kind.startswith("mixed"):
        odd = next((value for value in values.dropna() if not isinstance(value, Real)), None)
        raise TypeError(
            f"Column {name!r} mixes kinds of value, such as {odd!r}. Each column of the X argument "
            "must be all strings or all numbers: correct the odd cells, or use .astype('category')."
        )
    raise ValueError(f"Column {name!r} holds {kind} values. Turn them into numbers, or drop it.")


def _refuse_numbers_as_text(values: pd.Series, name: str) -> None:
    """One `?` makes pandas read a whole column as text, and each number would be a category."""
    texts = values.dropna().unique()
    numbers = sum(bool(NUMBER.fullmatch(text)) for text in texts)
    words = sum(bool(re.search(r"\w", text)) for text in texts) - numbers  # `?` is no word
    if numbers > max(words, MOST_CODES) or 4 * words < numbers < len(texts):
        odd = values[pd.to_numeric(values, errors="coerce").isna()].dropna()
        cause = f", because of cells such as {odd.iloc[0]!r}" if len(odd) else ""
        raise ValueError(
            f"Column {name!r} holds numbers as text{cause}. Convert it with pd.to_numeric, or read "
            "the file with read_table. If they stand for categories, use .astype('category')."
        )


def _floats(values: Any, name: str) -> np.ndarray:
    try:
        return pd.to_numeric(pd.Series(values)).to_numpy(dtype=float, na_value=np.nan)
    except (TypeError, ValueError) as error:
        raise ValueError(f"Column {name!r} was numeric in training: {error}") from error


def _scaled_column(values: pd.Series, name: str, source: int) -> Column:
    known = values.to_numpy(dtype=float, na_value=np.nan)
    known = known[np.isfinite(known)]
    if len(known) == 0 or known.min() == known.max():
        return Column(name, source, mean=known[0] if len(known) else 0.0)
    return Column(name, source, mean=known.mean(), scale=known.std())


def _categories(values: pd.Series, name: str) -> list[str]:
    codes, uniques = _factorize(values)
    seen = sorted({_text(uniques[code]) for code in np.unique(codes)})
    if len(seen) > MAX_CATEGORIES:
        raise ValueError(
            f"Column {name!r} has {len(seen)} categories, and the limit is {MAX_CATEGORIES}. "
            "Drop it if it is an ID or free text; convert it if it holds numbers."
        )
    return seen


def _factorize(values: pd.Series) -> tuple[np.ndarray, list[Any]]:
    """The distinct values, and each value's place among them. A gap has the last, -1."""
    if isinstance(values.dtype, pd.CategoricalDtype):
        return values.array.codes, [*values.array.categories.tolist(), MISSING]
    codes, uniques = pd.factorize(values)
    return codes, [*uniques.tolist(), MISSING]


def _text(value: Any) -> str:
    """Categories are kept as text, so that 1, 1.0 and "1" are one category."""
    return str(value).removesuffix(".0") if isinstance(value, Real) else str(value)


def _flag(value: Any, flags: dict[str, int], name: Any) -> int:
    """The encoded column of this value's category, or -1 if training never saw it."""
    if _text(value) in flags or not isinstance(value, Real | np.bool_):
        return flags.get(_text(value), -1)
    # Files lose types: the category "01" comes back as the number 1, and so may True.
    texts = [{"true": "1", "false": "0"}.get(category.lower(), category) for category in flags]
    matches = list(compress(flags, pd.to_numeric(texts, errors="coerce") == float(value)))
    if len(matches) > 1:
        raise ValueError(f"In column {name!r}, {value} could be any of {matches}. Give it as text.")
    return flags[matches[0]] if matches else -1
