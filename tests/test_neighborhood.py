import numpy as np
import pytest
from scipy.spatial.distance import cdist

from committees import Committee
from committees.datasets import load
from committees.members import KNNClassifier
from committees.neighborhood import NeighborSearch


def found(rows, points, k, radius=None):
    result = {}
    for block in NeighborSearch(rows).find(points, k, radius):
        assert (np.diff(block.distances, axis=1) >= 0).all()
        for point, near, distances in zip(block.points, block.rows, block.distances, strict=True):
            assert point not in result
            np.testing.assert_allclose(distances, cdist(points[[point]], rows[near])[0])
            result[point] = set(near)
    if block.copies:
        result |= {row: result[original] for row, original in zip(*block.copies, strict=True)}
    return [result[point] for point in range(len(points))]


@pytest.mark.parametrize("seed", range(24))
def test_equals_brute_force(seed, monkeypatch):
    monkeypatch.setattr("committees._support.rows.CELLS", 2000)
    rng = np.random.default_rng(seed)
    table = rng.normal(size=(rng.integers(25, 500), [1, 3, 9, 40][seed % 4]))
    table = table.round() if seed % 3 == 0 else table
    table = table * 10.0 ** rng.integers(-8, 8) + [0, 1e3][seed % 2]
    table[[0, -1]] *= [1, 1e6, 1e30][seed // 8]
    points, rows, k = table[:20], table[15:], int(rng.integers(1, 12))
    distances = cdist(points, rows)
    kth = np.sort(distances)[:, min(k, len(rows)) - 1, None]
    assert found(rows, points, k) == [
        set(np.flatnonzero(d)) for d in distances <= kth * (1 + 1e-10)
    ]
    radius = np.quantile(distances, rng.choice([0.02, 0.7])) * 1.001 + 1e-12
    assert found(rows, points, k, radius) == [set(np.flatnonzero(d)) for d in distances < radius]


def test_the_ball_is_open():
    assert found(np.array([[0.0], [0.1], [0.3]]), np.array([[0.1]]), 1, radius=0.2) == [{0, 1}]


def test_the_order_of_tic_tac_toe_does_not_matter():
    X, y = load("tic-tac-toe")
    points, X, y = X[::9], X.drop(X.index[::9]), y.drop(y.index[::9])
    answers = []
    for order in (y.sort_values().index, y.sample(frac=1, random_state=0).index):
        committee = Committee([("knn", KNNClassifier())], cv_members=False, competence="local")
        decision = committee.fit(X.loc[order], y.loc[order]).decide(committee.query(points))
        blocks = decision.neighborhoods()
        near = {p: set(order[r]) for b in blocks for p, r in zip(b.points, b.rows, strict=True)}
        answers.append((near, decision.opinions.probabilities.tolist()))
    assert answers[0] == answers[1]
    assert decision.n_neighbors.max() > 5


@pytest.mark.parametrize("seed", range(8))
def test_knn_counts_every_copy_of_a_row(seed):
    rng = np.random.default_rng(seed)
    rows, points = (rng.integers(3, size=(n, 1 + seed)) / 3 for n in (80, 30))
    y, k = rng.integers(3, size=80), int(rng.integers(1, 20))
    distances = cdist(points, rows)
    counts = (distances <= np.sort(distances)[:, k - 1, None] * (1 + 1e-10)) @ np.eye(3)[y]
    shares = KNNClassifier(k).fit(rows, y).predict_proba(points)
    np.testing.assert_allclose(shares, counts / counts.sum(axis=1, keepdims=True))


def test_equal_points_are_judged_once():
    rng, judged = np.random.default_rng(0), []

    def counting(evidence):
        judged.append(evidence.n_points)
        return evidence.correct_cv.mean(axis=-1)

    X, y = rng.integers(2, size=(200, 2)), rng.integers(2, size=200)
    committee = Committee(competence=counting, cv=2).fit(X, y)
    judged.clear()
    together = committee.competences(X)
    assert sum(judged) == 4
    np.testing.assert_array_equal(together[:20], [committee.competences([x])[0] for x in X[:20]])


def test_a_mostly_empty_table_is_searched_alike():
    table = (np.random.default_rng(0).random((120, 200)) < 0.02) * 1.0
    distances = cdist(table[:10], table[10:])
    near = distances <= np.sort(distances)[:, 4, None]
    assert found(table[10:], table[:10], 5) == [set(np.flatnonzero(d)) for d in near]
    assert found(table[10:], table[:10], 5, 2.1) == [
        set(np.flatnonzero(d)) for d in distances < 2.1
    ]
