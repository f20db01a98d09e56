import gc
import html
import re
from base64 import b64decode
from functools import partial
from io import BytesIO

import ipywidgets
import numpy as np
import pandas as pd
import pytest
from PIL import Image
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.model_selection import KFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.svm import SVC

import __main__
import committees.members
from committees import Committee, cv_committee
from committees._support.saving import HOW_TO_REVIVE
from committees.competence import sharp
from committees.datasets import toy
from committees.plots import style
from committees.plots.drawing import draw_view
from committees.plots.plane import SIDE, as_plane
from committees.plots.scene import Scene
from committees.plots.views import VIEWS
from committees.widgets import ALL, explore
from committees.widgets.controls import DECIDING

DATA = toy("moons", 60)
SOME = slice(None, None, 97)  # of the grid's cells


def quick(**params):
    members = [m for m in committees.paper_members() if m[0] in ("bayes", "svm_linear")]
    return Committee(**{"members": members, "cv": 2} | params)


def picture(explorer):
    return explorer._screen.picture, explorer._screen.spots


def assert_shows(explorer, committee, data):
    """The competence view holds the answers of `committee`, fitted afresh on `data`."""
    plane = as_plane(data)
    committee, cells = clone(committee).fit(plane.X, plane.y), plane.table(plane.grid[SOME])
    *each, verdict = explorer.view.maps
    shown = np.column_stack([drawn.values[SOME] for drawn in each])
    np.testing.assert_allclose(shown, committee.competences(cells), atol=1e-12)
    np.testing.assert_allclose(verdict.values[SOME], committee.predict_proba(cells), atol=1e-12)


def settings(control):
    if isinstance(control, ipywidgets.Checkbox):
        return [not control.value, control.value]
    if isinstance(control, ipywidgets.Dropdown):
        return [option[1] if isinstance(option, tuple) else option for option in control.options]
    return [control.min, control.max]


@pytest.fixture
def trained(monkeypatch):
    """Each classifier that is fitted."""
    names, fit = [], cv_committee.fit_model
    monkeypatch.setattr(cv_committee, "fit_model", lambda m, *a: names.append(m) or fit(m, *a))
    return names


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("rule", lambda v: {"rule": v}),
        ("local", lambda v: {"competence": "global" if v == "none" else ("global", v)}),
        ("global", lambda v: {"competence": ("global",) * v + ("local_weighted_cv",)}),
        ("cv_members", lambda v: {"cv_members": v}),
        ("n_neighbors", lambda v: {"n_neighbors": v}),
        ("radius", lambda v: {"radius": v or None}),
    ],
)
def test_every_setting_of_the_committee(name, expected):
    explorer = explore(DATA, quick(), point=(0, 0.3))
    for value in settings(explorer.controls[name]):
        explorer.controls[name].value = value
        reference = quick(**expected(value)).fit(DATA.X, DATA.y)
        assert_shows(explorer, reference, DATA)
        assert reference.explain([0, 0.3])._repr_html_() in explorer.explanation.value


@pytest.mark.parametrize(
    ("name", "argument"),
    [("dataset", "name"), ("noise",) * 2, ("n_samples",) * 2, ("seed", "random_state")],
)
def test_every_setting_of_the_data(name, argument):
    explorer = explore(DATA, quick())
    for value in settings(explorer.controls[name]):
        explorer.controls[name].value = value
        assert_shows(explorer, quick(), toy(**{"name": "moons", "n_samples": 60, argument: value}))


def test_every_step_of_every_member_retrains_that_member_alone(trained):
    explorer = explore(DATA, Committee(cv_members=False, competence="local"))
    group = explorer.controls["member_params"]
    assert list(group.value) == [
        *("knn__n_neighbors", "tree__max_depth", "bayes__var_smoothing"),
        *("svm_rbf__gamma", "svm_linear__C"),
    ]
    for key, menu in zip(group.value, group.children, strict=True):
        for step in [step for step, _ in menu.options if step != menu.label]:
            trained.clear()
            menu.label = step
            params = explorer.committee.get_params()
            assert list(map(type, trained)) == [type(params[key.split("__")[0]])]
            assert str(params[key]) == step
        assert_shows(explorer, explorer.committee, DATA)
    group.value = {"knn__n_neighbors": 1}
    assert (explorer.view.maps[0].values == 1).all()  # 1-NN is always right on its own rows


