"""From the target column to class labels, and a stratified sample of them."""

import pandas as pd

from committees.datasets.cells import GAPS, is_whole, readings_of, to_categories
from committees.datasets.sheet import Sheet, listing

MAX_CLASSES = 50


def to_labels(table: pd.DataFrame, target: str, sheet: Sheet) -> pd.Series:
    """The labels of the rows that have one: integers if they all are, else text."""
    column = table[target]
    cells = column[~column.isin(GAPS)]
    # Beside EU and APAC, NA may well be North America.
    if (na := column == "NA").any() and cells.str.fullmatch("(?!YES|TRUE)[A-Z]{2,5}").all():
        cells = column[na | ~column.isin(GAPS)]
        cure = "If the label is unknown, empty those cells"
        sheet.cautions.append(f"'NA' in column {target!r} is read as a class. {cure}.")
        if (table == "NA").any().sum() > 1:
            sheet.fault(column[na], f", which marks gaps in other columns. {cure}; else rename it.")
    numbers = next(iter(readings_of(cells, Sheet()).values()))
    if is_whole(numbers) and not cells.str.contains("[$€£¥₹%]").any():
        labels = numbers.astype("int64")
    else:
        labels = to_categories(cells, numbers, sheet)
    counts = labels.value_counts()
    if not 2 <= len(counts) <= min(MAX_CLASSES, max(2, len(labels) / 2)):
        raise ValueError(
            f"The target, column {target!r}, has {len(counts):,} different value(s) in "
            f"{len(table):,} rows. It needs 2 to {MAX_CLASSES} classes, each with several "
            "rows. Give another column as the target, or group its values into classes."
        )
    sheet.fault(
        cells[labels.map(counts) == 1],
        ", the only row of its class, which cannot be both learnt and tested. Correct the label, "
        "merge the class with another, delete the row, or give another column as the target.",
    )
    if unlabelled := list(table.index.difference(labels.index)):
        sheet.leave_out(f"{len(unlabelled):,} row(s) with no label", f"row {listing(unlabelled)}")
    return labels


def stratified_sample(labels: pd.Series, size: int) -> pd.Series:
    """`size` labels in file order: two of each class, and the rest in the classes' proportions."""
    if size < 2 * labels.nunique():
        raise ValueError(
            f"A sample needs two rows of each class: ask for at least {2 * labels.nunique()}."
        )
    shuffled = labels.sample(frac=1, random_state=0)
    by_class = shuffled.groupby(shuffled)
    place = by_class.cumcount()
    # Each class is spread evenly from 0 to 1, so any cut takes the same share of all.
    priority = ((place + 0.5) / by_class.transform("size")).where(place >= 2, 0)
    return labels[labels.index.isin(priority.nsmallest(size).index)]
