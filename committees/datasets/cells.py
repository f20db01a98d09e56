"""What features, labels and the header share: gaps, spellings, and pointing at a cell."""

import re
import unicodedata

import pandas as pd

from committees.datasets.remarks import Remarks

NO_VALUE = {"", "?", "#N/A"}
GAP_WORDS = {"NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>"}  # "None" is a real answer
GAPS = NO_VALUE | GAP_WORDS
FEW = 10  # so many different values are still plausible as categories
INVISIBLE = str.maketrans("\t\xa0\u202f", "   ", "\u200b\ufeff")


def tidy(cell: object) -> str:
    """The cell as text, without the differences that nobody can see."""
    text = "" if cell is None else str(cell)
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", text).translate(INVISIBLE)
    return text.strip()


def locate(cells: pd.Series, wrong: pd.Series) -> str:
    """The start of a message about the first wrong cell."""
    row = wrong.idxmax()
    return f"Row {row}, column {cells.name!r} has {cells[row][:60]!r}"


def check_spellings(cells: pd.Series, remarks: Remarks) -> None:
    """Refuse `yes` beside `Yes`. Let codes such as `hid` and `hId` pass, if both are common."""
    counts = cells.value_counts()
    spellings: dict[str, list[str]] = {}
    for value in counts.index:
        spellings.setdefault(_gist(value), []).append(value)
    for group in spellings.values():
        if len(group) == 1:
            continue
        usual, rare = group[0], group[-1]
        is_code = any(value[0].islower() and not value.islower() for value in group)
        if not is_code or counts[rare] < max(2, counts[usual] / 4):
            raise ValueError(
                f"{locate(cells, cells == rare)}, and other rows have {usual!r}. Spell them "
                "alike or, if they differ, by more than letter case, spaces or a full stop."
            )
        remarks.notes.append(f"In {cells.name!r}, {usual!r} and {rare!r} are kept apart.")


def _gist(value: str) -> str:
    """The value without its letter case, double spaces, or a final "." or ".0"."""
    words = unicodedata.normalize("NFKC", value).casefold().split()
    return re.sub(r" ?\.+0*$", "", " ".join(words))
