import pickle
import subprocess
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.datasets import make_blobs
from sklearn.decomposition import PCA
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.feature_selection import SelectKBest
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import recall_score
from sklearn.model_selection import GridSearchCV, GroupKFold, KFold, ShuffleSplit, TimeSeriesSplit
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier as KNeighbors
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import check_estimator

from committees import Committee, CVCommittee, equations, paper_members
from committees.datasets import TABLE_NAMES, load
from committees.members import KNNClassifier, NaiveBayesClassifier
from committees.preprocessing import AutoPreprocessor

X, y = make_blobs(60, centers=3, cluster_std=3, random_state=0)
HEART, DISEASE = load("heart")
CHEAP = [("bayes", GaussianNB()), ("guess", DummyClassifier())]


@pytest.fixture(scope="module")
def heart():
    return Committee(cv=3).fit(HEART[:250], DISEASE[:250])


class Bare(ClassifierMixin, BaseEstimator):
    """Has neither probabilities nor margins, and logs what it is asked to do."""

    log = []

    def __init__(self, tag="a", fails_in=None):
        self.tag, self.fails_in = tag, fails_in

    def fit(self, X, y):
        self._note("fit")
        self.model_, self.classes_ = GaussianNB().fit(X, y), np.unique(y)
        return self

    def predict(self, X):
        self._note("predict")
        return self.model_.predict(X)

    def _note(self, step):
        if step == self.fails_in:
            raise KeyError("broken")
        self.log.append(f"{step} {self.tag}")


def logged(action):
    Bare.log.clear()
    action()
    return list(Bare.log)


@pytest.mark.parametrize(
    "estimator",
    [
        Committee(cv=2),
        CVCommittee(LogisticRegression(), cv=3),
        AutoPreprocessor(),
        *dict(paper_members()).values(),
    ],
    ids=repr,
)
@pytest.mark.filterwarnings("ignore")
def test_check_estimator(estimator):
    results = check_estimator(estimator, on_fail=None)
    assert [(r["check_name"], r["exception"]) for r in results if r["status"] == "failed"] == []


@pytest.mark.parametrize("name", TABLE_NAMES)
def test_the_default_fits_every_table_without_a_warning(name):
    table, labels = load(name)
    held_out = np.arange(len(labels)) % 4 == 0
    committee = Committee(cv=3).fit(table[~held_out], labels[~held_out])
    # Balanced, so that neither the majority class nor shuffled labels would pass.
    recall = recall_score(labels[held_out], committee.predict(table[held_out]), average="macro")
    assert recall > 1 / labels.nunique() + 0.07


def test_pipeline_grid_search_and_pickle():
    grid = {"committee__knn__n_neighbors": [1, 7], "committee__rule": ["wta"]}
    search = GridSearchCV(make_pipeline(StandardScaler(), Committee(cv=2)), grid, cv=2).fit(X, y)
    best = search.best_estimator_
    knn = best[-1].models_["knn"][0]
    assert knn.n_neighbors == search.best_params_["committee__knn__n_neighbors"]
    assert (pickle.loads(pickle.dumps(best)).predict_proba(X) == best.predict_proba(X)).all()


def test_importing_loads_no_drawing_library():
    code = "import committees, sys; sys.exit(len({'matplotlib', 'ipywidgets'} & {*sys.modules}))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_neither_n_jobs_nor_the_order_of_members_matters():
    members = [*paper_members(), ("unseeded", RandomForestClassifier(3))]
    one = Committee(members, cv=3).fit(HEART, DISEASE)
    other = Committee(members[::-1], cv=3, n_jobs=2).fit(HEART, DISEASE)
    for rule in ("voting", "weighting", "wta"):
        a, b = (c.variant(rule=rule, competence="local_cv") for c in (one, other))
        np.testing.assert_allclose(a.predict_proba(HEART), b.predict_proba(HEART), atol=1e-12)
        assert (a.predict(HEART) == b.predict(HEART)).all()


