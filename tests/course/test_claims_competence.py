"""What lessons 5 to 7 say about results holds for most training samples, not just their own."""

from functools import cache
from itertools import product

import numpy as np
import pytest
from sklearn.preprocessing import FunctionTransformer

from committees import Committee, paper_members
from committees.datasets import toy
from committees.members import KNNClassifier

SEEDS = (0, 2, 3, 4, 5)  # 1 draws the test points
ONE_NN = [("1-NN", KNNClassifier(1))]
RULES = ("wta", "voting", "weighting")
LOCAL = ("local", "local_weighted", "local_cv", "local_weighted_cv")
STRIPE, ISLAND = [-2.5, 3.1], [2.8, -2.8]


class Trial:
    """One training sample, and any variant's decision on 2,000 test points."""

    def __init__(self, data, **params):
        self.data, self.committee = data, Committee(**params).fit(data.X, data.y)
        self.X, self.y = data.sample(2000, random_state=1)
        self.query = self.committee.query(self.X)

    def decide(self, **changes):
        return self.committee.variant(**changes).decide(self.query)

    def score(self, **changes):
        return (self.decide(**changes).winners == self.y).mean()

    def truth(self):
        return np.take_along_axis(self.data.posterior(self.X), self.decide().opinions.votes, 1)


@cache
def trials(setting):
    name, size, params = {
        "lesson 5": (
            "patchwork",
            300,
            {"rule": "voting", "competence": "local", "cv_members": False},
        ),
        "lesson 6": ("patchwork", 300, {"rule": "wta", "members": ONE_NN + paper_members()[1:]}),
        "lesson 7": ("patchwork", 300, {}),
        "board": ("checkerboard", 100, {}),
    }[setting]
    return [Trial(toy(name, size, random_state=seed), **params) for seed in SEEDS]


def mostly(setting, claim):
    """The claim holds on the lesson's own sample, and fails on at most one of the others."""
    own, *others = (bool(claim(trial)) for trial in trials(setting))
    return own and others.count(False) <= 1


def test_a_few_neighbours_beat_plain_voting_and_all_of_them_do_not():
    assert mostly("lesson 5", lambda t: t.score() > t.score(competence=()) + 0.05)
    assert mostly("lesson 5", lambda t: t.score(n_neighbors=300) < t.score(competence=()) + 0.01)


def test_only_knn_and_the_tree_are_trusted_on_the_island():
    def claim(t):
        (competence,) = t.committee.competences([ISLAND])
        return competence[:2].min() >= 0.8 and competence[2:].max() <= 0.2

    assert mostly("lesson 5", claim)


def test_memory_wins_the_tree_the_seam():
    def most_trusted(t, measure):
        on_the_seam = np.abs(t.X[:, 1] - t.X[:, 0]) < 3.5
        return t.decide(competence=measure).competence[on_the_seam].mean(axis=0).argmax()

    own = trials("lesson 5")[0]
    assert most_trusted(own, "local") == 1 != most_trusted(own, "local_cv")


