import shutil

import joblib
import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import StackingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier

from committees import Committee, paper_members
from committees.benchmark import (
    COMMITTEES,
    RECONSTRUCTION,
    load_results,
    protocol,
    store,
    tree_rivals,
)
from committees.benchmark.columns import ALL_COMMITTEES, BEYOND
from committees.benchmark.fold import TrainedFold, score_fold
from committees.benchmark.protocol import checked_tables, outer_folds
from committees.benchmark.settings import settings_of
from committees.datasets import TABLE_NAMES, load


@pytest.fixture(scope="module")
def liver():
    X, y = load("liver")
    train, test = outer_folds(y, 1, 0)[0][0]
    rows = X.iloc[train], y.iloc[train], X.iloc[test]
    return rows, TrainedFold(*rows, None, 0)


@pytest.fixture(scope="module")
def finished(small_run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("finished")
    small_run(out=folder)
    return folder


@pytest.fixture
def folder(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "run")


@pytest.fixture
def scored(monkeypatch):
    calls = []
    monkeypatch.setattr(protocol, "score_fold", lambda *a: calls.append(a) or score_fold(*a))
    return calls


def assert_same(a, b):
    pd.testing.assert_frame_equal(a.accuracy, b.accuracy)
    pd.testing.assert_frame_equal(a.balanced_accuracy, b.balanced_accuracy)


def test_there_are_48_committees_and_15_in_the_reconstruction():
    chosen = {name for group in RECONSTRUCTION.values() for name in group}
    assert (len(COMMITTEES), len(chosen & set(COMMITTEES))) == (48, 15)


@pytest.mark.parametrize("name", [*list(COMMITTEES)[1::9], "cv weighting G+LWcv", *BEYOND])
def test_a_column_equals_a_committee_fitted_the_ordinary_way(liver, name):
    (X, y, X_test), fold = liver
    ordinary = Committee(**ALL_COMMITTEES[name]._asdict()).fit(X, y)
    np.testing.assert_allclose(fold.decide(name).shares, ordinary.predict_proba(X_test))
    assert (ordinary.classes_[fold.committees()[name]] == ordinary.predict(X_test)).all()


def test_one_training_and_one_opinion_serve_every_column(table, monkeypatch):
    fits, asked, fit, ask = [], [], GaussianNB.fit, GaussianNB.predict_proba
    monkeypatch.setattr(GaussianNB, "fit", lambda *a: fits.append(a) or fit(*a))
    monkeypatch.setattr(GaussianNB, "predict_proba", lambda m, X: asked.append(len(X)) or ask(m, X))
    score_fold(*table, (np.arange(43), np.arange(43, 50)), [("g", GaussianNB())], [], 0)
    assert len(fits) == asked.count(7) == 11


def test_the_first_member_takes_the_ties(liver):
    answers = liver[1].members() | liver[1].committees()
    assert (answers["single wta first"] == answers["knn"]).all()
    assert (answers["single wta"] == answers["single voting"]).all()
    assert (answers["single wta"] != answers["knn"]).any()


def test_stacking_and_best_member_agree_with_scikit_learn(liver):
    members = [("g", GaussianNB()), ("k", KNeighborsClassifier()), ("l", LogisticRegression())]
    fold = TrainedFold(*liver[0], members, 0)
    X, y, X_test = fold.committee.rows_, fold.committee._ledger.training_classes, fold.query.X
    folds, answers = (
        fold.committee.members_[members[0][0]].folds_,
        fold.rivals([], 0),
    )
    best = max((m for _, m in members), key=lambda m: cross_val_score(m, X, y, cv=folds).mean())
    assert (answers["best member"] == clone(best).fit(X, y).predict(X_test)).all()
    # With two classes scikit-learn keeps one probability of each pair. Doubled weights make up.
    final = LogisticRegression(class_weight={0: 2, 1: 2})
    stack = StackingClassifier(members, final, cv=folds).fit(X, y)
    assert (answers["stacking"] == stack.predict(X_test)).all()


def test_both_scores_agree_with_scikit_learn(table, small_results):
    (X, y), scores = table, small_results.balanced_accuracy.loc["NA", 0]
    (folds,) = outer_folds(y, 1, 0)
    for number, (train, test) in enumerate(folds):
        answers = GaussianNB().fit(X.iloc[train], y[train]).predict(X.iloc[test])
        expected = balanced_accuracy_score(y[test], answers)
        assert scores.loc[number, "gauss"] == pytest.approx(expected, abs=1e-4)
    majority = cross_val_score(DummyClassifier(), X, y, cv=folds)
    np.testing.assert_allclose(small_results.accuracy["majority class"], majority)


def test_a_run_killed_in_mid_line_resumes_to_the_same_numbers(
    small_run, small_results, folder, scored
):
    lines = (folder / "folds.csv").read_bytes().splitlines(keepends=True)
    (folder / "folds.csv").write_bytes(b"".join(lines[:8]) + lines[8][:-3])
    assert len(load_results(folder).folds) == 7
    assert_same(small_run(out=folder), small_results)
    assert_same(load_results(folder), small_results)
    assert len(scored) == 3


def test_more_repetitions_add_to_a_folder(small_run, folder, scored):
    assert small_run(out=folder, repeats=2).repeats == 2
    assert small_run(out=folder).repeats == 1
    assert (len(scored), load_results(folder).repeats) == (10, 2)


def test_other_settings_or_data_are_refused_and_nothing_is_lost(small_run, table, folder):
    X, y = table
    before = {path: path.read_bytes() for path in folder.iterdir()}
    for cause, change in [
        ("seed", {"seed": 1}),
        ("members", {"members": [("knn", KNeighborsClassifier()), ("bayes", GaussianNB())]}),
        ("rivals", {"rivals": []}),
        ("data", {"tables": {"NA": (X + 1e-9, y)}}),
        ("data", {"tables": {"NA": (X, y[::-1])}}),
        ("data", {"tables": {"NA": (X.astype("category"), y)}}),
    ]:
        with pytest.raises(ValueError, match=f"other {cause}"):
            small_run(out=folder, **change)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_strangers_folds_file_is_left_alone(small_run, tmp_path):
    (tmp_path / "folds.csv").write_bytes(b"mine")
    with pytest.raises(ValueError, match="settings.json"):
        small_run(out=tmp_path)
    assert (tmp_path / "folds.csv").read_bytes() == b"mine"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"repeats": 0}, "repeats"),
        ({"tables": []}, "at least one"),
        ({"tables": ["hart"]}, "no table"),
        ({"tables": {"t": ([[0], [1], [2], [3]], [0, 0, 1, 1])}}, "too small"),
        ({"rivals": [GaussianNB()]}, "pairs"),
        ({"rivals": [("knn", GaussianNB())]}, "Two columns"),
    ],
)
def test_bad_input_is_named(small_run, change, message):
    with pytest.raises(ValueError, match=message):
        small_run(**change)