def test_our_own_members_train_alike_in_threads(heart):
    filters = warnings.filters.copy()
    threaded = clone(heart).set_params(n_jobs=4).fit(HEART, DISEASE)
    plain = clone(heart).fit(HEART, DISEASE)
    assert (threaded.predict_proba(HEART) == plain.predict_proba(HEART)).all()
    assert warnings.filters == filters


def test_validated_competence_is_at_chance_on_noise():
    rng = np.random.default_rng(0)
    noise, coin = rng.normal(size=(200, 500)), np.arange(200) % 2
    selecting = make_pipeline(SelectKBest(k=20), GaussianNB())
    committee = Committee([*paper_members(), ("selecting", selecting)], cv=4).fit(noise, coin)
    for measure in ("global", "local_cv"):
        competence = committee.variant(competence=measure).competences(noise).mean(axis=0)
        assert np.abs(competence - 0.5).max() < 0.13
    assert committee.variant(competence="local").competences(noise)[:, -1].mean() > 0.7


def test_variants_train_only_what_is_missing():
    base = Committee([("a", Bare("a")), ("b", Bare("b"))], cv=3).fit(X, y)

    def fits(committee, **changes):
        return [step for step in logged(lambda: committee.variant(**changes)) if "fit" in step]

    assert logged(lambda: base.variant(rule="wta", n_neighbors=9, radius=2.0)) == []
    assert fits(base, b__tag="c") == ["fit c"] * 3
    assert base.get_params()["b__tag"] == "b"
    assert fits(base, members=[("b", Bare("b"))]) == []
    assert fits(base, cv_members=False) == ["fit a", "fit b"]
    assert fits(base, cv_members=False, competence="local") == []
    assert fits(base.variant(cv_members=False), cv=2) == ["fit a"] * 2 + ["fit b"] * 2
    assert fits(base, neighbor_space=PCA(1)) == []
    assert len(fits(base, preprocessor=None)) == 6


def test_a_variant_is_not_misled_by_later_edits_to_the_table():
    table = X.copy()
    committee = Committee(CHEAP, preprocessor=None).fit(table, y)
    table[:] = 0
    fresh = Committee(CHEAP, preprocessor=None, cv_members=False).fit(X, y)
    assert (committee.variant(cv_members=False).predict_proba(X) == fresh.predict_proba(X)).all()


def test_a_member_with_a_lambda_is_reused():
    member = make_pipeline(FunctionTransformer(lambda table: table), Bare())
    committee = Committee([("a", member)], cv=2).fit(X, y)
    assert logged(lambda: committee.variant(n_neighbors=2)) == []


def test_a_query_asks_once_and_gives_the_ordinary_answers():
    base = Committee([("a", Bare()), ("b", GaussianNB())], cv=2, n_neighbors=9).fit(X.round(), y)
    query = base.query(X.round())
    assert logged(lambda: base.decide(query).shares) == ["predict a"] * 2
    for k in (1, 4, 12):
        variant = base.variant(n_neighbors=k)
        assert logged(lambda v=variant: v.decide(query).shares) == []
        np.testing.assert_allclose(variant.decide(query).shares, variant.predict_proba(X.round()))
    with pytest.raises(ValueError, match="other data"):
        base.variant(preprocessor=None).decide(query)


def test_predict_changes_nothing_and_batches_do_not_matter(heart, monkeypatch):
    before, whole = pickle.dumps(heart), heart.predict_proba(HEART)
    monkeypatch.setattr("committees._support.rows.CELLS", 1400)
    np.testing.assert_allclose(heart.predict_proba(HEART), whole)
    assert pickle.dumps(heart) == before


def test_a_failed_fit_keeps_the_fitted_committee():
    committee = Committee(CHEAP).fit(X, y)
    before = committee.predict_proba(X)
    with pytest.raises(ValueError, match="one class"):
        committee.fit(X[:, :1], 0 * y)
    assert (committee.predict_proba(X) == before).all()


