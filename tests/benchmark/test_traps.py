"""Tables on which a careless protocol gives a confident wrong answer."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier

from committees.benchmark import report
from committees.benchmark.data import checked_tables, gives_away
from committees.benchmark.fold import TrainedFold
from committees.benchmark.protocol import outer_folds
from committees.datasets import copy_groups, load

QUICK = {"members": [("tree", DecisionTreeClassifier())], "rivals": []}


def noise(*sizes, seed=0):
    """Sorted by class."""
    y = np.repeat(list("abcdefghij")[: len(sizes)], sizes)
    return pd.DataFrame(
        np.random.default_rng(seed).normal(size=(len(y), 4)), columns=list("pqrs")
    ), y


def text_of(results):
    return " ".join(str(report(results)).split())


def test_noise_pasted_twice_scores_as_noise(small_run):
    X, y = noise(50, 50)
    results = small_run({"t": (pd.concat([X, X]), np.tile(y, 2))}, **QUICK)
    assert results.accuracy.mean().between(0.35, 0.65).all()
    assert "Neither a member nor a committee" in text_of(results)
    assert "copies of others: 100." in text_of(results)


def test_copies_share_outer_and_inner_folds():
    X, y = noise(30, 30)
    rows = np.random.default_rng(0).integers(60, size=120)
    data = checked_tables({"t": (X.iloc[rows], y[rows])})["t"]
    for folds in outer_folds(data.y, 2, 0, data.groups):
        assert sorted(np.hstack([test for _, test in folds])) == list(range(120))
        assert not any(np.isin(rows[test], rows[training]).any() for training, test in folds)
    training = folds[0][0]
    fold = TrainedFold(data.take(training), X, QUICK["members"], 0)
    inner, rows = fold.committee.members_["tree"].folds_, rows[training]
    assert not any(np.isin(rows[a], rows[b]).any() for a, b in inner)


def test_natural_repeats_stay_independent():
    X = np.random.default_rng(0).integers(2, size=(200, 3))
    assert checked_tables({"t": (X, X[:, 0] ^ X[:, 1])})["t"].groups is None


@pytest.mark.parametrize("name", ["liver", "voting", "image"])
def test_a_shipped_table_keeps_the_papers_protocol_however_it_is_passed(name):
    X, y = load(name)
    assert copy_groups(X, y) is not None
    forms = {name: (X, y), "arrays": (X.to_numpy(), y.tolist()), "reversed": (X[::-1], y[::-1])}
    assert all(data.groups is None for data in checked_tables(forms).values())
    pasted = checked_tables({name: (pd.concat([X, X]), pd.concat([y, y]))})
    assert pasted[name].groups is not None


def test_a_column_that_gives_the_class_away_is_named_before_the_verdict(small_run):
    X, y = noise(50, 50)
    text = text_of(small_run({"t": (X.assign(Patient=[1, *range(1, 100)]), y)}, **QUICK))
    assert text.startswith("Is a committee worth it on t? Take care: the column 'Patient' gives")
    assert text.count("Take care") == 1


@pytest.mark.parametrize("sizes", [(50, 50), (10, 10, 10), (297, 3), (198, 2), (20,) * 10])
def test_giveaways_of_any_kind_are_found_and_honest_columns_are_not(sizes):
    for seed in range(5):
        (X, y), rng = noise(*sizes, seed=seed), np.random.default_rng(seed)
        number = pd.Series(pd.factorize(y)[0])
        ward = (rng.integers(3, size=len(y)) * 10 + number).astype(str).astype("category")
        leaks = [
            pd.Series(range(len(y))),
            pd.Series(y),
            number.where(number > 0),
            X.p + 9 * number,
        ]
        honest = [X.p, X.q > 0, X.r * 0, X.s + number / 2, X.p.round().astype(str)]
        assert all(gives_away(column, y) for column in leaks + [ward] * (min(sizes) >= 20))
        assert not any(gives_away(column, y) for column in honest)


@pytest.mark.parametrize("sizes", [(297, 3), (198, 2), (40, 40, 4), (12,) * 9 + (3,)])
def test_a_rare_class_counts_in_full_and_the_skew_is_reported(small_run, sizes):
    results = small_run({"t": noise(*sizes)}, **QUICK)
    majority = results.balanced_accuracy["majority class"].mean()
    assert majority == pytest.approx(1 / len(sizes), abs=1e-4)
    assert "The classes are skewed" in text_of(results)


def test_balanced_accuracy_is_that_of_all_the_predictions_together(small_run):
    X, y = noise(40, 20, 7)
    X += pd.factorize(y)[0][:, None]
    results = small_run({"t": (X, y)}, **QUICK | {"rivals": [("gauss", GaussianNB())]})
    answers = cross_val_predict(GaussianNB(), X, y, cv=outer_folds(y, 1, 0)[0])
    expected = balanced_accuracy_score(y, answers)
    assert results.balanced_accuracy["gauss"].mean() == pytest.approx(expected, abs=1e-4)
