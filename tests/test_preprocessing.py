import copy

import numpy as np
import pandas as pd
import pytest
from sklearn.preprocessing import StandardScaler

from committees.preprocessing import AutoPreprocessor


def test_numbers_are_standardised_and_the_input_is_left_alone():
    X = np.random.default_rng(0).normal(5, 3, size=(20, 3))
    X[:, 1] = 0.1
    before = X.copy()
    expected = StandardScaler().fit_transform(X)
    np.testing.assert_allclose(AutoPreprocessor().fit_transform(X), expected, atol=1e-12)
    assert (before == X).all()


@pytest.mark.parametrize("dtype", ["Int64", "Float64", object, float])
def test_any_kind_of_numeric_gap_becomes_the_mean(dtype):
    X = pd.DataFrame({"a": pd.Series([1, None, 3], dtype=dtype), "empty": np.nan})
    assert AutoPreprocessor().fit_transform(X).tolist() == [[-1, 0], [0, 0], [1, 0]]


def test_categories_match_whatever_their_type_or_order():
    fitted = AutoPreprocessor().fit(pd.DataFrame({"a": pd.Categorical([1, 2, None], [1, 2, 3])}))
    for values in ([2, 3, None], ["2", "3", None], pd.Categorical([2, 3, None], [3, 2])):
        encoded = fitted.transform(pd.DataFrame({"a": values}))
        assert encoded.tolist() == [[0, 0, 1], [0, 0, 0], [1, 0, 0]]


def test_numbers_in_a_list_with_text_stay_numbers():
    assert AutoPreprocessor().fit_transform([[1, "a"], [3, "b"]]).tolist() == [
        [-1, 1, 0],
        [1, 0, 1],
    ]


def test_refusals_name_the_column():
    with pytest.raises(TypeError, match="'a' mixes .* 'oops'"):
        AutoPreprocessor().fit(pd.DataFrame({"a": [1, 2, "oops"]}))
    with pytest.raises(ValueError, match="'id' has 1001 categories"):
        AutoPreprocessor().fit(pd.DataFrame({"id": [f"r{i}" for i in range(1001)]}))
    fitted = AutoPreprocessor().fit(pd.DataFrame({"a": [1, 2]}))
    for value in ("oops", np.inf):
        with pytest.raises(ValueError, match="Column 'a'"):
            fitted.transform(pd.DataFrame({"a": [value]}))


@pytest.mark.parametrize(
    ("trained", "asked"),
    [
        ([False, True], [0, 1]),
        ([False, True], [0.0, 1.0]),
        (["FALSE", "TRUE"], [False, True]),
        (pd.Categorical([0, 1]), [False, True]),
        (["01", "02"], [1, 2]),
        (["1.50", "2.0"], [1.5, 2]),
        (pd.Categorical(np.float32([0.1, 0.2])), np.float32([0.1, 0.2])),
    ],
)
def test_a_category_that_lost_its_type_is_still_known(trained, asked):
    fitted = AutoPreprocessor().fit(pd.DataFrame({"a": trained}))
    assert fitted.transform(pd.DataFrame({"a": asked})).tolist() == [[1, 0], [0, 1]]


def test_codes_that_differ_only_as_text_stay_apart():
    fitted = AutoPreprocessor().fit(pd.DataFrame({"a": ["001", "01"]}))
    assert fitted.transform(pd.DataFrame({"a": ["01", "1"]})).tolist() == [[0, 1], [0, 0]]
    with pytest.raises(ValueError, match=r"'a', 1 could be any of \['001', '01'\]"):
        fitted.transform(pd.DataFrame({"a": [1]}))


@pytest.mark.parametrize("value", [pd.Timestamp(0), pd.Timestamp(0, tz="UTC"), pd.Timedelta(1), 1j])
@pytest.mark.parametrize("others", [{}, {"b": "text"}])
def test_a_date_does_not_pass_as_a_number(value, others):
    fitted = AutoPreprocessor().fit(pd.DataFrame({"a": [1, 2], **others}))
    with pytest.raises(ValueError, match="Column 'a' was numeric"):
        fitted.transform(pd.DataFrame({"a": [value], **others}))


@pytest.mark.parametrize(
    "cells",
    [
        [*map(str, np.linspace(0, 1, 30)), "?"],
        [*(f"{n},5" for n in range(30)), "unknown"],
        [f"{n}%" for n in range(30)],
        ["1", "2", "3", "?"],
        [*"0123456789", "unknown"],
    ],
)
def test_numbers_as_text_do_not_become_categories(cells):
    table = pd.DataFrame({"dose": cells})
    with pytest.raises(ValueError, match="'dose' holds numbers as text"):
        AutoPreprocessor().fit(table)
    assert AutoPreprocessor().fit_transform(table.astype("category")).shape[1] == len(cells)


def test_an_array_of_numbers_and_text_keeps_its_numbers():
    rows = [[1, "a"], [3, "b"], [np.nan, "a"]]
    expected = AutoPreprocessor().fit_transform(rows).tolist()
    assert AutoPreprocessor().fit_transform(np.array(rows)).tolist() == expected


def test_columns_go_by_name():
    table = pd.DataFrame({"a": [1, 2, 4], "b": [9, 7, 1], "c": list("xyx")})
    fitted = AutoPreprocessor().fit(table)
    assert (fitted.transform(table.iloc[:, ::-1]) == fitted.transform(table)).all()
    with pytest.raises(ValueError, match=r"Missing: \['b'\]"):
        fitted.transform(table.rename(columns={"b": "B"}))


def test_the_encoding_stays_only_with_whole_rows():
    Z = AutoPreprocessor().fit_transform(pd.DataFrame({"a": [1, 2, 4], "c": list("xyx")}))
    for rows in (Z[1:], Z[[0, 2]], Z[[0, 2], ...], Z[:2, :], Z.copy(), copy.deepcopy(Z)):
        assert rows.encoding == Z.encoding
    for changed in (Z[:, ::-1], Z[..., [2, 1, 0]], Z.T, 2 * Z, Z[0]):
        assert getattr(changed, "encoding", None) is None
    assert type(Z.sum()) is np.float64


@pytest.mark.parametrize("cells", [["<50", ">=50", "?"], [*"012", "3+", "-"], ["2", "4", "more"]])
def test_ranges_and_words_are_categories(cells):
    assert AutoPreprocessor().fit_transform(pd.DataFrame({"a": cells})).shape[1] == len(cells)
