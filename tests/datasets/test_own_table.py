import io
import re

import numpy as np
import openpyxl
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal, assert_series_equal

from committees._support.shipped import shipped
from committees.datasets import TABLE_NAMES, inspect_table, load, read_table
from committees.datasets.uci import CODED_COLUMNS

HEART = pd.read_csv(shipped("data") / "uci" / "heart.csv", dtype=str).iloc[60:120]
CLEAN = HEART.to_csv(index=False, lineterminator="\n")
HEADER, BODY = CLEAN.split("\n", 1)


@pytest.fixture
def save(tmp_path):
    def write(content):
        if isinstance(content, pd.DataFrame):
            content = content.to_csv(index=False)
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def heart_with(**columns):
    """The sample with columns added or replaced, and the label still last."""
    return HEART.drop(columns="class").assign(**columns).assign(**{"class": HEART["class"]})


def with_cell(row, column, value, table=HEART):
    changed = table.copy()
    changed.iloc[row - 2, changed.columns.get_loc(column)] = value
    return changed


def labelled(*labels):
    return HEART.assign(**{"class": np.resize(labels, len(HEART))})


def assert_is_heart(X, y):
    expected = pd.read_csv(io.StringIO(CLEAN))
    assert_series_equal(y, expected.pop("class"))
    nominal = ["sex", "cp", "restecg", "slope", "thal"]
    assert_frame_equal(X, expected.astype(dict.fromkeys(nominal, "category")))


@pytest.mark.parametrize("name", TABLE_NAMES)
def test_shipped_tables_read_as_they_load(name):
    X, y = read_table(shipped("data") / "uci" / f"{name}.csv")
    expected_X, expected_y = load(name)
    assert_frame_equal(X.astype(dict.fromkeys(CODED_COLUMNS.get(name, []), "category")), expected_X)
    assert_series_equal(y, expected_y)


