"""The competence explorer: controls, a picture to click on, and the arithmetic behind a point."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import ipywidgets as w
import numpy as np
from ipyevents import Event
from sklearn.base import clone

from committees.committee import Committee
from committees.competence import name_of
from committees.datasets import Toy, toy
from committees.explanation import Explanation
from committees.members import paper_members
from committees.page import Heading, as_html
from committees.parameters import same
from committees.plots.plane import Plane, as_pair, as_plane, numeric_columns
from committees.plots.scene import Scene
from committees.plots.spot import Spot
from committees.plots.views import VIEWS
from committees.validation import unknown_choice
from committees.widgets import controls as build
from committees.widgets.canvas import WIDTH, Canvas, captions_of
from committees.widgets.still import StillPicture

DATA = ("dataset", "noise", "n_samples", "seed")
TRAINING = ("members", "member_params", "cv_members")
DECIDING = ("rule", "local", "global", "n_neighbors", "radius")
ALL = (*DATA, *TRAINING, *DECIDING, "view", "point", "edit")
ROWS = (
    (*DATA, "features"),
    ("members", "cv_members"),
    ("member_params",),
    DECIDING,
    ("view", "member", "point", "edit", "label", "reset"),
)
ONE_MEMBER_VIEWS = ("truth", "folds")
CSS = """<style>
.committees-explorer .widget-hslider .widget-readout { min-width: 40px }
.committees-picture.widget-image { cursor: crosshair; margin: 2px 0 }
.committees-busy.widget-image { cursor: progress; opacity: 0.45 }
.committees-explanation .widget-html-content { font-size: 11.5px; min-width: 0 }
.committees-explanation table { border-collapse: collapse }
.committees-explanation :is(td, th) { padding: 0 4px !important }
</style>"""


def explore(
    data: Any,
    committee: Committee | None = None,
    *,
    controls: Iterable[str] = ALL,
    view: str = "competence",
    point: Any = None,
    member: str | None = None,
    features: Any = None,
) -> "Explorer":
    """Open the explorer on a toy or on `(X, y)`.

    Parameters
    ----------
    committee : the starting state. A copy of it is fitted.
    controls : the names of the controls to show, out of `ALL`
    view : "members", "disagreement", "competence", "share", "territory", "committee",
        "truth" (toys only) or "folds"
    point : the two coordinates of a point to explain
    member : whom the views "truth" and "folds" open up; the first member by default
    features : the two columns of X to model; the first two numeric ones by default
    """
    if not isinstance(committee, Committee | None):
        raise ValueError(f"committee must be a Committee, not {type(committee).__name__}.")
    shown = [controls] if isinstance(controls, str) else list(controls)
    for name in shown:
        if name not in ALL:
            raise unknown_choice("control", name, ALL)
    start = Committee() if committee is None else clone(committee)
    return Explorer(data, start, shown, view, point, member, features)


class Explorer(StillPicture):
    """What `explore` returns.

    Attributes
    ----------
    controls : the ipywidget of each control on show, by name
    image, explanation : the widgets that hold the picture and the chosen point's arithmetic
    committee, code, data : the fitted committee, the call that makes it, and its `(X, y)`
    view : the maps on show, each with its `.values`, and the `.chart` if there is one
    """

    def __init__(
        self,
        data: Any,
        committee: Committee,
        shown: list[str],
        view: str,
        point: Any,
        member: str | None,
        features: Any,
    ) -> None:
        super().__init__()
        self._source, self._unedited = data, as_plane(data, features)
        plane = self._unedited
        views = [name for name in VIEWS if plane.toy or name != "truth"]
        if view not in views:
            raise unknown_choice("view" if plane.toy else "view for your own data", view, views)
        self._scene = Scene(committee.fit(plane.X, plane.y), plane)
        self._members = dict(committee.members or paper_members())
        first = committee.member_names_[self._scene.member_number(member) if member else 0]
        columns = numeric_columns(as_pair(data)[0]).columns
        self._all = (
            build.toy_controls(data)
            if isinstance(data, Toy)
            else {"features": build.feature_control(columns, list(features or columns[:2]))}
        )
        self._all |= build.committee_controls(committee, self._members) | {
            "view": build.menu("view", views, view),
            "member": build.menu("of", list(self._members), first),
            "point": build.point_control(point, _rounded((plane.low + plane.high) / 2, plane)),
            "edit": build.menu("a click will", ["explain", "add", "remove", "relabel"], "explain"),
            "label": build.menu("class", _labels(plane), 0),
            "reset": w.Button(description="Undo all edits", layout={"width": "auto"}),
        }
        shown = shown + ["label", "reset"] * ("edit" in shown) + ["features"] * (len(columns) > 2)
        shown += ["member"] * ("view" in shown or view in ONE_MEMBER_VIEWS)
        self.controls = {name: control for name, control in self._all.items() if name in shown}
        self._lay_out(explains="point" in shown or point is not None)

        self._canvas: Canvas | None = None
        self._adjusting = False
        self._show(self._scene)
        for name in self._all.keys() - {"edit", "label", "reset"}:
            self._all[name].observe(self._changed, "value")
        self._all["edit"].observe(lambda _: self._adjust_controls(), "value")
        self._all["reset"].on_click(lambda _: self._edit(self._unedited))
        self._clicks = Event(source=self.image, watched_events=["click"])
        self._clicks.on_dom_event(self._clicked)

    @property
    def committee(self) -> Committee:
        return self._scene.committee

    @property
    def data(self) -> tuple[Any, np.ndarray]:
        return self._scene.plane.X.copy(), self._scene.plane.y.copy()

    @property
    def code(self) -> str:
        params, defaults = self.committee.get_params(deep=False), Committee().get_params(deep=False)
        defaults["members"] = paper_members()
        params["members"] = params["members"] or defaults["members"]
        always = ("rule", "competence", "cv_members")
        kept = [key for key in params if key not in always and not same(params[key], defaults[key])]
        return f"Committee({', '.join(f'{k}={_source(params[k])}' for k in (*always, *kept))})"

    def click(self, across: float, up: float) -> None:
        """Do what a click on this point does."""
        plane, action = self._scene.plane, self._all["edit"].value
        point = build.checked_point((across, up))
        if action == "explain":
            self._all["point"].value = point
        elif action == "add":
            self._edit(plane.added(point, plane.classes[self._all["label"].value]))
        elif (row := plane.nearest(point)) is not None:
            self._edit(plane.removed(row) if action == "remove" else plane.relabelled(row))

    def _clicked(self, event: dict[str, Any]) -> None:
        assert self._canvas is not None
        point = self._canvas.point_at(event["dataX"], event["dataY"])
        if point is not None and (self._explains or self._all["edit"].value != "explain"):
            self.click(*_rounded(point, self._scene.plane))

    def _changed(self, change: Any) -> None:
        if self._adjusting:
            return
        name = next(name for name, control in self._all.items() if control is change.owner)
        if name in ("rule", "local") and self._needs_global():
            with self._unobserved():
                self._all["global"].value = True
        with self.showing_errors():
            try:
                self._apply(name, self._values())
            except Exception:  # put the control back, so that it still matches the picture
                with self._unobserved():
                    change.owner.value = change.old
                raise

    def _apply(self, name: str, values: dict[str, Any]) -> None:
        """Redo no more than this control's change calls for."""
        if name == "point":
            self._show_point()
        elif name in DECIDING:
            self._show(self._scene.variant(**build.deciding_params(values)))
        elif name in TRAINING:
            with self._busy():
                self._show(self._scene.variant(**build.committee_params(values, self._members)))
        elif name in ("view", "member"):
            with self._busy():  # a view may need folds or fresh points for the first time
                self._show(self._scene)
        else:
            with self._busy():
                self._show(self._trained_on(self._new_plane(values), values), unedited=True)
            if name == "features":  # the point's coordinates belonged to the old pair
                self._all["point"].value = None

    def _edit(self, plane: Plane) -> None:
        with self.showing_errors(), self._busy():
            self._show(self._trained_on(plane, self._values()))

    def _new_plane(self, values: dict[str, Any]) -> Plane:
        if not isinstance(self._source, Toy):
            return as_plane(self._source, values["features"])
        name, noise, n_samples, seed = (values[name] for name in DATA)
        return as_plane(toy(name, n_samples, noise=noise, random_state=seed))

    def _trained_on(self, plane: Plane, values: dict[str, Any]) -> Scene:
        params = build.committee_params(values, self._members)
        return Scene(clone(self.committee).set_params(**params).fit(plane.X, plane.y), plane)

    def _show(self, scene: Scene, unedited: bool = False) -> None:
        """Draw a scene. If working it out fails, the last one stays."""
        names, member = scene.committee.member_names_, self._all["member"].value
        view = VIEWS[self._all["view"].value](scene, member if member in names else names[0])
        if self._canvas is None or not self._canvas.suits(scene.plane, view):
            self._canvas = Canvas(scene.plane, view)
        self._canvas.paint(view)
        self._scene, self.view = scene, view
        self._unedited = scene.plane if unedited else self._unedited
        self._adjust_controls()
        self._call.value = f'<code style="font-size:12px">{as_html([self.code])}</code>'
        titles = ", ".join(drawn.title for drawn in view.maps)
        self.alt_text = " ".join([*captions_of(scene.plane, view), f"Maps: {titles}."])
        self._show_point()

    def _show_point(self) -> None:
        assert self._canvas is not None
        point = self._all["point"].value
        spot = None if point is None else Spot(self._scene, point)
        self.image.value = self._canvas.png(spot)
        if spot is None:
            self.explanation.value = "Click a map to explain a point."
            return
        explanation = Explanation(spot.decision)
        answer = Heading(f"At {point} the committee says: {explanation.verdict}")
        self.explanation.value = as_html([answer]) + explanation._repr_html_()

    def _adjust_controls(self) -> None:
        """Offer only what makes sense now."""
        c, names = self._all, tuple(self.committee.member_names_)
        uses_neighbors = c["local"].value != "none" or c["view"].value in ONE_MEMBER_VIEWS
        c["global"].disabled = c["global"].value and self._needs_global()
        c["radius"].disabled = not uses_neighbors
        c["n_neighbors"].disabled = not uses_neighbors or c["radius"].value > 0
        c["reset"].disabled = self._scene.plane is self._unedited
        c["member"].layout.display = None if c["view"].value in ONE_MEMBER_VIEWS else "none"
        c["label"].layout.display = None if c["edit"].value == "add" else "none"
        for menu, options in ((c["member"], names), (c["label"], _labels(self._scene.plane))):
            if menu.options != options:
                chosen = menu.label
                labels = [option if isinstance(option, str) else option[0] for option in options]
                with self._unobserved():
                    menu.options = options
                    menu.label = chosen if chosen in labels else labels[0]

    def _needs_global(self) -> bool:
        """Winner-takes-all needs some competence to pick its winner by."""
        return self._all["rule"].value == "wta" and self._all["local"].value == "none"

    def _values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self._all.items() if name != "reset"}

    @contextmanager
    def _unobserved(self) -> Iterator[None]:
        self._adjusting = True
        try:
            yield
        finally:
            self._adjusting = False

    @contextmanager
    def _busy(self) -> Iterator[None]:
        self.status.value = '<b role="status">Working…</b>'
        self.image.add_class("committees-busy")
        try:
            yield
        finally:
            self.status.value = ""
            self.image.remove_class("committees-busy")

    def _lay_out(self, explains: bool) -> None:
        self._explains = explains
        self.status, self._call = w.HTML(layout={"width": "72px"}), w.HTML()
        self.explanation = w.HTML(layout={"flex": "1 1 420px", "min_width": "0"})
        self.add_class("committees-explorer")
        self.explanation.add_class("committees-explanation")
        self.image.add_class("committees-picture")
        parts = [[self.controls[name] for name in row if name in self.controls] for row in ROWS]
        if sum(map(len, parts)) <= 5:  # a lesson's few controls share a line
            parts = [[control for row in parts for control in row]]
        parts = [row for row in parts if row]
        for row in parts[:1]:
            row.append(self.status)
        column = {"flex": "3 1 460px", "min_width": "0", "max_width": f"{WIDTH}px"}
        parts += [[w.VBox([self.image, self._call], layout=column), *[self.explanation] * explains]]
        wrap = {"flex_flow": "row wrap", "grid_gap": "0 10px", "align_items": "flex-start"}
        *rows, result = (w.HBox(row, layout=wrap) for row in parts)
        self.children = [w.HTML(CSS, layout={"display": "none"}), *rows, self.error, result]


def _rounded(point: np.ndarray, plane: Plane) -> list[float]:
    """To no more digits than a click can mean."""
    digits = np.ceil(-np.log10((plane.high - plane.low) / 300)).astype(int)
    return [round(float(value), int(n)) for value, n in zip(point, digits, strict=True)]


def _labels(plane: Plane) -> tuple[tuple[str, int], ...]:
    return tuple((str(label), number) for number, label in enumerate(plane.classes))


def _source(value: Any) -> str:
    """A parameter as one would type it: a function by its name."""
    if isinstance(value, tuple):
        return f"({', '.join(map(_source, value))}{',' * (len(value) == 1)})"
    return name_of(value) if callable(value) else " ".join(repr(value).split())