@pytest.mark.parametrize("seed", range(12))
def test_properties_on_random_tables(seed):
    rng = np.random.default_rng(seed)
    n, n_classes = rng.integers(12, 60), rng.integers(2, 5)
    table = pd.DataFrame(rng.normal(size=(n + 6, rng.integers(1, 10))).round(seed % 3))
    table = table.assign(kind=rng.choice(list("abc"), n + 6)).rename(columns=str)
    table = table.mask(rng.random(table.shape) < 0.05)
    labels, points = rng.choice(list("wxyz")[:n_classes], n), table[n - 2 :]
    base = Committee(cv=3, n_neighbors=int(rng.integers(1, 9)), radius=[None, 1.0][seed % 2])
    base.set_params(cv_members=seed % 4 < 2).fit(table[:n], labels)
    for rule in ("voting", "weighting", "wta"):
        committee = base.variant(rule=rule)
        shares, answers = committee.predict_proba(points), committee.predict(points)
        assert (shares >= 0).all() and np.allclose(shares.sum(axis=1), 1)
        assert (answers == committee.classes_[shares.argmax(axis=1)]).all()
        for i in range(len(points)):
            explanation = committee.explain(points.iloc[i])
            assert explanation.verdict == answers[i]
            np.testing.assert_allclose(explanation.shares, shares[i], atol=1e-12)
        constant = committee.variant(competence=lambda e: np.full((e.n_points, 5), 0.3))
        plain = committee.variant(competence=())
        np.testing.assert_allclose(constant.predict_proba(points), plain.predict_proba(points))
        assert (constant.predict(points) == plain.predict(points)).all()


def test_members_see_the_users_own_labels():
    labels = np.where(y == 0, "rare", "common")
    member = LogisticRegression(class_weight={"rare": 5})
    committee = Committee([("m", member)], cv_members=False, preprocessor=None).fit(X, labels)
    np.testing.assert_allclose(committee.predict_proba(X), member.fit(X, labels).predict_proba(X))


def test_members_without_probabilities():
    def alone(member, labels):
        committee = Committee([("m", member)], cv_members=False, preprocessor=None, competence=())
        return committee.fit(X, labels).predict_proba(X)

    margin = SVC().fit(X, y > 0).decision_function(X)
    np.testing.assert_allclose(alone(SVC(), y > 0), softmax(np.c_[-margin, margin], axis=1))
    np.testing.assert_allclose(alone(Bare(), y), np.eye(3)[Bare().fit(X, y).predict(X)])
    with pytest.raises(ValueError, match="decision_function_shape='ovr'"):
        alone(SVC(decision_function_shape="ovo"), y)


@pytest.mark.parametrize("others", [y + 1, np.ones_like(y)])
def test_a_class_that_a_fold_lacks(others):
    table, labels = np.vstack([[99, 99], X]), np.append(0, others)
    committee = Committee([("bayes", GaussianNB())], cv=5).fit(table, labels)
    assert committee.predict_proba([[99, 99]])[0, 0] == pytest.approx(4 / 5)
    assert Committee().fit(table, labels).score(X, others) > 0.5


def test_the_default_cv_on_twelve_rows():
    table, labels = make_blobs(12, centers=2, cluster_std=0.1, random_state=0)
    committee = Committee().fit(table, labels)
    assert len(committee.models_["knn"]) == 6 and committee.score(table, labels) == 1


@pytest.mark.parametrize("cv", [10, GroupKFold(3)])
def test_groups_stay_together(cv):
    groups = np.arange(60) % 6
    folds = Committee(CHEAP, cv=cv).fit(X, y, groups=groups).members_["bayes"].folds_
    assert len(folds) > 1 and all(set(groups[a]).isdisjoint(groups[b]) for a, b in folds)


