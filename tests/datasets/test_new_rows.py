import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from committees import Committee
from committees.datasets import TABLE_NAMES, inspect_table, load

TRAINING = "id;pay;dose;sex;seen;outcome\n" + "".join(
    f"{100 + i};{900 + i % 7 * 9};{i % 5},5;{'fm'[i % 2]};1.2.2024;{'ab'[i % 3 > 0]}\n"
    for i in range(30)
)


@pytest.fixture
def save(tmp_path):
    def write(text):
        (path := tmp_path / "rows.csv").write_text(text, encoding="utf-8")
        return path

    return write


@pytest.mark.parametrize(
    "text",
    [
        "id;pay;dose;sex;seen\n7;1.250;1,125;f;today",
        "id;pay;dose;sex;seen;outcome\n7;1.250;1,125;f;;\n",
        "New patients\n\nsex;dose;pay;id;outcome\nF;1,125;1250;7;ill\n",
        "id,pay,dose,sex\n7,1250,1.125,f\n",
    ],
)
def test_one_new_row_is_read_as_training_was(save, text):
    table = inspect_table(save(TRAINING))
    new = table.read_new(save(text))
    assert new.to_dict("index") == {7: {"pay": 1250, "dose": 1.125, "sex": "f"}}
    assert new["sex"].dtype == table.X["sex"].dtype
    assert list(table.X.index) == list(table.y.index) == list(range(100, 130))


def test_new_rows_in_a_workbook_are_predicted(save, tmp_path):
    table = inspect_table(save(TRAINING))
    rows = pd.DataFrame({"pay": [None, None], "dose": [1.125, 2], "sex": ["m", None]})
    rows.to_excel(tmp_path / "new.xlsx", index=False)
    new = table.read_new(tmp_path / "new.xlsx")
    assert list(new.index) == [2, 3] and list(new["dose"]) == [1.125, 2]
    assert len(Committee(cv=2).fit(table.X, table.y).predict(new)) == 2


@pytest.mark.parametrize("row", ["a,1.5,x", "1.5,x"])
def test_no_header_with_or_without_the_target(save, row):
    table = inspect_table(save("a,1,x\nb,2,y\na,3,y\nb,4,x\n"), 1)
    assert table.read_new(save(row)).to_dict("index") == {1: {"column 2": 1.5, "column 3": "x"}}
    with pytest.raises(ValueError, match="3 cells, or one fewer without the target"):
        table.read_new(save("1,2,3,4"))


def test_a_single_feature(save):
    table = inspect_table(save("dose;y\n1,5;a\n2,5;b\n3,5;a\n1,5;b\n"))
    assert list(table.read_new(save("dose\n1,5\n2,5\n"))["dose"]) == [1.5, 2.5]


def test_an_unseen_category_is_kept_and_named(save):
    table = inspect_table(save(TRAINING))
    with pytest.warns(UserWarning, match="'sex', training never saw x"):
        assert list(table.read_new(save("pay;dose;sex\n1;2;x\n"))["sex"]) == ["x"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no rows"),
        ("pay;dose;sex\n", "no rows"),
        ("pay;Dose;sex\n1;2;f\n", "header that names 'dose'"),
        ("id;pay\n1;2\n", "header that names 'dose', 'sex'"),
        ("7;950;1,5;f\n8;960;2,5;m\n", "header that names 'pay', 'dose', 'sex'"),
        ("pay;dose;sex\nhigh;2 mg;f\n", "(?s)Row 2, column 'pay' has 'high'.*'dose' has '2 mg'"),
        ("pay,dose,sex\n950,1,5,f\n", "Row 2 has 4 cell"),
        ("pay,dose,sex\n1.250,2,f\n", "'pay'.*fraction or thousands"),
        ("pay;dose;sex\n950;2%;f\n", "'dose' has '2%'"),
    ],
)
def test_refusals(save, text, message):
    table = inspect_table(save(TRAINING))
    with pytest.raises(ValueError, match=message):
        table.read_new(save(text))


@pytest.mark.parametrize("seed", range(12))
def test_any_rows_of_a_table_read_as_they_did_in_training(save, seed):
    rng = np.random.default_rng(seed)
    X, y = load(rng.choice(TABLE_NAMES))
    rows = X.join(y).groupby("class").head(40).iloc[:, -12:]
    separator, decimal = [",.", ";,", "\t."][seed % 3]
    form = {"index": False, "header": seed % 2 == 0, "sep": separator, "decimal": decimal}
    table = inspect_table(save(rows.to_csv(**form)))
    chosen = rng.choice(len(rows), rng.integers(1, 4))
    new = table.read_new(save(rows.iloc[chosen].drop(columns="class").to_csv(**form)))
    assert_frame_equal(new, table.X.iloc[chosen].set_axis(new.index), check_dtype=False)
