import numpy as np
import pytest
from matplotlib.figure import Figure

from committees import Committee, CVCommittee, paper_members, plots
from committees.datasets import toy
from committees.plots import maps, style
from committees.plots.plane import SIDE, as_plane
from committees.plots.scene import FRESH_SEED, N_FRESH, Scene
from committees.plots.spot import TICK, Spot

DATA = toy("blobs", 90)
PLANE = as_plane(DATA)
FRESH = DATA.sample(N_FRESH, FRESH_SEED)


@pytest.fixture(scope="module")
def scene():
    return Scene(Committee(cv=3).fit(DATA.X, DATA.y), PLANE)


def alone(scene, name):
    member = scene.committee.get_params()[name]
    return scene.committee.variant(members=[(name, member)], rule="voting", competence=())


def test_regions_mistakes_and_disagreement_are_the_members_own(scene):
    votes = []
    for name in scene.committee.member_names_:
        member, drawn = alone(scene, name), maps.regions(scene, name)
        votes.append(member.predict(PLANE.grid))
        assert np.array_equal(drawn.values, votes[-1])
        assert np.array_equal(drawn.mistakes, member.predict(DATA.X) != DATA.y)
    most = np.max([(np.array(votes) == label).sum(axis=0) for label in range(3)], axis=0)
    assert np.array_equal(maps.disagreement(scene).values, 5 - most)


def test_shares_and_changes(scene):
    competence = scene.committee.competences(PLANE.grid)
    np.testing.assert_allclose(
        maps.share(scene, "tree").values * competence.sum(axis=1), competence[:, 1]
    )
    plain = scene.committee.variant(rule="voting", competence=()).predict(PLANE.grid)
    assert np.array_equal(maps.changes(scene).values, scene.committee.predict(PLANE.grid) != plain)


def test_territory_gives_a_tie_to_no_one_member(scene):
    local = scene.variant(competence="local_cv")
    competence, drawn = local.committee.competences(PLANE.grid), maps.territory(local)
    best = competence == competence.max(axis=1, keepdims=True)
    all_tie = best.all(axis=1)
    assert np.array_equal(drawn.values, best) and np.array_equal(drawn.shades == 5, all_tie)
    assert best[~all_tie, drawn.shades[~all_tie]].all()
    assert (drawn.shades != best.argmax(axis=1))[~all_tie].any()


def test_an_empty_ball_is_white_and_all_wrong_is_not(scene):
    ball = scene.variant(radius=0.2)
    drawn, empty = maps.competence(ball, "tree"), ball.grid.n_neighbors == 0
    white = (drawn.pixels[::-1].reshape(SIDE**2, 3) == 255).all(axis=1)
    assert empty.any() and np.array_equal(white, empty) and (drawn.values[~empty] == 0).any()


def test_truth_estimates_and_accuracies(scene):
    knn, (X, y) = alone(scene, "knn"), FRESH

    def chance(points):
        return DATA.posterior(points)[np.arange(len(points)), knn.predict(points)]

    np.testing.assert_allclose(maps.truth(scene, "knn").values, chance(PLANE.grid))
    for measure in ("local", "local_cv"):
        estimator, drawn = knn.variant(competence=measure), maps.estimate(scene, "knn", measure)
        np.testing.assert_allclose(drawn.values, estimator.competences(PLANE.grid)[:, 0])
        assert (
            drawn.note == f"error {np.abs(estimator.competences(X)[:, 0] - chance(X)).mean():.3f}"
        )
    assert scene.accuracies["knn"] == knn.score(X, y)
    assert scene.accuracies["committee"] == scene.committee.score(X, y)
    assert scene.accuracies["Bayes limit"] == np.mean(DATA.posterior(X).argmax(axis=1) == y)


