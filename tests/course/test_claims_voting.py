"""What lessons 2 and 3 say about results, tried on their own seed, 0, and on others."""

from functools import cache
from itertools import combinations

import numpy as np
import pytest

from committees import Committee, equations
from committees.datasets import toy
from committees.widgets import ballot
from committees.widgets.jury import majority_accuracy, right_votes

KNN, TREE, BAYES, RBF, LINEAR = range(5)
BLOC = [BAYES, RBF, LINEAR]


class Run:
    """The lessons' plain committee on one toy, and its answers at fresh points."""

    def __init__(self, name, seed):
        data = toy(name, random_state=seed)
        X, self.y = data.sample(2000, random_state=100 + seed)
        self.committee = Committee(competence=(), cv_members=False).fit(data.X, data.y)
        opinions = self.opinions(X)
        self.votes, self.probabilities = opinions.votes, opinions.probabilities
        self.on_seam = np.abs(X[:, 1] - X[:, 0]) < 3.5
        self.hits = self.votes == self.y[:, None]
        self.right = self.hits.mean(axis=0)
        self.claims = self.probabilities.max(axis=2).mean(axis=0)

    def opinions(self, X):
        return self.committee.decide(self.committee.query(X)).opinions

    def voting(self, members=range(5)):
        counts = equations.voting(self.votes[:, members], self.probabilities.shape[2])
        return np.mean(equations.winner(counts) == self.y)

    def weighting(self, member=0, power=1):
        p = self.probabilities.copy()
        p[:, member] **= power
        p /= p.sum(axis=2, keepdims=True)
        return np.mean(equations.winner(equations.weighting(p)) == self.y)

    def independent_voting(self):
        return np.mean(np.random.default_rng(0).permuted(self.hits, axis=0).sum(axis=1) >= 3)

    def most_correlated_pair(self):
        return max(combinations(range(5), 2), key=lambda p: np.corrcoef(self.hits.T)[p])


@cache
def runs(name):
    return [Run(name, seed) for seed in range(9)]


CLAIMS = {
    "patchwork": {
        "all beat chance": lambda r: r.right.min() > 0.5,
        "independent members would beat the best": lambda r: r.independent_voting() > r.right.max(),
        "the vote is well below the best": lambda r: r.voting() < r.right.max() - 0.03,
        "errors are correlated": lambda r: np.corrcoef(r.hits.T).min() > 0,
        "most of all in the bloc": lambda r: set(r.most_correlated_pair()) <= set(BLOC),
        "the bloc outvotes the rest on the island": lambda r: (
            r.opinions([[2.8, -2.8]]).votes.tolist() == [[0, 0, 1, 1, 1]]
        ),
        "the tree is outvoted on the stripe": lambda r: (
            (votes := r.opinions([[-2.5, 3.1]]).votes[0])[TREE] == 1 and votes.sum() < 3
        ),
        "on the seam the bloc does little harm": lambda r: (
            (r.hits[r.on_seam] == [True, True, False, False, False]).all(axis=1).mean() < 0.03
        ),
        "breaking the bloc helps": lambda r: all(
            r.voting([KNN, TREE, third]) > r.voting() + 0.03 for third in BLOC
        ),
        "the patches' winners beat the best member": lambda r: (
            r.voting([KNN, TREE, RBF]) > r.right.max()
        ),
        "no jury is far above the best member": lambda r: all(
            r.voting(jury) < r.right.max() + 0.025
            for size in (2, 3, 4)
            for jury in combinations(range(5), size)
        ),
        "knn and the tree often tie": lambda r: (
            0.1 < np.mean(r.votes[:, KNN] != r.votes[:, TREE]) < 0.22
        ),
        "weighting gains a little": lambda r: 0 < r.weighting() - r.voting() < 0.08,
    },
    "blobs": {"the rule hardly matters": lambda r: abs(r.weighting() - r.voting()) < 0.015},
    "checkerboard": {
        "weighting gains a lot": lambda r: r.weighting() > r.voting() + 0.1,
        "two members are good": lambda r: r.right[:2].min() > 0.85 and r.right[BLOC].max() < 0.65,
        "the bad claim less": lambda r: r.claims[BLOC].max() < r.claims[:2].min(),
        "bayes admits its ignorance": lambda r: r.claims[BAYES] < 0.6,
        "the SVMs are overconfident": lambda r: (r.claims - r.right)[[RBF, LINEAR]].min() > 0.15,
        "so is the tree, a little": lambda r: 0 < (r.claims - r.right)[TREE] < 0.15,
        "loud bayes undoes most of the gain": lambda r: (
            r.weighting(BAYES, 100) < (r.weighting() + r.voting()) / 2
        ),
        "loud bayes is worst": lambda r: min(range(5), key=lambda j: r.weighting(j, 100)) == BAYES,
        "loud knn helps": lambda r: r.weighting(KNN, 100) > r.weighting(),
        "a loud tree changes little": lambda r: abs(r.weighting(TREE, 100) - r.weighting()) < 0.01,
        "silent SVMs help": lambda r: all(r.weighting(j, 0) > r.weighting() for j in (RBF, LINEAR)),
        "silent experts harm": lambda r: all(
            r.weighting(j, 0) < r.weighting() - 0.05 for j in (KNN, TREE)
        ),
    },
}


@pytest.mark.parametrize(("name", "claim"), [(n, c) for n in CLAIMS for c in CLAIMS[n]])
def test_claim_holds_in_the_lesson_and_for_most_other_seeds(name, claim):
    in_the_lesson, *elsewhere = (CLAIMS[name][claim](run) for run in runs(name))
    assert in_the_lesson
    assert sum(elsewhere) > len(elsewhere) / 2


def test_the_bloc_is_right_at_the_point_named_on_the_seam():
    point = [[0.5, -0.5]]
    assert runs("patchwork")[0].opinions(point).votes.tolist() == [[0, 0, 1, 1, 1]]
    assert toy("patchwork").posterior(point).argmax() == 1


def test_figures_quoted_for_the_jury():
    assert majority_accuracy(29, 0.7) < 0.99 < majority_accuracy(31, 0.7)
    assert round(majority_accuracy(51, 0.45), 2) == 0.24
    assert round(majority_accuracy(5, 0.7), 3) == 0.837
    assert majority_accuracy(4, 0.7) == pytest.approx(majority_accuracy(3, 0.7))
    assert majority_accuracy(3, 0.7, 0.5) == pytest.approx(0.742)
    assert majority_accuracy(1001, 0.7, 0.5) == pytest.approx(0.85)
    assert right_votes(15, 0.7, 0.5)[0] == pytest.approx(0.15)


def test_two_surer_members_turn_the_weighting_but_not_the_vote():
    table = [[0.5, 0.4, 0.1], [0.5, 0.3, 0.2], [0.4, 0.3, 0.3], [0.1, 0.8, 0.1], [0.0, 0.7, 0.3]]
    widget = ballot(probabilities=table, rules=["voting", "weighting"])
    assert widget.scores["weighting"].argmax() == 1
    for row in widget.controls["probabilities"][:2]:
        row[0].value = 0.9
    assert widget.scores["weighting"].argmax() == 0
    assert widget.scores["voting"].tolist() == [3, 2, 0]


@pytest.mark.parametrize(("claim", "winner"), [(0.89, 0), (0.91, 1)])
def test_one_loud_member_overrules_four(claim, winner):
    probabilities = np.array([[[0.6, 0.4]] * 4 + [[1 - claim, claim]]])
    assert equations.winner(equations.weighting(probabilities)) == [winner]
