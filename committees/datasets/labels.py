"""From the target column to class labels, and a stratified sample of them."""

import pandas as pd

from committees.datasets import limits
from committees.datasets.cells import GAP_WORDS, NO_VALUE, check_spellings, locate
from committees.datasets.numeric import refuse_stand_ins
from committees.datasets.remarks import Remarks, listing

WHOLE_NUMBER = r"[-+]?[0-9]{1,15}([.,]0+)?"


def to_labels(table: pd.DataFrame, target: str, remarks: Remarks) -> pd.Series:
    """The labels of the rows that have one: integers if they all are, else text."""
    cells = table[target][~table[target].isin(NO_VALUE)]
    doubtful = cells.isin(GAP_WORDS)
    if cells[~doubtful].str.fullmatch(WHOLE_NUMBER).all():
        cells = cells[~doubtful]
        labels = cells.str.replace(",", ".").astype(float).astype("int64")
    else:
        labels = cells.astype(str)
        refuse_stand_ins(cells)
        for word in cells[doubtful].unique():
            _check_gap_word(word, table, target, remarks)

    counts = labels.value_counts()
    if not 2 <= len(counts) <= min(limits.CLASSES, max(2, len(labels) / 2)):
        raise ValueError(
            f"The target, column {target!r}, has {len(counts):,} different value(s) in "
            f"{len(table):,} rows. It needs 2 to {limits.CLASSES} classes, each with several "
            "rows. Give another column as the target, or group its values into classes."
        )
    check_spellings(labels.astype(str), remarks)
    if (alone := labels.map(counts) == 1).any():
        raise ValueError(
            f"{locate(cells, alone)}, the only row of its class, which cannot be both learnt and "
            "tested. Correct the label, merge the class with another, delete the row, or give "
            "another column as the target."
        )
    if unlabelled := list(table.index.difference(labels.index)):
        remarks.leave_out(f"{len(unlabelled):,} row(s) with no label", f"row {listing(unlabelled)}")
    return labels


def _check_gap_word(word: str, table: pd.DataFrame, target: str, remarks: Remarks) -> None:
    """`NA` may be a class, such as North America, unless the file also uses it for gaps."""
    if table.drop(columns=target).isin([word]).any(axis=None):
        raise ValueError(
            f"{locate(table[target], table[target] == word)}, which marks gaps in other columns. "
            "If it is a class, rename it; if the label is unknown, empty the cell."
        )
    remarks.cautions.append(
        f"{word!r} in column {target!r} is read as a class. "
        "If it means that the label is unknown, empty those cells."
    )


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
