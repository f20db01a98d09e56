import numpy as np
from sklearn.dummy import DummyClassifier
from sklearn.naive_bayes import GaussianNB

from committees import Committee
from committees.competence import weights
from committees.datasets import toy


def test_sharp_by_hand():
    members = [(c, DummyClassifier(strategy="constant", constant=c)) for c in "ab"]
    committee = Committee(members, competence="sharp", cv=2, n_neighbors=3, preprocessor=None)
    committee.fit(np.arange(8.0)[:, None], list("aaaaaabb"))

    def odds(hits, k, overall):
        return (hits + 40 * overall) / (k - hits + 40 * (1 - overall))

    expected = (odds(2, 3, 3 / 10) / odds(1, 3, 7 / 10)) ** 4
    np.testing.assert_allclose(committee.competences([[7.0]]), [[1, expected]])
    alone = (odds(0, 0, 3 / 10) / odds(0, 0, 7 / 10)) ** 4
    np.testing.assert_allclose(committee.variant(radius=0.1).competences([[7.5]]), [[1, alone]])


def test_a_users_measure_sees_whole_neighbourhoods_of_any_size():
    data = toy("moons", 80)
    named = Committee([("bayes", GaussianNB())], competence="local_cv", radius=0.2)
    own = named.fit(data.X, data.y).variant(competence=lambda e: e.correct_cv.mean(axis=-1))
    points = data.X + 0.2
    assert {0, 1, 2} <= set(own.decide(own.query(points)).n_neighbors)
    np.testing.assert_array_equal(own.competences(points), named.competences(points))


def test_factors_that_silence_everyone():
    first, second = np.array([[0.0, 0], [1, 0]]), np.array([[0.2, 0.4], [0, 1]])
    assert weights([first, second], (2, 2)).tolist() == [[0.2, 0.4], [1, 1]]
