"""The explorer's controls: built from a scene, read back as parameters, and kept sensible."""

from numbers import Integral
from typing import Any

import ipywidgets as w
from sklearn.base import clone

from committees._support.checks import name_of
from committees.competence import EQUATIONS, MEASURES, as_measures
from committees.datasets import TOY_NAMES
from committees.plots.plane import Plane, numeric_columns
from committees.plots.scene import Scene
from committees.plots.views import ONE_MEMBER_VIEWS, views_of
from committees.rules import RULES
from committees.widgets import inputs
from committees.widgets.inputs import menu, slider, tick

TOY = ("dataset", "noise", "n_samples", "seed")
DECIDING = ("rule", "local", "global", "n_neighbors", "radius")
COMMITTEE = ("members", "member_params", "cv_members", *DECIDING)
ALL = (*TOY, *COMMITTEE, "view", "point", "edit")
TABS = {
    "Deciding": DECIDING,
    "Members": ("members", "cv_members"),
    "Their parameters": ("member_params",),
    "Data": (*TOY, "features"),
    "Edit points": ("edit", "label", "reset"),
}


class Controls:
    """`widgets` holds every control by name, and `shown` those that were asked for."""

    def __init__(self, scene: Scene, names: list[str], view: str, point: Any, member: Any) -> None:
        committee, plane, classes = scene.committee, scene.plane, scene.plane.classes.tolist()
        self._members = {name: committee.get_params()[name] for name in scene.members}
        member = scene.members[0 if member is None else scene.member_number(member)]
        rules = [(name_of(rule), rule) for rule in dict.fromkeys([*RULES, committee.rule])]
        self.widgets: dict[str, Any] = {
            **_data_controls(plane),
            "members": inputs.seats(scene.members),
            "member_params": inputs.member_params(self._members),
            "cv_members": tick("CV members", bool(committee.cv_members)),
            "rule": menu("rule", rules, committee.rule),
            "local": _local_menu(tuple(scene.local_measures)),
            "global": tick("global (9)", "global" in committee.measures_),
            "n_neighbors": slider("k", committee.n_neighbors, 1, 30),
            "radius": slider("radius (0: use k)", committee.radius or 0, 0, 1.5, step=0.05),
            "view": menu("view", views_of(plane), view),
            "member": menu("of", scene.members, member),
            "point": inputs.coordinates(point, plane.point_at(0.5)),
            "edit": menu("a click will", ["explain", "add", "remove", "relabel"], "explain"),
            "label": menu("class", classes, classes[0]),
            "reset": w.Button(description="Undo all edits", layout=inputs.SNUG),
        }
        self.widgets["n_neighbors"].continuous_update = True  # quick enough to follow a drag
        wanted = [*names, *["label", "reset"] * ("edit" in names)]
        wanted += ["member"] * ("view" in names or view in ONE_MEMBER_VIEWS)
        wanted += ["features"] * (numeric_columns(plane.source).shape[1] > 2)
        self.shown = {name: widget for name, widget in self.widgets.items() if name in wanted}

    def __getitem__(self, name: str) -> Any:
        return self.widgets[name].value

    def set(self, values: dict[str, Any]) -> None:
        for name, value in values.items():
            self.widgets[name].value = value

    def rows(self) -> list[w.Widget]:
        """A lesson's few controls share a line. More are sorted into tabs."""

        def row(names: Any) -> w.HBox:
            return w.HBox([self.shown[n] for n in names if n in self.shown], layout=inputs.WRAP)

        if len(self.shown) <= 6:
            return [row(self.shown)]
        tabs = {title: row(names) for title, names in TABS.items() if set(names) & set(self.shown)}
        return [w.Tab(list(tabs.values()), titles=list(tabs)), row(["view", "member", "point"])]

    def committee_params(self) -> dict[str, Any]:
        """The parameters of `Committee` that the controls stand for."""
        members = dict(self._members)
        for key, value in self["member_params"].items():
            name, _, parameter = key.partition("__")
            members[name] = clone(members[name]).set_params(**{parameter: value})
        local = () if self["local"] == "none" else as_measures(self["local"])
        return {
            "members": [(name, members[name]) for name in self["members"]],
            "cv_members": self["cv_members"],
            "rule": self["rule"],
            "competence": ("global", *local) if self["global"] else local,
            "n_neighbors": self["n_neighbors"],
            "radius": self["radius"] or None,
        }

    @property
    def needs_global(self) -> bool:
        """Winner-takes-all needs some competence to pick its winner by."""
        return self["rule"] == "wta" and self["local"] == "none"

    def settle(self, scene: Scene) -> None:
        """Offer only what makes sense in this scene, and note the values to fall back on."""
        widgets, one_member = self.widgets, self["view"] in ONE_MEMBER_VIEWS
        uses_neighbors = self["local"] != "none" or one_member
        widgets["global"].disabled = self["global"] and self.needs_global
        widgets["radius"].disabled = not uses_neighbors
        widgets["n_neighbors"].disabled = not uses_neighbors or self["radius"] > 0
        widgets["reset"].disabled = scene.plane.folds is None
        # Hidden controls keep their room, so that nothing jumps.
        widgets["member"].layout.visibility = None if one_member else "hidden"
        widgets["label"].layout.visibility = None if self["edit"] == "add" else "hidden"
        _offer(widgets["member"], tuple(scene.members))
        _offer(widgets["label"], tuple(scene.plane.classes.tolist()))
        self.settled = {name: self[name] for name in widgets if name != "reset"}


def _data_controls(plane: Plane) -> dict[str, Any]:
    if (toy := plane.toy) is None:
        return {"features": inputs.feature_pair(numeric_columns(plane.source), plane.features)}
    seed = int(toy.random_state) if isinstance(toy.random_state, Integral) else 0
    return {
        "dataset": menu("data", TOY_NAMES, toy.name),
        "noise": slider("noise", toy.noise, 0.25, 3, step=0.05),
        "n_samples": slider("points", toy.n_samples, 30, 1000, step=10),
        "seed": slider("seed", seed, 0, 20),
    }


def _local_menu(local: tuple[Any, ...]) -> w.Dropdown:
    """The named local measures, and the committee's own function or product if it has one."""
    named = {m: f"{m} ({EQUATIONS.get(m, 'not in the paper')})" for m in MEASURES if m != "global"}
    labels: dict[Any, str] = {"none": "none", **named}
    start = local[0] if len(local) == 1 else local or "none"
    labels.setdefault(start, " × ".join(map(name_of, local)))
    return menu("local", [(label, value) for value, label in labels.items()], start)


def _offer(dropdown: w.Dropdown, options: tuple[Any, ...]) -> None:
    """Change a menu's options, and keep its choice if that is still among them."""
    if dropdown.options != options:
        chosen, dropdown.options = dropdown.value, options
        dropdown.value = chosen if chosen in options else options[0]
