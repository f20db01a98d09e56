import joblib
import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import StackingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier

from committees import Committee, equations, paper_members
from committees.benchmark import Table1, load_results, report, rival_groups, statistics, tree_rivals
from committees.benchmark.columns import ALL_COMMITTEES, COMMITTEES, DEFAULT, RECONSTRUCTION, SHARP
from committees.benchmark.data import Data, checked_tables
from committees.benchmark.fold import TrainedFold, score_fold
from committees.benchmark.protocol import outer_folds
from committees.benchmark.settings import settings_of
from committees.datasets import TABLE_NAMES, load
from committees.members import NaiveBayesClassifier
from committees.widgets import browse_results


@pytest.fixture(scope="module")
def liver():
    X, y = load("liver")
    train, test = outer_folds(y, 1, 0)[0][0]
    rows = X.iloc[train], y.to_numpy()[train], X.iloc[test]
    return rows, TrainedFold(Data(*rows[:2]), rows[2], None, 0)


def assert_same(a, b):
    pd.testing.assert_frame_equal(a.accuracy, b.accuracy)
    pd.testing.assert_frame_equal(a.balanced_accuracy, b.balanced_accuracy)


def test_there_are_48_committees_and_15_in_the_reconstruction():
    chosen = {name for group in RECONSTRUCTION.values() for name in group}
    assert (len(COMMITTEES), len(chosen & set(COMMITTEES))) == (48, 15)


@pytest.mark.parametrize("name", [*list(COMMITTEES)[1::9], "cv weighting G+LWcv", SHARP])
def test_a_column_equals_a_committee_fitted_the_ordinary_way(liver, name):
    (X, y, X_test), fold = liver
    ordinary = Committee(**ALL_COMMITTEES[name]._asdict()).fit(X, y)
    np.testing.assert_allclose(
        fold.decide(*ALL_COMMITTEES[name]).shares, ordinary.predict_proba(X_test)
    )
    assert (ordinary.classes_[fold.committees({})[name]] == ordinary.predict(X_test)).all()


def test_one_training_and_one_opinion_serve_every_column(table, monkeypatch):
    fits, asked, fit, ask = [], [], GaussianNB.fit, GaussianNB.predict_proba
    monkeypatch.setattr(GaussianNB, "fit", lambda *a: fits.append(a) or fit(*a))
    monkeypatch.setattr(GaussianNB, "predict_proba", lambda m, X: asked.append(len(X)) or ask(m, X))
    measures = {"mine": lambda evidence: evidence.correct.mean(axis=-1)}
    first, rest = np.split(np.arange(50), [43])
    folds = [(first, rest), (rest, first)]
    score_fold(Data(*table), folds, 0, [("g", GaussianNB())], measures, [], 0)
    assert len(fits) == asked.count(7) == 11


def test_the_first_member_takes_the_ties(liver):
    answers = liver[1].members() | liver[1].committees({})
    assert (answers["single wta first"] == answers["knn"]).all()
    assert (answers["single wta"] == answers["single voting"]).all()
    assert (answers["single wta"] != answers["knn"]).any()


def test_stacking_and_best_member_agree_with_scikit_learn(liver):
    members = [("g", GaussianNB()), ("k", KNeighborsClassifier()), ("l", LogisticRegression())]
    X, y, X_test = liver[0]
    fold = TrainedFold(Data(X, y), X_test, members, 0)
    X, y, X_test = fold.committee.rows_, fold.committee._ledger.training_classes, fold.query.X
    folds, answers = fold.committee.members_["g"].folds_, fold.baselines()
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


def restated_17(e):
    return equations.global_and_local_weighted_cv(e.validation_accuracy, e.correct_cv, e.distances)


