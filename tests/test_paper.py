"""The package against a literal, loop-by-loop reading of the paper."""

import itertools
import math
import re

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.datasets import make_classification
from sklearn.ensemble import VotingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier

from committees import Committee, CVCommittee, equations, paper_members
from committees.datasets import load

ROWS, LABELS = make_classification(
    115, 4, n_informative=3, n_redundant=0, n_classes=3, flip_y=0.15, random_state=1
)
X, y, POINTS = ROWS[:90], LABELS[:90], ROWS[90:]
CLASSES, K = range(3), 3
FOLDS = StratifiedKFold(4, shuffle=True, random_state=0)
LOCAL = [None, "local", "local_weighted", "local_cv", "local_weighted_cv"]
CONFIGURATIONS = [
    (rule, use_global, local, cv_members)
    for rule, use_global, cv_members in itertools.product(
        ["voting", "weighting", "wta"], [False, True], [False, True]
    )
    for local in (LOCAL if cv_members else LOCAL[:3])
]


def first_best(scores):
    return next(c for c, score in enumerate(scores) if math.isclose(score, max(scores)))


class LiteralMember:
    """Holds each model's answers on ROWS, so that the loops below need only look them up."""

    def __init__(self, estimator, cv_members):
        folds = list(FOLDS.split(X, y))
        submodels = [clone(estimator).fit(X[train], y[train]) for train, _ in folds]
        models = submodels if cv_members else [clone(estimator).fit(X, y)]
        self.answers = [model.predict(ROWS) for model in models]
        self.probabilities = [model.predict_proba(ROWS) for model in models]
        self.unseen, accuracies = {}, []
        for model, (_, validation) in zip(submodels, folds, strict=True):
            self.unseen.update(zip(validation, model.predict(X[validation]), strict=True))
            accuracies.append(sum(self.unseen[v] == y[v] for v in validation) / len(validation))
        self.accuracy = sum(accuracies) / len(accuracies)

    def vote(self, row):
        return first_best([sum(answers[row] == c for answers in self.answers) for c in CLASSES])

    def probability(self, c, row):
        return sum(p[row][c] for p in self.probabilities) / len(self.probabilities)

    def local(self, measure, row, radius):
        by_distance = sorted((math.dist(ROWS[row], X[v]), v) for v in range(len(X)))
        near = [(d, v) for d, v in by_distance if d < radius] if radius else by_distance[:K]
        total = 0
        for distance, v in near:
            answer = self.unseen[v] if measure.endswith("_cv") else self.vote(v)
            if answer == y[v]:
                total += 1 / (1 + distance) if "weighted" in measure else 1
        return total / len(near) if near else 0


def literal_decision(members, row, rule, use_global, local, radius):
    overall = [member.accuracy if use_global else 1 for member in members]
    nearby = [member.local(local, row, radius) if local else 1 for member in members]
    competence = [a * b for a, b in zip(overall, nearby, strict=True)]
    weights = competence if any(nearby) else overall
    scores = [0, 0, 0]
    for member, weight in zip(members, weights, strict=True):
        if rule == "weighting":
            for c in CLASSES:
                scores[c] += weight * member.probability(c, row)
        elif rule == "voting":
            scores[member.vote(row)] += weight
        elif math.isclose(weight, max(weights)):
            scores[member.vote(row)] += 1
    return competence, [score / sum(scores) for score in scores], first_best(scores)


@pytest.fixture(scope="module")
def literal():
    return {cv: [LiteralMember(m, cv) for _, m in paper_members()] for cv in (False, True)}


@pytest.fixture(scope="module")
def committee():
    return Committee(cv=4, n_neighbors=K, preprocessor=None).fit(X, y)


@pytest.mark.parametrize("radius", [None, 1.1])
def test_all_48_configurations(committee, literal, radius):
    assert len(CONFIGURATIONS) == 48
    for rule, use_global, local, cv_members in CONFIGURATIONS:
        measures = ("global",) * use_global + ((local,) if local else ())
        ours = committee.variant(
            rule=rule, competence=measures, cv_members=cv_members, radius=radius
        )
        expected = [
            literal_decision(literal[cv_members], row, rule, use_global, local, radius)
            for row in range(len(X), len(ROWS))
        ]
        competences, shares, winners = zip(*expected, strict=True)
        np.testing.assert_allclose(ours.competences(POINTS), competences, err_msg=repr(ours))
        np.testing.assert_allclose(ours.predict_proba(POINTS), shares, err_msg=repr(ours))
        np.testing.assert_array_equal(ours.predict(POINTS), winners, err_msg=repr(ours))


