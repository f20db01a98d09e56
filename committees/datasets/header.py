"""From rows of text to named columns of text: the title, the header and the target."""

import re
from collections import Counter
from itertools import islice, takewhile, zip_longest

import numpy as np
import pandas as pd

from committees.datasets.cells import FIGURE, GAPS, Sheet, gist, listing
from committees.datasets.files import Rows, row_with

Target = str | int | None  # a column's name, or its number counted from 1; None for the last

MAX_COLUMNS = 500


def name_columns(rows: Rows, heading: str, sheet: Sheet) -> pd.DataFrame:
    """The cells below the header, by their row numbers. A row with `heading` is the header."""
    if len(rows) < 2:
        raise ValueError("The file has no rows below a header. Check that it was saved in full.")
    start, is_header = (named, True) if (named := row_with(heading, rows)) else _find_start(rows)
    if title := [number for number in rows if number < start]:
        said = sheet.notes if is_header else sheet.cautions
        said.append(f"The table starts in row {start}; row {listing(title)} is taken as a title.")
    if not is_header:
        sheet.notes.append("The file has no header, so the columns are numbered.")
        cells = numbered_columns({n: row for n, row in rows.items() if n >= start})
        sheet.numbered = list(cells)
        return cells.loc[:, cells.any()]

    header = [re.sub(r"\s*\n\s*", " ", name) for name in rows[start]]
    body = {number: row for number, row in rows.items() if number > start and row != rows[start]}
    # R gives no heading to its row names, which all differ and are no fractions.
    unnamed = [row for row in body.values() if len(row) == len(header) + 1]
    row_names = {row[0] for row in unnamed if not re.match(r"-?\d+\.", row[0])}
    if len(row_names) == len(body) > 1 and any(row[-1] for row in unnamed):
        header.insert(0, "")
    cells = numbered_columns({start: header} | body)
    names = cells.loc[start, cells.any()]
    names.iloc[0] = names.iloc[0] or "Unnamed: 0"  # as pandas calls it
    if unfit := list(names.index[names.duplicated() | (names == "")]):
        raise ValueError(f"In row {start}, a name is missing or repeated: see {listing(unfit)}.")
    return cells.loc[list(body), names.index].set_axis(list(names), axis=1)


def numbered_columns(rows: Rows) -> pd.DataFrame:
    """Rows may differ in length only by empty cells at the end."""
    start, first = next(iter(rows.items()))
    if (count := sum(map(bool, first))) > MAX_COLUMNS:
        raise ValueError(f"The table has {count:,} columns; the limit is {MAX_COLUMNS}.")
    for number, row in rows.items():
        if any(row[len(first) :]) or any(first[len(row) :]):
            cause = f"Row {number} has {len(row)} cell(s), but row {start} has {len(first)}"
            raise ValueError(f"{cause}. Complete or delete it, or quote cells with separators.")
    cells = pd.DataFrame([row[: len(first)] for row in rows.values()], list(rows), dtype=object)
    return cells.fillna("").rename(columns=lambda i: f"column {i + 1}").rename_axis("row")


def find_target(names: list[str], target: Target) -> str:
    """The target's name as the header spells it. Any letter case will do."""
    if len(names) < 2:
        raise ValueError("Only one column was found. Separate them by commas, semicolons or tabs.")
    wanted = names[-1] if target is None else str(target).strip()
    alike = [name for i, name in enumerate(names, start=1) if gist(wanted) in (gist(name), str(i))]
    if wanted in names or len(alike) == 1:
        return wanted if wanted in names else alike[0]
    choices = f"a number from 1 to {len(names)} or one of {listing(list(map(repr, names)), 40)}"
    raise ValueError(f"No column is called {wanted!r}. Give as the target {choices}.")


def _find_start(rows: Rows) -> tuple[int, bool]:
    """The table's first row, and whether it is a header."""
    filled = {number: sum(map(bool, row)) for number, row in islice(rows.items(), 300)}
    full = [number for number in filled if filled[number] > np.median(list(filled.values())) / 2]
    votes = {number: _votes(rows, number) for number in full[:10]}
    above_data = list(takewhile(lambda n: votes[n]["name"] >= votes[n]["value"], votes)) or full[:1]
    # However wide a title is, the header comes later and names as many columns, bar the first.
    start = max(reversed(above_data), key=lambda n: votes[n]["name"] + (not rows[n][0]))
    if not (names := votes[start]["name"]) or names > votes[start]["value"]:
        return start, names > 0
    cure = "If it is the header, give the target by name; if not, add a header."
    raise ValueError(f"Row {start} could be the header or data: {listing(rows[start], 6)}. {cure}")


def _votes(rows: Rows, number: int) -> Counter:
    """How many cells of a row look like a "name", and how many like a "value"."""
    top, below = rows[number], [row for n, row in islice(rows.items(), 1000) if n > number]
    if below.count(top) < len(below) / 5:  # a header may come again where files were joined
        below = [row for row in below if row != top]
    votes = list(map(_vote, top, zip_longest(*below, fillvalue="")))
    # Years, or numbers in even steps, may be names. A short row of data may also begin like that.
    series = [float(cell) if cell.isdecimal() else np.nan for cell in top[:-1] if cell]
    even = series == [0, 1] or (len(series) > 2 and np.ptp(np.diff(series)) == 0 < np.ptp(series))
    years = series and all(1900 < year < 2100 for year in series)
    if (even or years) and (len(series) > 2 or all(row[0] != top[0] for row in below)):
        by_pandas = top[-1] == str(len(series)) and all(row[-1] != top[-1] for row in below)
        sure = by_pandas or series[:5] == [0, 1, 2, 3, 4] or votes[-1:] == ["name"]
        return Counter(name=len(top)) if sure else Counter(name=1, value=2)  # a split is refused
    return Counter(votes)


def _vote(cell: str, column: tuple[str, ...]) -> str | None:
    """A "value" fits in with the column below it, and a "name" stands out."""
    if cell in GAPS or not (known := [other for other in column if other not in GAPS]):
        return None
    numeric = np.mean([bool(FIGURE.fullmatch(other)) for other in known[:50]]) > 0.5
    if (numeric and FIGURE.fullmatch(cell)) or gist(cell) in map(gist, set(known)):
        return "value"
    return "name" if numeric or len(set(known)) <= len(known) / 2 else None
