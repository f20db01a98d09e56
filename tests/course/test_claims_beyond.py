"""What lesson 10 says, on other seeds than the one that it shows."""

from functools import cache

import numpy as np
import pytest

from committees import Committee, paper_members
from committees.benchmark import load_results, statistics
from committees.datasets import load, toy
from committees.members import SVMClassifier

SEEDS = (1, 2, 3)
each_seed = pytest.mark.parametrize("seed", SEEDS)
X, y = toy("patchwork").sample(2000, random_state=100)


@cache
def default(seed):
    data = toy("patchwork", random_state=seed)
    return Committee().fit(data.X, data.y)


def by_log_odds(evidence):
    V = evidence.validation_accuracy.clip(0.5, 0.999)
    return np.log(V / (1 - V))


def wrong_axis(evidence):
    return (evidence.correct_cv.sum(axis=1) + 40 * evidence.validation_accuracy) / 45


@each_seed
def test_log_odds_gains_and_copies_hurt_it_but_not_sharp(seed):
    five = default(seed).variant(rule="voting", competence=by_log_odds)
    copies = [(f"copy{i}", SVMClassifier("linear")) for i in range(6)]
    crowded = five.variant(members=paper_members() + copies)
    assert five.score(X, y) > five.variant(competence="global").score(X, y) + 0.03
    assert five.score(X, y) > crowded.score(X, y) + 0.03
    sharp = [c.variant(rule="weighting", competence="sharp").score(X, y) for c in (five, crowded)]
    assert sharp[0] == pytest.approx(sharp[1], abs=0.01)


@each_seed
def test_two_members_hold_most_of_the_weight_and_more_neighbours_move_it_about(seed):
    few, many = (
        default(seed).variant(competence="sharp", n_neighbors=k).competences(X) for k in (5, 30)
    )
    few, many = (c / c.sum(axis=1, keepdims=True) for c in (few, many))
    assert few[:, :2].sum(axis=1).mean() > 0.7 and few[:, 4].max() < 0.1
    assert many.std(axis=0).mean() > 1.5 * few.std(axis=0).mean()


def test_sharp_and_the_default_are_about_level_on_the_patchwork():
    committees = [default(seed) for seed in SEEDS]
    leads = [c.variant(competence="sharp").score(X, y) - c.score(X, y) for c in committees]
    assert abs(np.mean(leads)) < 0.01


def test_five_neighbours_hide_a_wrong_axis_and_seven_expose_it():
    assert default(1).variant(competence=wrong_axis).score(X, y) > 0.7
    with pytest.raises(ValueError, match="shape"):
        default(1).variant(competence=wrong_axis, n_neighbors=7).predict(X)


@each_seed
def test_sharp_has_favourites_and_is_surer_that_the_patient_is_ill(seed):
    heart, ill = load("heart")
    patient = heart.loc[[245]]
    polite = Committee(random_state=seed).fit(heart.drop(index=245), ill.drop(index=245))
    sharp = polite.variant(competence="sharp")
    assert sharp.predict_proba(patient)[0, 1] > polite.predict_proba(patient)[0, 1] + 0.03
    ratios = [c.competences(patient).max() / c.competences(patient).min() for c in (sharp, polite)]
    assert ratios[0] > ratios[1]


def test_on_the_stored_tables_sharp_is_level_with_its_rivals_within_noise():
    gains = -statistics.gains(load_results().accuracy, "cv weighting sharp")
    summary = statistics.summarise(gains[["cv weighting G+LWcv", "stacking", "random forest"]])
    assert (summary["p"] > 0.05).all() and (summary["gain"].abs() < 0.6).all()
    assert gains["random forest"].agg(["idxmin", "idxmax"]).tolist() == ["glass", "balance"]
