"""The competence explorer: it turns each change and click into a new scene, and shows it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any

import ipywidgets as w
import numpy as np
from matplotlib.style import context
from PIL import Image
from sklearn.base import clone
from sklearn.model_selection import PredefinedSplit

from committees._support.checks import unknown_choice
from committees._support.folds import make_folds
from committees._support.page import literal
from committees._support.parameters import as_seed
from committees.committee import Committee
from committees.datasets import toy
from committees.explanation import Explanation
from committees.plots.drawing import draw_view
from committees.plots.plane import Plane, as_plane, as_point
from committees.plots.scene import Scene
from committees.plots.views import VIEWS, Spot, View, views_of
from committees.widgets.call import Call
from committees.widgets.controls import ALL, COMMITTEE, TOY, Controls
from committees.widgets.screen import Screen
from committees.widgets.still import ALERT, StillPicture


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
    view : "members", "disagreement", "competence", "share", "absolute", "territory",
        "committee", "truth" (toys only) or "folds"
    point : the two coordinates of a point to explain
    member : whom the views "truth" and "folds" open up; the first member by default
    features : the two columns of X to model; the first two numeric ones by default
    """
    if not isinstance(committee, Committee | None):
        raise ValueError(f"committee must be a Committee, not {type(committee).__name__}.")
    names = [controls] if isinstance(controls, str) else list(controls)
    if unknown := [name for name in names if name not in ALL]:
        raise unknown_choice("control", unknown[0], ALL)
    plane = as_plane(data, features)
    if view not in views_of(plane):
        raise unknown_choice("view" + " for your own data" * (not plane.toy), view, views_of(plane))
    scene = Scene(clone(committee or Committee()).fit(plane.X, plane.y), plane)
    return Explorer(scene, Controls(scene, names, view, point, member))


