"""What lesson 8 says beyond the stored results, which tests/benchmark/test_claims.py covers."""

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import RepeatedKFold

from committees.benchmark import statistics
from committees.course.exercises.lesson9 import EXERCISES

FOLDS = pd.MultiIndex.from_product([range(10), range(10)], names=["repeat", "fold"])


@pytest.mark.parametrize("seed", range(1, 4))
def test_the_plain_test_cries_wolf_and_the_corrected_one_does_not(seed):
    first, second = np.random.default_rng(seed).random((2, 300, 1000)) < 0.8
    lead = first.astype(int) - second
    folds = RepeatedKFold(n_splits=10, n_repeats=10, random_state=seed).split(lead)
    differences = pd.DataFrame([lead[test].mean(axis=0) for _, test in folds], FOLDS)
    assert (statistics.p_values(differences) < 0.05).mean() > 0.5
    assert (statistics.p_values(differences, corrected=True) < 0.05).mean() < 0.07


def test_the_exercise_asks_for_the_t_that_the_benchmark_uses():
    (exercise,) = [e for e in EXERCISES if e.name == "compare_by_folds"]
    first, second = np.random.default_rng(0).uniform(60, 95, (2, 10, 10))
    differences = pd.DataFrame((first - second).ravel(), FOLDS)
    t = differences.mean() / statistics.standard_errors(differences, corrected=True)
    assert exercise.answer(first, second) == pytest.approx(t.item())
