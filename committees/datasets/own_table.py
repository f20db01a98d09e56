"""Read a user's own file. docs/own-table.md lists the forms, the traps and the limits."""

import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from committees.datasets.cells import GAPS, Sheet, listing
from committees.datasets.columns import ID_NAME, features_like, to_features, to_labels
from committees.datasets.copies import copy_groups
from committees.datasets.files import read_rows
from committees.datasets.header import Target, find_target, name_columns, numbered_columns

MAX_ROWS = 20_000
PLAIN_INTEGER = "0|[1-9][0-9]{0,17}"


@dataclass(frozen=True, eq=False)
class Table:
    """Features and labels from a file. Print it to see how the file was understood.

    Rows are labelled by the file's IDs or, failing that, as a spreadsheet numbers them.
    `groups` is the result of `copy_groups`.
    """

    X: pd.DataFrame
    y: pd.Series
    groups: np.ndarray | None
    sheet: Sheet

    def __repr__(self) -> str:
        classes = [f"{label} ({n:,})" for label, n in self.y.value_counts().items()]
        numeric, nominal = (list(self.X.select_dtypes(kind)) for kind in ("number", "category"))
        kinds = {"Classes": classes, "Numeric columns": numeric, "Nominal columns": nominal}
        lines = [f"{kind} ({len(names)}): {listing(names)}" for kind, names in kinds.items()]
        gaps = [f"{name} ({n:,})" for name, n in self.X.isna().sum().items() if n]
        lines = [f"{len(self.y):,} rows, target {self.y.name!r}", *lines, f"Gaps: {listing(gaps)}"]
        return "\n".join(lines + self.sheet.notes + self.sheet.cautions)

    def read_new(self, path: str | Path) -> pd.DataFrame:
        """The features of a file of new rows, read as this table was and ready for `predict`.

        Columns are found by name, and others, such as the target, are ignored. If this table's
        file had no header, the new one has the same columns in order, with or without the target.
        """
        names, numbered = list(self.X), self.sheet.numbered
        # Without a header, or with one column, there may be too little to show the separator.
        sheet = Sheet(self.sheet.separator if numbered or len(names) == 1 else "")
        rows = read_rows(Path(path).expanduser(), sheet, names[0])
        cells = numbered_columns(rows) if numbered and rows else name_columns(rows, names[0], sheet)
        if cells.shape[1] == len(numbered) - 1:
            cells.columns = pd.Index(numbered).drop(self.y.name)
        elif numbered and cells.shape[1] != len(numbered):
            raise ValueError(f"Rows need {len(numbered)} cells, or one fewer without the target.")
        if missing := [repr(name) for name in names if name not in cells]:
            raise ValueError(f"The file needs a header that names {listing(missing)}.")
        X = features_like(self.X, cells, sheet, self.sheet)
        _warn(sheet)
        return X.set_axis(_row_labels(cells.filter([self.X.index.name])))


def read_table(
    path: str | Path, target: Target = None, *, sample: int | None = None
) -> tuple[pd.DataFrame, pd.Series]:
    """Features and labels from a CSV, TSV, xlsx, ARFF or UCI `.data` file, with rows from 0.

    `target` is the name of the column of labels, or its number counted from 1; by default, the
    last. `sample` keeps that many rows, stratified by class and the same on every run.
    Whatever is left out or guessed is named in a warning. A file that cannot be read safely
    raises a ValueError that says where and why.
    """
    table = inspect_table(path, target, sample=sample)
    _warn(table.sheet)
    return table.X.reset_index(drop=True), table.y.reset_index(drop=True)


def inspect_table(path: str | Path, target: Target = None, *, sample: int | None = None) -> Table:
    """As `read_table`, but with a summary to print in place of the warning."""
    sheet = Sheet()
    heading = "" if target is None or str(target).strip().isdecimal() else str(target)
    sampled = sample is not None and sample <= MAX_ROWS
    # Twice the limit is enough to refuse a long file, whatever title it has.
    rows = read_rows(Path(path).expanduser(), sheet, heading, None if sampled else 2 * MAX_ROWS)
    cells = name_columns(rows, heading, sheet)
    if len(cells) > MAX_ROWS and not sampled:
        cure = "Take a sample: --sample 5000 on the command line, or sample=5000 in Python."
        raise ValueError(f"The limit is {MAX_ROWS:,} rows, as SVMs are slow on more. {cure}")
    y = to_labels(cells, find_target(list(cells), target), sheet)
    if sample is not None and sample < len(y):
        sheet.notes.append(f"This is a stratified sample of the {len(y):,} labelled rows.")
        y = _stratified_sample(y, sample)
    X = to_features(cells.drop(columns=y.name), y, sheet)
    if (groups := copy_groups(X, y)) is not None:
        copies = len(groups) - len(set(groups))
        sheet.notes.append(f"{copies:,} row(s) are copies, and share a fold with their original.")
    index = _row_labels(cells.loc[y.index].drop(columns=[*X, y.name]))
    return Table(X.set_axis(index), y.set_axis(index), groups, sheet)


def _stratified_sample(labels: pd.Series, size: int) -> pd.Series:
    """`size` labels in file order: two of each class, and the rest in the classes' proportions."""
    if size < (least := 2 * labels.nunique()):
        raise ValueError(f"A sample needs two rows of each class: ask for at least {least}.")
    shuffled = labels.sample(frac=1, random_state=0)
    place = shuffled.groupby(shuffled).cumcount()
    # Each class is spread evenly from 0 to 1, so any cut takes the same share of all.
    priority = ((place + 0.5) / shuffled.map(labels.value_counts())).where(place >= 2, 0)
    return labels[labels.index.isin(priority.nsmallest(size).index)]


def _row_labels(unused: pd.DataFrame) -> pd.Index:
    """A column that tells every row apart, by preference one named as an ID; else row numbers."""
    for name in sorted(unused, key=lambda name: not ID_NAME.fullmatch(name)):
        if (ids := unused[name]).is_unique and not ids.isin(GAPS).any():
            return pd.Index(ids.astype("int64" if ids.str.fullmatch(PLAIN_INTEGER).all() else str))
    return unused.index


def _warn(sheet: Sheet) -> None:
    if sheet.cautions:
        warnings.warn("\n".join(sheet.cautions), stacklevel=3)