def test_extreme_neighbourhoods():
    base = Committee(CHEAP, competence="local_cv").fit(X, y)
    correct = base.ledger_.correct_cv
    np.testing.assert_array_equal(base.variant(n_neighbors=1).competences(X), correct.T)
    np.testing.assert_allclose(
        base.variant(n_neighbors=999).competences(X)[0], correct.mean(axis=1)
    )


def test_an_empty_ball_leaves_the_global_factor():
    committee = Committee(CHEAP, radius=1e-6).fit(X, y)
    assert not committee.competences(X + 0.5).any()
    overall = committee.variant(competence="global")
    np.testing.assert_allclose(committee.predict_proba(X + 0.5), overall.predict_proba(X + 0.5))


def test_every_member_wrong_on_every_neighbour():
    members = [(f"says{c}", DummyClassifier(strategy="constant", constant=c)) for c in (0, 1)]
    committee = Committee(members, competence="local", n_neighbors=1).fit(X, y)
    assert not committee.competences(X[y == 2]).any()
    assert (committee.predict_proba(X[y == 2]) == [0.5, 0.5, 0]).all()


def test_columns_in_another_order(heart):
    assert (heart.predict_proba(HEART.iloc[:, ::-1]) == heart.predict_proba(HEART)).all()
    numbered = pd.DataFrame(X)
    committee = Committee(CHEAP, preprocessor=None).fit(numbered, y)
    assert (committee.predict_proba(numbered[[1, 0]]) == committee.predict_proba(numbered)).all()
    with pytest.raises(ValueError, match="chol"):
        heart.predict(HEART.drop(columns="chol"))
    with pytest.raises(ValueError, match="columns"):
        committee.predict(numbered.rename(columns={0: 7}))


def test_an_unseen_category_and_gaps(heart):
    odd = HEART[:5].assign(cp="unheard of", chol=np.nan)
    np.testing.assert_allclose(heart.predict_proba(odd), heart.predict_proba(odd.assign(cp=None)))


def test_members_may_read_raw_text():
    texts, labels = ["good fine", "bad poor", "fine day", "poor day"] * 3, ["+", "-"] * 6
    member = make_pipeline(CountVectorizer(), MultinomialNB())
    committee = Committee([("m", member)], preprocessor=None, neighbor_space=CountVectorizer())
    assert committee.fit(texts, labels).predict(["poor", "fine"]).tolist() == ["-", "+"]


@pytest.mark.parametrize(
    ("table", "labels", "message"),
    [
        (HEART.assign(chol=np.inf), DISEASE, "'chol' holds infinity"),
        (X, np.zeros(60), "only one class"),
        (X[:0], y[:0], "no rows"),
        (X, X[:, 0], "continuous"),
        (X, [None, *y[1:]], "no label .* row 0"),
        (X, ["a", np.nan] * 30, "no label .* row 1"),
        (X, ["a", 1] * 30, "all text or all numbers"),
        (X, pd.cut(X[:, 0], 3), "astype"),
        (X, y[1:], "inconsistent numbers"),
        (HEART.assign(day=pd.Timestamp(0)), DISEASE, "'day' holds datetime"),
    ],
)
def test_bad_data(table, labels, message):
    with pytest.raises(ValueError, match=message):
        Committee().fit(table, labels)


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"rule": "votng"}, "'votng'.*'voting', 'weighting', 'wta'"),
        ({"competence": ("global", "locl")}, "'locl'.*'local_weighted_cv'"),
        ({"competence": lambda e: np.ones((1, 9))}, r"must return \(points, members\)"),
        ({"competence": lambda e: -np.ones((1, 2))}, ">= 0"),
        ({"cv": ShuffleSplit(3, random_state=0)}, "do not partition"),
        ({"cv": TimeSeriesSplit(3)}, "do not partition"),
        ({"cv": [(np.arange(60), np.arange(60))]}, "its own validation rows"),
        ({"cv": 1}, "at least 2"),
        ({"cv": GroupKFold(2)}, "groups"),
        ({"n_neighbors": 0}, "n_neighbors"),
        ({"radius": -1}, "radius"),
        ({"preprocessor": SelectKBest(k=1)}, "own Pipeline"),
        ({"preprocessor": "Auto"}, "transformer"),
        ({"members": []}, "pairs"),
        ({"members": [GaussianNB()]}, "pairs"),
        ({"members": CHEAP * 2}, "all different"),
        ({"members": [("cv", GaussianNB())]}, "cannot be called 'cv'"),
        ({"members": [("m", GaussianNB)]}, "'m' must be a classifier"),
        ({"members": [*CHEAP, ("bad", Bare(fails_in="fit"))]}, "'bad' raised KeyError"),
        ({"members": [*CHEAP, ("bad", Bare(fails_in="predict"))]}, "'bad' raised KeyError"),
    ],
)
def test_bad_parameters(params, message):
    with pytest.raises(ValueError, match=message):
        Committee(**{"members": CHEAP} | params).fit(X, y)


