"""What the explorer shows: the picture, the call that makes the committee, a point's arithmetic."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import ipywidgets as w

from committees._support.checks import name_of
from committees._support.page import Heading, as_html
from committees._support.reuse import same
from committees.committee import Committee
from committees.explanation import Explanation
from committees.members import paper_members
from committees.plots.scene import Scene
from committees.plots.spot import Spot
from committees.plots.views import View
from committees.widgets.canvas import WIDTH, Canvas
from committees.widgets.inputs import WRAP

# The signs of work wait 0.2 s, so that a quick change does not flicker. The explanation claims
# room beside the picture only while it holds a point's tables.
CSS = """<style>
.committees-explorer .widget-hslider .widget-readout { min-width: 40px }
.committees-picture.widget-image { cursor: crosshair; margin: 2px 0 }
.committees-frame { position: relative }
.committees-frame::after { content: "Working…"; visibility: hidden; position: absolute;
  top: 40px; left: 45%; padding: 6px 12px; font-weight: bold; color: white; background: #222 }
.committees-busy::after { visibility: visible; transition: visibility 0s 0.2s }
.committees-busy .widget-image { cursor: progress; opacity: 0.45; transition: opacity 0s 0.2s }
.committees-explanation { flex: 1 1 120px; min-width: 0 }
.committees-explanation:has(table) { flex-basis: 420px }
.committees-explanation .widget-html-content { font-size: 11.5px; min-width: 0 }
.committees-explanation table { border-collapse: collapse }
.committees-explanation :is(td, th) { padding: 0 4px !important }
</style>"""


class Screen(w.HBox):
    """Draws into `image`. If it `explains`, the chosen point is worked out beside the picture."""

    canvas: Canvas

    def __init__(self, image: w.Image, explains: bool) -> None:
        self.image, self.explains = image.add_class("committees-picture"), explains
        self.explanation = w.HTML().add_class("committees-explanation")
        self._call = w.HTML()
        room = {"flex": "99 1 460px", "min_width": "0", "max_width": f"{WIDTH}px"}
        self._frame = w.VBox([image, self._call], layout=room).add_class("committees-frame")
        parts = [w.HTML(CSS, layout={"display": "none"}), self._frame]
        super().__init__([*parts, self.explanation] if explains else parts, layout=WRAP)

    def show(self, scene: Scene, view: View, point: Any) -> None:
        """Draw the view, on the last canvas if only the maps' colours and figures differ."""
        spot, explanation = _explained(scene, point)  # first, so that an error changes nothing
        canvas = getattr(self, "canvas", None)
        if canvas is None or not canvas.suits(scene.plane, view):
            canvas = Canvas(scene.plane, view)
        canvas.paint(view)
        self.canvas = canvas
        self.image.value, self.explanation.value = canvas.png(spot), explanation
        call = as_html([call_of(scene.committee)])
        self._call.value = f'<code style="font-size:12px">{call}</code>'

    def show_point(self, scene: Scene, point: Any) -> None:
        """Move the chosen point, and leave the maps as they are."""
        spot, explanation = _explained(scene, point)
        self.image.value, self.explanation.value = self.canvas.png(spot), explanation

    @contextmanager
    def busy(self) -> Iterator[None]:
        self._frame.add_class("committees-busy")
        try:
            yield
        finally:
            self._frame.remove_class("committees-busy")


def _explained(scene: Scene, point: Any) -> tuple[Spot | None, str]:
    if point is None:
        return None, as_html(["Click a map to explain a point."])
    spot = Spot(scene, point)
    explanation = Explanation(spot.decision)
    answer = Heading(f"At {point} the committee says: {explanation.verdict}")
    return spot, as_html([answer]) + explanation._repr_html_()


def call_of(committee: Committee) -> str:
    """The call that makes this committee: its three main choices, and whatever is not default."""
    params = committee.get_params(deep=False)
    defaults = Committee(paper_members()).get_params(deep=False)
    params["members"] = params["members"] or defaults["members"]
    keys = ["rule", "competence", "cv_members"]
    keys += [key for key in params if key not in keys and not same(params[key], defaults[key])]
    return f"Committee({', '.join(f'{key}={_as_typed(params[key])}' for key in keys)})"


def _as_typed(value: Any) -> str:
    """A parameter as one would type it: on one line, and a function by its name."""
    if isinstance(value, tuple):
        items = ", ".join(map(_as_typed, value))
        return f"({items},)" if len(value) == 1 else f"({items})"
    return name_of(value) if callable(value) else " ".join(repr(value).split())