def test_a_measure_of_ones_own_is_a_column_everywhere(small_run):
    measures = {"mine": restated_17, "pair": ("global", lambda e: e.correct.mean(axis=-1))}
    results = small_run(measures=measures)
    for scores in (results.accuracy, results.balanced_accuracy):
        assert scores["mine"].tolist() == scores[DEFAULT].tolist() != scores["knn"].tolist()
        assert scores["pair"].tolist() == scores["cv weighting G+L"].tolist()
    assert "mine" in Table1(results).means and "mine" in rival_groups(results)["committees"]
    assert "measure mine" in str(report(results)) and "mine" in statistics.gains(results.accuracy)
    assert "mine" in browse_results(results, view="Table 1").table.value


@pytest.mark.parametrize("seed", [0, 3])
def test_a_rival_committee_equals_the_default_column(seed):
    """On nominal columns, with a member that needs a seed, and with copies."""
    X, y = load("ljubljana")
    rows = np.tile(X.drop_duplicates().index[::5], 2)
    members = [("bayes", NaiveBayesClassifier()), ("cart", DecisionTreeClassifier(max_features=1))]
    rivals = [("same", Committee(members)), ("piped", make_pipeline(Committee(members)))]
    for data, names in [((X.iloc[rows], y.iloc[rows]), ["same"]), ((X[::3], y[::3]), dict(rivals))]:
        data = checked_tables({"t": data})["t"]
        assert (data.groups is not None) == (names == ["same"])
        (folds,) = outer_folds(data.y, 1, seed, data.groups)
        for training, _ in folds[:3]:
            fold = TrainedFold(data.take(training), X, members, seed)
            default = fold.decide(*COMMITTEES[DEFAULT]).winners
            assert all((fold.rival(name, dict(rivals)[name]) == default).all() for name in names)


def test_a_rival_that_picks_columns_by_name_gets_the_users_own(liver):
    (X, y, X_test), fold = liver
    rival = make_pipeline(make_column_transformer(("passthrough", [X.columns[4]])), GaussianNB())
    answers = fold.committee.classes_[fold.rival("one", rival)]
    assert (answers == rival.fit(X, y).predict(X_test)).all()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"repeats": 0}, "repeats"),
        ({"tables": []}, "at least one"),
        ({"tables": ["hart"]}, "no table"),
        ({"tables": {"t": ([[0], [1], [2], [3]], [0, 0, 1, 1])}}, "too small"),
        ({"measures": [len]}, "measures as"),
        ({"measures": {"m": "near"}}, "Unknown competence"),
        ({"measures": {"m": lambda e: -e.validation_accuracy}}, ">= 0"),
        ({"measures": {"knn": "sharp"}}, "Two columns"),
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
    assert len(stored.folds) == 16 * stored.repeats * 10
    for name, data in checked_tables(TABLE_NAMES).items():
        today = data.summary()
        assert stored.settings["tables"][name].items() <= today.items()
        assert (today["copies"], today["giveaways"]) == (0, [])
    for name, member in paper_members():
        assert stored.settings["members"][name] == {
            "class": type(member).__name__,
            **member.get_params(),
        }


@pytest.mark.parametrize("key", [("heart", 0, 3), ("glass", 1, 9), ("liver", 1, 0)])
def test_stored_folds_can_be_recomputed(key):
    (name, repeat, number), stored = key, load_results()
    data = checked_tables(name)[name]
    # The trees' random choices may change from one release of scikit-learn to the next.
    libraries = settings_of({}, [], {}, [], 0)["libraries"]
    same_release = libraries["scikit-learn"] == stored.settings["libraries"]["scikit-learn"]
    rivals = tree_rivals() if same_release else []
    folds = outer_folds(data.y, repeat + 1, 0)[repeat]
    line = score_fold(data, folds, number, None, {}, rivals, 0)
    # The stored run is in format 1, whose balanced accuracy differs on glass: it has a class of 9.
    kinds = ("correct:",) if name == "glass" else ("correct:", "balanced:")
    scores = {field: value for field, value in line.items() if field.startswith(kinds)}
    assert scores == pytest.approx(stored.folds.loc[key, list(scores)].to_dict())