def test_members_leave_and_return_untrained_and_the_last_must_stay(trained):
    explorer = explore(DATA, quick())
    bayes, svm = explorer.controls["members"].children
    trained.clear()
    bayes.value = False
    assert explorer.committee.member_names_ == ["svm_linear"] and svm.disabled
    bayes.value = True
    assert trained == [] and not svm.disabled
    assert_shows(explorer, quick(), DATA)


def test_deciding_trains_nothing_asks_no_member_again_and_keeps_no_old_state(trained, monkeypatch):
    def alive():
        gc.collect()
        return sum(type(thing) is Scene for thing in gc.get_objects())

    explorer = explore(DATA, quick(), point=(0, 0))
    trained.clear()
    for member in (committees.members.NaiveBayesClassifier, committees.members.SVMClassifier):
        monkeypatch.setattr(member, "opinion", None)
    before = alive()
    for name, value in [("n_neighbors", 9), ("rule", "wta"), ("local", "local_cv"), ("radius", 1)]:
        explorer.controls[name].value = value
    assert trained == [] and alive() == before


def test_every_view_of_every_member_draws_something_new():
    explorer, seen = explore(DATA, quick(), point=(0, 0)), set()
    for view in VIEWS:
        explorer.controls["view"].value = view
        offered = explorer.controls["member"].layout.visibility != "hidden"
        for member in explorer.controls["member"].options if offered else ["bayes"]:
            explorer.controls["member"].value = member
            seen.add(picture(explorer)[0])
    assert len(seen) == len(VIEWS) + 2


def test_winner_takes_all_cannot_be_left_without_a_competence():
    explorer = explore(DATA, quick(competence=()))
    explorer.controls["rule"].value = "wta"
    assert explorer.committee.competence == ("global",) and explorer.controls["global"].disabled
    explorer.controls["local"].value = "local"
    explorer.controls["global"].value = False
    assert explorer.committee.competence == ("local",)
    explorer.controls["local"].value = "none"
    assert explorer.committee.competence == ("global",)


@pytest.mark.parametrize("seed", range(3))
def test_after_any_changes_the_picture_equals_one_opened_in_that_state(seed):
    explorer, rng = explore(DATA, quick(), view="members"), np.random.default_rng(seed)
    controls = explorer.controls
    controls["member_params"].value = {"svm_linear__C": 0.001}
    explorer.click(*rng.uniform(-1, 1, 2))
    for name in rng.permutation([*DECIDING, "cv_members", "view", "member"]):
        values = settings(controls[name])
        controls[name].value = values[rng.integers(len(values))]
    state = {name: controls[name].value for name in ("view", "member", "point")}
    again = explore(DATA, explorer.committee, **state)
    assert picture(explorer) == picture(again)
    assert explorer.explanation.value == again.explanation.value


def test_a_click_lands_on_the_cell_that_is_drawn_under_it():
    explorer = explore(DATA, quick(), view="members")
    png = re.findall('src="data:image/png;base64,(.*?)"', picture(explorer)[0])[1]
    cells = np.asarray(Image.open(BytesIO(b64decode(png))).convert("RGB"))
    bayes = explorer.committee.variant(members=quick().members[:1], rule="voting")
    for place, pixel, label in [([0.01, 0.99], (1, 1), 0), ([0.99, 0.01], (-2, -2), 1)]:
        explorer._screen._handle_custom_msg(place, [])
        assert bayes.predict([explorer.controls["point"].value]) == [label]
        color = 255 * style.tint(style.CLASS_COLORS[label], 0.25)[0]
        assert cells[pixel] == pytest.approx(color, abs=1)


def test_a_drag_moves_the_point_and_never_edits():
    explorer = explore(DATA, quick())
    explorer._screen.dragged = [0.5, 0.5]
    assert list(explorer.controls["point"].value) == as_plane(DATA).point_at(0.5)
    explorer.controls["edit"].value = "add"
    explorer._screen.dragged = [0.2, 0.2]
    assert len(explorer.data[1]) == 60


@pytest.mark.parametrize(("name", "expected"), [("rule", False), ("point", True), ("edit", True)])
def test_maps_invite_a_click_only_where_it_does_something(name, expected):
    assert ("clickable" in explore(DATA, quick(), controls=[name])._dom_classes) == expected


