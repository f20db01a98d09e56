"""The one colour language: a class has a colour and a shape, a member a colour, competence a scale.

Classes follow the palette of Okabe and Ito and members Paul Tol's muted one; both were made for
colour-blind readers. Pictures keep a white ground, so they read the same in any theme.
"""

from collections.abc import Sequence

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import to_rgba_array

CLASS_COLORS = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9"),
    *("#d55e00", "#f0e442", "#000000", "#8c613c", "#999999"),
)
CLASS_MARKERS = ("o", "^", "s", "D", "v", "p", "*", "<", ">", "h")
MEMBER_COLORS = (
    *("#332288", "#117733", "#ddcc77", "#cc6677", "#88ccee"),
    *("#882255", "#44aa99", "#999933", "#aa4499"),
)
COMPETENCE_CMAP = colormaps["viridis"]
INK = "#222222"  # text, outlines and ticks
WRONG = "#d55e00"  # crosses
NEUTRAL = "#d9d9d9"  # ties and grid lines
REGION_STRENGTH = 0.35  # regions are pale, so that points stand out on them


def tint(colors: str | Sequence[str], strength: float = REGION_STRENGTH) -> np.ndarray:
    """(colours, 3): each colour mixed with white."""
    return 1 - strength * (1 - to_rgba_array(colors)[:, :3])


def literal(text: object) -> str:
    """A user's label as matplotlib should print it, dollar signs and all."""
    return str(text).replace("$", r"\$")
