"""From columns of text to labels and features, less the columns that would mislead."""

import re

import numpy as np
import pandas as pd

from committees.datasets.cells import FEW, GAPS, Cells, Sheet, gist, is_whole, listing

MAX_CLASSES = 50
MAX_CATEGORIES = 200
MAX_CATEGORIES_IN_ALL = 2_000
DATE = re.compile(
    r"(\d{1,4}([-/.])\d\d?\2(\d\d?|\d{4})"  # 2024-01-31, 31.1.24
    r"|(19|20)\d\d(0[1-9]|1[0-2])([0-2]\d|3[01])"  # 20240131
    r"|\d\d?[- ][^\W\d]{3,9}\.?[- ]\d{2,4}"  # 31 Jan 2024
    r"|[^\W\d]{3,9}\.? \d\d?, \d{4}"  # Jan 31, 2024
    r"|\d\d?:\d\d(:[\d.]+)?)([ T].*)?"  # 9:30; and a time may follow any date
)
WHO = r"(patient|subject|participant|case|record|customer|student)[\W_]?(id|no\.?|number)?"
ROW = r"index|idx|row|n[or]\.?|#"
ID_NAME = re.compile(rf"(?i:{WHO}|{ROW}|id[\W_].*|(.*[\W_])?(uu)?id)|.*[a-z]I[dD]")


def to_labels(table: pd.DataFrame, target: str, sheet: Sheet) -> pd.Series:
    """The labels of the rows that have one: integers if they all are, else text."""
    cells = Cells(column := table[target], sheet)
    # Beside EU and APAC, NA may well be North America.
    if (na := column == "NA").any() and cells.text.str.fullmatch("(?!YES|TRUE)[A-Z]{2,5}").all():
        cells, cure = Cells(column, sheet, GAPS - {"NA"}), "If it means unknown, empty those cells"
        sheet.cautions.append(f"'NA' in column {target!r} is read as a class. {cure}.")
        if (table == "NA").any().sum() > 1:
            sheet.fault(column[na], f", which marks gaps in other columns. {cure}; else rename it.")
    integers = is_whole(cells.numbers) and not re.search(r"[^-+\d.,eE]", "".join(cells.distinct))
    labels = cells.to_numbers() if integers else cells.to_categories()
    counts = labels.value_counts()
    if not 2 <= len(counts) <= min(MAX_CLASSES, max(2, len(labels) / 2)):
        cause = f"{len(counts):,} different value(s) in {len(table):,} rows"
        cure = f"Choose another column, or group the values into 2 to {MAX_CLASSES} classes."
        raise ValueError(f"The target, column {target!r}, has {cause}. {cure}")
    cure = "A class needs two rows: correct the label, merge the class, or delete the row."
    sheet.fault(labels[labels.map(counts) == 1], f", the only row of its class. {cure}")
    if unlabelled := list(table.index.difference(labels.index)):
        sheet.leave_out(f"{len(unlabelled):,} row(s) with no label", f"row {listing(unlabelled)}")
    return labels


def to_features(table: pd.DataFrame, labels: pd.Series, sheet: Sheet) -> pd.DataFrame:
    """Numbers, categories and NaN, for the rows that have these labels."""
    features = {}
    # Every column shows its decimal mark before any is turned into numbers.
    for cells in [Cells(column, sheet) for _, column in table.loc[labels.index].items()]:
        column, count = f"column {cells.name!r}", len(cells.distinct)
        if count == 0:
            sheet.leave_out(column, "it is empty")
        elif _is_identifier(cells, labels, len(table)):
            sheet.leave_out(column, "a row number or ID, which can give the class away")
        elif np.mean([bool(DATE.fullmatch(cell)) for cell in cells.text.head(200).tolist()]) > 0.5:
            sheet.leave_out(column, "dates or times; turn them into numbers to use")
        elif cells.name not in sheet.nominal and cells.are_numbers():
            features[cells.name] = cells.to_numbers()
        elif count > max(FEW, len(cells.text) / 2) or count == len(labels):
            sheet.leave_out(column, "free text or IDs, as few values repeat")
        elif count > (limit := MAX_CATEGORIES):
            sheet.fault(cells.text, f", one of {count:,} categories. Merge them into {limit}.")
        else:
            features[cells.name] = cells.to_categories().astype("category")
    sheet.refuse_faults()
    X = pd.DataFrame(features, index=labels.index)
    if X.empty:
        raise ValueError(" ".join(["No feature is left: add some columns.", *sheet.cautions]))
    if (count := X.select_dtypes("category").nunique().sum()) > MAX_CATEGORIES_IN_ALL:
        raise ValueError(f"There are {count:,} categories; the limit is {MAX_CATEGORIES_IN_ALL:,}.")
    return X


def features_like(X: pd.DataFrame, table: pd.DataFrame, sheet: Sheet, old: Sheet) -> pd.DataFrame:
    """New rows with the columns of X, each of the kind that it was in the old file."""
    if sheet.separator == old.separator:
        sheet.decimal_marks |= old.decimal_marks
    features = {}
    for name, cells in {name: Cells(table[name], sheet) for name in X}.items():
        if X[name].dtype == "category":
            known = list(X[name].cat.categories)
            spelt = {gist(value): value for value in known}
            usual = {cell: spelt.get(gist(cell), cell) for cell in set(cells.distinct) - set(known)}
            if unseen := sorted(set(usual.values()) - set(known)):
                sheet.cautions.append(f"In {name!r}, training never saw {listing(unseen)}.")
            features[name] = cells.text.replace(usual).astype(pd.CategoricalDtype(known + unseen))
        else:
            features[name] = cells.to_numbers(X[name].abs().max() * is_whole(X[name].dropna()))
            if sheet.in_percent[name] != old.in_percent[name]:
                sheet.fault(cells.text[cells.numbers != 0], ", but only one file has % there.")
    sheet.refuse_faults()
    return pd.DataFrame(features, index=table.index)


def _is_identifier(cells: Cells, labels: pd.Series, rows_in_file: int) -> bool:
    """Whether a column tells which row this is, allowing for a few slips of the keyboard."""
    numbers = cells.numbers[~np.isnan(cells.numbers)]
    named = ID_NAME.fullmatch(cells.name) and len(cells.distinct) > min(FEW, len(cells.text) / 2)
    if (named and is_whole(numbers)) or cells.name.startswith("Unnamed: 0"):  # as pandas saves it
        return True
    distinct, steps = np.unique(numbers), np.diff(numbers)
    # Rows that are pasted again bring their numbers with them, in the same order.
    pasted = np.sum(pd.Index(numbers).duplicated()[1:] & (steps == 1))
    if not is_whole(numbers) or len(distinct) < 0.9 * max(FEW, len(cells.text) - pasted):
        return False
    consecutive = np.mean(np.diff(distinct) == 1) > 0.8 or np.ptp(distinct) < 1.1 * rows_in_file
    # A file may be sorted by any measurement, but its classes then do not come in blocks.
    in_order = len(numbers) >= 3 * FEW and abs(np.sign(steps).mean()) > 0.8
    in_blocks = (labels != labels.shift()).sum() <= max(2 * labels.nunique(), len(labels) / 50)
    marked_as_measured = cells.text.str.fullmatch(r"\d+[.,]00").sum() == 1
    return (consecutive or (in_order and in_blocks)) and not marked_as_measured
