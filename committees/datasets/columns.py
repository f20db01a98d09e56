"""From columns of text to numeric and nominal features, less those that would mislead."""

import re

import numpy as np
import pandas as pd

from committees.datasets import limits
from committees.datasets.cells import FEW, GAPS, check_spellings
from committees.datasets.numeric import readings_of, refuse_spoilt_numbers, to_numbers
from committees.datasets.remarks import Remarks

DATE = re.compile(
    r"""( \d{1,4}([-/.])\d\d?\2(\d\d?|\d{4})       # 2024-01-31, 31.1.24
        | \d\d?[- ][^\W\d]{3,9}\.?[- ]\d{2,4}      # 31 Jan 2024
        | [^\W\d]{3,9}\.?[ ]\d\d?,[ ]\d{4}         # Jan 31, 2024
        | \d\d?:\d\d(:[\d.]+)?                     # 9:30
        )([ T].*)?""",
    re.VERBOSE,
)
ID_NAME = re.compile(r"(?i:index|idx|row|no\.?|nr\.?|#|id[\W_].*|(.*[\W_])?(uu)?id)|.*[a-z]I[dD]")


def is_identifier(cells: pd.Series) -> bool:
    """Whether a column tells which row this is. In a sorted file that gives the class away."""
    if re.fullmatch(r"Unnamed: 0(\.\d+)?", str(cells.name)):  # an index that pandas saved
        return True
    if ID_NAME.fullmatch(str(cells.name)) and cells.nunique() > min(FEW, len(cells) / 2):
        has_fractions = cells.str.fullmatch(r"-?\d*[.,]\d*[1-9]\d*").any()
        return not has_fractions
    if len(cells) < FEW or not cells.is_unique or not cells.str.fullmatch(r"\d+(\.0)?").all():
        return False
    numbers = cells.astype(float)
    nearly_consecutive = np.ptp(numbers) < 1.1 * len(cells)
    in_order = numbers.is_monotonic_increasing or numbers.is_monotonic_decreasing
    return nearly_consecutive or (in_order and len(cells) >= 3 * FEW)


def to_features(cells: pd.DataFrame, separator: str, remarks: Remarks) -> pd.DataFrame:
    """Each column as numbers or as categories, with NaN in the gaps."""
    filled = {name: column[~column.isin(GAPS)] for name, column in cells.items()}
    readings = {name: readings_of(column) for name, column in filled.items()}
    proven_marks = {mark for ways in readings.values() if len(ways) == 1 for mark in ways}
    features = {}
    for name, column in filled.items():
        if column.empty:
            remarks.leave_out(f"column {name!r}", "it is empty")
        elif readings[name]:
            features[name] = to_numbers(column, readings[name], proven_marks, separator)
        elif column.str.fullmatch(DATE).mean() > 0.5:
            remarks.leave_out(f"column {name!r}", "dates or times; turn them into numbers to use")
        else:
            refuse_spoilt_numbers(column)
            distinct = column.nunique()
            if distinct > max(FEW, len(column) / 2) or distinct == len(cells):
                remarks.leave_out(f"column {name!r}", "free text or IDs, as few values repeat")
            else:
                features[name] = _nominal(column, remarks)
    return pd.DataFrame(features, index=cells.index)


def _nominal(cells: pd.Series, remarks: Remarks) -> pd.Series:
    if cells.nunique() > limits.CATEGORIES_PER_COLUMN:
        raise ValueError(
            f"Column {cells.name!r} has {cells.nunique():,} categories; the limit is "
            f"{limits.CATEGORIES_PER_COLUMN}. Merge the rare ones or delete the column."
        )
    check_spellings(cells, remarks)
    return cells.astype(str).astype("category")