def test_submodels_are_those_of_a_cv_committee(scene):
    prepare = scene.committee.preprocessor_.transform
    knn = CVCommittee(scene.committee.get_params()["knn"], cv=3).fit(prepare(DATA.X), DATA.y)
    for fold, (model, (_, unseen)) in enumerate(zip(knn.estimators_, knn.folds_, strict=True)):
        drawn = maps.submodel(scene, "knn", fold)
        assert np.array_equal(drawn.values, model.predict(prepare(PLANE.grid)))
        assert np.array_equal(np.flatnonzero(drawn.rows), unseen)
        assert np.array_equal(drawn.hits, knn.oof_predictions_ == DATA.y)


@pytest.mark.parametrize("measure", ["local", "local_cv", "sharp"])
def test_ticks_and_crosses_agree_with_the_explanation(scene, measure):
    def counted(drawn):
        *_, ticks, crosses = Spot(scene, (0, 0)).marks(Figure().subplots(), drawn)
        assert ticks.get_marker() is TICK
        return np.array([len(ticks.get_xdata()), len(crosses.get_xdata())])

    scene = scene.variant(competence=measure, n_neighbors=20)
    hits = scene.committee.explain([0, 0]).neighbors["tree"]
    assert counted(maps.competence(scene, "tree")).tolist() == [hits.sum(), (~hits).sum()]
    assert sum(counted(maps.submodel(scene, "tree", fold)).sum() for fold in range(3)) == 20


def test_a_class_keeps_its_colour_when_another_is_edited_away():
    plane = PLANE
    for row in np.flatnonzero(DATA.y == 0)[::-1]:
        plane = plane.removed(row)
    scene = Scene(Committee(cv=2).fit(plane.X, plane.y), plane)
    assert np.array_equal(maps.regions(scene, "knn").palette, style.tint(style.CLASS_COLORS[1:3]))
    assert scene.accuracies["committee"] == scene.committee.score(*FRESH)


@pytest.mark.parametrize(
    ("function", "arguments", "title"),
    [
        (plots.plot_member, {"member": "knn"}, "knn: "),
        (plots.plot_disagreement, {}, "disagreement"),
        (plots.plot_competence, {"member": "tree", "share": True, "point": (0, 0)}, "tree"),
        (plots.plot_territory, {}, "most competent"),
        (plots.plot_committee, {}, "committee"),
        (plots.plot_changes, {}, "differs"),
        (plots.plot_accuracy, {}, "accuracy"),
        (plots.plot_truth, {"member": "knn", "estimate": "local_cv"}, "estimate (12): error"),
        (plots.plot_folds, {"member": "knn", "fold": 3}, "fold 3"),
    ],
)
def test_each_plain_function_draws_on_the_given_axes(scene, function, arguments, title):
    committee = scene.committee.variant(members=paper_members()[:2])
    ax = Figure().subplots()
    assert function(committee, DATA, **arguments, ax=ax) is ax
    assert ax.get_title().startswith(title)
    ax.figure.draw_without_rendering()


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (plots.plot_truth, {"member": "forest", "estimate": "local"}, "member 'forest'"),
        (plots.plot_truth, {"member": "knn", "estimate": "global"}, "estimate 'global'"),
        (plots.plot_folds, {"member": "knn", "fold": 0}, "from 1 to 3"),
        (plots.plot_competence, {"member": "knn", "point": (0, np.nan)}, "two finite numbers"),
    ],
)
def test_bad_arguments_are_named(scene, function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(scene.committee, DATA, **arguments, ax=Figure().subplots())


def test_plain_functions_refuse_data_that_the_committee_did_not_learn(scene):
    with pytest.raises(ValueError, match="other rows"):
        plots.plot_committee(scene.committee, toy("blobs", 90, noise=2))


def test_long_numbers_on_an_axis_do_not_touch():
    salaries = 145_000 * (DATA.X - DATA.X.min(axis=0)) / np.ptp(DATA.X, axis=0), DATA.y
    committee = Committee(paper_members()[:2], cv=2).fit(*salaries)
    ax = Figure((5, 4.5), layout="constrained").subplots()
    plots.plot_competence(committee, salaries, "knn", ax=ax).figure.draw_without_rendering()
    edges = np.ravel([label.get_window_extent().intervalx for label in ax.get_xticklabels()])
    assert len(edges) >= 4 and (np.diff(edges) > 0).all()
