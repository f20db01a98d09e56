import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.path import Path
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA

from committees import Committee, CVCommittee, paper_members, plots
from committees._support import balls
from committees.datasets import toy
from committees.plots import maps, style
from committees.plots.plane import FRESH_SEED, N_FRESH, SIDE, as_plane, boundary
from committees.plots.scene import Scene
from committees.plots.views import VIEWS, Spot

DATA = toy("blobs", 90)
PLANE = as_plane(DATA)
FRESH = DATA.sample(N_FRESH, FRESH_SEED)


@pytest.fixture(scope="module")
def scene():
    return Scene(Committee(cv=3).fit(DATA.X, DATA.y), PLANE)


def alone(scene, name):
    member = scene.committee.get_params()[name]
    return scene.committee.variant(members=[(name, member)], rule="voting", competence=())


def marked(drawn, pen):
    return next(places for used, places in drawn.marks.items() if used[1:] == pen[1:])


def test_regions_mistakes_and_disagreement_are_the_members_own(scene):
    votes = []
    for name in scene.committee.member_names_:
        member, drawn = alone(scene, name), maps.regions(scene, name)
        votes.append(member.predict(PLANE.grid))
        assert np.array_equal(drawn.values, votes[-1])
        wrong = member.predict(DATA.X) != DATA.y
        assert np.array_equal(marked(drawn, maps.RING), PLANE.places[wrong])
    most = np.max([(np.array(votes) == label).sum(axis=0) for label in range(3)], axis=0)
    assert np.array_equal(maps.disagreement(scene).values, 5 - most)


def test_shares_and_changes(scene):
    competence = scene.committee.competences(PLANE.grid)
    np.testing.assert_allclose(
        maps.share(scene, "tree").values * competence.sum(axis=1), competence[:, 1]
    )
    plain = scene.committee.variant(rule="voting", competence=()).predict(PLANE.grid)
    assert np.array_equal(maps.changes(scene).values, scene.committee.predict(PLANE.grid) != plain)
    differs = scene.committee.predict(FRESH[0]) != scene.plain_vote.committee.predict(FRESH[0])
    assert maps.changes(scene).note == f"on {differs.mean():.1%} of fresh points"


@pytest.mark.parametrize(
    ("measure", "record"),
    [
        ("local", "correct"),
        (("global", "local"), "correct"),
        ("global", "correct_cv"),
        ("sharp", "correct_cv"),
    ],
)
def test_crosses_are_the_mistakes_that_the_measure_counts(scene, measure, record):
    wrong = ~getattr(scene.committee.ledger_, record)[1]
    drawn = maps.competence(scene.variant(competence=measure), "tree")
    assert np.array_equal(marked(drawn, maps.CROSS), PLANE.places[wrong])


def test_colours_are_relative_and_veiled_and_values_are_not(scene):
    def halved(evidence):
        return evidence.correct_cv.mean(axis=-1) / 2

    whole, half = scene.variant(competence="local_cv"), scene.variant(competence=halved)
    relative, absolute = maps.competence(whole, "knn"), maps.absolute(whole, "knn")
    assert np.array_equal(relative.shades, maps.competence(half, "knn").shades)
    assert not np.array_equal(absolute.shades, maps.absolute(half, "knn").shades)
    assert np.array_equal(relative.values, whole.committee.competences(PLANE.grid)[:, 0])
    assert relative.is_veiled and not absolute.is_veiled
    across, up = (PLANE.places * SIDE).astype(int).T
    assert PLANE.clarity[up, across].min() > 0.8 and PLANE.clarity.min() < 0.01


def test_the_patches_name_who_is_trusted_on_them():
    data = toy("patchwork")
    scene, leaders = Scene(Committee().fit(data.X, data.y), as_plane(data)), {}
    for name in scene.committee.member_names_:
        labels = maps.competence(scene, name).labels
        leaders[name] = {text.split()[0] for _, text, leads in labels if leads}
    assert leaders == {
        "knn": {"island"},
        "tree": {"stripes", "island"},
        "svm_rbf": {"seam"},
        "bayes": set(),
        "svm_linear": set(),
    }


@pytest.mark.parametrize("seed", range(3))
def test_a_boundary_leaves_every_cell_on_its_own_side(seed):
    votes = np.ones((SIDE, SIDE), dtype=int)
    votes[5:25, 5:25] = np.random.default_rng(seed).random((20, 20)) > 0.3
    (places,), cells = boundary(votes.ravel()).values(), PLANE.framed(PLANE.grid)
    loops = np.split(places, np.flatnonzero(np.isnan(places[:, 0])) + 1)[:-1]
    crossings = sum(Path(loop[:-1]).contains_points(cells) for loop in loops)
    assert np.array_equal(crossings % 2 == 1, votes.ravel() == 0)


