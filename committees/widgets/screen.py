"""The explorer's picture, as HTML and SVG.

The browser sets the text and draws the marks, so they are sharp on any screen, in any script.
Only the colours of the cells travel as pixels. `screen.js` shows them and reports the mouse.
"""

from base64 import b64encode
from functools import lru_cache
from io import BytesIO
from pathlib import Path

import numpy as np
from anywidget import AnyWidget
from matplotlib.markers import MarkerStyle
from matplotlib.ticker import MaxNLocator
from PIL import Image
from traitlets import List, Unicode

from committees._support.page import literal
from committees.plots.maps import Map
from committees.plots.plane import SIDE, Marks, Pen, Plane
from committees.plots.views import Spot, View

UNITS = 10  # of the SVG in one of a pen's pixels, so that whole numbers are fine enough
FRAME = 200 * UNITS


class Screen(AnyWidget):
    """A press arrives as a message. A drag sets `dragged`, which skips moves while we are busy."""

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    _css = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    picture = Unicode().tag(sync=True)
    spots: List = List().tag(sync=True)  # for each map: the point's SVG, and its ticks and crosses
    dragged: List = List().tag(sync=True, echo_update=False)  # a place in the frame

    def show(self, plane: Plane, view: View) -> None:
        (rows, columns), n_maps, maps = view.shape, len(view.maps), ""
        for n, drawn in enumerate(view.maps):
            across, up = n + columns >= n_maps, n % columns == 0  # only the outer axes are numbered
            maps += _map(drawn, across * _numbers(plane, 0) + up * _numbers(plane, 1))
        sizes = f"--rows:{rows};--columns:{columns};--bars:{len(view.bars)};--veil:{_veil(plane)}"
        below = f"{_key(view)}<p>{literal(view.caption_on(plane))}</p>{_chart(view)}"
        self.picture = f'<div class="maps" style="{sizes}">{maps}</div>{below}'

    def show_spot(self, view: View, spot: Spot | None) -> None:
        self.spots = [(_svg(spot.marks(d)), spot.ticks(d)) for d in view.maps] if spot else []


def _map(drawn: Map, texts: str) -> str:
    cells = Image.fromarray(drawn.shades.astype(np.uint8).reshape(SIDE, SIDE)[::-1])
    cells.putpalette((255 * drawn.palette).round().astype(np.uint8).tobytes())
    for (x, y), label, leads in drawn.labels:
        tag = "b" if leads else "span"
        texts += f'<{tag} class="patch" style="left:{x:.0%};bottom:{y:.0%}">{label}</{tag}>'
    return (
        f"<div><header><b>{literal(drawn.title)}</b> {drawn.note}<output></output></header>"
        f'<div class="map"><img alt="" class="{"veiled" * drawn.is_veiled}" src="{_url(cells)}">'
        f'<svg viewBox="0 0 {FRAME} {FRAME}">{_svg(drawn.marks)}</svg>{texts}'
        f'<svg viewBox="0 0 {FRAME} {FRAME}" class="spot"></svg></div></div>'
    )


@lru_cache(4)
def _numbers(plane: Plane, axis: int) -> str:
    """The numbers along an axis. Long ones get room by being only two."""
    locator = MaxNLocator(5, steps=[1, 2, 5, 10], prune="both", min_n_ticks=3)
    values = np.asarray(locator.tick_values(plane.low[axis], plane.high[axis]))
    spans = [
        f'<span class="{"xy"[axis]}" style="--at:{at:.1%}">{value + 0:.11g}</span>'
        for value, at in zip(values, plane.framed(values[:, None])[:, axis], strict=True)
    ]
    return "".join(spans if all(len(f"{v:g}") <= 4 for v in values) else [spans[0], spans[-1]])


def _key(view: View) -> str:
    entries = []
    if scale := view.maps[0].scale:
        ends, colors = "".join(f"<span>{end}</span>" for end in scale.ends), ",".join(scale.colors)
        entries.append(f'{scale.meaning} <span class="scale" style="--via:{colors}">{ends}</span>')
    for pen in view.key:
        sample = {pen: np.array([[0.02, 0.98]] if pen.marker else [[0, 0.98], [0.03, 0.98]])}
        entries.append(f'<svg viewBox="0 0 80 80">{_svg(sample)}</svg>{literal(pen.meaning)}')
    return f'<div class="key"><span>{"</span><span>".join(entries)}</span></div>'


def _chart(view: View) -> str:
    lines = ""
    for label, value, color in view.bars:
        bar = f'<i style="width:{value * 260:.0f}px;background:{color}"></i>'
        lines += f"<span>{literal(label)}</span><span>{bar} {value:.3f}</span>"
    return f'<div class="chart"><b>{view.chart_title}</b>{lines}</div>'


def _svg(marks: Marks) -> str:
    return "".join(_path(places.tobytes(), pen) for pen, places in marks.items())


@lru_cache(256)  # most marks outlast a change
def _path(places: bytes, pen: Pen) -> str:
    corners = (np.frombuffer(places).reshape(-1, 2) * (FRAME, -FRAME) + (0, FRAME)).round()
    if pen.marker:
        step, corners = "M%d %d" + _shape(pen), corners[~np.isnan(corners).any(axis=1)]
        steps = step * len(corners) % tuple(corners.ravel().tolist())
    else:
        pairs = "M" + "%.0f %.0f " * len(corners) % tuple(corners.ravel().tolist())
        steps = pairs.replace("nan nan ", "M").rstrip("M")
    look = f"fill:{pen.fill};stroke:{pen.edge};stroke-width:{UNITS * pen.width:g}"
    return f'<path d="{steps}" style="{look}"/>'


@lru_cache
def _shape(pen: Pen) -> str:
    """A marker of matplotlib's, as steps from its centre."""
    marker, size = MarkerStyle(pen.marker), UNITS * pen.size
    outline = marker.get_path().transformed(marker.scaled(size, -size).get_transform())
    steps, at = "", np.zeros((1, 2))
    for stroke in (np.asarray(line).round() for line in outline.to_polygons(closed_only=False)):
        moves, at = np.diff(stroke, axis=0, prepend=at), stroke[-1:]
        steps += "m" + " ".join(f"{move:.0f}" for move in moves.ravel())
    return steps


@lru_cache(2)
def _veil(plane: Plane) -> str:
    clarity = Image.fromarray((255 * plane.clarity[::-1]).astype(np.uint8))
    return f"url({_url(Image.merge('LA', [clarity, clarity]))})"


def _url(image: Image.Image) -> str:
    image.save(png := BytesIO(), "png", compress_level=0)  # packing takes longer than sending
    return f"data:image/png;base64,{b64encode(png.getvalue()).decode()}"