def test_committees_in_threads_do_not_wait_for_each_other():
    both_training = threading.Barrier(2, timeout=20)

    def meet(table):
        both_training.wait()
        return table

    def fit(_):
        member = make_pipeline(FunctionTransformer(meet), GaussianNB())
        return Committee([("m", member)], cv_members=False, competence=()).fit(X, y).classes_

    with ThreadPoolExecutor(2) as pool:
        assert [list(classes) for classes in pool.map(fit, range(2))] == [[0, 1, 2]] * 2


def test_other_forms_of_cv():
    none, five = (Committee(CHEAP, cv=cv).fit(X, y).predict_proba(X) for cv in (None, 5))
    assert (none == five).all()
    with pytest.raises(ValueError, match="only once"):
        Committee(CHEAP, cv=GroupKFold(2).split(X, y, y)).fit(X, y)


def test_a_measure_that_cannot_do_without_neighbours():
    committee = Committee(CHEAP, competence=lambda e: e.correct_cv[:, :, 0], radius=0.01).fit(X, y)
    with pytest.raises(IndexError, match="no neighbours"):
        committee.predict(X + 0.5)


def test_a_users_own_rule():
    def boldest(opinions, competence):
        return opinions.probabilities.max(axis=1)

    committee = Committee(CHEAP, rule=boldest).fit(X, y)
    highest = committee.decide(committee.query(X)).opinions.probabilities.max(axis=1)
    np.testing.assert_allclose(committee.predict_proba(X), highest / highest.sum(axis=1)[:, None])
    with pytest.raises(ValueError, match=r"\(points, classes\)"):
        committee.variant(rule=lambda opinions, competence: competence)


def test_an_equation_in_place_of_a_measure_or_rule_is_told_what_it_gets():
    with pytest.raises(AttributeError, match="'local_competence' is given .* an Evidence"):
        Committee(CHEAP, competence=equations.local_competence).fit(X, y)
    with pytest.raises(TypeError, match="rule is given .* an Opinions"):
        Committee(CHEAP, rule=equations.competence_weighting).fit(X, y)


@pytest.mark.parametrize("n_rows", [1, 20])
def test_measures_and_rules_may_work_in_place(n_rows):
    def scribble(evidence):
        for name in ("validation_accuracy", "distances", "correct", "correct_cv"):
            getattr(evidence, name)[:] = 0
        with pytest.raises(ValueError, match="read-only"):
            evidence.ledger.correct_cv[:] = 0
        return np.ones(2)

    def rule(opinions, competence):
        scores = equations.competence_weighting(opinions.probabilities, competence)
        opinions.probabilities[:], competence[:] = 0, 0
        return scores

    plain = Committee(CHEAP).fit(X, y)
    own = Committee(CHEAP, rule=rule, competence=(scribble, *plain.competence)).fit(X, y)
    query, expected = own.query(X[:n_rows]), plain.decide(plain.query(X[:n_rows]))
    for decision in (own.decide(query), own.decide(query)):
        np.testing.assert_allclose(decision.shares, expected.shares)
        np.testing.assert_allclose(decision.weights, expected.weights)
        np.testing.assert_allclose(decision.opinions.probabilities, expected.opinions.probabilities)


