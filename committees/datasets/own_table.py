"""Read a user's own file. docs/own-table.md lists the forms, the traps and the limits."""

import os
import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from committees.datasets.cells import GAPS
from committees.datasets.columns import features_like, to_features, to_labels
from committees.datasets.copies import copy_groups
from committees.datasets.files import read_rows
from committees.datasets.header import find_column, find_target, name_columns, numbered_columns
from committees.datasets.sheet import Sheet, listing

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
        numeric = list(self.X.select_dtypes("number"))
        nominal = list(self.X.select_dtypes("category"))
        gaps = [f"{name} ({n:,})" for name, n in self.X.isna().sum().items() if n]
        lines = [
            f"{len(self.y):,} rows, target {self.y.name!r}",
            f"Classes ({len(classes)}): {listing(classes)}",
            f"Numeric columns ({len(numeric)}): {listing(numeric) or 'none'}",
            f"Nominal columns ({len(nominal)}): {listing(nominal) or 'none'}",
            f"Gaps: {listing(gaps) or 'none'}",
        ]
        return "\n".join(lines + self.sheet.notes + self.sheet.cautions)

    def read_new(self, path: str | os.PathLike) -> pd.DataFrame:
        """The features of a file of new rows, read as this table was and ready for `predict`.

        Columns are found by name, and others, such as the target, are ignored. If this table's
        file had no header, the new one has the same columns in order, with or without the target.
        """
        width, names = self.sheet.unnamed_columns, list(self.X)
        # Without a header, or with one column, there may be too little to show the separator.
        sheet = Sheet(self.sheet.separator if width or len(names) == 1 else "")
        rows = read_rows(Path(path).expanduser(), sheet, names[0])
        if width and rows:
            cells = numbered_columns(rows)
            if cells.shape[1] == width - 1:
                cells.columns = cells.columns.insert(width - 1, f"column {width}").drop(self.y.name)
            elif cells.shape[1] != width:
                raise ValueError(f"Rows need {width} cells, or {width - 1} without the target.")
        else:
            cells = name_columns(rows, names[0], sheet)
        ours = {find_column(list(cells), name): name for name in [self.X.index.name, *names]}
        cells = cells.rename(columns=ours)
        if missing := [repr(name) for name in names if name not in cells]:
            raise ValueError(f"The file needs a header that names {listing(missing)}.")
        X = features_like(self.X, cells, sheet, self.sheet)
        _warn(sheet)
        return X.set_axis(_row_labels(cells, [self.X.index.name]))


def read_table(
    path: str | os.PathLike, target: str | int | None = None, *, sample: int | None = None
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


def inspect_table(
    path: str | os.PathLike, target: str | int | None = None, *, sample: int | None = None
) -> Table:
    """As `read_table`, but with a summary to print in place of the warning."""
    _check_rows(sample or 0)
    sheet = Sheet()
    heading = "" if target is None or str(target).strip().isdecimal() else str(target)
    # Twice the limit is enough to refuse a long file, whatever title or unlabelled rows it has.
    at_most = 2 * MAX_ROWS if sample is None else None
    rows = read_rows(Path(path).expanduser(), sheet, heading, at_most)
    if len(rows) == at_most:
        _check_rows(len(rows))
    cells = name_columns(rows, heading, sheet)
    y = to_labels(cells, find_target(list(cells), target), sheet)
    if sample is not None and sample < len(y):
        sheet.notes.append(f"This is a stratified sample of the {len(y):,} labelled rows.")
        y = _stratified_sample(y, sample)
    _check_rows(len(y))
    X, identifiers = to_features(cells.drop(columns=y.name), y, sheet)
    if (groups := copy_groups(X, y)) is not None:
        copies = len(groups) - len(set(groups))
        sheet.notes.append(f"{copies:,} row(s) are copies, and share a fold with their original.")
    index = _row_labels(cells.loc[y.index], identifiers)
    return Table(X.set_axis(index), y.set_axis(index), groups, sheet)


def _stratified_sample(labels: pd.Series, size: int) -> pd.Series:
    """`size` labels in file order: two of each class, and the rest in the classes' proportions."""
    if size < (least := 2 * labels.nunique()):
        raise ValueError(f"A sample needs two rows of each class: ask for at least {least}.")
    shuffled = labels.sample(frac=1, random_state=0)
    by_class = shuffled.groupby(shuffled)
    place = by_class.cumcount()
    # Each class is spread evenly from 0 to 1, so any cut takes the same share of all.
    priority = ((place + 0.5) / by_class.transform("size")).where(place >= 2, 0)
    return labels[labels.index.isin(priority.nsmallest(size).index)]


def _row_labels(cells: pd.DataFrame, identifiers: list[str]) -> pd.Index:
    """The first of these columns that tells every row apart, or else the row numbers."""
    for name in identifiers:
        if name in cells and (ids := cells[name]).is_unique and not ids.isin(GAPS).any():
            return pd.Index(ids.astype("int64" if ids.str.fullmatch(PLAIN_INTEGER).all() else str))
    return cells.index


def _check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise ValueError(
            f"The limit is {MAX_ROWS:,} rows, as the SVMs' time grows with their square. Take a "
            "stratified sample: --sample 5000 on the command line, or sample=5000 in Python."
        )


def _warn(sheet: Sheet) -> None:
    if sheet.cautions:
        warnings.warn("\n".join(sheet.cautions), stacklevel=3)
