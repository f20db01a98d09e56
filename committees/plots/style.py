"""The one colour language: a class has a colour and a shape, a member a colour, competence a scale.

Classes follow the palette of Okabe and Ito and members Paul Tol's muted one; both were made for
colour-blind readers, as was ColorBrewer's purple to green, which shows trust.
Pictures keep a white ground, so they read the same in any theme.
"""

from functools import cache
from typing import Any

import numpy as np
from matplotlib import font_manager
from matplotlib.colors import LinearSegmentedColormap, to_rgba_array
from matplotlib.text import Text

from committees._support.picture import CLASS_COLORS as CLASS_COLORS

CLASS_MARKERS = ("o", "^", "s", "D", "v", "p", "*", "<", ">", "h")
MEMBER_COLORS = (
    *("#332288", "#117733", "#ddcc77", "#cc6677", "#88ccee"),
    *("#882255", "#44aa99", "#999933", "#aa4499"),
)
TRUST = ("#8a4a9e", "#c2a5cf", "#ededed", "#97d093", "#35954c")  # pale, for crosses to show on
ABSOLUTE = ("#8a5a9e", "#8496c4", "#6dbdbb", "#9bdf9b", "#fdf07e")
LEADER = "#1b7837"  # behind the name of a patch, on the map of the member trusted most there
BARS = ("#8fa3b3", "#44546a")
DOUBT = "#882255"  # disagreement
CHOSEN = "#c40000"  # the point that is explained
INK = "#222222"  # text, outlines and ticks
WRONG = "#d55e00"  # mistakes and errors
NEUTRAL = "#d9d9d9"  # ties and grid lines


def tint(colors: Any, strength: float = 0.35) -> np.ndarray:
    """(colours, 3): each colour mixed with white."""
    return 1 - strength * (1 - to_rgba_array(colors)[:, :3])


@cache
def gradient(colors: tuple[str, ...]) -> np.ndarray:
    """(129, 3): even steps through these colours."""
    return LinearSegmentedColormap.from_list("", colors, 129)(np.arange(129))[:, :3]


def literal(text: object) -> str:
    """A user's label as matplotlib should print it. A letter in no font is given by its number."""
    letters = (c if c.isascii() or _font_with(c) else f"<{ord(c):X}>" for c in str(text))
    return "".join(letters).replace("$", r"\$")


def typeset(drawing: Any) -> Any:
    """Let the texts of a figure or axes fall back on fonts that have their letters."""
    for text in drawing.findobj(Text):
        fonts = {_font_with(letter) for letter in text.get_text() if not letter.isascii()}
        text.set_fontfamily([*text.get_fontfamily(), *sorted(fonts - {""})])
    return drawing


@cache
def _font_with(letter: str) -> str:
    fonts = sorted(font_manager.fontManager.ttflist, key=lambda font: font.name != "DejaVu Sans")
    for font in fonts:
        is_plain = (font.style, font.weight) == ("normal", 400) and "Last Resort" not in font.name
        if is_plain and font_manager.get_font(font.fname).get_char_index(ord(letter)):
            return font.name
    return ""