def test_a_gap_in_groups_and_rows_in_place_of_a_query():
    with pytest.raises(ValueError, match="groups has a gap in row 1"):
        Committee(CHEAP).fit(X, y, groups=["a", None, "b"] * 20)
    with pytest.raises(TypeError, match=r"committee.query\(X\)"):
        Committee(CHEAP).fit(X, y).decide(X)


def test_a_frozen_member():
    model = GaussianNB().fit(X[:30], y[:30])
    members = [("old", FrozenEstimator(model))]
    committee = Committee(members, cv_members=False, preprocessor=None, competence="local").fit(
        X, y
    )
    np.testing.assert_allclose(committee.predict_proba(X), model.predict_proba(X))
    other = GaussianNB().fit(X[30:], y[30:])
    swapped = committee.variant(old=FrozenEstimator(other))
    np.testing.assert_allclose(swapped.predict_proba(X), other.predict_proba(X))
    for change in [{"cv_members": True}, {"preprocessor": "auto"}, {"competence": "global"}]:
        with pytest.raises(ValueError, match="'old'.* is already fitted.*cv_members=False"):
            clone(committee).set_params(**change).fit(X, y)
    with pytest.raises(ValueError, match="already fitted"):
        CVCommittee(make_pipeline(FrozenEstimator(model))).fit(X, y)


def test_weights_are_not_taken_for_groups():
    weights = np.where(y == 0, 5.0, 1.0)
    for estimator in (Committee(CHEAP), CVCommittee(GaussianNB())):
        with pytest.raises(TypeError, match="positional"):
            estimator.fit(X, y, weights)
        with pytest.raises(ValueError, match="nothing to learn"):
            estimator.fit(X, y, groups=weights)
    with pytest.raises(ValueError, match="nothing to learn"):
        Committee(CHEAP, cv=KFold(3)).fit(X, np.sort(y))


def test_a_splitter_that_ignores_groups_is_refused():
    with pytest.raises(ValueError, match="their groups"):
        Committee(CHEAP, cv=KFold(3, shuffle=True, random_state=0)).fit(
            X, y, groups=np.arange(60) % 6
        )


@pytest.mark.parametrize("preprocessor", ["auto", None])
def test_overridden_methods_are_used(preprocessor):
    class Contrary(KNNClassifier):
        def predict(self, X):
            return (super().predict(X) + 1) % 3

    class Muddled(KNNClassifier):
        def fit(self, X, y):
            return super().fit(X, (y + 1) % 3)

    for member in (Contrary(1), Muddled(1)):
        committee = Committee([("m", member)], rule="voting", cv_members=False)
        committee.set_params(preprocessor=preprocessor).fit(X, y)
        assert (committee.predict(X) == (y + 1) % 3).all()


@pytest.mark.parametrize("radius", [None, 0.05])
def test_predict_never_trains_or_touches_the_warning_filters(radius, monkeypatch):
    def moody(evidence):
        nearby = evidence.correct.mean(axis=-1)
        return nearby * evidence.validation_accuracy if evidence.n_points > 1 else nearby

    committee = Committee([("a", Bare())], competence=moody, cv_members=False, radius=radius)
    before, filters = pickle.dumps(committee.fit(X, y).members_), warnings.filters.copy()
    assert logged(lambda: committee.predict(X + 0.1)) == ["predict a"]
    assert pickle.dumps(committee.members_) == before

    ours = committee.variant(a=KNNClassifier())
    with monkeypatch.context() as patch:
        patch.delattr(warnings, "catch_warnings")
        ours.predict(X + 0.1)
    assert warnings.filters == filters


