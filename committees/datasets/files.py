"""From a CSV file or a workbook to rows of text. Nothing is interpreted yet."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from committees.datasets import limits
from committees.datasets.cells import tidy
from committees.datasets.remarks import Remarks

Rows = dict[int, list[str]]  # keyed by the row number that a spreadsheet shows

NOT_A_TABLE = "This is neither a text table nor an xlsx workbook. Save it as CSV UTF-8 or xlsx."


def read_rows(path: Path, at_most: int | None, remarks: Remarks) -> tuple[Rows, str]:
    """The first rows that are not blank, and the separator ("" for a workbook)."""
    if path.stat().st_size > limits.MEGABYTES * 1e6:
        raise ValueError(
            f"The file is over the limit of {limits.MEGABYTES} MB. "
            "Save a random part of its rows as a new file."
        )
    content = path.read_bytes()
    if zipfile.is_zipfile(path):
        return _largest_sheet(content, at_most, remarks), ""
    return _text_rows(_decode(content, remarks), at_most)


def _decode(content: bytes, remarks: Remarks) -> str:
    import chardet

    encoding = chardet.detect(content, max_bytes=len(content) + 1)["encoding"]
    if encoding is None:
        raise ValueError(NOT_A_TABLE)
    if not encoding.lower().startswith(("ascii", "utf")):
        remarks.cautions.append(
            f"The file does not name its encoding and was read as {encoding}. "
            "If any letters look wrong, save it as CSV UTF-8."
        )
    try:
        return content.decode(encoding).replace("\0", "")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise ValueError(f"Line {line} is not {encoding}. Save the file as CSV UTF-8.") from error


def _text_rows(text: str, at_most: int | None) -> tuple[Rows, str]:
    import clevercsv

    lines = io.StringIO(text, newline=None).readlines()
    start = "".join(islice(filter(str.strip, lines), 50))[:15_000]
    dialect = clevercsv.Detector().detect(start, delimiters=",;\t|")
    separator = (dialect and dialect.delimiter) or " "
    if separator == " ":
        lines = [line.strip() + "\n" for line in lines]
    records = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        rows = _tidy_rows(records, at_most)
    except csv.Error as error:
        raise ValueError(
            f'A cell is too long by line {records.line_num}. Shorten it, or close its quote (").'
        ) from error
    for number, row in rows.items():
        if any("\n" in cell and cell.count(separator) >= len(row) - 1 for cell in row):
            raise ValueError(
                f'A quote (") in row {number} swallows the rows below it. Close or remove it.'
            )
    return rows, separator


def _largest_sheet(content: bytes, at_most: int | None, remarks: Remarks) -> Rows:
    import openpyxl

    sheets = {}
    try:
        # openpyxl warns of styles and extensions that it skips; only values matter here.
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs record a wrong size
                if rows := _tidy_rows(sheet.values, at_most):
                    sheets[sheet.title] = rows
    except (KeyError, OSError, SyntaxError, zipfile.BadZipFile) as error:
        raise ValueError(NOT_A_TABLE) from error
    if not sheets:
        return {}
    largest = max(sheets, key=lambda title: len(sheets[title]))
    rows = sheets.pop(largest)
    for title in sheets:
        remarks.leave_out(f"sheet {title!r}", f"only the longest sheet, {largest!r}, is read")
    width = max(map(len, rows.values()))
    return {number: row + [""] * (width - len(row)) for number, row in rows.items()}


def _tidy_rows(records: Iterable[Iterable[object]], at_most: int | None) -> Rows:
    rows = ([tidy(cell) for cell in record] for record in records)
    not_blank = ((number, row) for number, row in enumerate(rows, start=1) if any(row))
    return dict(islice(not_blank, at_most))
