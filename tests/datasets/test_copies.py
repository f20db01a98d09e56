import numpy as np
import pandas as pd
import pytest

from committees.datasets import copy_groups

SEEDS = range(10)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("pasted", [1, 30, 100])
def test_pasted_measurements_share_a_group_whatever_their_ids_and_order(seed, pasted):
    rng = np.random.default_rng(seed)
    X, y = pd.DataFrame(rng.normal(size=(100, 5)).round(2)), rng.integers(2, size=100)
    X = X.mask(rng.random(X.shape) < 0.05)
    source = rng.permutation([*range(100), *range(pasted)])
    table = X.iloc[source].assign(id=range(len(source)), code=rng.random(len(source)).astype(str))
    assert list(copy_groups(table, y[source])) == list(pd.factorize(source)[0])


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("columns", "pasted"), [(7, 100), (14, 50), (20, 10)])
def test_pasted_answers_share_a_group(seed, columns, pasted):
    rng = np.random.default_rng(seed)
    X, y = rng.choice(["yes", "no"], (100, columns)), rng.integers(2, size=100)
    source = [*range(100), *range(pasted)]
    groups = copy_groups(X[source], y[source])
    assert 95 <= len(set(groups)) <= 100
    assert pd.DataFrame(X[source]).groupby(groups).nunique().max(axis=None) == 1


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("rows", "columns", "noise"),
    [(30, 3, 0.5), (300, 3, 0.5), (300, 3, 0), (300, 9, 0.5), (3000, 14, 0.5), (300, 6, 0.1)],
)
def test_natural_repeats_stay_independent(seed, rows, columns, noise):
    rng = np.random.default_rng(seed)
    y = rng.random(rows) < 0.5
    X = y[:, None] ^ (rng.random((rows, columns)) < noise)
    assert copy_groups(X, y) is None
    assert copy_groups(X, X[:, 0]) is None


def test_the_usual_answers_to_related_questions_are_not_copies():
    rng = np.random.default_rng(0)
    y = rng.random(400) < 0.5
    groups = copy_groups(y[:, None] ^ (rng.random((400, 12)) < 0.08), y)
    assert groups is None or np.bincount(groups).max() < 10


def test_tables_without_repeats():
    assert copy_groups(np.random.default_rng(0).normal(size=(50, 2)), [0, 1] * 25) is None
    assert copy_groups(np.arange(50)[:, None], [0, 1] * 25) is None
