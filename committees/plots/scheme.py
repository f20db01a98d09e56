"""The paper's Figure 1, drawn from its text: every path from top to bottom is a committee."""

from itertools import pairwise, product

import numpy as np
from matplotlib.axes import Axes

from committees.plots.drawing import new_axes
from committees.plots.style import INK, NEUTRAL

SINGLE, CV = "single models", "CV-committees"
NEEDS_CV = ("$C_L^{CV}$ (12)", "$C_{LW}^{CV}$ (13)")
CHOICES = {
    "members": (SINGLE, CV),
    "local\ncompetence": ("none", "$C_L$ (10)", "$C_{LW}$ (11)", *NEEDS_CV),
    "global\ncompetence": ("none", "$C_G$ (9)"),
    "rule": ("winner takes all (5)", "voting (2), (8)", "weighting (4), (7)"),
}
DEFAULT_PATH = (CV, NEEDS_CV[1], "$C_G$ (9)", "weighting (4), (7)")


def plot_scheme(ax: Axes | None = None) -> Axes:
    """Draw the four choices that make a committee, with the path of `Committee()` in bold."""
    ax = ax or new_axes(7.5, 3.8)
    layers = [
        [(label, (place + 0.5) / len(labels), -depth) for place, label in enumerate(labels)]
        for depth, labels in enumerate(CHOICES.values())
    ]
    for depth, (upper, lower) in enumerate(pairwise(layers)):
        for (start, *top), (end, *bottom) in product(upper, lower):
            if not (start == SINGLE and end in NEEDS_CV):
                bold = (start, end) == DEFAULT_PATH[depth : depth + 2]
                color, width = (INK, 3) if bold else ("grey", 0.8)
                ax.plot(*np.transpose([top, bottom]), color=color, linewidth=width)
    for title, layer, default in zip(CHOICES, layers, DEFAULT_PATH, strict=True):
        ax.text(-0.03, layer[0][2], title, ha="right", va="center", weight="bold", color=INK)
        for label, x, y in layer:
            ground, ink = (INK, "white") if label == default else (NEUTRAL, INK)
            box = {"boxstyle": "round,pad=0.5", "facecolor": ground, "edgecolor": INK}
            ax.text(x, y, label, ha="center", va="center", color=ink, bbox=box)
    ax.set(xlim=(0, 1), ylim=(0.7 - len(layers), 0.3))
    ax.set_axis_off()
    return ax
