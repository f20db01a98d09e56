"""From a text file or a workbook to rows of text. Nothing is interpreted yet."""

import csv
import io
import locale
import re
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path

import python_calamine as calamine

from committees.datasets.cells import Sheet, gist, tidy

Rows = dict[int, list[str]]  # keyed by the row number that a spreadsheet shows

MAX_MEGABYTES = 100
# A table has too few accents to choose among many code pages. The computer's own is added to these.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1251"]
ARFF_ATTRIBUTE = re.compile(r"""(?im)^[ \t]*@attribute\s+('.+?'|".+?"|[^\s{]+)\s*(\{?)""")
ARFF_STRING = re.compile(r"""(["'])((?:\\.|.)*?)\1""")
R_STRING = re.compile(r'(?<![^\s,;|])"[^"\\\n]*(\\.[^"\\\n]*)+"(?![^\s,;|])')  # "4\" pipe"
BARE_FORMULA = re.compile(rb'<c r="(\w+)"(?![^>]*"str")[^>]*><f[^<]*(</f>)?(<v ?/>|<v></v>)?</c>')


def read_rows(path: Path, sheet: Sheet, heading: str, at_most: int | None = None) -> Rows:
    """The first rows that are not blank. In a workbook, a sheet with this heading is preferred."""
    import chardet

    if path.stat().st_size > MAX_MEGABYTES * 1e6:
        raise ValueError(f"The file is over the limit of {MAX_MEGABYTES} MB. Save a part of it.")
    if zipfile.is_zipfile(path):
        with suppress(calamine.CalamineError):  # any other archive is refused below
            return _workbook_rows(path, sheet, heading, at_most)
    # Lines of plain ASCII are the same in every code page, and would drown the few accents.
    clues = b"".join(re.findall(rb"(?m)^.*[\0\x80-\xff].*\n?", path.read_bytes()))
    choices = [*ENCODINGS, locale.getencoding()]
    guess = chardet.detect(clues, max_bytes=len(clues) + 1, include_encodings=choices)
    if (encoding := guess["encoding"]) is None:
        raise ValueError("This is neither a text table nor an xlsx workbook. Save it as one.")
    if not encoding.lower().startswith(("ascii", "utf")):
        sheet.cautions.append(f"Read as {encoding}. If letters look wrong, save it as CSV UTF-8.")
    return _text_rows(path.read_text(encoding, "replace").replace("\0", ""), sheet, at_most)


def _text_rows(text: str, sheet: Sheet, at_most: int | None) -> Rows:
    import clevercsv

    text = _as_csv(text, sheet)
    if not sheet.separator:
        start = "\n".join(islice(filter(str.strip, text[:15_000].split("\n")), 50))
        dialect = clevercsv.Detector().detect(start, delimiters=",;\t| ")
        sheet.separator = (dialect and dialect.delimiter) or " "
    lines = (line.strip(" \n") + "\n" for line in io.StringIO(text))
    records = csv.reader(lines, delimiter=sheet.separator, skipinitialspace=True, strict=True)
    rows: Rows = {}
    try:
        for number, row in _numbered(records, at_most):
            # Two stray quotes in one column enclose whole rows. In prose, a space follows a comma.
            long = "".join(cell for cell in row if "\n" in cell).replace(", ", "")
            if long.count(sheet.separator) == long.count("\n") * (len(row) - 1) > 0:
                raise csv.Error
            rows[number] = row
    except csv.Error as error:
        cause = 'a quote (") that is not closed at the end of its cell, or a cell that is too long'
        raise ValueError(f"Row {max(rows, default=0) + 1} has {cause}.") from error
    return rows


def _as_csv(text: str, sheet: Sheet) -> str:
    """Rewrite the habits of Weka, R and NumPy. Every row stays on its line."""
    head, *data = re.split(r"(?im)^[ \t]*@data\b.*", text, maxsplit=1)
    if data and (braces := {name.strip("'\""): b for name, b in ARFF_ATTRIBUTE.findall(head)}):
        sheet.separator, sheet.nominal = ",", {name for name in braces if braces[name]}
        body = re.sub(r"(?m)^[ \t]*%.*", "", data[0])
        body = ARFF_STRING.sub(lambda cell: '"' + cell[2].replace("\\'", "'") + '"', body)
        text = "\n" * head.count("\n") + ",".join(f'"{name}"' for name in braces) + body
    text = R_STRING.sub(lambda cell: cell[0].replace('\\"', '""'), text)
    text = re.sub(r"\A(# (?!of ).*\n)+", lambda top: re.sub("(?m)^# ", "", top[0]), text)
    return re.sub(r'"(?<![^\s,;|]"") +(?=[,;\t|])', '"', text)  # or strict reading would object


def _workbook_rows(path: Path, sheet: Sheet, heading: str, at_most: int | None) -> Rows:
    book = calamine.load_workbook(io.BytesIO(path.read_bytes()))
    tabs = [tab for tab in book.sheets_metadata if tab.typ == calamine.SheetTypeEnum.WorkSheet]
    tables, rank = {}, {}
    for tab in tabs:
        cells = book.get_sheet_by_name(tab.name, load_merged_cells=True)
        values: list = cells.to_python(skip_empty_area=False, preserve_errors=True)
        for (top, left), (bottom, _) in cells.merged_cell_ranges:
            for row in values[top:][: bottom - top + 1]:
                row[left : left + 1] = values[top][left : left + 1]
        rows = tables[tab.name] = dict(_numbered((map(_as_text, row) for row in values), at_most))
        visible = tab.visible == calamine.SheetVisibleEnum.Visible
        rank[tab.name] = bool(row_with(heading, rows)), bool(rows), visible, len(rows)
    chosen = max(rank, key=rank.__getitem__)
    if others := [repr(name) for name in tables if tables[name] and name != chosen]:
        sheet.leave_out(f"sheet {', '.join(others)}", f"only {chosen!r} is read")
    # Calamine shows such a formula as an empty cell, so it is looked for in the sheet's XML.
    xml = zipfile.Path(path, f"xl/worksheets/sheet{list(tables).index(chosen) + 1}.xml")
    if xml.exists() and (formula := BARE_FORMULA.search(xml.read_bytes())):
        cure = "Open the workbook in a spreadsheet program and save it again."
        raise ValueError(f"Cell {formula[1].decode()} has a formula with no stored value. {cure}")
    sheet.separator = ""
    return tables[chosen]


def row_with(heading: str, rows: Rows) -> int | None:
    """The first row near the top that holds this heading, and is not merely a title."""
    top = [n for n in islice(rows, 30) if heading and gist(heading) in map(gist, rows[n])]
    # A header may leave one column unnamed, so it is a title only if a later row is fuller still.
    filled = {number: sum(map(bool, rows[number])) for number in top}
    return next((number for number in top if filled[number] >= max(filled.values()) - 1), None)


def _as_text(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _numbered(records: Iterable[Iterable[str]], at_most: int | None) -> Iterable[tuple[int, list]]:
    rows = enumerate((list(map(tidy, record)) for record in records), start=1)
    return islice(((number, row) for number, row in rows if any(row)), at_most)
