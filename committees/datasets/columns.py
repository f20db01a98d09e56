"""From columns of text to numeric and nominal features, less those that would mislead."""

import re

import numpy as np
import pandas as pd

from committees.datasets.cells import (
    FEW,
    GAPS,
    gist,
    is_numeric,
    is_whole,
    readings_of,
    to_categories,
    to_numbers,
)
from committees.datasets.sheet import Sheet, listing

MAX_CATEGORIES_PER_COLUMN = 200
MAX_CATEGORIES = 2_000
DATE = re.compile(
    r"""( \d{1,4}([-/.])\d\d?\2(\d\d?|\d{4})          # 2024-01-31, 31.1.24
        | (19|20)\d\d(0[1-9]|1[0-2])([0-2]\d|3[01])   # 20240131
        | \d\d?[- ][^\W\d]{3,9}\.?[- ]\d{2,4}         # 31 Jan 2024
        | [^\W\d]{3,9}\.?[ ]\d\d?,[ ]\d{4}            # Jan 31, 2024
        | \d\d?:\d\d(:[\d.]+)? )([ T].*)?             # 9:30""",
    re.VERBOSE,
)
ID_NAME = re.compile(
    r"(?i:index|idx|row|no\.?|nr\.?|#|id[\W_].*|(.*[\W_])?(uu)?id|(patient|subject|participant|case"
    r"|record|customer|student)[\W_]?(id|no\.?|nr\.?|number|code)?)|.*[a-z]I[dD]"
)


def to_features(table: pd.DataFrame, labels: pd.Series, sheet: Sheet) -> tuple[pd.DataFrame, list]:
    """The labelled rows as numbers, categories and NaN, and the columns that could name a row."""
    filled = {name: cells[~cells.isin(GAPS)] for name, cells in table.loc[labels.index].items()}
    readings = {name: readings_of(cells, sheet) for name, cells in filled.items()}
    features, identifiers, texts = {}, [], []
    for name, cells in filled.items():
        numbers, column = next(iter(readings[name].values())), f"column {name!r}"
        if cells.empty:
            sheet.leave_out(column, "it is empty")
        elif any(_is_identifier(cells, numbers, labels) for numbers in readings[name].values()):
            sheet.leave_out(column, "a row number or ID, which can give the class away")
            identifiers.append(name)
        elif np.mean([bool(DATE.fullmatch(cell)) for cell in cells.iloc[:200].tolist()]) > 0.5:
            sheet.leave_out(column, "dates or times; turn them into numbers to use")
        elif name not in sheet.nominal and is_numeric(cells, numbers):
            features[name] = to_numbers(cells, readings[name], sheet)
        elif (count := cells.nunique()) > max(FEW, len(cells) / 2) or count == len(labels):
            sheet.leave_out(column, "free text or IDs, as few values repeat")
            texts.append(name)
        else:
            features[name] = to_categories(cells, numbers, sheet).astype("category")
            if count > MAX_CATEGORIES_PER_COLUMN:
                limit = f"the limit is {MAX_CATEGORIES_PER_COLUMN}. Merge the rare ones."
                sheet.fault(cells, f", one of {count:,} categories; {limit}")
    sheet.refuse_faults()
    X = pd.DataFrame(features, index=labels.index)
    if X.empty:
        raise ValueError(" ".join(["No feature is left: add some columns.", *sheet.cautions]))
    if (count := X.select_dtypes("category").nunique().sum()) > MAX_CATEGORIES:
        raise ValueError(
            f"There are {count:,} categories in all; the limit is {MAX_CATEGORIES:,}. "
            "Merge the rare ones or delete columns."
        )
    return X, sorted(identifiers, key=lambda name: name.startswith("Unnamed")) + texts


def features_like(X: pd.DataFrame, table: pd.DataFrame, sheet: Sheet, old: Sheet) -> pd.DataFrame:
    """New rows with the columns of X, each of the kind that it was in the old file."""
    filled = {name: table[name][~table[name].isin(GAPS)] for name in X}
    readings = {name: readings_of(filled[name], sheet) for name in X.select_dtypes("number")}
    if sheet.separator == old.separator:
        sheet.decimal_marks |= old.decimal_marks
    features = {}
    for name, cells in filled.items():
        if name in readings:
            whole = X[name].abs().max() if is_whole(X[name].dropna()) else 0
            numbers = features[name] = to_numbers(cells, readings[name], sheet, whole)
            if name in sheet.percentages ^ old.percentages:
                sheet.fault(cells[numbers != 0], ", but only one of the two files has % there.")
        else:
            known = list(X[name].cat.categories)
            spelling = {gist(value): value for value in known} | {value: value for value in known}
            values = cells.map(lambda v, as_=spelling: as_.get(v) or as_.get(gist(v), v)).astype(
                str
            )
            if unseen := sorted(set(values) - set(known)):
                sheet.cautions.append(f"In {name!r}, training never saw {listing(unseen)}.")
            features[name] = values.astype(pd.CategoricalDtype(known + unseen))
    sheet.refuse_faults()
    return pd.DataFrame(features, index=table.index)


def _is_identifier(cells: pd.Series, numbers: pd.Series, labels: pd.Series) -> bool:
    """Whether a column tells which row this is, allowing for a few slips of the keyboard."""
    if re.fullmatch(r"Unnamed: 0(\.\d+)?", cells.name):  # an index that pandas or R saved
        return True
    numbers = numbers.dropna()
    if not is_whole(numbers):
        return False
    if ID_NAME.fullmatch(cells.name) and cells.nunique() > min(FEW, len(cells) / 2):
        return True
    distinct, steps = np.unique(numbers), np.diff(numbers)
    # Rows that are pasted again bring their numbers with them, in the same order.
    pasted = numbers.duplicated() & (numbers.diff() == 1) & numbers.shift().duplicated()
    if len(distinct) < 0.9 * max(FEW, len(cells) - pasted.sum()):
        return False
    consecutive = np.mean(np.diff(distinct) == 1) > 0.8
    # A file may be sorted by any measurement, but its classes then do not come in blocks.
    in_order = len(steps) >= 3 * FEW - 1 and max(np.mean(steps > 0), np.mean(steps < 0)) > 0.9
    in_blocks = (labels != labels.shift()).sum() <= 2 * labels.nunique()
    marked_as_measured = cells.str.fullmatch(r"\d+[.,]00").sum() == 1
    return (consecutive or (in_order and in_blocks)) and not marked_as_measured