@pytest.mark.parametrize(
    ("low", "high"), [(0, 190), (-2e4, 145e3), (1e-4, 9e-4), (51.501, 51.509), (1.6e9, 1.6e9 + 900)]
)
def test_axes_are_numbered_truly_in_any_units(low, high):
    X = low + (high - low) * (DATA.X - DATA.X.min(axis=0)) / np.ptp(DATA.X, axis=0)
    page, plane = picture(explore((X, DATA.y), quick()))[0], as_plane((X, DATA.y))
    numbers = np.array(re.findall('class="y" style="--at:(.*?)%">(.*?)<', page), dtype=float)
    assert len(numbers) >= 2 and (numbers[:, 0] >= 0).all() and (numbers[:, 0] <= 100).all()
    assert plane.framed(numbers[:, 1:])[:, 1] == pytest.approx(numbers[:, 0] / 100, abs=0.001)


def test_typing_a_coordinate_chooses_the_point():
    explorer = explore(DATA, quick(), controls=["point"])
    shown, across, up = explorer.controls["point"].children
    across.value, up.value = 0.25, -0.5
    assert "At (0.25, -0.5)" in explorer.explanation.value
    shown.value = False
    assert "Verdict" not in explorer.explanation.value


def test_add_relabel_remove_and_reset():
    explorer = explore(DATA, quick())
    controls, original = explorer.controls, picture(explorer)
    controls["edit"].value, controls["label"].value = "add", 1
    explorer.click(0.1, 0.2)
    X, y = np.vstack([DATA.X, [0.1, 0.2]]), np.append(DATA.y, 1)
    assert_shows(explorer, explorer.committee, (X, y))
    controls["edit"].value = "relabel"
    explorer.click(*X[3])
    y[3] = 1 - y[3]
    assert_shows(explorer, explorer.committee, (X, y))
    controls["edit"].value = "remove"
    explorer.click(*X[3])
    explorer.click(99, 99)  # near nothing
    assert np.array_equal(explorer.data[0], np.delete(X, 3, axis=0))
    controls["reset"].click()
    assert picture(explorer) == original and controls["reset"].disabled
    assert np.array_equal(DATA.y, toy("moons", 60).y)


@pytest.mark.parametrize("cv", [4, KFold(4, shuffle=True)])
def test_other_rows_keep_their_folds_through_edits(cv):
    def folds():
        X, each = explorer.data[0], explorer.committee.members_["bayes"].folds_
        return {tuple(X[row]): number for number, (_, rows) in enumerate(each) for row in rows}

    explorer = explore(DATA, quick(cv=cv))
    before = folds()
    for action, point in [("add", (0.1, 0.2)), ("remove", DATA.X[3]), ("relabel", DATA.X[9])]:
        explorer.controls["edit"].value = action
        explorer.click(*point)
        after = folds()
        assert all(before[row] == after[row] for row in before.keys() & after.keys())
        before = after
    assert_shows(explorer, pasted(explorer), explorer.data)
    explorer.controls["seed"].value = 1
    assert repr(explorer.committee.cv) == repr(cv)


@pytest.mark.parametrize("action", ["remove", "relabel"])
def test_the_last_point_of_one_of_two_classes_stays(action):
    rows = [*np.flatnonzero(DATA.y == 0), *np.flatnonzero(DATA.y == 1)[:3]]
    explorer = explore((DATA.X[rows], DATA.y[rows]), Committee())
    explorer.controls["edit"].value = action
    for row in rows[-3:]:
        explorer.click(*DATA.X[row])
    assert explorer.data[1].sum() == 1 and "last point" in explorer.error.value


def test_only_the_named_controls_show_and_idle_ones_are_disabled():
    assert list(explore(DATA, quick(), controls=["rule"]).controls) == ["rule"]
    controls = explore(DATA, quick(radius=0.5)).controls
    assert set(ALL) <= set(controls)
    assert controls["n_neighbors"].disabled and not controls["radius"].disabled
    controls["local"].value = "none"
    assert controls["radius"].disabled


def pasted(explorer, **known):
    """Run the call on show where nothing has been imported."""
    *imports, call = html.unescape(explorer._call.value).split("; ")
    exec("\n".join(imports), known)
    return eval(call, known)


def test_the_call_needs_only_committee_for_the_papers_members():
    explorer = explore(DATA, Committee(cv=2))
    explorer.controls["members"].value = ("knn", "bayes", "svm_rbf")
    explorer.controls["member_params"].value = {"knn__n_neighbors": 1}
    assert_shows(explorer, eval(explorer.code, {"Committee": Committee}), DATA)


