import re

import numpy as np
import pytest
from sklearn.dummy import DummyClassifier

from committees import Committee
from committees._support.arithmetic import decimals_for
from committees.datasets import load, toy

X, y = load("heart")


@pytest.fixture(scope="module")
def heart():
    return Committee(cv=3).fit(X[:250], y[:250])


def stubborn(labels, **params):
    """Two members that always give one class each, on the points 0, 1, 2 and 3."""
    members = [(f"says {c}", DummyClassifier(strategy="constant", constant=c)) for c in labels]
    committee = Committee(members, cv_members=False, preprocessor=None, **params)
    return committee.fit([[0], [1], [2], [3]], np.repeat(labels, 2))


def test_the_numbers_are_those_of_predict(heart):
    explanation = heart.explain(X.iloc[260])
    members, neighbors = explanation.to_frame(), explanation.neighbors
    np.testing.assert_allclose(members["competence"], heart.competences(X[260:261])[0])
    local = neighbors[heart.member_names_].div(1 + neighbors["distance"], axis=0).mean()
    np.testing.assert_allclose(members["global"] * local, members["competence"])
    sums = members["weight"] @ members[["p(0)", "p(1)"]]
    np.testing.assert_allclose(sums / sums.sum(), heart.predict_proba(X[260:261])[0])
    assert (neighbors["class"] == y[neighbors.index]).all()
    assert explanation.notes == []
    for page in (str(explanation), explanation._repr_html_()):
        assert f"= {sums.iloc[0]:.3f}" in page and "product (17)" in page
    assert str(explanation).isascii()


def test_any_form_of_one_row(heart):
    row = X.iloc[260]
    forms = [X[260:261], dict(row), row[::-1], list(row), row.to_numpy()]
    assert {str(heart.explain(form)) for form in forms} == {str(heart.explain(row))}
    with pytest.raises(ValueError, match="one row"):
        heart.explain(X[:2])


def test_a_training_row_is_pointed_out(heart):
    assert "training row 7, so it is its own neighbour" in heart.explain(X.iloc[7]).notes[0]


@pytest.mark.parametrize("competence", [(), "global"])
def test_a_training_row_is_pointed_out_without_a_local_measure(heart, competence):
    committee = heart.variant(competence=competence)
    assert "training row 7" in committee.explain(X.iloc[7]).notes[0]
    assert committee.explain(X.iloc[260]).notes == []


def test_an_unseen_category_is_pointed_out(heart):
    (note,) = heart.explain(dict(X.iloc[260]) | {"thal": "a typo"}).notes
    assert "never saw this row's value of thal" in note


def test_the_names_of_own_functions_mislead_nobody(heart):
    def weight(evidence):
        return np.full(5, 7.0)

    def voting(opinions, competence):
        return opinions.probabilities.max(axis=1)

    explanation = heart.variant(competence=("global", weight), rule=voting).explain(X.iloc[260])
    assert "Rule: voting" in str(explanation) and "(8)" not in str(explanation)
    assert (explanation.to_frame()["weight #2"] == 7).all()


def test_the_equation_is_filled_in():
    page = str(stubborn(["a", "b"], competence="local_weighted", n_neighbors=3).explain([0.25]))
    assert "(1/1.25 + 1/1.75 + 0)/3 = 0.457" in page and "(0 + 0 + 1/2.75)/3 = 0.121" in page


def test_ties_and_fallbacks_are_told():
    tied = stubborn(["a", "b"], competence="local", n_neighbors=1, rule="wta")
    assert tied.explain([1.5]).notes == [
        "There are 2 neighbours, as rows tie for place 1.",
        "says a, says b tie as the most competent, so they vote.",
        "The classes a, b tie, and the first of them wins.",
    ]
    assert tied.variant(radius=0.1).explain([1.5]).notes[:3] == [
        "The ball holds no training row.",
        "The factor local is 0 for every member, so it drops out.",
        "No competence is left, so all members count equally.",
    ]


def test_looking_at_the_ledger_does_not_change_the_explanation(heart):
    local = heart.variant(competence="local")
    before = str(local.explain(X.iloc[260]))
    assert local.ledger_.correct_cv.shape == (5, 250)
    assert str(local.explain(X.iloc[260])) == before


def test_factors_with_one_name_are_both_shown(heart):
    factors = (lambda e: np.full(5, 0.5), lambda e: np.full(5, 0.2))
    members = heart.variant(competence=factors).explain(X.iloc[260]).to_frame()
    assert members.iloc[0, :3].tolist() == [0.5, 0.2, 0.1]


def test_labels_stay_text():
    html = stubborn(["$1-$2", "<u>"], competence="local").explain([0.2])._repr_html_()
    assert "<u>" not in html and "&lt;u&gt;" in html
    assert "$1" not in re.sub('title="[^"]*"', "", html)


@pytest.mark.parametrize("seed", range(12))
def test_the_printed_arithmetic_adds_up(seed):
    rng, data = np.random.default_rng(seed), toy("patchwork", 100)
    k, rule = int(rng.integers(1, 31)), ["weighting", "voting", "wta"][seed % 3]
    committee = Committee(cv=2, n_neighbors=k, rule=rule).fit(data.X, data.y)
    for point in rng.normal(0, [3, 3, 300][seed % 3], (10, 2)):
        page = re.sub(r" \[\d+ more\]", "", str(committee.explain(point)))
        sums = re.findall(r"  ([(\d]\S*(?: \+ \S+)*) = (\d+\.(\d+))", page)
        assert len(sums) == 12  # each member's local factor and product, and each class's sum
        for terms, result, decimals in sums:
            assert f"{eval(terms):.{len(decimals)}f}" == result


def test_sums_that_nearly_tie_are_told_apart():
    assert decimals_for(np.array([0.85012, 0.85004])) == 5
    assert decimals_for(np.array([0.85, 0.85])) == decimals_for(np.array([0.9, 0.2])) == 3


def test_neighbours_come_with_their_own_values_and_labels():
    table = X[:100].set_axis([f"P{n}" for n in range(100)])
    explanation = Committee(cv=2).fit(table, y[:100]).explain(table.loc["P7"])
    assert explanation.neighbor_rows.equals(table.iloc[explanation.neighbors.index])
    assert "training row P7" in explanation.notes[0]
    for label in explanation.neighbor_rows.index:
        assert label in str(explanation) and f">{label}<" in explanation._repr_html_()


def test_the_picture_has_a_mark_for_each_member_and_neighbour(heart):
    explanation = heart.explain(X.iloc[260])
    picture, _ = explanation._repr_html_().split("<details")
    right = explanation.neighbors[heart.member_names_].to_numpy()
    assert (picture.count(">✓<"), picture.count(">✗<")) == (right.sum(), (~right).sum())
    assert f"Verdict: <b>class {explanation.verdict}</b>" in picture
