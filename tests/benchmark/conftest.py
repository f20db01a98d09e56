import numpy as np
import pandas as pd
import pytest
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier

from committees.benchmark import run_benchmark
from committees.members import KNNClassifier, NaiveBayesClassifier


@pytest.fixture(scope="session")
def table():
    rng = np.random.default_rng(0)
    y = np.repeat(["no", "yes"], [35, 15])
    return pd.DataFrame(rng.normal(size=(50, 2)) + (y == "yes")[:, None], columns=["a", "b"]), y


@pytest.fixture(scope="session")
def small_run(table):
    def run(tables=None, **changes):
        settings = {
            "members": [("knn", KNNClassifier(3)), ("bayes", NaiveBayesClassifier())],
            "rivals": [("gauss", GaussianNB()), ("cart", DecisionTreeClassifier(max_features=1))],
            "repeats": 1,
            "n_jobs": 1,
            "progress": False,
        }
        return run_benchmark({"NA": table} if tables is None else tables, **settings | changes)

    return run


@pytest.fixture(scope="session")
def small_results(small_run):
    return small_run()