def test_the_call_imports_what_other_members_need():
    steps = FunctionTransformer(partial(np.round, decimals=1)), SVC(C=np.float64(2), kernel="poly")
    members = [("pipe", make_pipeline(*steps)), ("tree", committees.paper_members()[0][1])]
    given = Committee(
        members, competence=partial(sharp, power=2), cv=KFold(2), preprocessor=StandardScaler()
    )
    explorer = explore(DATA, given)
    assert_shows(explorer, pasted(explorer), DATA)


def test_the_call_on_show_makes_the_same_committee(monkeypatch):
    cubed = eval("lambda evidence: evidence.correct_cv.mean(axis=-1) ** 3", vars(__main__))
    monkeypatch.setattr(__main__, "cubed", cubed, raising=False)
    given = quick(competence=("global", cubed), n_neighbors=40)
    explorer = explore(DATA, given)
    explorer.controls["member_params"].value = {"svm_linear__C": 100}
    explorer.controls["global"].value = False
    assert_shows(explorer, pasted(explorer, cubed=cubed), DATA)
    assert explorer.committee.n_neighbors == 40
    assert given.get_params()["svm_linear__C"] == 1 and not hasattr(given, "classes_")


@pytest.mark.parametrize(("name", "value"), [("seed", 1), ("global", True), ("view", "folds")])
def test_training_shows_that_it_is_busy(monkeypatch, name, value):
    def is_busy():
        return "committees-busy" in explorer._stage._dom_classes

    explorer = explore(DATA, quick(competence=(), cv_members=False))
    during, fit = [], cv_committee.fit_model
    monkeypatch.setattr(cv_committee, "fit_model", lambda *a: during.append(is_busy()) or fit(*a))
    explorer.controls[name].value = value
    assert during and all(during) and not is_busy()


def test_a_failed_change_also_takes_back_what_it_brought_along():
    alone = Committee(quick().members, competence=(), cv_members=False, cv=[])
    explorer = explore(DATA, alone)
    before = explorer.image.value
    with pytest.raises(ValueError):  # winner-takes-all ticks "global", which needs folds
        explorer.controls["rule"].value = "wta"
    assert (explorer.controls["rule"].value, explorer.controls["global"].value) == (
        alone.rule,
        False,
    )
    assert explorer.image.value == before


def test_another_toy_drops_the_point_and_another_seed_keeps_it():
    explorer = explore(DATA, quick(), point=(1, 0))
    explorer.controls["seed"].value = 1
    assert "At (1.0, 0.0)" in explorer.explanation.value
    explorer.controls["dataset"].value = "blobs"
    assert explorer.controls["point"].value is None and "At (" not in explorer.explanation.value
    assert explorer.controls["label"].options == (0, 1, 2)


def test_a_bad_member_parameter_is_named_and_moves_no_slider():
    group = explore(DATA, quick()).controls["member_params"]
    for bad, message in [({"bayes__C": 1}, "parameter"), ({"bayes__var_smoothing": 7}, "step")]:
        with pytest.raises(ValueError, match=message):
            group.value = {"svm_linear__C": 100} | bad
        assert group.children[1].label == "1"


def test_an_error_shows_is_raised_and_leaves_the_explorer_as_it_was():
    committee = Committee([("knn", KNeighborsClassifier(20))], cv=2)
    explorer = explore(DATA, committee)
    with pytest.raises(ValueError, match="n_neighbors"):
        explorer.controls["n_samples"].value = 30
    assert "knn" in explorer.error.value and explorer.controls["n_samples"].value == 60
    explorer.controls["rule"].value = "wta"
    assert not explorer.error.value
    assert_shows(explorer, committee.set_params(rule="wta"), DATA)


def test_a_table_with_text_labels_gaps_and_ten_classes():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(80, 3)), columns=["$a^$", "b", "_c"]).assign(town="Ely")
    X.loc[0, "b"], y = np.nan, np.array([f"<b>${i % 10}^$" for i in range(80)])
    committee = Committee([("svc", SVC(kernel="linear")), ("logit", LogisticRegression())], cv=2)
    explorer = explore((X, y), committee, point=(0, 0))
    assert "truth" not in explorer.controls["view"].options and "noise" not in explorer.controls
    assert "<b>$" not in explorer.explanation.value + picture(explorer)[0]
    assert explorer.image.value
    assert "only these 2 of the 4 features" in explorer.alt_text
    explorer.controls["edit"].value, explorer.controls["label"].value = "add", y[3]
    explorer.click(0, 0)
    assert explorer.data[1].tolist() == [*y, y[3]]
    across, _ = explorer.controls["features"].children
    across.value = "_c"
    assert_shows(explorer, committee, (X[["_c", "b"]], y))
    across.value = "b"
    assert list(explorer.committee.feature_names_in_) == ["b", "_c"]