class Explorer(StillPicture):
    """What `explore` returns.

    Attributes
    ----------
    controls : the ipywidget of each control on show, by name
    image, explanation : the widgets that hold a PNG of what is on show, and the point's decision
    committee, code, data : the fitted committee, the call that makes it, and its `(X, y)`
    view : the maps on show, each with its `.values`, and the `.chart` if there is one
    """

    def __init__(self, scene: Scene, controls: Controls) -> None:
        super().__init__()
        self._controls, self.controls = controls, controls.shown
        self._unedited, self._cv = scene.plane, scene.committee.cv
        explains = bool({"point", "edit"} & set(controls.shown)) or controls["point"] is not None
        self._screen = Screen().add_class("committees-picture")
        self.explanation = w.HTML().add_class("committees-explanation")
        self._call = w.HTML().add_class("committees-call")
        parts = [self.error, self._screen, *[self.explanation] * explains]
        room = {"min_height": "var(--height)"} if "view" in self.controls else {}  # for any view
        self._stage = w.Box(parts, layout=room).add_class("committees-stage")
        self.children = [*controls.rows(), self._stage, self._call]
        self.add_class("committees-explorer").add_class("clickable" if explains else "inert")
        self._show(scene)

        self.on_change(controls.widgets.values(), self._changed)
        controls.widgets["reset"].on_click(lambda _: self._edit(self._unedited))
        self._screen.on_msg(lambda _, place, __: self.click(*self._scene.plane.point_at(place)))
        self._screen.observe(self._dragged, "dragged")

    @property
    def committee(self) -> Committee:
        return self._scene.committee

    @property
    def code(self) -> str:
        return Call(self.committee).code

    @property
    def data(self) -> tuple[Any, np.ndarray]:
        return self._scene.plane.X.copy(), self._scene.plane.y.copy()

    def click(self, across: float, up: float) -> None:
        """Do what a click on this point does."""
        plane, controls, point = self._scene.plane, self._controls, as_point((across, up))
        if (action := controls["edit"]) == "explain":
            _, across_box, up_box = controls.widgets["point"].children
            with across_box.hold_sync(), up_box.hold_sync():  # the decision goes out first
                controls.set({"point": point})
        elif (new := plane.edited(action, point, controls["label"], self._folds())) is not plane:
            self._edit(new)

    def _dragged(self, change: Any) -> None:
        if self._controls["edit"] == "explain":
            self.click(*self._scene.plane.point_at(change.new))

    def _edit(self, plane: Plane) -> None:
        if len(set(plane.y)) < 2:
            refusal = "That is the last point of its class, and a committee needs two classes."
            self.error.value = f'<div role="alert" style="{ALERT}">{refusal}</div>'
            return
        with self.reacting(), self._busy():
            self._train(plane)

    def _folds(self) -> np.ndarray:
        """(rows,): the fold of each. They keep it, so that an edit changes only what it touches."""
        now, y = self.committee, self._scene.plane.y
        folds = getattr(now.members_[self._scene.members[0]], "folds_", None)  # a CV member's own
        folds = folds or make_folds(now.cv, now.rows_, y, None, as_seed(now.random_state))
        return np.array([np.isin(range(len(y)), rows) for _, rows in folds]).argmax(axis=0)

    def _changed(self, change: Any) -> None:
        name = next(n for n, widget in self._controls.widgets.items() if widget is change.owner)
        try:
            if name == "point":
                self._show_point(self._scene, self.view)
            else:
                with self._busy():
                    self._redo(name)
        except Exception:
            self._controls.set(self._controls.settled)  # so that they still match the picture
            raise

    def _redo(self, changed: str) -> None:
        """Redo no more than this control's change calls for."""
        controls, old = self._controls, self._unedited
        if changed in ("rule", "local") and controls.needs_global:
            controls.set({"global": True})

        if changed in COMMITTEE:
            self._show(self._scene.variant(**controls.committee_params()))
        elif changed in TOY:
            name, noise, n_samples, seed = (controls[name] for name in TOY)
            self._train(as_plane(toy(name, n_samples, noise=noise, random_state=seed)), changed)
        elif changed == "features":
            self._train(as_plane((old.source, old.y), controls["features"]), changed)
        else:
            self._show(self._scene)

    def _train(self, plane: Plane, changed: str = "edit") -> None:
        if changed in ("dataset", "features"):  # the point belonged to another plane
            self._controls.set({"point": plane.point_at(0.5)})  # what its boxes go on showing
            self._controls.set({"point": None})
        cv = self._cv if plane.folds is None else PredefinedSplit(plane.folds)
        self._show(Scene(clone(self.committee).set_params(cv=cv).fit(plane.X, plane.y), plane))
        self._unedited = plane if plane.folds is None else self._unedited

    def _show(self, scene: Scene) -> None:
        names, member = scene.members, self._controls["member"]
        view = VIEWS[self._controls["view"]](scene, member if member in names else names[0])
        with self._screen.hold_sync():
            self._show_point(scene, view)
            self._screen.show(scene.plane, view)
        self._call.value = literal(f"{Call(scene.committee)}  # as code")
        titles = ", ".join(drawn.title for drawn in view.maps)
        self.alt_text = f"{view.caption_on(scene.plane)} Maps: {titles}."

    def _show_point(self, scene: Scene, view: View) -> None:
        if (point := self._controls["point"]) is None:
            spot, self.explanation.value = None, "Click a map to explain a point, and drag it."
        else:
            spot = Spot(scene, point)
            steps = Explanation(spot.decision, colors=[pen.fill for pen in scene.pens])
            self.explanation.value = f"<b>At {point}</b>{steps._repr_html_()}"
        self._screen.show_spot(view, spot)
        self._scene, self.view, self._spot = scene, view, spot
        self._controls.settle(scene)
        self._image_is_current = False

    @property
    def image(self) -> w.Image:
        """A PNG is slow to draw, so it is brought up to date only when it is read."""
        if not self._image_is_current:
            self._image_is_current = True
            with context("default"):  # a user's own style could break the layout
                self.show_figure(draw_view(self._scene.plane, self.view, self._spot), self.alt_text)
            picture, png = Image.open(BytesIO(self._image.value)), BytesIO()
            picture.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE).save(png, "png")
            self._image.value = png.getvalue()  # a fifth of the size, since notebooks store it
        return self._image

    @image.setter
    def image(self, widget: w.Image) -> None:
        self._image = widget

    @contextmanager
    def _busy(self) -> Iterator[None]:
        self._stage.add_class("committees-busy")
        try:
            yield
        finally:
            self._stage.remove_class("committees-busy")