def test_a_stretched_feature_spoils_the_neighbourhood():
    stretch = FunctionTransformer(lambda X: X * [1000, 1])

    def height_gap(committee, t):
        return np.abs(t.data.X[committee.explain(STRIPE).neighbors.index, 1] - STRIPE[1]).max()

    assert mostly("lesson 5", lambda t: t.score(neighbor_space=stretch) < t.score() - 0.02)
    assert mostly("lesson 5", lambda t: height_gap(t.committee, t) < 0.5)
    assert mostly(
        "lesson 5", lambda t: height_gap(t.committee.variant(neighbor_space=stretch), t) > 3
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_11_fades_for_a_perfect_member(seed):
    moons, walk = toy("moons", noise=0.2, random_state=seed), [[-0.5, h] for h in (1, 1.5, 2, 4)]
    knn = Committee(paper_members()[:1], competence="local_weighted", cv_members=False)
    fading = knn.fit(moons.X, moons.y).competences(walk)[:, 0]
    assert (knn.variant(competence="local").competences(moons.X) == 1).all()
    assert (np.diff(fading) < 0).all() and fading[-1] < 0.2
    dense = knn.competences(moons.X).mean()
    assert knn.fit(moons.X[:60], moons.y[:60]).competences(moons.X).mean() < dense - 0.05


@pytest.mark.parametrize("rule", RULES)
def test_repairing_11_changes_no_decision(rule):
    def repaired(evidence):
        weights = 1 / (1 + evidence.distances[:, None])
        return (evidence.correct * weights).sum(axis=-1) / weights.sum(axis=-1)

    t = trials("lesson 5")[0]
    before, after = (t.decide(rule=rule, competence=m) for m in ("local_weighted", repaired))
    assert np.array_equal(before.winners, after.winners)


def test_distances_matter_only_in_middling_neighbourhoods():
    def differing(t, k):
        plain, weighted = (t.decide(n_neighbors=k, competence=m).winners for m in LOCAL[:2])
        return (plain != weighted).sum()

    def gain(t, k):
        return t.score(n_neighbors=k, competence="local_weighted") - t.score(n_neighbors=k)

    assert mostly("lesson 5", lambda t: differing(t, 1) == differing(t, 300) == 0)
    assert mostly("lesson 5", lambda t: differing(t, 5) < 20)
    assert mostly("lesson 5", lambda t: max(gain(t, 50), gain(t, 100)) > 0.02)


@pytest.mark.parametrize("cv_members", [False, True])
def test_1nn_comes_top_everywhere_under_10_and_11(cv_members):
    for t in trials("lesson 6"):
        plain, weighted = (t.decide(competence=m, cv_members=cv_members) for m in LOCAL[:2])
        assert (plain.competence[:, 0] == 1).all()
        assert np.allclose(weighted.competence[:, 0], weighted.competence.max(axis=1))


def test_12_removes_the_flattery_but_not_the_noise():
    seen, unseen = (
        np.array([t.decide(competence=m).competence - t.truth() for t in trials("lesson 6")])
        for m in ("local", "local_cv")
    )
    flattery = seen.mean(axis=1)  # (samples, members)
    assert (flattery[:, 0] > 0.15).all() and (flattery[:, 1] > 0.03).all()
    assert (flattery[:, 2:] < 0.02).all()
    assert (unseen.mean(axis=1) < 0.05).all() and abs(unseen[..., 0].mean()) < 0.05
    assert np.abs(unseen[..., 0]).mean() > np.abs(seen[..., 0]).mean() - 0.01


def test_fair_marks_make_better_decisions():
    def claim(t):
        scores = [t.score(competence=measure) for measure in LOCAL]
        return min(scores[2:]) > max(scores[:2]) + 0.01

    assert mostly("lesson 6", claim)


@pytest.mark.parametrize("seed", SEEDS)
def test_twins_fool_12_unless_they_share_a_fold(seed):
    data = toy("patchwork", random_state=seed)
    X, y, groups = np.tile(data.X, (2, 1)), np.tile(data.y, 2), np.tile(np.arange(300), 2)
    committee, points = Committee(ONE_NN, competence="local_cv"), data.sample(500, 1)[0]
    assert committee.fit(X, y).competences(points).mean() > 0.95
    assert committee.fit(X, y, groups=groups).competences(points).mean() < 0.88


@pytest.mark.parametrize("folds", [2, 5, 10, 20])
def test_luck_matters_more_than_the_number_of_folds(folds):
    params = {"members": ONE_NN, "competence": "local_cv", "cv": folds}
    samples = [Trial(toy("patchwork", random_state=seed), **params) for seed in range(2, 12)]
    gaps = [t.decide().competence.mean() - t.score() for t in samples]
    assert abs(np.mean(gaps)) < 0.03 and np.ptp(gaps) > 0.05


@pytest.mark.parametrize("cv_members", [False, True])
def test_without_competence_winner_takes_all_is_voting_and_global_changes_no_vote(cv_members):
    def winners(t, rule, competence):
        return t.decide(rule=rule, competence=competence, cv_members=cv_members).winners

    for t in trials("lesson 7"):
        assert np.array_equal(winners(t, "wta", ()), winners(t, "voting", ()))
    assert mostly(
        "lesson 7", lambda t: (winners(t, "voting", "global") == winners(t, "wta", ())).all()
    )


def test_global_competence_helps_the_other_two_rules():
    for rule in ("wta", "weighting"):
        gains = [
            t.score(rule=rule, competence="global") - t.score(rule=rule, competence=())
            for t in trials("lesson 7")
        ]
        assert sum(gain > 0 for gain in gains) >= 4


def test_the_large_gain_comes_from_any_local_measure():
    def claim(t):
        alone = [t.score(rule=r, competence=m) for r, m in product(RULES, LOCAL)]
        both = [t.score(rule=r, competence=("global", m)) for r, m in product(RULES, LOCAL)]
        plain = t.score(rule="voting", competence=())
        return min(alone + both) > plain + 0.05 and np.mean(both) < np.mean(alone) + 0.01

    assert mostly("lesson 7", claim)


def test_a_simple_committee_is_close_to_the_full_method():
    simple = {"rule": "voting", "competence": "local", "cv_members": False}
    assert mostly("lesson 7", lambda t: t.score(**simple) > t.score() - 0.02)


def test_guessers_drag_the_committee_below_its_expert():
    def knn(t):
        return t.score(members=paper_members()[:1])

    assert mostly(
        "board", lambda t: t.score(rule="voting", competence=()) < t.score() < knn(t) - 0.02
    )
    assert mostly("board", lambda t: t.score(rule="wta", competence="global") == knn(t))
    assert mostly("board", lambda t: t.score(rule="wta") > (2 * t.score() + knn(t)) / 3)
    assert mostly("board", lambda t: t.score() < t.score(members=paper_members()[:2]) < knn(t))


def test_two_folds_make_a_weaker_member():
    assert mostly("lesson 6", lambda t: t.score(members=ONE_NN, cv=2) < t.score(members=ONE_NN))
