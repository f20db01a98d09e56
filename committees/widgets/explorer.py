"""The competence explorer: it turns each change and click into a new scene, and shows it."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from ipyevents import Event
from sklearn.base import clone

from committees._support.checks import unknown_choice
from committees.committee import Committee
from committees.datasets import toy
from committees.plots.plane import Plane, as_plane, as_point
from committees.plots.scene import Scene
from committees.plots.views import VIEWS, views_of
from committees.widgets.canvas import captions_of
from committees.widgets.controls import ALL, COMMITTEE, TOY, Controls
from committees.widgets.screen import Screen, call_of
from committees.widgets.still import StillPicture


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
    names = [controls] if isinstance(controls, str) else list(controls)
    for name in names:
        if name not in ALL:
            raise unknown_choice("control", name, ALL)
    plane = as_plane(data, features)
    if view not in views_of(plane):
        what = "view" if plane.toy else "view for your own data"
        raise unknown_choice(what, view, views_of(plane))
    start = Committee() if committee is None else clone(committee)
    scene = Scene(start.fit(plane.X, plane.y), plane)
    return Explorer(scene, Controls(scene, names, view, point, member))


class Explorer(StillPicture):
    """What `explore` returns.

    Attributes
    ----------
    controls : the ipywidget of each control on show, by name
    image, explanation : the widgets that hold the picture and the chosen point's arithmetic
    committee, code, data : the fitted committee, the call that makes it, and its `(X, y)`
    view : the maps on show, each with its `.values`, and the `.chart` if there is one
    """

    def __init__(self, scene: Scene, controls: Controls) -> None:
        super().__init__()
        self._controls, self._unedited = controls, scene.plane
        explains = "point" in controls.shown or controls["point"] is not None
        self._screen = Screen(self.image, explains)
        self.controls, self.explanation = controls.shown, self._screen.explanation
        self.children = [*controls.rows(), self.error, self._screen]
        self.add_class("committees-explorer")
        self._show(scene)
        self._settle()

        self.on_change(controls.widgets.values(), self._changed)
        controls.widgets["reset"].on_click(lambda _: self._edit(self._unedited))
        self._clicks = Event(source=self.image, watched_events=["click"])
        self._clicks.on_dom_event(self._clicked)

    @property
    def committee(self) -> Committee:
        return self._scene.committee

    @property
    def code(self) -> str:
        return call_of(self.committee)

    @property
    def data(self) -> tuple[Any, np.ndarray]:
        return self._scene.plane.X.copy(), self._scene.plane.y.copy()

    def click(self, across: float, up: float) -> None:
        """Do what a click on this point does."""
        plane, action, point = self._scene.plane, self._controls["edit"], as_point((across, up))
        if action == "explain":
            self._controls.set({"point": point})
        elif action == "add":
            self._edit(plane.added(point, self._controls["label"]))
        elif (row := plane.nearest(point)) is not None:
            self._edit(plane.removed(row) if action == "remove" else plane.relabelled(row))

    def _clicked(self, event: dict[str, Any]) -> None:
        point = self._screen.canvas.point_at(event["dataX"], event["dataY"])
        if point is not None and (self._screen.explains or self._controls["edit"] != "explain"):
            self.click(*self._scene.plane.rounded(point))

    def _edit(self, plane: Plane) -> None:
        with self.reacting(), self._screen.busy():
            self._show(self._trained_on(plane))
            self._settle()

    def _changed(self, change: Any) -> None:
        name = next(n for n, widget in self._controls.widgets.items() if widget is change.owner)
        try:
            with self._screen.busy():
                self._redo(name)
        except Exception:
            self._controls.set(self._settled)  # so that the controls still match the picture
            raise
        self._settle()

    def _redo(self, changed: str) -> None:
        """Redo no more than this control's change calls for."""
        controls = self._controls
        if changed in ("rule", "local") and controls.needs_global:
            controls.set({"global": True})
        if changed in ("dataset", "features"):  # the point belonged to another plane
            controls.set({"point": None})

        if changed == "point":
            self._screen.show_point(self._scene, controls["point"])
        elif changed in ("view", "member"):
            self._show(self._scene)
        elif changed in COMMITTEE:
            self._show(self._scene.variant(**controls.committee_params()))
        elif changed in (*TOY, "features"):
            self._show(self._trained_on(self._new_plane()))
            self._unedited = self._scene.plane

    def _new_plane(self) -> Plane:
        controls, old = self._controls, self._unedited
        if old.toy is None:
            return as_plane((old.source, old.y), controls["features"])
        name, noise, n_samples, seed = (controls[name] for name in TOY)
        return as_plane(toy(name, n_samples, noise=noise, random_state=seed))

    def _trained_on(self, plane: Plane) -> Scene:
        return Scene(clone(self.committee).fit(plane.X, plane.y), plane)

    def _show(self, scene: Scene) -> None:
        names, member = scene.committee.member_names_, self._controls["member"]
        view = VIEWS[self._controls["view"]](scene, member if member in names else names[0])
        self._screen.show(scene, view, self._controls["point"])
        self._scene, self.view = scene, view
        titles = ", ".join(drawn.title for drawn in view.maps)
        self.alt_text = " ".join([*captions_of(scene.plane, view), f"Maps: {titles}."])

    def _settle(self) -> None:
        """Fit the controls to the scene on show, and note their values to fall back on."""
        self._controls.adjust(self._scene, is_edited=self._scene.plane is not self._unedited)
        self._settled = self._controls.values()
