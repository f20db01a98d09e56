"""Turn a view into a PNG quickly.

Matplotlib is slow to draw axes, points and legends, so they are drawn once, on a clear sheet. A
redraw lays that sheet over the maps' pixels, and adds only the figures and marks that have changed.
"""

from io import BytesIO
from math import ceil
from typing import Any

import numpy as np
from matplotlib import style as mpl_style
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from committees.plots import drawing
from committees.plots.plane import Plane
from committees.plots.spot import Spot
from committees.plots.style import literal
from committees.plots.views import View
from committees.widgets.ticks import number_axis

# Lengths are in pixels. The look is fixed, because a user's own style could break the layout.
WIDTH, LEFT, GAP, LINE, DPI = 780, 52, 8, 26, 100
FONTS = {"font.size": 12.5, "xtick.labelsize": 11, "ytick.labelsize": 11}
LEGEND = {"legend.frameon": False, "legend.borderaxespad": 0, "legend.columnspacing": 1}
ENTRIES = {"legend.handletextpad": 0.4, "legend.handlelength": 1.2, "legend.labelspacing": 0.4}
LOOK: list[Any] = ["default", FONTS, LEGEND, ENTRIES]


class Canvas:
    """The layout of one view of one plane."""

    def __init__(self, plane: Plane, view: View) -> None:
        self.plane, self._fixed = plane, _fixed_parts(view)
        n_maps = len(view.maps)
        columns = 2 if n_maps <= 2 else 3 if n_maps <= 6 else 4
        self.side = (WIDTH - LEFT) // columns - GAP
        self.corners = [  # top left
            (LEFT + column * (self.side + GAP), LINE + row * (self.side + LINE + 2))
            for row, column in (divmod(number, columns) for number in range(n_maps))
        ]
        with mpl_style.context(LOOK):
            self._lay_out(view)
            self._add_panels(view, columns)
            self._agg.draw()
        self._sheet = self._drawn().copy()

    def suits(self, plane: Plane, view: View) -> bool:
        return plane is self.plane and _fixed_parts(view) == self._fixed

    def paint(self, view: View) -> None:
        """Everything but the chosen point."""
        picture = Image.new("RGB", self._sheet.size, "white")
        for drawn, corner in zip(view.maps, self.corners, strict=True):
            tile = Image.fromarray(drawn.pixels)
            picture.paste(tile.resize((self.side, self.side), Image.Resampling.NEAREST), corner)
        picture.paste(self._sheet, mask=self._sheet)
        for note, drawn in zip(self._notes, view.maps, strict=True):
            note.set_text(drawn.note)
        self._overlay(picture, [note for note in self._notes if note.get_text()])
        if view.chart is not None:
            with mpl_style.context(LOOK):
                ax = self._axes(150, self._chart_top, WIDTH - 360, 21 * len(view.chart))
                drawing.draw_chart(ax, view.chart, view.chart_title)
                self._overlay(picture, [ax])
                ax.remove()
        self._picture, self._maps = picture, view.maps

    def png(self, spot: Spot | None) -> bytes:
        picture, file = self._picture.copy(), BytesIO()
        if spot is not None:
            panels = zip(self._panels, self._maps, strict=True)
            self._overlay(picture, [mark for ax, drawn in panels for mark in spot.marks(ax, drawn)])
        # With 256 colours a PNG is much quicker to write, and to send, than in full colour.
        picture.quantize(256, Image.Quantize.FASTOCTREE).save(file, "png", compress_level=1)
        return file.getvalue()

    def point_at(self, x: float, y: float) -> np.ndarray | None:
        """The point under a pixel, counted from the top left; None outside the maps."""
        for left, top in self.corners:
            part = np.array([x - left, top + self.side - y]) / self.side
            if ((part >= 0) & (part <= 1)).all():
                return self.plane.low + part * (self.plane.high - self.plane.low)
        return None

    def _lay_out(self, view: View) -> None:
        """Make the figure, with the legend, colour bar, captions and chart under the maps."""
        handles, labels = drawing.legend_entries(self.plane, view.maps)
        per_line = max(1, WIDTH // (55 + 10 * max(map(len, labels))))
        scale = next((drawn.scale for drawn in view.maps if drawn.scale), None)
        captions = captions_of(self.plane, view)
        legend_top = self.corners[-1][1] + self.side + LINE
        scale_top = legend_top + LINE * ceil(len(labels) / per_line) + GAP
        caption_top = scale_top + (40 if scale else 0)
        self._height = caption_top + 22 * len(captions) + GAP
        if view.chart is not None:
            self._chart_top = self._height + 22 * view.chart.shape[1] + GAP
            self._height = self._chart_top + 21 * len(view.chart) + 30
        self._figure = Figure((WIDTH / DPI, self._height / DPI), DPI, facecolor="none")
        self._agg = FigureCanvasAgg(self._figure)

        self._figure.legend(
            handles,
            labels,
            loc="upper center",
            bbox_to_anchor=(0.5, 1 - legend_top / self._height),
            ncols=per_line,
        )
        if scale:
            meaning, top = scale
            bar = self._axes(WIDTH // 2 + 40, scale_top, 280, 12)
            self._figure.colorbar(drawing.color_scale(top), bar, orientation="horizontal")
            bar.text(-0.06, 0.4, meaning, transform=bar.transAxes, ha="right", va="center")
        text = literal("\n".join(captions))
        self._figure.text(0.5, 1 - caption_top / self._height, text, ha="center", va="top", size=11)

    def _add_panels(self, view: View, columns: int) -> None:
        """Give each map its frame, points and title."""
        self._panels = [self._axes(*corner, self.side, self.side) for corner in self.corners]
        self._notes = [ax.set_title("", loc="right", y=1, size=11.5) for ax in self._panels]
        for number, (ax, drawn) in enumerate(zip(self._panels, view.maps, strict=True)):
            drawing.draw_points(ax, self.plane, drawn, size=2 + self.side / 110)
            title = _shortened(drawn.title, self.side // 9 - len(drawn.note))
            ax.set_title(literal(title), loc="left", y=1, size="medium", pad=5)
            is_leftmost, is_lowest = number % columns == 0, number + columns >= len(view.maps)
            ax.yaxis.set_visible(is_leftmost)
            ax.xaxis.set_visible(is_lowest)
            if is_leftmost:
                number_axis(ax, "y")
            if is_lowest:
                number_axis(ax, "x")

    def _axes(self, left: int, top: int, width: int, height: int) -> Axes:
        bottom = 1 - (top + height) / self._height
        box = left / WIDTH, bottom, width / WIDTH, height / self._height
        return self._figure.add_axes(box, facecolor="none")

    def _overlay(self, picture: Image.Image, artists: list[Any]) -> None:
        """Draw these artists alone, on a clear layer over the picture."""
        if artists:
            renderer = self._agg.get_renderer()
            renderer.clear()
            for artist in artists:
                artist.draw(renderer)
            picture.paste(layer := self._drawn(), mask=layer)

    def _drawn(self) -> Image.Image:
        return Image.fromarray(np.asarray(self._agg.buffer_rgba()))


def _fixed_parts(view: View) -> list[Any]:
    """All that the sheet depends on."""
    masks = [None if m is None else m.tobytes() for d in view.maps for m in (d.mistakes, d.rows)]
    keys = [(drawn.title, drawn.swatches, drawn.scale) for drawn in view.maps]
    return [view.caption, None if view.chart is None else view.chart.shape, masks, keys]


def captions_of(plane: Plane, view: View) -> list[str]:
    across, up = (_shortened(name, 30) for name in plane.names)
    axes = f"Across: {across}. Up: {up}."
    lines = [f"{view.caption} {axes}"] if len(view.caption + axes) < 85 else [view.caption, axes]
    if plane.n_features > 2:
        lines.append(f"The committee models only these 2 of the {plane.n_features} features.")
    return lines


def _shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