@pytest.mark.parametrize(
    "wrap",
    [
        make_pipeline,
        lambda bayes: make_pipeline(FunctionTransformer(), bayes),
        lambda bayes: GridSearchCV(bayes, {"alpha": [1.0]}, cv=2),
    ],
)
def test_naive_bayes_knows_the_nominal_columns_inside_a_wrapper(wrap):
    def answers(member, **params):
        return Committee([("m", member)], cv=3, **params).fit(HEART, DISEASE).predict_proba(HEART)

    bayes = NaiveBayesClassifier()
    direct, by_hand = answers(bayes), CVCommittee(wrap(bayes), rule="weighting", cv=3)
    np.testing.assert_allclose(answers(wrap(bayes)), direct)
    np.testing.assert_allclose(answers(wrap(bayes), n_jobs=2), direct)
    np.testing.assert_allclose(answers(by_hand, cv_members=False), direct)
    pipeline = make_pipeline(AutoPreprocessor(), by_hand).fit(HEART, DISEASE)
    np.testing.assert_allclose(pipeline.predict_proba(HEART), direct)


def test_polars_tables():
    polars = pytest.importorskip("polars")
    table = polars.DataFrame({"a": X[:, 0], "b": X[:, 1], "kind": ["p", "q"] * 30})
    expected = Committee(CHEAP).fit(pd.DataFrame(table.to_dict(as_series=False)), y)
    ours = Committee(CHEAP).fit(table, y).predict_proba(table.select("kind", "b", "a"))
    np.testing.assert_array_equal(ours, expected.predict_proba(table))
    with pytest.raises(ValueError, match="'day' holds datetime"):
        Committee(CHEAP).fit(table.with_columns(day=polars.date(2020, 1, 1)), y)


@pytest.mark.parametrize("member", [SVC(kernel="precomputed"), KNeighbors(metric="precomputed")])
def test_a_precomputed_kernel_is_refused(member):
    for estimator in (CVCommittee(member), Committee([("m", member)], cv_members=False)):
        with pytest.raises(ValueError, match="precomputed kernel"):
            estimator.fit(np.abs(X @ X.T), y)


def test_xgboost_sits_with_text_labels():
    xgboost = pytest.importorskip("xgboost")
    members, names = [("boost", xgboost.XGBClassifier(n_estimators=3))], np.array(["a", "b", "c"])
    numbered, named = (Committee(members, cv=3, rule="voting").fit(X, c) for c in (y, names[y]))
    assert (named.predict(X) == names[numbered.predict(X)]).all()
    soft, soft_named = (c.variant(rule="weighting").predict_proba(X) for c in (numbered, named))
    np.testing.assert_array_equal(soft, soft_named)


def test_a_class_weight_for_an_unknown_label_is_not_applied_to_another():
    with pytest.raises(ValueError, match="class_weight"):
        Committee([("m", LogisticRegression(class_weight={0: 5}))]).fit(X, y + 1)


def test_a_class_balanced_measure_can_be_written():
    def balanced(evidence):
        rarity = 1 / np.bincount(evidence.training_classes)[evidence.neighbor_classes]
        return (evidence.correct_cv * rarity[:, None]).sum(axis=-1) / rarity.sum(axis=-1)[:, None]

    labels = np.where(y == 0, "rare", "common")
    committee = Committee(CHEAP, competence=balanced, n_neighbors=60).fit(X, labels)
    np.testing.assert_allclose(committee.competences(X)[:, 1], 0.5)  # it always says "common"


def test_columns_that_training_did_not_see_are_ignored(heart):
    with_id = HEART.assign(id=range(303), disease=DISEASE)
    assert (heart.predict_proba(with_id) == heart.predict_proba(HEART)).all()


def test_many_categories_are_stored_compactly():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({c: rng.integers(100, size=150) for c in "abcdef"}).astype("category")
    committee = Committee().fit(table, np.arange(150) % 2)
    assert len(pickle.dumps(committee)) < 5 * committee.rows_.nbytes
