"""Read a user's own file. docs/own-table.md lists the forms, the traps and the limits."""

import os
import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from committees.datasets import limits
from committees.datasets.columns import is_identifier, to_features
from committees.datasets.copies import copy_groups
from committees.datasets.files import read_rows
from committees.datasets.header import find_target, name_columns
from committees.datasets.labels import stratified_sample, to_labels
from committees.datasets.remarks import Remarks, listing


@dataclass(frozen=True, eq=False)
class Table:
    """Features and labels from a file. Print it to see how the file was understood."""

    X: pd.DataFrame
    y: pd.Series
    remarks: Remarks
    groups: np.ndarray | None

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
        return "\n".join(lines + self.remarks.notes + self.remarks.cautions)


def read_table(
    path: str | os.PathLike, target: str | int | None = None, *, sample: int | None = None
) -> tuple[pd.DataFrame, pd.Series]:
    """Features and labels from a CSV, TSV, xlsx or UCI `.data` file.

    `target` is the name of the column of labels, or its number counted from 1; by default, the
    last. `sample` keeps that many rows, stratified by class and the same on every run.
    Whatever is left out or guessed is named in a warning. A file that cannot be read safely
    raises a ValueError that says where and why.
    """
    table = inspect_table(path, target, sample=sample)
    if table.remarks.cautions:
        warnings.warn("\n".join(table.remarks.cautions), stacklevel=2)
    return table.X, table.y


def inspect_table(
    path: str | os.PathLike, target: str | int | None = None, *, sample: int | None = None
) -> Table:
    """As `read_table`, but with a summary to print in place of the warning."""
    remarks = Remarks()
    if sample is not None:
        _check_rows(sample)
    # Twice the limit is enough to refuse a long file, whatever title or unlabelled rows it has.
    at_most = 2 * limits.ROWS if sample is None else None
    rows, separator = read_rows(Path(path).expanduser(), at_most, remarks)
    if len(rows) == at_most:
        _check_rows(len(rows))
    cells = name_columns(rows, target, remarks)
    target = find_target(list(cells), target)
    y = to_labels(cells, target, remarks)
    if sample is not None and sample < len(y):
        remarks.notes.append(f"This is a stratified sample of the {len(y):,} labelled rows.")
        y = stratified_sample(y, sample)
    _check_rows(len(y))

    identifiers = [name for name in cells if name != target and is_identifier(cells[name])]
    for name in identifiers:
        remarks.leave_out(f"column {name!r}", "a row number or ID, which can give the class away")
    X = to_features(cells.loc[y.index].drop(columns=[target, *identifiers]), separator, remarks)
    _check_features(X, remarks)
    return Table(X.reset_index(drop=True), y.reset_index(drop=True), remarks, copy_groups(X, y))


def _check_rows(count: int) -> None:
    if count > limits.ROWS:
        raise ValueError(
            f"The limit is {limits.ROWS:,} rows, as the SVMs' time grows with their square. Take a "
            "stratified sample: --sample 5000 on the command line, or sample=5000 in Python."
        )


def _check_features(X: pd.DataFrame, remarks: Remarks) -> None:
    if X.empty:
        raise ValueError(
            " ".join(["No feature is left: add numeric or nominal columns.", *remarks.cautions])
        )
    if (categories := X.select_dtypes("category").nunique().sum()) > limits.CATEGORIES:
        raise ValueError(
            f"The nominal columns have {categories:,} categories in all; the limit is "
            f"{limits.CATEGORIES:,}. Merge rare categories or delete columns."
        )
