"""From a text file or a workbook to rows of text. Nothing is interpreted yet."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any

from committees.datasets.cells import gist, tidy
from committees.datasets.sheet import Sheet

Rows = dict[int, list[str]]  # keyed by the row number that a spreadsheet shows

MAX_MEGABYTES = 100
NOT_A_TABLE = "This is neither a text table nor an xlsx workbook. Save it as CSV UTF-8 or xlsx."
# A table has too few accents to tell one Latin code page from another, so only one is on offer.
ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be cp1252 cp1251 cp1253 cp932 gb18030"
ATTRIBUTE = re.compile(r"""(?im)^[ \t]*@attribute\s+(?:'(.+?)'|"(.+?)"|([^\s{]+))\s*(\{?)""")
UNCALCULATED = re.compile(
    rb'<c r="(\w+)"(?![^>]*"str")[^>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>'
)


def read_rows(path: Path, sheet: Sheet, heading: str, at_most: int | None = None) -> Rows:
    """The first rows that are not blank. In a workbook, a sheet with this heading is preferred."""
    if path.stat().st_size > MAX_MEGABYTES * 1e6:
        raise ValueError(f"The file is over the limit of {MAX_MEGABYTES} MB. Save a part of it.")
    if zipfile.is_zipfile(path):
        return _workbook_rows(path, sheet, heading, at_most)
    return _text_rows(_decode(path.read_bytes(), sheet), sheet, at_most)


def _decode(content: bytes, sheet: Sheet) -> str:
    import chardet

    guess = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=ENCODINGS.split())
    if (encoding := guess["encoding"]) is None:
        raise ValueError(NOT_A_TABLE)
    if not encoding.lower().startswith(("ascii", "utf")):
        sheet.cautions.append(f"Read as {encoding}. If letters look wrong, save it as CSV UTF-8.")
    try:
        return io.TextIOWrapper(io.BytesIO(content), encoding).read().replace("\0", "")
    except UnicodeDecodeError as error:
        raise ValueError(f"Some of the file is not {encoding}. Save it as CSV UTF-8.") from error


def _text_rows(text: str, sheet: Sheet, at_most: int | None) -> Rows:
    import clevercsv

    options: dict[str, Any] = {}
    if ATTRIBUTE.search(text[:100_000]) and (data := re.search(r"(?im)^[ \t]*@data\b.*", text)):
        # ARFF is a CSV file with a longer header, which is put on the line of `@data`.
        names = {"".join(name): brace for *name, brace in ATTRIBUTE.findall(text, 0, data.start())}
        sheet.separator, sheet.nominal = ",", {name for name in names if names[name]}
        body = re.sub(r"(?m)^[ \t]*%.*", "", text[data.end() :])
        header = ",".join(re.sub(r"(\W)", r"\\\1", name) for name in names)
        text = "\n" * text.count("\n", 0, data.start()) + header + body
        options = {"quotechar": "'" if "'" in body else '"', "escapechar": "\\"}
    text = re.sub(r"\A(# (?!of ).*\n)+", lambda top: re.sub("(?m)^# ", "", top[0]), text)  # NumPy
    if '\\"' in text and not options:  # R writes a quote inside a cell as \", and CSV as ""
        quoted = r'(?<![^\s,;|])"(?:[^"\\\n]|\\.)*"(?![^\s,;|])'
        text = re.sub(quoted, lambda cell: cell[0].replace('\\"', '""'), text)
    if not sheet.separator:
        start = "\n".join(islice(filter(str.strip, text[:15_000].split("\n")), 50))
        dialect = clevercsv.Detector().detect(start, delimiters=",;\t|")
        sheet.separator = (dialect and dialect.delimiter) or " "
    separator = sheet.separator
    # Strict reading finds stray quotes, but would also object to spaces after a closing one.
    text = re.sub(r"""(["']) +(?=[,;\t|\n])""", r"\1", text)
    lines = (line.strip(" \n") + "\n" for line in io.StringIO(text))
    records = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True, **options)
    rows: Rows = {}
    try:
        _gather(records, rows, at_most)
    except csv.Error as error:
        raise ValueError(
            f'A quote (") in row {max(rows, default=0) + 1} is not closed where its cell ends. '
            "Close it, remove it, or double it if it belongs to the text."
        ) from error
    for number, row in rows.items():
        # Two stray quotes in one column enclose whole rows. In prose, a space follows a comma.
        cells = "".join(cell for cell in row if "\n" in cell).replace(", ", "")
        if cells and cells.count(separator) == cells.count("\n") * (len(row) - 1) > 0:
            raise ValueError(f'A quote (") in row {number} swallows the rows below it. Remove it.')
    return rows


def _workbook_rows(path: Path, sheet: Sheet, heading: str, at_most: int | None) -> Rows:
    import python_calamine as calamine

    sheet.separator = ""
    tables: dict[str, Rows] = {}
    rank = {}
    try:
        book = calamine.load_workbook(io.BytesIO(path.read_bytes()))
        for tab in book.sheets_metadata:
            if tab.typ == calamine.SheetTypeEnum.WorkSheet:
                values = _values(book.get_sheet_by_name(tab.name, load_merged_cells=True))
                rows = tables[tab.name] = _gather(values, {}, at_most)
                top = {gist(cell) for row in islice(rows.values(), 20) for cell in row if cell}
                visible = tab.visible == calamine.SheetVisibleEnum.Visible
                rank[tab.name] = bool(rows), gist(heading) in top, visible, len(rows)
    except calamine.CalamineError as error:
        raise ValueError(NOT_A_TABLE) from error
    chosen = max(rank, key=rank.__getitem__)
    for name in tables:
        if name != chosen and tables[name]:
            sheet.leave_out(f"sheet {name!r}", f"only {chosen!r} is read")
    # Calamine shows such a formula as an empty cell, so it is looked for in the sheet's XML.
    xml = zipfile.Path(path, f"xl/worksheets/sheet{list(tables).index(chosen) + 1}.xml")
    if xml.exists() and (formula := UNCALCULATED.search(xml.read_bytes())):
        raise ValueError(
            f"Cell {formula[1].decode()} has a formula with no stored value. "
            "Open the workbook in a spreadsheet program and save it again."
        )
    return tables[chosen]


def _values(tab: Any) -> Iterable[list[str]]:
    """A cell that is merged downwards counts in each of its rows."""
    values = tab.to_python(skip_empty_area=False, preserve_errors=True)
    for (top, column), (bottom, _) in tab.merged_cell_ranges:
        for row in values[top + 1 : bottom + 1]:
            row[column : column + 1] = values[top][column : column + 1]
    for row in values:
        yield [
            str(cell).removesuffix(".0")
            if type(cell) is float
            else str(getattr(cell, "value", cell))
            for cell in row
        ]


def _gather(records: Iterable[list[str]], rows: Rows, at_most: int | None) -> Rows:
    numbered = enumerate((list(map(tidy, record)) for record in records), start=1)
    rows.update(islice(((number, row) for number, row in numbered if any(row)), at_most))
    return rows