@pytest.mark.parametrize("measure", balls.MEANS)
@pytest.mark.parametrize("changes", [{}, {"preprocessor": None}, {"neighbor_space": PCA(1)}])
def test_summed_balls_equal_the_plain_route(measure, changes):
    X = DATA.X.round(1)  # so that rows repeat, and lie exactly on the edge of a ball
    committee = Committee(paper_members()[:3], cv=2, competence=(measure, "global"), **changes)
    query = committee.fit(X, DATA.y).query(np.vstack([X, PLANE.grid[::97]]))
    for radius in 0.05, 0.1, 3 * 0.1, 0.5, 1.5:
        ball = committee.variant(radius=radius)
        quick, plain = balls.decide(ball, query), ball.decide(query)
        assert type(quick) is not type(plain)
        assert np.array_equal(quick.n_neighbors, plain.n_neighbors)
        np.testing.assert_allclose(quick.competence, plain.competence, rtol=1e-12)
        np.testing.assert_allclose(quick.shares, plain.shares, atol=1e-12)
    assert type(balls.decide(committee.variant(radius=0.123), query)) is type(plain)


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
    white = (drawn.palette[drawn.shades] == 1).all(axis=1)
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
    few = scene.variant(competence=measure)
    hits = few.committee.explain([0, 0]).neighbors["tree"]
    assert [t == "✓" for t in Spot(few, (0, 0)).ticks(maps.competence(few, "tree"))] == list(hits)
    assert sum(len(Spot(few, (0, 0)).ticks(maps.submodel(few, "tree", f))) for f in range(3)) == 5
    many = few.variant(n_neighbors=20)
    hits = many.committee.explain([0, 0]).neighbors["tree"]
    ticks = Spot(many, (0, 0)).ticks(maps.competence(many, "tree"))
    assert ticks == f"{hits.sum()}✓ {(~hits).sum()}✗"


def test_repeated_rows_are_drawn_apart_and_each_neighbour_has_its_tick():
    X, y = load_iris(return_X_y=True)
    plane = as_plane((X, y))
    assert len(np.unique(plane.points, axis=0)) < len(np.unique(plane.places, axis=0)) == len(y)
    scene = Scene(Committee(cv=2).fit(plane.X, y), plane)
    ticks = Spot(scene, (6, 3)).ticks(maps.competence(scene, "knn"))
    assert len(ticks) == len(scene.committee.explain([6, 3]).neighbors)


@pytest.mark.parametrize("names", [["猫", "狗", "鸟"], ["고양이", "개", "새"]])
def test_letters_that_the_usual_font_lacks_give_no_warning(names):
    y, ax = np.array(names)[DATA.y], Figure().subplots()
    committee = Committee([(names[0], paper_members()[0][1])], cv=2).fit(DATA.X, y)
    plots.plot_member(committee, (DATA.X, y), names[0], ax=ax).figure.draw_without_rendering()
    assert len({text.get_text() for text in ax.get_legend().get_texts()}) == 5


def test_a_class_named_like_a_mark_keeps_its_place_in_the_legend():
    y = np.array(["left", "right", "boundary"])[DATA.y]
    scene = Scene(Committee(paper_members()[:1], cv=2).fit(DATA.X, y), as_plane((DATA.X, y)))
    meanings = [pen.meaning for pen in VIEWS["competence"](scene, "knn").key]
    assert meanings.count("right") == meanings.count("boundary") == 2


def test_a_class_keeps_its_colour_when_another_is_edited_away():
    plane = PLANE
    for point in DATA.X[DATA.y == 0]:
        plane = plane.edited("remove", point, None, plane.y)
    scene = Scene(Committee(cv=2).fit(plane.X, plane.y), plane)
    assert np.array_equal(
        maps.regions(scene, "knn").palette, style.tint(style.CLASS_COLORS[1:3], 0.25)
    )
    assert scene.accuracies["committee"] == scene.committee.score(*FRESH)


@pytest.mark.parametrize(
    ("function", "arguments", "title"),
    [
        (plots.plot_member, {"member": "knn"}, "knn: "),
        (plots.plot_disagreement, {}, "disagreement"),
        (plots.plot_competence, {"member": "tree", "share": True, "point": (0, 0)}, "tree"),
        (plots.plot_competence, {"member": "tree", "absolute": True}, "tree"),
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
