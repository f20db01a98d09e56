import pytest

from committees._support.shipped import shipped
from committees.datasets import TABLE_NAMES, load

# rows, features, nominal features, classes, gaps
CONTENTS = {
    "australian": (690, 14, 8, 2, 0),
    "balance": (625, 4, 0, 3, 0),
    "german": (1000, 24, 0, 2, 0),
    "glass": (214, 9, 0, 6, 0),
    "heart": (303, 13, 7, 2, 6),
    "image": (2310, 19, 0, 7, 0),
    "ionosphere": (351, 34, 0, 2, 0),
    "kr-vs-kp": (3196, 36, 36, 2, 0),
    "liver": (345, 6, 0, 2, 0),
    "ljubljana": (286, 9, 9, 2, 9),
    "sonar": (208, 60, 0, 2, 0),
    "tic-tac-toe": (958, 9, 9, 2, 0),
    "voting": (435, 16, 16, 2, 392),
    "vowel": (990, 10, 0, 11, 0),
    "waveform": (5000, 21, 0, 3, 0),
    "wine": (178, 13, 0, 3, 0),
}


def test_every_shipped_file_has_a_name():
    files = sorted(path.stem for path in (shipped("data") / "uci").glob("*.csv"))
    assert files == list(TABLE_NAMES)


@pytest.mark.parametrize("name", TABLE_NAMES)
def test_contents(name):
    X, y = load(name)
    nominal = X.select_dtypes("category").shape[1]
    assert (*X.shape, nominal, y.nunique(), X.isna().sum().sum()) == CONTENTS[name]
    assert X.select_dtypes("number").shape[1] == X.shape[1] - nominal
    assert y.notna().all()


def test_coded_columns_keep_integer_categories():
    categories = load("ljubljana")[0]["deg-malig"].cat.categories
    assert categories.dtype.kind == "i"
    assert list(categories) == [1, 2, 3]


def test_pima_is_withdrawn():
    with pytest.raises(ValueError, match="owner withdrew it.*own copy"):
        load("pima")


def test_a_misspelt_name_lists_the_choices():
    with pytest.raises(ValueError, match="'haert'.*glass, heart, image"):
        load("haert")
