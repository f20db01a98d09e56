"""What lessons 0 to 7 say about the heart patient, row 245."""

import pytest

from committees import Committee
from committees.datasets import load

X, y = load("heart")
PATIENT = X.loc[[245]]
KNN, TREE, BAYES, RBF, LINEAR = range(5)


@pytest.fixture(scope="module")
def clinic():
    return Committee().fit(X.drop(index=245), y.drop(index=245))


def decision(committee):
    return committee.decide(committee.query(PATIENT))


def test_his_notes():
    assert X.loc[245, ["age", "sex", "chol", "thalach", "ca"]].tolist() == [67, "male", 237, 71, 0]
    assert X["thalach"].idxmin() == 245 and y[245] == 1
    assert X["chol"].quantile(0.25) < 237 < X["chol"].quantile(0.75)


@pytest.mark.parametrize(
    ("changes", "per_cent"),
    [
        ({"cv_members": False, "competence": (), "rule": "voting"}, 40),
        ({"cv_members": False, "competence": ()}, 47),
        ({"cv_members": False, "competence": "global"}, 48),
        ({"cv_members": False, "competence": "local"}, 45),
        ({"competence": "local"}, 48),
        ({"cv_members": False, "competence": "local_cv"}, 48),
        ({"competence": "local_cv"}, 50),
        ({}, 51),
    ],
)
def test_his_story(clinic, changes, per_cent):
    committee = clinic.variant(**changes)
    assert round(100 * committee.predict_proba(PATIENT)[0, 1]) == per_cent
    assert committee.predict(PATIENT) == [per_cent >= 50]


def test_the_two_who_are_right_have_the_best_records_but_only_just(clinic):
    single = decision(clinic.variant(cv_members=False, competence="global"))
    assert single.opinions.votes.tolist() == [[1, 0, 1, 0, 0]]
    (accuracy,) = single.competence
    assert accuracy.argsort()[-2:].tolist() == [KNN, BAYES]
    assert accuracy[BAYES] - accuracy[KNN] < 0.01


def test_the_gaussian_svm_only_remembered_two_of_his_neighbours(clinic):
    rows = X.drop(index=245).index
    nearest = rows[clinic.explain(PATIENT).neighbors.index]
    assert nearest[:2].tolist() == [252, 114] and y[252] == 0
    first, second = rows.get_indexer(nearest[:2])
    seen = clinic.variant(cv_members=False).ledger_.correct
    assert seen[:, first].nonzero()[0].tolist() == [RBF] and seen[RBF, second]
    unseen = clinic.ledger_.correct_cv
    assert not unseen[:, first].any() and not unseen[RBF, second]
    assert clinic.variant(cv_members=False, competence="local").competences(PATIENT).argmax() == RBF
    assert clinic.variant(competence="local_cv").competences(PATIENT).argmin() == RBF
    assert clinic.competences(PATIENT).argmin() == RBF
