"""A variant is a fresh fit, however much of its training it finds ready."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn import config_context
from sklearn.base import clone
from sklearn.datasets import make_blobs
from sklearn.decomposition import PCA
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import KFold
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from committees import Committee, paper_members

X, y = make_blobs(60, centers=3, cluster_std=3, random_state=0)


class MindsFrames(GaussianNB):
    """Learns other classes from a DataFrame, so that `set_output` shows in its answers."""

    def fit(self, X, y):
        return super().fit(X, (y + isinstance(X, pd.DataFrame)) % 3)


CHOICES = {
    "rule": ["voting", "weighting", "wta"],
    "competence": [(), "global", "local", ("global", "local_weighted_cv"), "sharp"],
    "cv_members": [True, False],
    "cv": [2, 3, KFold(3), KFold(3, shuffle=True, random_state=1)],
    "n_neighbors": [1, 7],
    "radius": [None, 1.0],
    "random_state": [0, 5, np.random.RandomState(2)],
    "preprocessor": [
        *("auto", None, PCA(1), StandardScaler()),
        StandardScaler().set_output(transform="pandas"),
    ],
    "neighbor_space": [None, PCA(1), MinMaxScaler()],
    "knn__n_neighbors": [1, 9],
    "tree": ["drop", GaussianNB(), RandomForestClassifier(2)],
}


@pytest.mark.parametrize("seed", range(8))
def test_any_chain_of_variants_equals_a_fresh_fit(seed):
    rng = np.random.default_rng(seed)
    family = [Committee([*paper_members()[:2], ("frames", MindsFrames())], cv=2).fit(X, y)]
    first = family[0].predict_proba(X), repr(family[0])
    for _ in range(12):
        names = rng.choice(list(CHOICES), rng.integers(1, 3), replace=False)
        changes = {str(name): CHOICES[name][rng.integers(len(CHOICES[name]))] for name in names}
        parent = family[rng.integers(len(family))]
        family.append(parent.variant(**changes))
        fresh = clone(parent).set_params(**clone(changes, safe=False)).fit(X, y)
        np.testing.assert_array_equal(family[-1].predict_proba(X), fresh.predict_proba(X))
    assert (family[0].predict_proba(X) == first[0]).all() and repr(family[0]) == first[1]


def test_a_setting_that_is_no_parameter_still_counts():
    base = Committee([("m", MindsFrames())], preprocessor=StandardScaler()).fit(X, y)
    framed = base.variant(preprocessor=StandardScaler().set_output(transform="pandas"))
    assert base.score(X, y) > 0.5 > framed.score(X, y)
    with config_context(transform_output="pandas"):
        assert base.variant().score(X, y) == framed.score(X, y)


def test_variants_share_no_parameter():
    base = Committee(paper_members(), cv=2, neighbor_space=PCA(1)).fit(X, y)
    before = repr(base)
    for variant in (base.variant(rule="wta"), base.variant(members=base.members[:2])):
        variant.set_params(knn__n_neighbors=25, neighbor_space__n_components=2)
    assert repr(base) == before


def test_a_parameter_changed_in_place_is_not_taken_for_the_old_one():
    base = Committee([("bayes", GaussianNB())], cv=KFold(2)).fit(X, y)
    base.cv.n_splits = 4
    assert len(base.variant().models_["bayes"]) == 4


def test_a_dropped_member_is_out_of_the_pickle_but_can_return_untrained():
    members = [("bayes", GaussianNB()), ("forest", RandomForestClassifier(5))]
    base = Committee(members, cv=3).fit(X, y)
    fewer, fresh = base.variant(forest="drop"), Committee(members[:1], cv=3).fit(X, y)
    assert fewer.member_names_ == ["bayes"]
    assert len(pickle.dumps(fewer)) < 1.1 * len(pickle.dumps(fresh))
    assert fewer.variant(members=members).models_ == base.models_
    loaded = pickle.loads(pickle.dumps(fewer))
    assert loaded.variant(rule="wta").models_ == loaded.models_


def test_a_committee_of_committees_keeps_its_parts_apart():
    inner = [("inner", Committee([("bayes", GaussianNB())], cv=2))]
    outer = Committee(inner, cv=3).fit(X, y).variant(cv_members=False)
    fresh = Committee(inner, cv=3, cv_members=False).fit(X, y)
    np.testing.assert_array_equal(outer.predict_proba(X), fresh.predict_proba(X))


def test_a_query_is_not_misled_by_later_edits_to_its_points():
    committee, points = Committee(cv=2, preprocessor=None).fit(X, y), X.copy()
    query = committee.query(points)
    points[:] = 0
    np.testing.assert_array_equal(committee.decide(query).shares, committee.predict_proba(X))


def test_the_ledger_gives_parts_that_fit_did_not_need():
    bare = Committee(cv=3, cv_members=False, competence=()).fit(X, y)
    full = Committee(cv=3, cv_members=False, competence=("global", "local")).fit(X, y)
    for part in ("correct", "correct_cv", "validation_accuracy"):
        np.testing.assert_array_equal(getattr(bare.ledger_, part), getattr(full.ledger_, part))
    assert len(repr(full.ledger_)) < 200


def test_steps_that_work_in_place_spoil_nothing():
    def answers(copy):
        scaler = MinMaxScaler((5, 9), copy=copy)
        members = [("first", make_pipeline(scaler, GaussianNB())), ("second", GaussianNB())]
        base = Committee(members, preprocessor=StandardScaler(copy=copy), neighbor_space=scaler)
        return base.fit(X, y).variant(random_state=1, cv_members=False).predict_proba(X)

    np.testing.assert_array_equal(answers(copy=False), answers(copy=True))


def test_parameters_set_after_fit_wait_for_the_next_one():
    changed, kept = (Committee(paper_members(), cv=2).fit(X, y) for _ in range(2))
    changed.set_params(rule="wta", n_neighbors=1, cv_members=False, knn__n_neighbors=1, tree="drop")
    np.testing.assert_array_equal(changed.predict_proba(X), kept.predict_proba(X))
    np.testing.assert_array_equal(changed.ledger_.correct, kept.ledger_.correct)


def test_a_setting_that_changes_no_result_trains_nothing():
    base = Committee(cv=2).fit(X, y)
    with config_context(display="text"):
        assert base.variant(n_jobs=2).models_ == base.models_
