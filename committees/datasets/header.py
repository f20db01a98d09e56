"""From rows of text to named columns of text: the title, the header and the target."""

import re
from itertools import islice, takewhile, zip_longest
from statistics import mode

import pandas as pd

from committees.datasets.cells import FIGURE, GAPS, gist
from committees.datasets.files import Rows
from committees.datasets.sheet import Sheet, listing

MAX_COLUMNS = 500


def name_columns(rows: Rows, heading: str, sheet: Sheet) -> pd.DataFrame:
    """The cells below the header, by their row numbers. A row with `heading` is the header."""
    if len(rows) < 2:
        raise ValueError("The file has no rows of data. Check that it was saved in full.")
    filled = {number: sum(map(bool, row)) for number, row in islice(rows.items(), 300)}
    usual = mode(filled.values())
    full = [number for number in filled if filled[number] > usual / 2][:10]
    if heading and (named := [n for n in full if gist(heading) in map(gist, rows[n])]):
        return below_header(rows, named[0], sheet)
    # However wide a title is, the header is the last whole row of names above the data.
    verdicts = ((number, _names(rows, number)) for number in full)
    for number, names in reversed([*takewhile(lambda v: v[1].count(False) <= usual / 2, verdicts)]):
        if False not in names and names.count(True) > usual / 2 and filled[number] >= usual - 1:
            return below_header(rows, number, sheet)
    if _is_header(rows, full[0]):
        return below_header(rows, full[0], sheet)
    sheet.notes.append("The file has no header, so the columns are numbered.")
    sheet.unnamed_columns = len(rows[full[0]])
    if title := [number for number in rows if number < full[0]]:
        sheet.leave_out(f"row {listing(title)}", "too few cells to be part of the table")
    cells = rectangle(rows, full[0]).rename(columns="column {}".format)
    return cells.loc[:, cells.any()]


def below_header(rows: Rows, start: int, sheet: Sheet) -> pd.DataFrame:
    if start > min(rows):
        sheet.notes.append(f"The header is row {start}; what is above it is taken as a title.")
    header = rows[start]
    body = {number: row for number, row in rows.items() if number > start and row != header}
    if not body:
        raise ValueError("The file has no rows of data. Check that it was saved in full.")
    # R gives no heading to its row names.
    row_names = {row[0] for row in body.values() if len(row) == len(header) + 1 and row[-1]}
    if len(row_names) > 0.5 * len(body) and not any(re.match(r"-?\d+\.", n) for n in row_names):
        header = ["", *header]
    cells = rectangle({start: header} | body, start)
    cells = cells.loc[:, cells.any()]
    names = cells.iloc[0].map(lambda name: re.sub(r"\s*\n\s*", " ", name))
    names.iloc[0] = names.iloc[0] or "Unnamed: 0"  # as pandas calls it
    for column, name in names[names.duplicated(keep=False) | (names == "")].items():
        problem = f"shares the name {name!r} with another" if name else "has no name"
        sheet.faults[column] = f"Column {column} {problem} in row {start}. Name it or delete it."
    sheet.refuse_faults()
    return cells.iloc[1:].set_axis(list(names), axis=1)


def rectangle(rows: Rows, start: int) -> pd.DataFrame:
    """The rows from `start` on. They may differ in length only by empty cells at the end."""
    first, rows = rows[start], {number: row for number, row in rows.items() if number >= start}
    for number, row in rows.items():
        if any(row[len(first) :]) or any(first[len(row) :]):
            raise ValueError(
                f"Row {number} has {len(row)} cell(s), but row {start} has {len(first)}. Give each "
                "row one cell per column, quote text that holds the separator, and delete notes."
            )
    if (count := sum(map(bool, first))) > MAX_COLUMNS:
        raise ValueError(f"The table has {count:,} columns; the limit is {MAX_COLUMNS}.")
    cells = [(row + [""] * len(first))[: len(first)] for row in rows.values()]
    return pd.DataFrame(cells, pd.Index(list(rows), name="row"), range(1, len(first) + 1), object)


def find_target(names: list[str], target: str | int | None) -> str:
    """The column with this name, in any letter case, or with this number; else the last."""
    if len(names) < 2:
        raise ValueError("Only one column was found. Separate them by commas, semicolons or tabs.")
    wanted = names[-1] if target is None else str(target).strip()
    alike = [wanted] if wanted in names else [n for n in names if gist(n) == gist(wanted)]
    if len(alike) == 1:
        return alike[0]
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return names[int(wanted) - 1]
    raise ValueError(
        f"No column is called {wanted!r}. Give as the target a number from 1 to {len(names)} "
        f"or one of {listing([repr(name) for name in alike or names], 40)}."
    )


def _is_header(rows: Rows, number: int) -> bool:
    """Judge a first row that is not plainly all names."""
    verdicts = _names(rows, number)
    names, values = verdicts.count(True), verdicts.count(False)
    # Columns may be called 0, 1, 2... or after years. A short row of data may count likewise.
    series = [int(cell) if cell.isdecimal() else -9 for cell in rows[number][:-1] if cell]
    counts = len(series) > 1 and series == list(range(series[0], series[0] + len(series)))
    years = len(series) > 1 and all(1900 < year < 2100 for year in series)
    if counts or years:
        below = [row for n, row in islice(rows.items(), 1000) if n > number]
        if (counts and len(series) > 4) or all(row[-1] != rows[number][-1] for row in below):
            return True
        if len(series) == 2 and any(row[0] == rows[number][0] for row in below):
            return False
    elif names > values or not (names and values):
        return names >= values
    raise ValueError(
        f"Row {number} could be the header or data: {listing(rows[number], 6)}. "
        "If it is the header, give the target by name; if not, add a header."
    )


def _names(rows: Rows, number: int) -> list[bool | None]:
    """For each cell of a row, whether it stands out from those below; None if nothing shows."""
    below = [row for n, row in islice(rows.items(), 1000) if n > number and row != rows[number]]
    verdicts: list[bool | None] = []
    for top, column in zip(rows[number], zip_longest(*below, fillvalue=""), strict=False):
        cells = [cell for cell in column if cell not in GAPS]
        if top in GAPS or not cells:
            verdicts.append(None)
        elif sum(map(bool, map(FIGURE.fullmatch, cells[:50]))) > len(cells[:50]) / 2:
            verdicts.append(not FIGURE.fullmatch(top) and top not in cells)
        elif gist(top) in map(gist, set(cells)):
            verdicts.append(False)
        else:
            verdicts.append(len(set(cells)) <= len(cells) / 2 or None)
    return verdicts
