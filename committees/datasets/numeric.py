"""From a column of text to numbers, whichever decimal mark the file uses."""

import re

import numpy as np
import pandas as pd

from committees.datasets.cells import FEW, locate

Readings = dict[str, pd.Series]  # decimal mark → the column as numbers

GROUPING_MARK = {".": ",", ",": "."}  # by decimal mark; a space may also group the thousands
NUMBER = {
    mark: re.compile(
        rf"""[-+−]?
        ( ([1-9]\d{{0,2}}([{other} ]\d{{3}})+ | \d+) ([{mark}]\d*)?  # 1,234.5 or 1234.5
        | [{mark}]\d+ )                                              # .5
        ([eE][-+]?\d+)?""",
        re.ASCII | re.VERBOSE,
    )
    for mark, other in GROUPING_MARK.items()
}
# Anything meant as a number, also with a unit or a sign round it: $5, (3.2), <0.1, 12 kg
FIGURE = re.compile(r"\W{0,3}\d[\d.,' ]*([eE][-+]?\d+| ?[^\d\s_]{1,12})?")
# What may stand in for an unknown number: -, ., #DIV/0!, na, n.a.
STAND_IN = re.compile(r"[-–—.?]+|#\D.*|n[./]?a[.n]?|null", re.IGNORECASE)


def readings_of(cells: pd.Series) -> Readings:
    """The column as numbers, under each decimal mark that makes sense of every cell."""
    readings, texts = {}, cells.unique()
    for mark, other in GROUPING_MARK.items():
        if all(map(NUMBER[mark].fullmatch, texts)):
            plain = str.maketrans({mark: ".", "−": "-", other: "", " ": ""})
            readings[mark] = cells.map({text: float(text.translate(plain)) for text in texts})
    return readings


def to_numbers(
    cells: pd.Series, readings: Readings, proven_marks: set[str], separator: str
) -> pd.Series:
    """Choose a reading. `proven_marks` are those that some column of the file cannot do without."""
    numbers = next(iter(readings.values()))
    if len(readings) == 2 and (unclear := readings["."] != readings[","]).any():
        # 1.234 or 1,234: only the rest of the file can tell a fraction from a thousand.
        marks = set(proven_marks)
        if separator != ";" and "." in cells[unclear.idxmax()]:
            marks.add(".")
        if len(marks) != 1:
            raise ValueError(
                f"{locate(cells, unclear)}, which may be a fraction or thousands. Save the numbers "
                "without thousands separators, or with one more decimal place."
            )
        numbers = readings[marks.pop()]
    if (infinite := np.isinf(numbers)).any():
        raise ValueError(f"{locate(cells, infinite)}, which is too large. Correct or empty it.")
    whole = (numbers % 1 == 0) & (numbers.abs() < 1e15)
    return numbers.astype("int64") if whole.all() else numbers


def refuse_spoilt_numbers(cells: pd.Series) -> None:
    """Numbers with a few words or units among them must not turn into categories."""
    figures, odd = cells.str.fullmatch(FIGURE), _not_numbers(cells)
    many_figures = cells[figures].nunique() > min(FEW, len(cells) / 2)
    few_words = cells[~figures].nunique() <= FEW or figures.mean() > 0.9
    one_stray = odd.sum() == 1 and len(cells) > 1
    if (many_figures and few_words) or one_stray:
        raise ValueError(
            f"{locate(cells, odd)} in a column of numbers. Write plain numbers with one kind of "
            "decimal mark and no units, leave unknown cells empty, or delete the column."
        )
    refuse_stand_ins(cells)


def refuse_stand_ins(cells: pd.Series) -> None:
    """In 1, 2, -, 1 the dash may be a gap or a value, and only the user knows which."""
    odd = _not_numbers(cells)
    if odd.any() and cells[odd].str.fullmatch(STAND_IN).all() and cells[~odd].nunique() > 1:
        raise ValueError(
            f"{locate(cells, odd)} among numbers. If it marks a gap, empty those cells; "
            "if it is a value of its own, give it another name."
        )


def _not_numbers(cells: pd.Series) -> pd.Series:
    """A mask, under the decimal mark that suits most cells."""
    return min((~cells.str.fullmatch(number) for number in NUMBER.values()), key=sum)
