"""What lessons 0, 1 and 4 say about results must hold for most seeds, not only for theirs."""

from functools import cache
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from committees import Committee
from committees.datasets import toy
from committees.members import SSVTreeClassifier, SVMClassifier


@cache
def trial(name, seed):
    data = toy(name, random_state=seed)
    X, y = data.sample(2000, random_state=100 + seed)
    plain = Committee(rule="voting", competence=(), cv_members=False).fit(data.X, data.y)
    query = plain.query(X)

    def hits(**changes):
        return plain.variant(**changes).decide(query).opinions.votes == y[:, None]

    def decide(**changes):
        return plain.variant(**changes).decide(query)

    def score(**changes):
        return np.mean(decide(**changes).winners == y)

    right = pd.DataFrame(hits(), columns=plain.member_names_)
    across = X[:, 1] - X[:, 0]
    patch = np.select([across > 3.5, across < -3.5], ["stripes", "island"], "seam")
    return SimpleNamespace(
        data=data, X=X, y=y, right=right, patch=patch, hits=hits, decide=decide, score=score
    )


def mostly(claim, name="patchwork"):
    return sum(bool(claim(trial(name, seed))) for seed in range(5)) >= 4


@pytest.mark.parametrize(("patch", "member"), [("stripes", "tree"), ("island", "knn")])
def test_the_small_patches_have_their_own_best_member(patch, member):
    assert mostly(lambda t: t.right[t.patch == patch].mean().idxmax() == member)


def test_the_tour_s_maps_are_bright_where_it_says():
    def claim(t):
        decision = t.decide(competence=("global", "local_weighted_cv"), cv_members=True)
        mean = pd.DataFrame(decision.competence, columns=t.right.columns).groupby(t.patch).mean()
        on_the_island = set(mean.loc["island"].nlargest(2).index)
        return mean.loc["stripes"].idxmax() == "tree" and on_the_island == {"knn", "tree"}

    assert mostly(claim)


def test_the_gaussian_svm_is_best_on_the_seam_or_nearly():
    def claim(t):
        seam = t.right[t.patch == "seam"].mean()
        return seam["svm_rbf"] > seam.max() - 0.005 and t.right["svm_rbf"].mean() < 0.8

    assert mostly(claim)


def test_an_oracle_gains_from_five_kinds_but_not_from_five_lines():
    def gain(hits):
        return hits.any(axis=1).mean() - hits.mean(axis=0).max()

    lines = [(f"C={C}", SVMClassifier(kernel="linear", C=C)) for C in (0.3, 1, 3, 10, 30)]
    assert mostly(lambda t: gain(t.hits()) > 0.07 and gain(t.hits(members=lines)) < 0.02)


def test_coins_beat_members_beat_the_ideal_beats_knn_beats_a_vote():
    def claim(t):
        ideal = np.mean(t.data.posterior(t.X).argmax(axis=1) == t.y)
        return 31 / 32 > t.right.any(axis=1).mean() > ideal > t.right["knn"].mean() > t.score()

    assert mostly(claim)


def test_an_unpruned_tree_memorises():
    def claim(t):
        tree = SSVTreeClassifier(prune=False).fit(t.data.X, t.data.y)
        return tree.score(t.data.X, t.data.y) == 1 and tree.score(t.X, t.y) < 0.85

    assert mostly(claim)


def test_the_weak_spots_of_exercise_1_3():
    def circles(t):
        accuracy = t.right.mean()
        return accuracy["bayes"] > accuracy.max() - 0.03 and accuracy["svm_linear"] < 0.62

    def checkerboard(t):
        failing = t.right[["bayes", "svm_rbf", "svm_linear"]].mean()
        return failing.max() < 0.62 and t.score() < t.right["knn"].mean() - 0.1

    assert mostly(circles, "circles")
    assert mostly(checkerboard, "checkerboard")
    assert mostly(lambda t: np.ptp(t.right.mean()) < 0.05, "blobs")


def test_global_competence_helps_two_rules_and_leaves_the_vote_alone():
    for rule in ("weighting", "wta"):
        assert mostly(lambda t, r=rule: t.score(rule=r, competence="global") > t.score(rule=r))
    assert mostly(lambda t: (t.decide(competence="global").winners == t.decide().winners).all())
    assert mostly(lambda t: t.score(competence="global") > t.score() + 0.1, "checkerboard")


def test_winner_takes_all_overrules_the_vote_more_often_than_weighting_does():
    def overruled(t, rule):
        return np.mean(t.decide(rule=rule, competence="global").winners != t.decide().winners)

    assert mostly(lambda t: overruled(t, "wta") > overruled(t, "weighting") > 0)


def test_a_power_first_improves_the_vote_and_then_makes_it_winner_takes_all():
    def stretched(power):
        return lambda evidence: evidence.validation_accuracy**power

    def like_wta(t):
        wta = t.decide(rule="wta", competence="global").winners
        return np.mean(t.decide(competence=stretched(200)).winners == wta) > 0.99

    assert mostly(lambda t: t.score(competence=stretched(5)) > t.score() + 0.03)

    def has_no_single_best(t):
        second, best = np.sort(t.decide(competence="global").competence[0])[-2:]
        return np.isclose(second, best)

    assert mostly(lambda t: like_wta(t) or has_no_single_best(t))
