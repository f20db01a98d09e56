"""From rows of text to named columns of text: the title, the header and the target."""

from statistics import mode

import pandas as pd

from committees.datasets import limits
from committees.datasets.cells import GAPS, tidy
from committees.datasets.files import Rows
from committees.datasets.numeric import FIGURE
from committees.datasets.remarks import Remarks, listing

SAVED_INDEX = "Unnamed: 0"  # pandas' name for a first column that has none


def name_columns(rows: Rows, target: str | int | None, remarks: Remarks) -> pd.DataFrame:
    """The cells below the header, indexed by their row numbers in the file."""
    if len(rows) < 2:
        raise ValueError("The file has no rows of data. Check that it was saved in full.")
    # The table starts at the first row that is more than half as full as most rows are.
    filled = {number: sum(map(bool, row)) for number, row in rows.items()}
    usual = mode(filled.values())
    start = next(number for number in rows if filled[number] > usual / 2)
    title = [number for number in rows if number < start]
    cells = _rectangle({number: rows[number] for number in rows if number >= start})

    if not _has_header(cells, target):
        remarks.notes.append("The file has no header, so the columns are numbered.")
        if title:
            remarks.leave_out(f"row {listing(title)}", "too few cells to be part of the table")
        return cells.rename(columns="column {}".format)
    if title:
        remarks.notes.append(f"The header is row {start}; what is above it is taken as a title.")
    names, body = cells.iloc[0].map(_as_name), cells.iloc[1:]
    names.iloc[0] = names.iloc[0] or SAVED_INDEX
    for column, name in names.items():
        if not name or (names == name).sum() > 1:
            problem = f"shares the name {name!r} with another" if name else "has no name"
            raise ValueError(f"Column {column} {problem} in row {start}. Name it or delete it.")
    if (again := (body == cells.iloc[0]).all(axis=1)).any():
        raise ValueError(f"Row {again.idxmax()} repeats the header. Delete it.")
    return body.set_axis(list(names), axis=1)


def find_target(names: list[str], target: str | int | None) -> str:
    """The column with this name, in any letter case, or with this number; else the last."""
    if target is None:
        return names[-1]
    wanted = _as_name(target)
    if wanted in names:
        return wanted
    alike = [name for name in names if name.casefold() == wanted.casefold()]
    if len(alike) == 1:
        return alike[0]
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return names[int(wanted) - 1]
    raise ValueError(
        f"No column is called {wanted!r}. Give as the target a number from 1 to {len(names)} "
        f"or one of {listing([repr(name) for name in alike or names], 40)}."
    )


def _as_name(cell: object) -> str:
    """A heading that a spreadsheet wraps over two lines is typed on one."""
    return " ".join(line.strip() for line in tidy(cell).splitlines())


def _rectangle(rows: Rows) -> pd.DataFrame:
    """Rows may differ in length only by empty cells at the end. Blank columns are dropped."""
    start, first = next(iter(rows.items()))
    for number, row in rows.items():
        if any(row[len(first) :]) or any(first[len(row) :]):
            raise ValueError(
                f"Row {number} has {len(row)} cell(s), but row {start} has {len(first)}. Give each "
                "row one cell per column, quote text that holds the separator, and delete titles "
                "and notes."
            )
    used = sorted({i for row in rows.values() for i, cell in enumerate(row) if cell})
    if len(used) < 2:
        raise ValueError(
            "Only one column was found. A table needs features and a target, "
            "separated by commas, semicolons or tabs."
        )
    if len(used) > limits.COLUMNS:
        raise ValueError(
            f"The table has {len(used):,} columns; the limit is {limits.COLUMNS}. Delete some."
        )
    cells = pd.DataFrame(list(rows.values()), index=list(rows), dtype=object)[used]
    return cells.where(cells.notna(), "").rename(columns=lambda i: i + 1)


def _has_header(cells: pd.DataFrame, target: str | int | None) -> bool:
    first, below = cells.iloc[0], cells.iloc[1:1000]
    below = below[(below != first).any(axis=1)]
    # pandas calls columns 0, 1, 2... A short row of data may count likewise, but ends in a label.
    counting = [cell for cell in first.iloc[:-1] if cell]
    if len(counting) > 1 and counting == [str(i) for i in range(len(counting))]:
        return len(counting) > 4 or not (below.iloc[:, -1] == first.iloc[-1]).any()
    verdicts = {column: _is_name(first[column], below[column]) for column in cells}
    names = [first[column] for column in cells if verdicts[column]]
    values = [first[column] for column in cells if verdicts[column] is False]
    names_the_target = _as_name(target).casefold() in [_as_name(n).casefold() for n in names]
    if len(names) > len(values) or names_the_target:
        return True
    if not (names and values):
        return not values
    raise ValueError(
        f"Row {first.name} could be the header or data: {names[0]!r} looks like a name and "
        f"{values[0]!r} like a value. If it is the header, give the target by name; "
        "if not, add a header."
    )


def _is_name(top: str, below: pd.Series) -> bool | None:
    """Whether the top cell of a column stands out from those below; None if nothing shows."""
    below = below[~below.isin(GAPS)]
    if top in GAPS or below.empty:
        return None
    if (below == top).any():
        return False
    if below.str.fullmatch(FIGURE).mean() > 0.5:
        return not FIGURE.fullmatch(top)
    return True if below.nunique() <= len(below) / 2 else None