def test_the_named_products_are_what_the_committee_computes(committee):
    products = {
        "local": lambda e: equations.global_and_local(e.validation_accuracy, e.correct),
        "local_cv": lambda e: equations.global_and_local_cv(e.validation_accuracy, e.correct_cv),
        "local_weighted": lambda e: equations.global_and_local_weighted(
            e.validation_accuracy, e.correct, e.distances
        ),
        "local_weighted_cv": lambda e: equations.global_and_local_weighted_cv(
            e.validation_accuracy, e.correct_cv, e.distances
        ),
    }
    for local, measure in products.items():
        np.testing.assert_allclose(
            committee.variant(competence=measure).competences(POINTS),
            committee.variant(competence=("global", local)).competences(POINTS),
        )


def test_every_equation_has_a_function_with_latex_and_an_example():
    docs = [f.__doc__ for f in vars(equations).values() if (f.__doc__ or "").startswith("Eq. (")]
    assert [int(re.search(r"\d+", doc)[0]) for doc in docs] == list(range(2, 18))
    assert all(".. math::" in doc and ">>>" in doc for doc in docs)


@pytest.mark.parametrize(("rule", "kind"), [("voting", "hard"), ("weighting", "soft")])
@pytest.mark.parametrize("competence", [(), "global"])
def test_agrees_with_voting_classifier(rule, kind, competence):
    members = [
        ("linear", LogisticRegression()),
        ("bayes", GaussianNB()),
        ("tree", DecisionTreeClassifier(random_state=0)),
    ]
    weights = [cross_val_score(m, X, y, cv=FOLDS).mean() for _, m in members]
    theirs = VotingClassifier(members, voting=kind, weights=weights if competence else None)
    ours = Committee(members, rule=rule, competence=competence, cv_members=False, cv=4)
    ours.set_params(preprocessor=None).fit(X, y)
    np.testing.assert_array_equal(ours.predict(POINTS), theirs.fit(X, y).predict(POINTS))
    if kind == "soft":
        np.testing.assert_allclose(ours.predict_proba(POINTS), theirs.predict_proba(POINTS))


def test_out_of_fold_answers_agree_with_cross_val_predict(committee):
    alone = CVCommittee(GaussianNB(), cv=4).fit(X, y)
    assert (alone.oof_predictions_ == cross_val_predict(GaussianNB(), X, y, cv=FOLDS)).all()
    scores = cross_val_score(GaussianNB(), X, y, cv=FOLDS)
    assert alone.validation_accuracy_ == pytest.approx(scores.mean())
    for name, member in paper_members():
        expected = cross_val_predict(member, X, y, cv=FOLDS)
        assert (committee.members_[name].oof_predictions_ == expected).all()


@pytest.mark.parametrize("rule", ["voting", "weighting"])
def test_a_cv_committee_joins_its_submodels(rule):
    member = LiteralMember(GaussianNB(), cv_members=True)
    ours = CVCommittee(GaussianNB(), rule=rule, cv=4).fit(X, y).predict(ROWS)
    for row, answer in enumerate(ours):
        most_probable = first_best([member.probability(c, row) for c in CLASSES])
        assert answer == (member.vote(row) if rule == "voting" else most_probable)


@pytest.mark.parametrize("name", ["glass", "heart", "ljubljana"])  # numeric, mixed, nominal
def test_our_members_answer_alike_by_the_short_and_the_ordinary_route(name):
    table, labels = load(name)
    wrapped = [(name, make_pipeline(member)) for name, member in paper_members()]
    short, ordinary = (Committee(m, cv=3).fit(table, labels) for m in (None, wrapped))
    for rule in ("voting", "weighting"):
        np.testing.assert_allclose(
            short.variant(rule=rule).predict_proba(table),
            ordinary.variant(rule=rule).predict_proba(table),
        )
