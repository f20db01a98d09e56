"""From rows of text to named columns of text: the title, the header and the target."""

import re
from itertools import islice, takewhile, zip_longest
from statistics import mode

import numpy as np
import pandas as pd

from committees.datasets.cells import FIGURE, GAPS, gist
from committees.datasets.files import Rows, row_with
from committees.datasets.sheet import Sheet, listing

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
        sheet.unnamed_columns = cells.shape[1]
        return cells.loc[:, cells.any()]

    header = [re.sub(r"\s*\n\s*", " ", name) for name in rows[start]]
    body = {number: row for number, row in rows.items() if number > start and row != rows[start]}
    # R gives no heading to its row names, which all differ and are no fractions.
    longer = [row for row in body.values() if len(row) == len(header) + 1]
    row_names = {row[0] for row in longer if not re.match(r"-?\d+\.", row[0])}
    if len(row_names) == len(body) > 1 and any(row[-1] for row in longer):
        header.insert(0, "")
    cells = numbered_columns({start: header} | body)
    names = cells.loc[start, cells.any()]
    names.iloc[0] = names.iloc[0] or "Unnamed: 0"  # as pandas calls it
    for column, name in names[names.duplicated() | (names == "")].items():
        problem = f"repeats the name {name!r}" if name else "has no name"
        sheet.faults[column] = f"In row {start}, {column} {problem}. Name it or delete it."
    sheet.refuse_faults()
    return cells.loc[list(body), names.index].set_axis(list(names), axis=1)


def numbered_columns(rows: Rows) -> pd.DataFrame:
    """Rows may differ in length only by empty cells at the end."""
    start, first = next(iter(rows.items()))
    if (count := sum(map(bool, first))) > MAX_COLUMNS:
        raise ValueError(f"The table has {count:,} columns; the limit is {MAX_COLUMNS}.")
    for number, row in rows.items():
        if any(row[len(first) :]) or any(first[len(row) :]):
            raise ValueError(
                f"Row {number} has {len(row)} cell(s), but row {start} has {len(first)}. Give each "
                "row one cell per column, quote text that holds the separator, and delete notes."
            )
    cells = [(row + [""] * len(first))[: len(first)] for row in rows.values()]
    names = [f"column {i + 1}" for i in range(len(first))]
    return pd.DataFrame(cells, pd.Index(list(rows), name="row"), names, object)


def find_column(names: list[str], wanted: str) -> str | None:
    """The column with this name, in any letter case."""
    alike = [wanted] if wanted in names else [name for name in names if gist(name) == gist(wanted)]
    return alike[0] if len(alike) == 1 else None


def find_target(names: list[str], target: str | int | None) -> str:
    """The column with this name or number; else the last."""
    if len(names) < 2:
        raise ValueError("Only one column was found. Separate them by commas, semicolons or tabs.")
    wanted = names[-1] if target is None else str(target).strip()
    by_number = {str(number): name for number, name in enumerate(names, start=1)}
    if found := find_column(names, wanted) or by_number.get(wanted):
        return found
    choices = f"a number from 1 to {len(names)} or one of {listing(list(map(repr, names)), 40)}"
    raise ValueError(f"No column is called {wanted!r}. Give as the target {choices}.")


def _find_start(rows: Rows) -> tuple[int, bool]:
    """The table's first row, and whether it is a header."""
    filled = {number: sum(map(bool, row)) for number, row in islice(rows.items(), 300)}
    usual = mode(filled.values())
    full = [number for number in filled if filled[number] > usual / 2][:10]
    # However wide a title is, the header is the last whole row of names above the data.
    verdicts = ((number, *_names_and_values(rows, number)) for number in full)
    for number, names, values in reversed([*takewhile(lambda v: v[2] <= usual / 2, verdicts)]):
        if not values and names > usual / 2 and filled[number] + (not rows[number][0]) >= usual:
            return number, True
    names, values = _names_and_values(rows, start := full[0])
    if not names or names > values:
        return start, names >= values
    cure = "If it is the header, give the target by name; if not, add a header."
    raise ValueError(f"Row {start} could be the header or data: {listing(rows[start], 6)}. {cure}")


def _names_and_values(rows: Rows, number: int) -> tuple[int, int]:
    """How many cells of a row stand out from those below them, and how many fit in."""
    top = rows[number]
    below = [row for n, row in islice(rows.items(), 1000) if n > number]
    if below.count(top) < len(below) / 5:  # a header may come again where files were joined
        below = [row for row in below if row != top]
    names = values = 0
    for cell, column in zip(top, zip_longest(*below, fillvalue=""), strict=False):
        known = [other for other in column if other not in GAPS]
        if cell in GAPS or not known:
            continue
        numeric = sum(map(bool, map(FIGURE.fullmatch, known[:50]))) > len(known[:50]) / 2
        if (numeric and FIGURE.fullmatch(cell)) or gist(cell) in map(gist, set(known)):
            values += 1
        elif numeric or len(set(known)) <= len(known) / 2:
            names += 1
    # Numbers may be names: years, or 0, 1, 2... A short row of data may also begin like that.
    series = [float(cell) if cell.isdecimal() else np.nan for cell in top[:-1] if cell]
    even = series == [0, 1] or (len(series) > 2 and np.ptp(np.diff(series)) == 0 < np.ptp(series))
    years = series and all(1900 < number < 2100 for number in series)
    if (even or years) and (len(series) > 2 or all(row[0] != top[0] for row in below)):
        if series[:5] == [0, 1, 2, 3, 4] or all(row[-1] != top[-1] for row in below):
            return len(top), 0
        names += 1
    return names, values
