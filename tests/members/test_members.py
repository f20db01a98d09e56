import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from committees import Committee
from committees.datasets import load
from committees.members import KNNClassifier, NaiveBayesClassifier, SSVTreeClassifier, SVMClassifier
from committees.members.ssv import separability
from committees.preprocessing import AutoPreprocessor


def halves(name):
    X, y = load(name)
    X, y = AutoPreprocessor().fit_transform(X), y.to_numpy()
    return X[::2], y[::2], X[1::2], y[1::2]


def alone(member, X, y):
    return Committee([("m", member)], cv_members=False, competence=()).fit(X, y)


@pytest.mark.parametrize("name", ["sonar", "wine", "vowel"])
@pytest.mark.parametrize("kernel", ["rbf", "linear"])
def test_svm_equals_svc(name, kernel):
    X, y, points, _ = halves(name)
    ours = SVMClassifier(kernel, C=10).fit(X, y)
    theirs = SVC(kernel=kernel, C=10, gamma=0.1, decision_function_shape="ovo").fit(X, y)
    assert (ours.predict(points) == theirs.predict(points)).all()
    n, pairwise = len(theirs.classes_), theirs.decision_function(points)
    pairwise = -pairwise[:, None] if n == 2 else pairwise
    margins, (a, b) = np.full((len(points), n, n), np.inf), np.triu_indices(n, 1)
    margins[:, a, b], margins[:, b, a] = pairwise, -pairwise
    np.testing.assert_allclose(ours.predict_proba(points), softmax(margins.min(axis=2), axis=1))


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [(KNNClassifier(), KNeighborsClassifier()), (NaiveBayesClassifier(), GaussianNB())],
)
def test_equals_scikit_learn_on_numbers_without_ties(ours, theirs):
    X, y, points, _ = halves("wine")
    expected = theirs.fit(X, y).predict_proba(points)
    np.testing.assert_allclose(ours.fit(X, y).predict_proba(points), expected, atol=1e-12)


def test_bayes_counts_nominal_columns():
    X, y = load("tic-tac-toe")
    codes = X.apply(lambda column: column.cat.codes)
    expected = CategoricalNB().fit(codes, y).predict_proba(codes)
    np.testing.assert_allclose(alone(NaiveBayesClassifier(), X, y).predict_proba(X), expected)


def brute_force_cut(X, y):
    cuts = []
    for feature, column in enumerate(X.T):
        values = sorted(set(column))
        for low, high in zip(values, values[1:], strict=False):
            left, right = list(y[column <= low]), list(y[column > low])
            separated = sum(a != b for a in left for b in right)
            torn = sum(min(left.count(c), right.count(c)) for c in set(y))
            counts = (np.array([side.count(c) for c in sorted(set(y))]) for side in (left, right))
            assert separability(*counts) == 2 * separated - torn
            cuts.append((2 * separated - torn, feature, (low + high) / 2))
    return max(cuts, key=lambda cut: cut[0], default=None)


@pytest.mark.parametrize("seed", range(10))
def test_every_node_of_the_tree_has_the_highest_ssv(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(50, 3)).round(seed % 3), rng.integers(2 + seed % 4, size=50)
    nodes = SSVTreeClassifier(prune=False).fit(X, y).nodes_
    pending = [(0, X, y)]
    for node, rows, labels in pending:
        best = brute_force_cut(rows, labels) if len(set(labels)) > 1 else None
        assert nodes.is_leaf[node] == (best is None)
        if best:
            assert (nodes.feature[node], nodes.threshold[node]) == pytest.approx(best[1:])
            left = rows[:, best[1]] <= best[2]
            pending.append((nodes.children[node, 0], rows[left], labels[left]))
            pending.append((nodes.children[node, 1], rows[~left], labels[~left]))
    assert len(pending) == len(nodes.children)


def test_the_penalty_for_tearing_a_class_decides_a_close_call():
    X, y = np.arange(1.0, 12)[:, None], np.array(list("AAAAABAAAAB"))
    assert brute_force_cut(X, y) == (17, 0, 10.5)
    assert SSVTreeClassifier(prune=False).fit(X, y).nodes_.threshold[0] == 10.5


def test_pruning_removes_noise_and_keeps_the_signal():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(600, 4))
    y = (X[:, 2] > 0) ^ (rng.random(600) < 0.15)
    assert SSVTreeClassifier(prune=False).fit(X, y).nodes_.is_leaf.sum() > 50
    assert SSVTreeClassifier().fit(X, y).nodes_.feature.tolist()[0] == 2
    assert SSVTreeClassifier().fit(X, y).nodes_.is_leaf.sum() <= 4
    assert SSVTreeClassifier(prune=False, max_depth=2).fit(X, y).nodes_.is_leaf.sum() == 4


def test_rules_are_in_the_users_own_names_and_units():
    X = pd.DataFrame({"age": [20, 30, 50, 70, 50, 70], "smokes": ["no"] * 4 + ["yes"] * 2})
    y = ["low", "low", "mid", "mid", "high", "high"]
    (tree,) = alone(SSVTreeClassifier(prune=False), X, y).models_["m"]
    assert tree.rules().splitlines() == [
        "if age <= 40 then low (2 of 2 rows)",
        "if age > 40 and smokes is not no then high (2 of 2 rows)",
        "if age > 40 and smokes is no then mid (2 of 2 rows)",
    ]


@pytest.mark.parametrize("seed", range(6))
def test_counting_flags_grows_the_same_tree_as_sorting_them(seed, monkeypatch):
    rng = np.random.default_rng(seed)
    X, y = (rng.random((80, 12)) < rng.random(12)) * 1.0, rng.integers(2 + seed % 2, size=80)
    X[:, seed] = rng.integers(3, size=80)
    sorting = SSVTreeClassifier(prune=seed > 3).fit(X, y).rules()
    monkeypatch.setattr("committees.members.ssv.MANY_FLAGS", 1)
    assert SSVTreeClassifier(prune=seed > 3).fit(X, y).rules() == sorting