def test_the_points_boxes_move_to_the_middle_of_a_new_column():
    X = pd.DataFrame(DATA.X, columns=["a", "b"]).assign(far=np.linspace(100, 200, len(DATA.y)))
    explorer = explore((X, DATA.y), Committee(cv=2), point=(0, 0))
    features, point = explorer.controls["features"], explorer.controls["point"]
    features.value = "far", "b"
    assert point.value is None and not point.children[0].value
    point.children[0].value = True
    assert point.value[0] == 150
    assert len({part.description for part in [*features.children, *point.children]}) == 5


def test_the_truths_legend_gives_the_cross_one_meaning():
    key = explore(DATA, Committee(cv=2), view="truth").view.key
    assert [pen.meaning for pen in key if pen.marker == "x"] == ["wrong"]


def test_members_can_ask_for_columns_by_name():
    X = pd.DataFrame(DATA.X, columns=["a", "b"])
    member = make_pipeline(make_column_transformer((StandardScaler(), ["b"])), SVC(kernel="linear"))
    committee = Committee([("pipe", member)], preprocessor=None, cv=2)
    explorer = explore((X, DATA.y), committee, point=(0, 0), features=X.columns)
    explorer.controls["member_params"].value = {"pipe__svc__C": 0.01}
    assert_shows(explorer, committee.set_params(pipe__svc__C=0.01), (X, DATA.y))


def test_a_deprecated_parameter_gets_no_slider():
    class Renamed(RidgeClassifier):
        def __init__(self, C="deprecated", alpha=1.0):
            super().__init__(alpha)
            self.C = C

    explorer = explore(DATA, Committee([("m", Renamed())], cv=2))
    assert explorer.controls["member_params"].value == {"m__alpha": 1}


def test_the_image_is_drawn_only_when_it_is_read():
    explorer = explore(DATA, quick())
    explorer._repr_mimebundle_()
    opening = explorer._image.value
    explorer.controls["n_neighbors"].value = 9
    assert explorer._image.value == opening
    nine = explorer.image.value
    explorer.click(0, 0)
    assert len({opening, nine, explorer.image.value}) == 3


@pytest.mark.parametrize("view", VIEWS)
def test_every_view_has_a_still_picture_with_its_decision(view):
    explorer = explore(DATA, quick(), view=view, point=(0, 0))
    figure = draw_view(as_plane(DATA), explorer.view, explorer._spot)
    verdict = explorer.committee.explain([0, 0]).verdict
    assert f"Verdict: class {verdict}" in figure.axes[-1].get_title()


def test_the_still_picture_and_stable_text():
    explorer = explore(DATA, quick())
    data, metadata = explorer._repr_mimebundle_()
    assert data["text/plain"] == HOW_TO_REVIVE and data["image/png"]
    assert "trusted" in metadata["image/png"]["alt"]
    assert explorer.view.maps[0].values.shape == (SIDE**2,)


@pytest.mark.parametrize(
    ("data", "arguments", "message"),
    [
        (DATA.X, {}, "a pair"),
        ((DATA.X[:, :1], DATA.y), {}, "two different numeric features"),
        ((DATA.X, np.arange(60) % 11), {}, "at most 10 classes"),
        ((DATA.X, DATA.y), {"view": "truth"}, "your own data"),
        ((DATA.X, DATA.y), {"features": (0, 7)}, "numeric feature 7"),
        ((DATA.X, DATA.y), {"features": 0}, "two different numeric features"),
        ((pd.DataFrame(DATA.X[:, [0, 1, 1]], columns=list("abb")), DATA.y), {}, "two different"),
        (DATA, {"features": (1, 0)}, "your own"),
        (DATA, {"view": "nice"}, "view 'nice'"),
        (DATA, {"controls": ["k"]}, "control 'k'"),
        (DATA, {"member": "forest"}, "member 'forest'"),
        (DATA, {"point": (0, np.nan)}, "two finite numbers"),
    ],
)
def test_bad_arguments_are_named(data, arguments, message):
    with pytest.raises(ValueError, match=message):
        explore(data, quick(), **arguments)
