"""From columns of text to numeric and nominal features, less those that would mislead."""

import re
import unicodedata

import numpy as np
import pandas as pd

from committees.datasets import limits
from committees.datasets.remarks import Remarks

NO_VALUE = {"", "?", "#N/A"}
GAP_WORDS = {"NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>"}  # "None" is a real answer
GAPS = NO_VALUE | GAP_WORDS
FEW = 10  # so many different values are still plausible as categories

# A number, by its decimal mark. The other mark, or a space, may group the thousands.
NUMBER = {
    mark: re.compile(
        rf"[-+−]?(([1-9]\d{{0,2}}([{other} ]\d{{3}})+|\d+)([{mark}]\d*)?|[{mark}]\d+)"
        r"([eE][-+]?\d+)?",
        re.ASCII,
    )
    for mark, other in (".,", ",.")
}
# Anything meant as a number, also with a unit or a sign round it: $5, (3.2), <0.1, 12 kg
FIGURE = re.compile(r"\W{0,3}\d[\d.,' ]*([eE][-+]?\d+| ?[^\d\s_]{1,12})?")
DATE = re.compile(
    r"(\d{1,4}([-/.])\d\d?\2(\d\d|\d{4}|\d)|\d\d?[- ][^\W\d]{3,9}\.?[- ]\d{2,4}"
    r"|[^\W\d]{3,9}\.? \d\d?, \d{4}|\d\d?:\d\d(:[\d.]+)?)([ T].*)?"
)
ID_NAME = re.compile(r"(?i:index|idx|row|no\.?|nr\.?|#|id[\W_].*|(.*[\W_])?(uu)?id)|.*[a-z]I[dD]")


def is_identifier(cells: pd.Series) -> bool:
    """Whether a column tells which row this is. In a sorted file that gives the class away."""
    if re.fullmatch(r"Unnamed: 0(\.\d+)?", str(cells.name)):
        return True
    if ID_NAME.fullmatch(str(cells.name)) and cells.nunique() > min(FEW, len(cells) / 2):
        return not cells.str.fullmatch(r"-?\d*[.,]\d*[1-9]\d*").any()
    if len(cells) < FEW or not cells.is_unique or not cells.str.fullmatch(r"\d+(\.0)?").all():
        return False
    numbers = cells.astype(float)
    in_order = numbers.is_monotonic_increasing or numbers.is_monotonic_decreasing
    return np.ptp(numbers) < 1.1 * len(cells) or (in_order and len(cells) >= 3 * FEW)


def to_features(cells: pd.DataFrame, separator: str, remarks: Remarks) -> pd.DataFrame:
    """Each column as numbers or as categories, with NaN in the gaps."""
    filled = {name: column[~column.isin(GAPS)] for name, column in cells.items()}
    readings = {name: _readings(column) for name, column in filled.items()}
    proven_marks = {mark for ways in readings.values() if len(ways) == 1 for mark in ways}
    features = {}
    for name, column in filled.items():
        if column.empty:
            remarks.leave_out(f"column {name!r}", "it is empty")
        elif readings[name]:
            features[name] = _numeric(column, readings[name], proven_marks, separator)
        elif column.str.fullmatch(DATE).mean() > 0.5:
            remarks.leave_out(f"column {name!r}", "dates or times; turn them into numbers to use")
        else:
            _refuse_spoilt_numbers(column)
            distinct = column.nunique()
            if distinct > max(FEW, len(column) / 2) or distinct == len(cells):
                remarks.leave_out(f"column {name!r}", "free text or IDs, as few values repeat")
            else:
                features[name] = _nominal(column, remarks)
    return pd.DataFrame(features, index=cells.index)


def check_spellings(cells: pd.Series, remarks: Remarks) -> None:
    """Refuse `yes` beside `Yes`. Let codes such as `hid` and `hId` pass, if both are common."""
    counts = cells.value_counts()
    spellings: dict[str, list[str]] = {}
    for value in counts.index:
        key = " ".join(unicodedata.normalize("NFKC", value).casefold().rstrip(".").split())
        spellings.setdefault(key, []).append(value)
    for group in (group for group in spellings.values() if len(group) > 1):
        usual, rare = group[0], group[-1]
        coded = any(value[0].islower() and not value.islower() for value in group)
        if not coded or counts[rare] < max(2, counts[usual] / 4):
            raise ValueError(
                f"{locate(cells, cells == rare)}, and other rows have {usual!r}. Spell them "
                "alike or, if they differ, by more than letter case, spaces or a full stop."
            )
        remarks.notes.append(f"In {cells.name!r}, {usual!r} and {rare!r} are kept apart.")


def locate(cells: pd.Series, wrong: pd.Series) -> str:
    """The start of a message about the first wrong cell."""
    row = wrong.idxmax()
    return f"Row {row}, column {cells.name!r} has {cells[row][:60]!r}"


def _readings(cells: pd.Series) -> dict[str, pd.Series]:
    """The column as numbers, under each decimal mark that makes sense of every cell."""
    readings = {}
    for mark, other in (".,", ",."):
        if all(map(NUMBER[mark].fullmatch, cells.unique())):
            plain = str.maketrans(mark + "−", ".-", other + " ")
            readings[mark] = cells.map({c: float(c.translate(plain)) for c in cells.unique()})
    return readings


def _numeric(
    cells: pd.Series, readings: dict[str, pd.Series], proven_marks: set[str], separator: str
) -> pd.Series:
    numbers = next(iter(readings.values()))
    if len(readings) == 2 and (unclear := readings["."] != readings[","]).any():
        # 1.234 or 1,234: only the rest of the file can tell a fraction from a thousand.
        usual = {"."} if separator != ";" and "." in cells[unclear.idxmax()] else set()
        if len(marks := proven_marks | usual) != 1:
            raise ValueError(
                f"{locate(cells, unclear)}, which may be a fraction or thousands. Save the numbers "
                "without thousands separators, or with one more decimal place."
            )
        numbers = readings[marks.pop()]
    if (infinite := np.isinf(numbers)).any():
        raise ValueError(f"{locate(cells, infinite)}, which is too large. Correct or empty it.")
    whole = (numbers % 1 == 0) & (numbers.abs() < 1e15)
    return numbers.astype("int64") if whole.all() else numbers


def _refuse_spoilt_numbers(cells: pd.Series) -> None:
    """Numbers with a few words or units among them must not turn into categories."""
    figures = cells.str.fullmatch(FIGURE)
    odd = min((~cells.str.fullmatch(number) for number in NUMBER.values()), key=sum)
    many_figures = cells[figures].nunique() > min(FEW, len(cells) / 2)
    few_words = cells[~figures].nunique() <= FEW or figures.mean() > 0.9
    if (many_figures and few_words) or odd.sum() == 1 < len(cells):
        raise ValueError(
            f"{locate(cells, odd)} in a column of numbers. Write plain numbers with one kind of "
            "decimal mark and no units, leave unknown cells empty, or delete the column."
        )


def _nominal(cells: pd.Series, remarks: Remarks) -> pd.Series:
    if cells.nunique() > limits.CATEGORIES_PER_COLUMN:
        raise ValueError(
            f"Column {cells.name!r} has {cells.nunique():,} categories; the limit is "
            f"{limits.CATEGORIES_PER_COLUMN}. Merge the rare ones or delete the column."
        )
    check_spellings(cells, remarks)
    return cells.astype(str).astype("category")
