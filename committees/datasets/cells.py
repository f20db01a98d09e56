"""What the cells of a sheet mean: gaps, numbers in any of their forms, categories, or faults."""

import re
import unicodedata

import numpy as np
import pandas as pd

# "None" is not among them, as it is often a real answer.
GAPS = {"", "?", "#N/A", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>"}
FEW = 10  # so many different values are still plausible as categories
INVISIBLE = str.maketrans("\t\r\xa0\u202f", "    ", "\0\u200b\ufeff")
UNITS = "$€£¥₹%"
# With a decimal point: 12.5, 1,234.5 or .5, and perhaps a sign, an exponent and a unit.
DIGITS = r"(\d+(\.\d*)?|[1-9]\d{0,2}([, '’]\d{3})+(\.\d*)?|\.\d+)([eE][-+]?\d+)?"
NUMBER = re.compile(rf"([-+−]?([{UNITS}] ?)?|[{UNITS}]-){DIGITS}( ?[{UNITS}])?", re.ASCII)
PLAIN = str.maketrans("−", "-", UNITS + ", '’")
# Anything meant as a number, also with a word or a sign round it: (3.2), <0.1, 12 kg
FIGURE = re.compile(r"\W{0,3}(\d[\d.,' ]*)(?:[eE][-+]?\d+| ?[^\d\s_]{1,12})?")
GRADE = re.compile(r"[<>≤≥]?=?\d+[+a-f]?")  # 2, 3+, >4, 5a
# What may stand in for an unknown number: -, ., #DIV/0!, na, n.a.
STAND_IN = re.compile(r"[-–—.?]+|#\D.*|n[./]?a[.n]?|null", re.IGNORECASE)
CODE = re.compile(r".*[a-z][A-Z].*|([A-Z])(?!\1)(?i:\1)")  # its case matters: hId, the genotype Aa


def tidy(cell: str) -> str:
    """The cell without the differences that nobody can see."""
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", cell.replace("\r\n", "\n")).translate(INVISIBLE)
    return cell.strip()


def gist(cell: str) -> str:
    """The cell without its letter case, its spaces, or a final "." or ".0"."""
    return re.sub(r"\.+0*$", "", "".join(unicodedata.normalize("NFKC", cell).casefold().split()))


class Sheet:
    """What is found out about a file while it is read, and what its owner has to be told."""

    def __init__(self, separator: str = "") -> None:
        self.separator = separator  # a workbook has none
        self.numbered: list[str] = []  # the names that a file with no header is given
        self.nominal: set[str] = set()  # the columns that an ARFF file declares so
        self.in_percent: dict[str, bool] = {}  # for each column of numbers
        self.decimal_marks: set[str] = set()  # those that some column cannot do without
        self.notes: list[str] = []  # for the summary alone
        self.cautions: list[str] = []  # losses and guesses: never passed over
        self.faults: list[str] = []  # to be refused all at once

    def leave_out(self, what: str, why: str) -> None:
        self.cautions.append(f"Left out {what}: {why}.")

    def fault(self, wrong: pd.Series, why: str) -> None:
        """Point at the first of these cells of one column, if there are any."""
        for row, cell in wrong.head(1).items():
            self.faults.append(f"Row {row}, column {wrong.name!r} has {str(cell)[:60]!r}{why}")

    def refuse_faults(self) -> None:
        if self.faults:
            raise ValueError("\n".join(self.faults))


class Cells:
    """The filled cells of one column, and the numbers that they could be."""

    def __init__(self, column: pd.Series, sheet: Sheet, gaps: set[str] = GAPS) -> None:
        self.text, self.name, self.sheet = column[~column.isin(gaps)], str(column.name), sheet
        codes, self.distinct = pd.factorize(self.text.to_numpy())
        self.readings = {mark: _numbers(self.distinct, mark)[codes] for mark in ".,"}
        self.numbers = min(self.readings.values(), key=lambda numbers: np.isnan(numbers).sum())
        self.words = self.text[~np.isfinite(self.numbers)]
        self.possible_marks = {mark for mark in ".," if np.isfinite(self.readings[mark]).all()}
        if len(self.possible_marks) == 1:
            sheet.decimal_marks |= self.possible_marks

    def are_numbers(self) -> bool:
        """Whether they are meant as numbers. A few words or units must not make them categories."""
        if self.words.empty:
            return True
        if all(map(GRADE.fullmatch, self.distinct)) and sum(map(str.isdigit, self.distinct)) <= FEW:
            return False
        figures = [figure[1] for figure in map(FIGURE.fullmatch, self.distinct) if figure]
        many_figures = len(set(figures)) > min(FEW, len(self.text) / 2)
        few_words = len(self.distinct) - len(figures) <= max(FEW, len(self.distinct) / 10)
        return (many_figures and few_words) or len(self.words) == 1 < len(self.text)

    def to_numbers(self, largest_whole: float = 0) -> pd.Series:
        """`largest_whole` is for a column that held only whole numbers in training."""
        cure = "Write plain numbers with one kind of decimal mark and no units, or empty the cell."
        self.sheet.fault(self.words, f" in a column of numbers. {cure}")
        numbers = pd.Series(self._chosen_reading(largest_whole), self.text.index, name=self.name)
        units = sorted(filter("".join(self.distinct).count, UNITS))
        self.sheet.in_percent[self.name] = "%" in units
        if "%" in units or len(units) > 1:  # 5 is $5 among dollars, but 0.5 may be 50%
            unlike = ~self.text.str.contains(units[0], regex=False) & (numbers != 0)
            self.sheet.fault(self.text[unlike], f", and others are in {units[0]}. Use one unit.")
        if (lowest := list(numbers[numbers <= -200].unique())) in ([-999], [-9999]):
            self.sheet.leave_out(f"{lowest[0]:g} in column {self.name!r}", "it is taken as a gap")
            numbers = numbers[numbers > -200]
        return numbers.astype("int64") if is_whole(numbers.to_numpy()) else numbers

    def to_categories(self) -> pd.Series:
        """Each value in its commonest spelling, unless its case matters and it is common too."""
        words = set(self.words)
        if len(self.distinct) - len(words) > 1 and all(map(STAND_IN.fullmatch, words)):
            cure = "If it marks a gap, empty those cells; if it is a value, give it another name."
            self.sheet.fault(self.words, f" among numbers. {cure}")
        counts = self.text.value_counts().to_dict()
        coded = {gist(value) for value in counts if CODE.fullmatch(value) and counts[value] > 1}
        commonest = {gist(value): value for value in reversed(counts)}
        usual = {value: first for value in counts if (first := commonest[gist(value)]) != value}
        for value, first in list(usual.items()):
            common = counts[value] >= max(2, counts[first] / 4)
            if common and len(value) == len(first) == 1:
                cure = "Spell them alike or, if they differ, rename one."
                self.sheet.fault(self.text[self.text == value], f", and others {first!r}. {cure}")
            elif common and gist(value) in coded:
                del usual[value]
        self.sheet.notes += [f"In {self.name!r}, {v!r} is read as {usual[v]!r}." for v in usual]
        return self.text.astype(str).replace(usual)

    def _chosen_reading(self, largest_whole: float) -> np.ndarray:
        """1.250 or 1,250 may be a fraction or thousands. All that the file shows has to agree."""
        differ = self.readings["."] != self.readings[","]
        if len(self.possible_marks) < 2 or not differ.any():
            return self.numbers
        unclear, separator = self.text[differ], self.sheet.separator
        mark, other = ".," if "." in unclear.iloc[0] else ",."
        if mark == "." and not separator:  # a workbook stores its numbers unformatted
            return self.readings["."]
        votes = set(self.sheet.decimal_marks)
        if separator == "," or "$" in unclear.iloc[0] or (mark == "." and separator != ";"):
            votes.add(".")
        # Fractions are hardly written as 950 and 1.251, or as 7 and 1.250.
        least = 1 if unclear.str.endswith("0").any() else 100
        if votes and abs(self.numbers[~differ]).max(initial=largest_whole) >= least:
            votes.add(other)
        if len(votes) != 1:
            cure = "Save the numbers without thousands separators, or with one more decimal place."
            self.sheet.fault(unclear, f", which may be a fraction or thousands. {cure}")
        return self.readings[min(votes, default=".")]


def listing(items: list, at_most: int = 12) -> str:
    """The first few items, and how many more there are."""
    more = f" and {len(items) - at_most:,} more" if len(items) > at_most else ""
    return ", ".join(map(str, items[:at_most] or ["none"])) + more


def is_whole(numbers: np.ndarray) -> bool:
    return bool(np.all((numbers == numbers.round()) & (abs(numbers) < 1e15)))


def _numbers(texts: np.ndarray, mark: str) -> np.ndarray:
    """Each text as a number with this decimal mark, or NaN. Joined up, they translate faster."""
    pointed = "\0".join(texts).translate(str.maketrans(".,", ".," if mark == "." else ",."))
    numbers = [text if NUMBER.fullmatch(text) else "nan" for text in pointed.split("\0")]
    return np.array(list(map(float, "\0".join(numbers).translate(PLAIN).split("\0"))))
