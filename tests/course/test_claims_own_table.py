"""What lesson 9 says, on other splits than the one that it shows."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

from committees import Committee, paper_members
from committees.benchmark import report, run_benchmark
from committees.course.exercises.lesson9 import messy_text, temporary_file
from committees.datasets import inspect_table

MEMBERS = [*paper_members(), ("guest", LogisticRegression())]
each_seed = pytest.mark.parametrize("seed", range(1, 5))


@pytest.fixture(scope="module")
def clinic():
    with temporary_file(messy_text().replace(";high;", ";?;")) as path:
        table = inspect_table(path)
    assert not path.parent.exists()
    return table.X, table.y


def split(clinic, seed):
    return train_test_split(*clinic, test_size=0.3, stratify=clinic[1], random_state=seed)


@each_seed
def test_an_id_passes_the_test_and_fails_next_week(clinic, seed):
    X, X_test, y, y_test = split(clinic, seed)
    leaky = Committee(cv=5).fit(X.assign(id=X.index), y)
    assert leaky.score(X_test.assign(id=X_test.index), y_test) > 0.92
    assert leaky.score(X_test.assign(id=303 + np.arange(len(X_test))), y_test) < 0.65


@each_seed
def test_k_hardly_matters_and_mistakes_are_of_two_kinds(clinic, seed):
    X, X_test, y, y_test = split(clinic, seed)
    committee = Committee(MEMBERS, cv=5).fit(X, y)
    accuracy = committee.score(X_test, y_test)
    assert accuracy > 0.7
    assert abs(committee.variant(n_neighbors=25).score(X_test, y_test) - accuracy) < 0.04
    decision = committee.decide(committee.query(X_test))
    truth = np.searchsorted(committee.classes_, y_test)
    someone_right = (decision.opinions.votes == truth[:, None]).any(axis=1)
    assert set(someone_right[decision.winners != truth]) == {True, False}


@each_seed
def test_the_ill_lie_at_the_upper_left_and_the_competence_maps_look_alike(clinic, seed):
    X, _, y, _ = split(clinic, seed)
    X = X[["top pulse", "ST drop"]]
    assert np.sign(X[y == "ill"].mean() - X[y == "well"].mean()).tolist() == [-1, 1]
    competence = Committee(MEMBERS, cv=5, n_neighbors=15).fit(X, y).competences(X)
    assert np.median(np.corrcoef(competence.T)[np.triu_indices(len(MEMBERS), 1)]) > 0.8


def test_no_committee_is_clearly_better_on_other_folds(clinic):
    settings = {"members": MEMBERS, "rivals": [], "repeats": 1, "n_jobs": 1, "progress": False}
    text = str(report(run_benchmark({"clinic": clinic}, seed=1, **settings)))
    assert "No committee beats the best member" in text