def test_processes_give_the_same_numbers(small_run, small_results):
    assert_same(small_run(n_jobs=2), small_results)


def test_a_dask_cluster_gives_the_same_numbers(small_run, small_results):
    distributed = pytest.importorskip("distributed")
    local = {"n_workers": 1, "threads_per_worker": 2, "processes": False, "host": "127.0.0.1"}
    with (
        distributed.Client(**local, protocol="tcp://", dashboard_address="127.0.0.1:0") as client,
        joblib.parallel_config(backend="dask"),
    ):
        assert_same(small_run(n_jobs=-1), small_results)
        assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) >= 10


def test_the_stored_run_is_complete_and_made_from_todays_data_and_settings():
    stored = load_results()
    today = settings_of(checked_tables(TABLE_NAMES), paper_members(), [], 0)
    assert len(stored.folds) == 16 * stored.repeats * 10
    assert stored.settings["tables"] == today["tables"]
    assert stored.settings["members"] == today["members"]


@pytest.mark.parametrize("key", [("heart", 0, 3), ("glass", 1, 9), ("sonar", 1, 0)])
def test_stored_folds_can_be_recomputed(key):
    (name, repeat, number), stored = key, load_results()
    X, y = checked_tables(name)[name]
    # The trees' random choices may change from one release of scikit-learn to the next.
    libraries = settings_of({}, [], [], 0)["libraries"]
    same_release = libraries["scikit-learn"] == stored.settings["libraries"]["scikit-learn"]
    rivals = tree_rivals() if same_release else []
    line = score_fold(X, y, outer_folds(y, repeat + 1, 0)[repeat][number], None, rivals, 0)
    scores = {field: value for field, value in line.items() if ":" in field}
    assert scores == pytest.approx(stored.folds.loc[key, list(scores)].to_dict())


@pytest.mark.parametrize("name", ["=1+1", "'quoted", "007", 'a,"é"'])
def test_any_name_of_a_table_is_read_back(folder, name):
    results = load_results(folder)
    store.append_line(folder, results.settings, store.read_lines(folder)[0] | {"table": name})
    assert set(load_results(folder).tables) == {"NA", name}
