"""What the text of a cell means: a gap, a number in any of its forms, or a category."""

import re
import unicodedata

import numpy as np
import pandas as pd

from committees.datasets.sheet import Sheet

Readings = dict[str, pd.Series]  # decimal mark → the column as numbers, NaN where it has none

# "None" is not among them, as it is often a real answer.
GAPS = {"", "?", "#N/A", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>"}
FEW = 10  # so many different values are still plausible as categories
INVISIBLE = str.maketrans("\t\r\xa0\u202f", "    ", "\u200b\ufeff")
SYMBOLS = "$€£¥₹%"
NUMBER = {
    mark: re.compile(
        rf"""[-+−]? ([{SYMBOLS}][ ]?-?)?
        ( \d+([{mark}]\d*)? | [1-9]\d{{0,2}}([{other} '’]\d{{3}})+([{mark}]\d*)? | [{mark}]\d+ )
        ([eE][-+]?\d+)? ([ ]?[{SYMBOLS}])? (?#12.5, 1,234.5 or .5; also with an exponent or symbol)""",
        re.ASCII | re.VERBOSE,
    )
    for mark, other in [".,", ",."]
}
# Anything meant as a number, also with a unit or a sign round it: $5, (3.2), <0.1, 12 kg
FIGURE = re.compile(r"\W{0,3}(\d[\d.,' ]*)(?:[eE][-+]?\d+| ?[^\d\s_]{1,12})?")
GRADE = re.compile(r"[<>≤≥]?=?\d+[+a-f]?")  # 2, 3+, >4, 5a
# What may stand in for an unknown number: -, ., #DIV/0!, na, n.a.
STAND_IN = re.compile(r"[-–—.?]+|#\D.*|n[./]?a[.n]?|null", re.IGNORECASE)


def tidy(cell: str) -> str:
    """The cell without the differences that nobody can see."""
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", cell.replace("\r\n", "\n")).translate(INVISIBLE)
    return cell.strip()


def gist(cell: str) -> str:
    """The cell without its letter case, double spaces, or a final "." or ".0"."""
    return re.sub(r" ?\.+0*$", "", " ".join(unicodedata.normalize("NFKC", cell).casefold().split()))


def readings_of(cells: pd.Series, sheet: Sheet) -> Readings:
    """The column as numbers, under the decimal mark that suits most cells; under both if level."""
    codes, texts = pd.factorize(cells.to_numpy())
    fits = {
        mark: np.fromiter(map(number.fullmatch, texts), bool) for mark, number in NUMBER.items()
    }
    readings = {}
    for mark, fit in fits.items():
        if fit.sum() == max(map(np.sum, fits.values())):
            plain = str.maketrans(dict.fromkeys(SYMBOLS + ".,'’ ") | {mark: ".", "−": "-"})
            numbers = np.full(len(texts), np.nan)
            numbers[fit] = "\n".join(texts[fit]).translate(plain).replace("--", "-").split()
            readings[mark] = pd.Series(numbers[codes], cells.index, name=cells.name)
    if len(readings) == 1 and all(fits[min(readings)]):
        sheet.decimal_marks.update(readings)
    return readings


def to_numbers(cells: pd.Series, readings: Readings, sheet: Sheet, whole: float = 0) -> pd.Series:
    """Choose a reading. `whole` is the largest value of a column that had no fractions so far."""
    numbers = next(iter(readings.values()))
    sheet.fault(
        cells[numbers.isna()],
        " in a column of numbers. Write plain numbers with one kind of decimal mark and no units, "
        "leave unknown cells empty, or delete the column.",
    )
    if len(readings) == 2 and (unclear := (readings["."] - readings[","]).abs() > 0).any():
        # 1.250 or 1,250 may be a fraction or thousands. All that the file shows has to agree.
        mark, other = ".," if "." in cells[unclear].iloc[0] else ",."
        votes = set(sheet.decimal_marks)
        if sheet.separator == "," or (mark == "." and sheet.separator != ";"):
            votes.add(".")
        # No program writes fractions as 950 and 1.251, or as 7 and 1.250.
        least = 1 if cells[unclear].str.endswith("0").any() else 100
        if votes and max([whole, *numbers[~unclear].abs()]) >= least:
            votes.add(other)
        if mark == "." and not sheet.separator:  # a workbook stores its numbers unformatted
            votes = {"."}
        if len(votes) == 1:
            numbers = readings[votes.pop()]
        else:
            cure = "Save the numbers without thousands separators, or with one more decimal place."
            sheet.fault(cells[unclear], f", which may be a fraction or thousands. {cure}")
    if symbols := [symbol for symbol in SYMBOLS if symbol in "".join(cells.tolist())]:
        if symbols == ["%"]:
            sheet.percentages.add(cells.name)
        if symbols[1:] or "%" in symbols:  # 5 is $5 among dollars, but 0.5 may be 50%
            unlike = ~cells.str.contains(symbols[0], regex=False) & (numbers != 0)
            sheet.fault(cells[unlike], f", and other rows are in {symbols[0]}. Use one unit.")
    sheet.fault(cells[np.isinf(numbers)], ", which is too large. Correct or empty it.")
    return numbers.astype("int64") if is_whole(numbers) else numbers


def is_whole(numbers: pd.Series) -> bool:
    values = numbers.to_numpy()
    return bool(np.all((values == values.round()) & (abs(values) < 1e15)))


def is_numeric(cells: pd.Series, numbers: pd.Series) -> bool:
    """Whether a column is meant as numbers. A few words or units must not make categories of it."""
    words = cells[numbers.isna()]
    if words.empty:
        return True
    distinct = cells.unique()
    if all(map(GRADE.fullmatch, distinct)) and numbers.nunique() <= FEW:
        return False
    figures = [figure[1] for figure in map(FIGURE.fullmatch, distinct) if figure]
    many_figures = len(set(figures)) > min(FEW, len(cells) / 2)
    few_words = len(distinct) - len(figures) <= max(FEW, len(distinct) / 10)
    return (many_figures and few_words) or len(words) == 1 < len(cells)


def to_categories(cells: pd.Series, numbers: pd.Series, sheet: Sheet) -> pd.Series:
    """Each value in its commonest spelling. Codes, as `hid` and `hId` or `Aa`, keep their case."""
    words = cells[numbers.isna()]
    if numbers.nunique() > 1 and all(map(STAND_IN.fullmatch, words.unique())):
        cure = "If it marks a gap, empty those cells; if it is a value, give it another name."
        sheet.fault(words, f" among numbers. {cure}")
    counts = cells.value_counts()
    groups: dict[str, list[str]] = {}
    for value in counts.index:
        groups.setdefault(gist(value), []).append(value)
    usual = {}
    for first, *others in groups.values():
        common = [first, *(value for value in others if counts[value] >= max(2, counts[first] / 4))]
        is_code = any(re.fullmatch(r"[a-z]+[A-Z].*|([A-Z])(?!\1)(?i:\1)", v) for v in common)
        for value in others:
            usual[value] = value if is_code and value in common else first
            outcome = "kept apart from" if usual[value] == value else "read as"
            sheet.notes.append(f"In {cells.name!r}, {value!r} is {outcome} {first!r}.")
    return cells.astype(str).replace(usual)