FORMS = {
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "spaces as separator": HEART.to_csv(index=False, sep=" ", na_rep="?"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "blank rows": "\n" + CLEAN.replace("\n", "\n \n", 3) + ",,,\n\n",
    "title": "Heart study, spring\nExported,today\n\n" + CLEAN,
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "spaces round cells": CLEAN.replace(",", " , "),
    "no-break spaces": CLEAN.replace(" ", "\xa0", 1),
    "padding with NUL": CLEAN.replace("flat", "flat\0", 1),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "all quoted": HEART.to_csv(index=False, quoting=1),
    "? for a gap": HEART.to_csv(index=False, na_rep="?"),
    "NA for a gap": HEART.to_csv(index=False, na_rep="NA"),
    "header again": CLEAN.replace(BODY, BODY.replace("\n", f"\n{HEADER}\n", 3)),
    "other letter case": with_cell(7, "sex", HEART["sex"].iloc[5].upper()),
    "slip of the shift key": CLEAN.replace(",male", ",mAle", 1),
    "percentages": heart_with(oldpeak=HEART["oldpeak"] + "%"),
    "money": heart_with(chol="$" + HEART["chol"], age=HEART["age"] + " €"),
    "wide title": "Heart study" + ", part" * 13 + "\n" + "Ward," * 13 + "2024\n" + CLEAN,
    "wider title": "Heart study" + ", part" * 20 + "\n" + CLEAN,
    "spaces round quotes": HEART.to_csv(index=False, quoting=1).replace('","', '" , "'),
    "label written 1.0": with_cell(2, "class", HEART["class"].iloc[0] + ".0"),
}


@pytest.mark.parametrize("form", FORMS)
def test_forms_read_like_the_clean_file(save, form):
    assert_is_heart(*read_table(save(FORMS[form])))


@pytest.mark.parametrize(
    ("encoding", "labels"),
    [("cp1252", ["Zürich", "São Paulo"]), ("cp1251", ["здоровый", "больной"])],
)
def test_windows_code_pages(save, encoding, labels):
    with pytest.warns(UserWarning, match="save it as CSV UTF-8"):
        _, y = read_table(save(labelled(*labels).to_csv(index=False).encode(encoding)))
    assert list(y[:2]) == labels


def test_utf8_is_never_taken_for_a_code_page(save):
    labels = ["Größe città", "Luë Nôvâ-Giçlüvö"]
    assert list(read_table(save(labelled(*labels)))[1][:2]) == labels


def test_composed_and_separate_accents_are_one_class(save):
    assert set(read_table(save(labelled("caf\xe9", "cafe\u0301", "tea")))[1]) == {"café", "tea"}


def test_workbook_with_notes_a_title_and_dates(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "Notes"
    book.active.append(["Collected in spring"])
    sheet = book.create_sheet("Data")
    table = pd.read_csv(shipped("data") / "uci" / "heart.csv").iloc[60:120]
    table.insert(0, "seen", pd.date_range("2020-01-01", periods=60))
    for row in [["Heart study"], [], list(table), *table.itertuples(index=False)]:
        sheet.append([None, *(None if pd.isna(cell) else cell for cell in row)])
    book.save(tmp_path / "heart.XLSX")
    with pytest.warns(UserWarning, match=r"sheet 'Notes'.*\n.*'seen': dates"):
        assert_is_heart(*read_table(tmp_path / "heart.XLSX"))


@pytest.mark.parametrize("target", ["class", " CLASS", "1", 1])
def test_target_by_name_or_number(save, target):
    X, y = read_table(save(HEART.iloc[:, ::-1]), target)
    assert_is_heart(X.iloc[:, ::-1], y)


def test_a_heading_on_two_lines_is_one_name(save):
    X, y = read_table(save(HEART.rename(columns={"sex": "sex\n(at birth)"})), "sex (at birth)")
    assert y.name == "sex (at birth)" and "class" in X


def test_unknown_target_lists_the_columns(save):
    with pytest.raises(ValueError, match="'outcome'.*1 to 14.*'age', 'sex'"):
        read_table(save(CLEAN), "outcome")


def test_headerless_numbers_in_the_layout_of_pima(save):
    rows = "3,120,70,30,0,31.5,0.412,44,1\n0,91,64,0,80,24.1,1.275,23,0\n"
    X, y = read_table(save(rows + "8,160,80,22,0,35,0.2,51,1\n1,99,58,18,55,27.3,0.33,29,0\n"))
    assert list(X) == [f"column {i}" for i in range(1, 9)]
    assert list(X["column 7"]) == [0.412, 1.275, 0.2, 0.33]
    assert list(y) == [1, 0, 1, 0]


@pytest.mark.parametrize("name", ["tic-tac-toe", "voting", "heart"])
def test_headerless_tables_keep_their_first_row(save, name):
    X, y = load(name)
    read_X, read_y = read_table(save(X.join(y).to_csv(index=False, header=False, na_rep="?")))
    assert read_X.shape == X.shape
    assert list(read_y) == list(y)


def test_numbers_as_column_names(save):
    assert len(read_table(save(HEART.set_axis(range(14), axis=1)))[1]) == 60
    years = save("2019,2020,trend\n5,7,up\n3,2,down\n1,4,up\n9,6,down\n")
    assert list(read_table(years, "trend")[0]["2019"]) == [5, 3, 1, 9]


@pytest.mark.parametrize(
    ("separator", "cell", "other", "value"),
    [
        (",", "1.234", "7", 1.234),
        (",", '"1,234"', "0.5", 1234),
        (",", '"1,234.5"', "7", 1234.5),
        ("\t", "$1,200", "7", 1200),
        (",", "−2e3", "7", -2000),
        (";", "1,234", "0,5", 1.234),
        (";", "1.234", "0,5", 1234),
        (";", "1.234", "0.5", 1.234),
        (";", "1\xa0234,5", "7", 1234.5),
    ],
)
def test_decimal_marks_and_thousands(save, separator, cell, other, value):
    rows = [["a", "b", "c"], *([cell, other, label] for label in "pqpq")]
    X, _ = read_table(save("\n".join(separator.join(row) for row in rows)))
    assert list(X["a"]) == [value] * 4


@pytest.mark.parametrize("values", [["2", "3", "4", "5more"], ["+", "-", "0"]])
def test_a_few_repeated_words_among_a_few_numbers_are_categories(save, values):
    X, _ = read_table(save(heart_with(a=np.resize(values, 60))))
    assert list(X["a"].cat.categories) == values


SHUFFLED = np.random.default_rng(0).permutation(60)
LEFT_OUT = {
    "saved index": (HEART.to_csv(), "'Unnamed: 0': a row number"),
    "shuffled counter": (heart_with(case=SHUFFLED), "'case': a row number"),
    "rising numbers": (heart_with(case=np.arange(60) ** 2), "'case': a row number"),
    "named ID": (heart_with(patientId=SHUFFLED // 2 * 37), "'patientId': a row number"),
    "ID typed twice": (heart_with(nth=[1, *range(1, 60)]), "'nth': a row number"),
    "ID left empty": (heart_with(nth=[*range(30), "", *range(31, 60)]), "'nth': a row number"),
    "ID with slips": (heart_with(nth=["1a", 2222, *SHUFFLED[2:]]), "'nth': a row number"),
    "visits": (heart_with(Patient=np.arange(60) // 3), "'Patient': a row number"),
    "dates as numbers": (heart_with(seen=[20240131, 20231201] * 30), "'seen': dates"),
    "text ID": (heart_with(code=[f"P-{i}" for i in SHUFFLED]), "'code': free text"),
    "free text": (heart_with(note=[f'"ill",\nday {i}' for i in SHUFFLED]), "'note': free text"),
    "dates": (heart_with(seen=["31.01.2024", "1.2.2024"] * 30), "'seen': dates"),
    "month names": (heart_with(seen=["31 Jan 2024", "Feb 1, 2024"] * 30), "'seen': dates"),
    "empty column": (heart_with(spare=""), "'spare': it is empty"),
    "no label": (CLEAN + "Total" + "," * 13, r"1 row\(s\) with no label: row 62"),
    "NA among numeric labels": (CLEAN + "1," * 13 + "NA", "no label: row 62"),
}


@pytest.mark.parametrize("trap", LEFT_OUT)
def test_what_is_left_out_is_named(save, trap):
    content, message = LEFT_OUT[trap]
    with pytest.warns(UserWarning, match=message):
        assert_is_heart(*read_table(save(content)))
    assert re.search(message, str(inspect_table(save(content))))


def test_measurements_are_not_taken_for_identifiers(save):
    columns = {"income": SHUFFLED * 137, "lipid": SHUFFLED // 2, "ID": SHUFFLED / 7}
    assert list(read_table(save(heart_with(**columns)))[0])[-3:] == list(columns)


def test_none_is_a_class_and_a_category(save):
    X, y = read_table(save(labelled("None", "Mild").assign(sex=["None", "Some"] * 30)))
    assert list(y[:2]) == ["None", "Mild"]
    assert list(X["sex"][:2]) == ["None", "Some"]


def test_na_is_a_class_if_it_marks_no_gaps(save):
    with pytest.warns(UserWarning, match="'NA' in column 'class' is read as a class"):
        _, y = read_table(save(labelled("NA", "EU")))
    assert list(y) == ["NA", "EU"] * 30


REFUSED = {
    "stray word": (with_cell(7, "chol", "high"), "Row 7, column 'chol' has 'high'"),
    "stray among few": (with_cell(7, "ca", "two"), "Row 7, column 'ca' has 'two'"),
    "many strays": (heart_with(a=[*range(20), *["lost"] * 40]), "Row 22, column 'a' has 'lost'"),
    "dashes among few": (heart_with(a=[1.5, 2.5, "-"] * 20), "Row 4, column 'a' has '-'.*a gap"),
    "formula errors": (heart_with(a=[1, 2, "#DIV/0!"] * 20), "Row 4, column 'a'.*a gap"),
    "dashes among labels": (labelled("0", "1", "-"), "Row 4, column 'class' has '-'.*a gap"),
    "two marks": (with_cell(7, "oldpeak", "2,5"), "Row 7, column 'oldpeak' has '2,5'"),
    "infinity": (with_cell(7, "chol", "inf"), "Row 7, column 'chol' has 'inf'"),
    "overflow": (with_cell(7, "chol", "1e999"), "Row 7, column 'chol' has '1e999'"),
    "units": (heart_with(age=HEART["age"] + " years"), "Row 2, column 'age'.*no units"),
    "1,234": ("a;c\n7;p\n1,234;q\n5;p\n6;q\n", "Row 3, column 'a'.*fraction or thousands"),
    "1.234": ("a;c\n7;p\n1.234;q\n5;p\n6;q\n", "Row 3, column 'a'.*fraction or thousands"),
    "950 and 1.250": (heart_with(a=[950, "1.250", 875] * 20), "'1.250'.*fraction or thousands"),
    "950 and 1.251": (heart_with(a=[950, "1.251", 875] * 20), "'1.251'.*fraction or thousands"),
    "ticked boxes": ("pay,ticks,y\n" + '950,1,p\n"1,250","1,2",q\n' * 2, "'1,250'.*or thousands"),
    "two currencies": (heart_with(a=["$5", "€6"] * 30), "Row 3, column 'a' has '€6'.*one unit"),
    "0.5 among percentages": (heart_with(a=["5%", "0.5"] * 30), "Row 3.*one unit"),
    "0,1,2,3,0": ("0,1,2,3,0\n" + "1.5,2,3,4,0\n2.5,1,1,3,1\n" * 3, "could be the header or data"),
    "0,1,0": ("0,1,0\n" + "0.5,0.2,0\n0.3,0.1,1\n" * 3, "header or data"),
    "wavelengths": ("400,410,420,ripe\n" + "5,2,1,ripe\n3,1,4,raw\n" * 3, "header or data"),
    "a and A": (labelled("a", "A", "b", "B"), "column 'class' has '[aA]'.*Spell them alike"),
    "class as heading": ("2019,2020,churn\n" + "5,7,churn\n3,2,stay\n" * 3, "header or data"),
    "ditto marks": (CLEAN.replace("flat", '"', 2), "quote.*not closed"),
    "all faults at once": (
        with_cell(9, "class", "7", with_cell(8, "age", "old", with_cell(7, "chol", "high"))),
        "Row 9, column 'class'.*\nRow 8, column 'age'.*\nRow 7, column 'chol'",
    ),
    "class of one": (with_cell(7, "class", "2"), "Row 7, column 'class' has '2', the only row"),
    "NA both ways": (labelled("NA", "EU").fillna("NA"), "Row 2, column 'class'.*marks gaps"),
    "one class": (labelled("a"), "'class', has 1 different"),
    "continuous target": (labelled(*SHUFFLED / 7), "'class', has 60 different"),
    "short row": (CLEAN + "1,2\n", "Row 62 has 2 cell.*row 1 has 14"),
    "long row": (CLEAN + "1," * 14 + "1\n", "Row 62 has 15 cell.*row 1 has 14"),
    "open quote": (
        HEADER + "\n" + BODY.replace("flat", '"flat', 2),
        "Row 2 has a quote.*not closed",
    ),
    "same name": (CLEAN.replace("chol", "age", 1), "missing or repeated: see column 5"),
    "no name": (CLEAN.replace("chol", "", 1), "missing or repeated: see column 5"),
    "no features": (heart_with(id=SHUFFLED)[["id", "class"]], "No feature is left.*'id'"),
    "one column": ("a\nb\nc\n", "Only one column"),
    "header only": (HEADER, "no rows"),
    "empty file": ("", "no rows"),
    "cut in a letter": ((CLEAN + "éé").encode()[:-1], "Row 62 has 1 cell"),
    "old Excel": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "neither a text table"),
}


@pytest.mark.parametrize("trap", REFUSED)
def test_refusals_name_the_place_and_the_cause(save, trap):
    content, message = REFUSED[trap]
    with pytest.raises(ValueError, match=message):
        read_table(save(content))


@pytest.mark.parametrize(
    ("limit", "value", "message"),
    [
        ("files.MAX_MEGABYTES", 0.001, "limit of 0.001 MB"),
        ("own_table.MAX_ROWS", 59, "59 rows.*--sample"),
        ("own_table.MAX_ROWS", 10, "10 rows.*--sample"),
        ("header.MAX_COLUMNS", 13, "14 columns; the limit is 13"),
        ("columns.MAX_CATEGORIES", 3, "'cp'.* 4 categories"),
        ("columns.MAX_CATEGORIES_IN_ALL", 5, "categories; the limit is 5"),
        ("columns.MAX_CLASSES", 1, "has 2 different"),
    ],
)
def test_limits(save, monkeypatch, limit, value, message):
    monkeypatch.setattr(f"committees.datasets.{limit}", value)
    with pytest.raises(ValueError, match=message):
        read_table(save(CLEAN))


def test_a_sample_is_stratified_repeatable_and_gets_under_the_limit(save, monkeypatch):
    monkeypatch.setattr("committees.datasets.own_table.MAX_ROWS", 100)
    labels = np.array(["a"] * 700 + ["b"] * 298 + ["rare"] * 2)
    path = save(pd.DataFrame({"x": np.arange(1000) + 0.5, "y": labels}))
    X, y = read_table(path, sample=100)
    assert y.value_counts().to_dict() == {"a": 69, "b": 29, "rare": 2}
    assert list(labels[X["x"].astype(int)]) == list(y)
    assert_frame_equal(X, read_table(path, sample=100)[0])
    with pytest.raises(ValueError, match="at least 6"):
        read_table(path, sample=5)


def test_summary(save):
    path = save("id,age,sex,ill\n1,30,f,no\n2,?,m,yes\n3,41,f,no\n4,52,m,yes\n5,29,m,no\n6,33,f,\n")
    assert str(inspect_table(path)).splitlines() == [
        "5 rows, target 'ill'",
        "Classes (2): no (3), yes (2)",
        "Numeric columns (1): age",
        "Nominal columns (1): sex",
        "Gaps: age (1)",
        "Left out 1 row(s) with no label: row 7.",
        "Left out column 'id': a row number or ID, which can give the class away.",
    ]


WORDS = ["red", "None", "a, b", "c; d", 'say "hi"', "it's", "Łódź", "男", "$x_1$", "<b>", "10-19"]


@pytest.mark.parametrize("seed", range(60))
def test_a_written_table_reads_back_the_same(tmp_path, seed):
    rng = np.random.default_rng(seed)
    n = rng.integers(20, 80)
    X = pd.DataFrame({"first": rng.normal(size=n).round(2)})
    for name in rng.choice(WORDS, rng.integers(1, 7), replace=False):
        column = [
            pd.Series(rng.normal(size=n) * 10.0 ** rng.integers(-8, 8)).round(10),
            pd.Series(rng.integers(-9, 9, n)),
            pd.Series(rng.choice(rng.choice(WORDS, 3), n)),
        ][rng.integers(3)].mask(rng.random(n) < 0.1)
        X[str(name)] = column if column.dtype.kind in "if" else column.astype("category")
    y = pd.Series(np.resize(rng.choice([WORDS, range(11)][seed % 2], 3, replace=False), n))
    table = X.assign(label=y)
    if seed % 5 == 0:
        table.to_excel(path := tmp_path / "table.xlsx", index=False)
    else:
        table.to_csv(
            path := tmp_path / "table.csv",
            index=False,
            sep=str(rng.choice([",", ";", "\t"])),
            decimal=str(rng.choice([".", ","])),
            na_rep=str(rng.choice(["", "?", "NA"])),
            encoding=str(rng.choice(["utf-8", "utf-8-sig", "utf-16"])),
            lineterminator=str(rng.choice(["\n", "\r\n", "\r"])),
        )
    read_X, read_y = read_table(path)
    assert_frame_equal(read_X, X, rtol=1e-14, atol=0)
    assert list(read_y) == list(y)


@pytest.mark.parametrize(
    "values",
    [
        ["0", "1", "2"] * 3 + ["3+"],
        ["5a", "5b", "6a", "6b", "7a", "8a"] * 2,
        [f"{year}{form}" for year in range(1, 14) for form in "ab"] * 3,
        ["AA", "Aa", "aa"] * 4,
        ["AABB", "AaBb", "aabb"] * 4,
        ["hid", "hId", "had"] * 4,
    ],
)
def test_grades_and_codes_are_categories_as_written(save, values):
    X, _ = read_table(save(pd.DataFrame({"a": values, "y": np.resize(["p", "q"], len(values))})))
    assert list(X["a"]) == values


def test_spellings_of_a_label_are_one_class(save):
    table = inspect_table(save(labelled("yes", "no", "Yes", "yes", "NO.", "no")))
    assert list(table.y[:6]) == ["yes", "no", "yes", "yes", "no", "no"]
    assert "In 'class', 'Yes' is read as 'yes'." in str(table)


def test_a_title_with_a_year_over_a_narrow_table(save):
    X, _ = read_table(save("Survey, 2024\n\na,b,y\n" + "1.5,2,p\n2.5,3,q\n" * 3))
    assert list(X) == ["a", "b"] and len(X) == 6


def test_a_last_row_that_happens_to_count_up_is_data(save):
    assert len(read_table(save("a,b,c,y\n5,1,2,p\n3,3,0,q\n7,2,2,q\n1,2,3,p\n"))[1]) == 4


def test_a_wide_title_over_numbered_headings(save):
    X, _ = read_table(save("a,b,c,d\n0,1,2,y\n" + "5,1,2,p\n3,3,0,q\n" * 2))
    assert list(X) == ["0", "1", "2"] and len(X) == 4


def test_spaces_inside_a_value_make_no_new_category(save):
    X, _ = read_table(save(heart_with(dose=["5 mg", "10 mg", "5mg", "5 mg"] * 15)))
    assert list(X["dose"].cat.categories) == ["10 mg", "5 mg"]


@pytest.mark.parametrize("first", ["1,2,3,5.75", "0,1,2,99"])
def test_a_first_row_that_happens_to_count_up_is_data(save, first):
    X, _ = read_table(save(f"y,a,b,c\n{first}\n" + "0,5,1,2.5\n1,3,3,0.5\n" * 3), 1)
    assert list(X) == ["a", "b", "c"] and len(X) == 7


@pytest.mark.parametrize("labels", [("male", "female"), ("MALE", "FEMALE"), ("YES", "NO")])
@pytest.mark.parametrize("gap", ["", "NA"])
def test_na_beside_words_is_no_label(save, labels, gap):
    with pytest.warns(UserWarning, match=r"20 row\(s\) with no label"):
        assert set(read_table(save(labelled(*labels, "NA").fillna(gap)))[1]) == set(labels)


def test_minus_999_is_a_gap_only_far_from_the_other_values(save):
    with pytest.warns(UserWarning, match="-999 in column 'a'"):
        X, _ = read_table(save(heart_with(a=[-999, -3, 5] * 20, b=[-999, -700, 5] * 20)))
    assert (X["a"].isna().sum(), X["b"].isna().sum()) == (20, 0)


@pytest.mark.parametrize("seed", range(10))
def test_rising_numbers_are_an_id_only_where_the_classes_come_in_blocks(save, seed):
    rng = np.random.default_rng(seed)
    salary = np.sort(rng.choice(np.arange(20_000, 90_000), 100, replace=False))
    rich = salary + rng.normal(0, 10_000, 100) > 55_000
    table = pd.DataFrame({"Salary": salary, "x": rng.normal(size=100), "y": rich})
    assert list(inspect_table(save(table)).X) == ["Salary", "x"]
    assert list(inspect_table(save(table.assign(y=np.sort(rich)))).X) == ["x"]


def test_a_counter_is_found_in_a_sample_of_a_shuffled_file(save):
    nth = np.random.default_rng(0).permutation(1000)
    table = pd.DataFrame({"nth": nth, "x": nth % 7, "y": nth < 500})
    assert list(inspect_table(save(table), sample=100).X) == ["x"]


@pytest.mark.parametrize("ids", [np.arange(200), np.arange(200) % 100])
def test_a_table_pasted_twice(save, ids):
    noise = pd.DataFrame(np.random.default_rng(0).normal(size=(100, 3)), columns=list("abc"))
    table = inspect_table(save(pd.concat([noise] * 2).assign(nth=ids, y=ids % 100 < 50)))
    assert list(table.X) == list("abc") and table.X.index.is_unique
    assert list(table.groups) == list(range(100)) * 2
    assert "100 row(s) are copies" in str(table)


@pytest.mark.parametrize("header", ["", "colour,y\n"])
def test_a_common_row_is_not_taken_for_a_repeated_header(save, header):
    assert list(read_table(save(header + "red,p\nblue,q\n" * 10))[1]) == ["p", "q"] * 10
