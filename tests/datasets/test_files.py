"""Files as other programs write them."""

import csv
import re
import warnings
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from committees.datasets import inspect_table, read_table

ROWS = [["x", "ward", "y"], *([i % 7 + 0.125, "ab"[i // 6], "pq"[i % 2]] for i in range(12))]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "table"


def read(path, text, target=None, encoding="utf-8"):
    path.write_text(text, encoding=encoding)
    return inspect_table(path, target)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def as_rows(table):
    both = table.X.assign(**{table.y.name: table.y})
    return [list(both), *both.to_numpy().tolist()]


@pytest.mark.parametrize(
    "word",
    ["Größe", "âge", "città", "Año", "São", "længde", "coût", "naïve", "décès", "œuf", "µg", "°C"],
)
def test_one_western_accent(path, word):
    table = read(path, f"{word},y\n" + "1.5,p\n2.5,q\n" * 20, encoding="cp1252")
    assert list(table.X) == [word]


@pytest.mark.parametrize(
    ("encoding", "word"),
    [("cp1252", word) for word in ["niño", "fièvre", "età", "país", "høyde"]]
    + [("cp1251", word) for word in ["возраст", "Класс", "рост"]],
)
def test_one_foreign_word_among_much_ascii(path, encoding, word):
    for rows in ["1.5,p\n2.5,q\n", "1.5,typical angina\n2.5,no symptoms\n"]:
        assert list(read(path, f"{word},y\n" + rows * 200, encoding=encoding).X) == [word]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_without_a_byte_order_mark(path, encoding):
    assert list(read(path, "Größe,y\n" + "1.5,p\n2.5,q\n" * 9, encoding=encoding).X) == ["Größe"]


def test_the_code_page_of_this_computer(path, monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: "cp1250")
    table = read(path, "wiek,płeć\n" + "1.5,kobieta\n2.5,mężczyzna\n" * 20, encoding="cp1250")
    assert (table.y.name, table.y.iloc[1]) == ("płeć", "mężczyzna")


def test_ascii_is_not_utf7(path):
    assert list(read(path, "CD4+CD25+,y\n" + "1.5,p\n2.5,q\n" * 2).X) == ["CD4+CD25+"]


def test_merged_cells_and_escaped_line_ends(path):
    book = workbook(Data=[["Survey"], *ROWS])
    for cells in ["A1:C1", "B3:B8", "B9:B14"]:
        book["Data"].merge_cells(cells)
    book["Data"]["C3"] = "p_x000D_"
    book.save(path)
    assert as_rows(inspect_table(path)) == ROWS


def test_the_visible_sheet_or_the_one_with_the_target(path):
    longer = [["a", "kind"], *[[1, "u"], [2, "v"]] * 20]
    book = workbook(Lookup=longer, Data=ROWS)
    book["Lookup"].sheet_state = "hidden"
    book.save(path)
    assert as_rows(inspect_table(path)) == ROWS
    assert len(inspect_table(path, "kind").y) == 40
    workbook(Lookup=longer, Data=ROWS).save(path)
    assert as_rows(inspect_table(path, "Y")) == ROWS


def test_an_empty_fill_style(path, tmp_path):
    workbook(Data=ROWS).save(tmp_path / "clean")
    with zipfile.ZipFile(tmp_path / "clean") as clean, zipfile.ZipFile(path, "w") as odd:
        for name in clean.namelist():
            odd.writestr(name, re.sub(rb"<fill>.*?</fill>", b"<fill/>", clean.read(name)))
    assert as_rows(inspect_table(path)) == ROWS


@pytest.mark.parametrize(
    ("cell", "message"),
    [("=A2*2", "Cell A5 has a formula with no stored value"), ("#DIV/0!", "Row 5.*#DIV/0!")],
)
def test_formulas_without_a_result(path, cell, message):
    book = workbook(Notes=[["=1+1"]], Data=ROWS)
    book.save(path)
    assert as_rows(inspect_table(path)) == ROWS
    book["Data"]["A5"] = cell
    book.save(path)
    with pytest.raises(ValueError, match=message):
        inspect_table(path)


def test_an_archive_is_no_workbook(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("table.csv", "a,b\n1,2\n")
    with pytest.raises(ValueError, match="neither a text table"):
        inspect_table(path)


@pytest.mark.parametrize("separator", [" ", "\t", ","])
def test_write_table_of_r(path, separator):
    lines = [['"len"', '"part"', '"sex"']]
    for i in range(12):
        part = ['"4\\" pipe"', '"nut, 2\\""', "NA"][i % 3]
        lines.append([f'"{i + 1}"', f"{i % 5}.5", part, ['"f"', '"m"'][i % 2] if i else "NA"])
    table = read(path, "\n".join(map(separator.join, lines)))
    assert as_rows(table)[:1] + as_rows(table)[3:5] == [
        ["len", "part", "sex"],
        [3.5, '4" pipe', "m"],
        [4.5, 'nut, 2"', "f"],
    ]
    assert list(table.X.index) == list(range(2, 13))


@pytest.mark.parametrize("delimiter", [" ", ","])
@pytest.mark.parametrize("header", ["", "a b y", "Made in spring\na b y"])
def test_savetxt_of_numpy(path, delimiter, header):
    rng = np.random.default_rng(0)
    data = np.column_stack([rng.normal(size=(30, 2)), rng.integers(-1, 2, 30)])
    np.savetxt(
        path, data, delimiter=delimiter, header=header.replace("a b ", f"a{delimiter}b{delimiter}")
    )
    X, y = read_table(path)
    assert list(X) == (["a", "b"] if header else ["column 1", "column 2"])
    assert X.to_numpy().tolist() == data[:, :2].tolist()
    assert y.dtype == "int64" and list(y) == list(data[:, 2])


ARFF = """% A comment, with 'quotes
@RELATION 'the weather'
@attribute 'wind speed' REAL
@ATTRIBUTE\tgrade{1,2,3}
@attribute sky {'grey, wet', 'it\\'s fine', "clear"}
@attribute play { yes, no }

@DATA
1.125, 1, 'grey, wet', yes
% another
?,2,'it\\'s fine',no
3,3,"clear",'yes'
4,1,clear,no
"""


def test_arff(path):
    table = read(path, ARFF)
    assert list(table.X) == ["wind speed", "grade", "sky"]
    assert list(table.X.index) == [9, 11, 12, 13]
    assert list(table.X["wind speed"].fillna(0)) == [1.125, 0, 3, 4]
    assert list(table.X["grade"]) == ["1", "2", "3", "1"]
    assert list(table.X["sky"]) == ["grey, wet", "it's fine", "clear", "clear"]
    assert list(table.y) == ["yes", "no"] * 2
    assert_frame_equal(table.read_new(path), table.X)


def test_a_cell_over_several_lines_with_commas(path):
    note = "tired, pale\nno fever, no cough"
    table = read(path, "x,note,y\n" + f'1,"{note}",p\n2,none,q\n' * 3)
    assert list(table.X["note"]) == [note, "none"] * 3


WORDS = ["red", "None", "a, b", "c; d", '4" pipe', "it's", "Łódź", "x\ny, z", "5a", "3+", "<b>"]
NUMBER_FORMS = ["{:.2f}", "{:,.2f}", "${:,.2f}", "{:.2f} %", "{:.8e}"]


@pytest.mark.parametrize("seed", range(100))
def test_a_table_in_any_form_reads_back_the_same(path, seed):
    rng = np.random.default_rng(seed)

    def pick(*choices):
        return choices[rng.integers(len(choices))]

    n, separator, gap = rng.integers(30, 60), pick(*",;\t| "), pick("?", "NA", "#N/A")
    marks = pick({}, str.maketrans(".,", ",."))
    expected, written = {}, {"nth": [*range(1, n), pick(n, n - 1, gap)]} if pick(0, 1) else {}
    for name in ["dose", *(f"c {i}" for i in range(rng.integers(1, 6)))]:
        if name == "dose" or pick(0, 1):
            values = pd.Series(rng.normal(size=n) * pick(1, 100, 5000)).round(2)
            text = values.map(pick(*NUMBER_FORMS).format).str.translate(marks)
        else:
            text = pd.Series(np.resize(rng.choice(WORDS, 3, replace=False), n))
            values = text.astype("category")
        gaps = rng.random(n) < 0.05
        expected[name], written[name] = values.mask(gaps), text.mask(gaps, gap)
    labels = list(rng.permutation(np.resize(["yes", "no"], n)))
    written["label"] = [labels[0].title(), *labels[1:]]
    title = pick([], [["Survey"], []], [[f"part {i}" for i in range(len(written))]])
    with path.open("w", encoding=pick("utf-8", "utf-8-sig", "utf-16"), newline="") as file:
        form = {"lineterminator": pick("\n", "\r\n"), "quoting": pick(0, 1)}
        writer = csv.writer(file, delimiter=separator, **form)
        writer.writerows([*title, list(written), *zip(*written.values(), strict=True)])
    with warnings.catch_warnings(action="ignore"):
        X, y = read_table(path, pick(None, "LABEL"))
    assert_frame_equal(X, pd.DataFrame(expected), rtol=1e-12)
    assert list(y) == labels
