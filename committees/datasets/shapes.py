"""The toys' shapes, each drawn as a few strokes of Gaussians."""

from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Stroke:
    """Round Gaussians of one class, strung like beads. They share the stroke's weight equally."""

    label: int
    centers: np.ndarray
    spread: float
    weight: float = 1.0
    patch: str = ""


def arc(radius: Any, start: float, end: float, beads: int = 24) -> np.ndarray:
    """Points round the origin. Angles are in whole turns; a growing radius makes a spiral."""
    angles = 2 * np.pi * np.linspace(start, end, beads, endpoint=False)
    return np.column_stack([radius * np.cos(angles), radius * np.sin(angles)])


def patchwork() -> list[Stroke]:
    """Stripes that suit the tree, an island that suits kNN, and a noisy seam for the RBF SVM."""
    stripe, island = np.linspace((-4, 3.1), (-1, 3.1), 40), np.array([[2.8, -2.8]])
    seam, aside = np.linspace((-2.6, -2.6), (2.6, 2.6), 30), np.array([-0.5, 0.5])
    return [
        Stroke(0, stripe + (0, 0.32), 0.064, 0.36, "stripes"),
        Stroke(1, stripe, 0.064, 0.48, "stripes"),
        Stroke(0, stripe - (0, 0.32), 0.064, 0.36, "stripes"),
        Stroke(0, island, 0.25, 0.45, "island"),
        Stroke(1, island + arc(1, 0, 1), 0.13, 0.675, "island"),
        Stroke(0, seam + aside, 0.45, 2.2, "seam"),
        Stroke(1, seam - aside, 0.45, 2.2, "seam"),
        # Strays on the wrong side of the seam, which mislead the members that follow every point.
        Stroke(1, seam + aside, 0.45, 0.26, "seam"),
        Stroke(0, seam - aside, 0.45, 0.26, "seam"),
    ]


def moons() -> list[Stroke]:
    upper = arc(1, 0, 0.5) - (0.5, 0)
    return [Stroke(0, upper, 0.22), Stroke(1, (0, 0.5) - upper, 0.22)]


def circles() -> list[Stroke]:
    return [Stroke(0, arc(2, 0, 1, 36), 0.3), Stroke(1, arc(1, 0, 1), 0.3)]


def checkerboard() -> list[Stroke]:
    squares = [(column, row) for column in range(4) for row in range(4)]
    return [Stroke(sum(square) % 2, np.array([square]) - 1.5, 0.24) for square in squares]


def spirals() -> list[Stroke]:
    arm = arc(np.linspace(0.3, 2.8, 48), 0, 1.25, 48)
    return [Stroke(0, arm, 0.22), Stroke(1, -arm, 0.22)]


def blobs() -> list[Stroke]:
    return [Stroke(c, center[None], 0.8) for c, center in enumerate(arc(1.4, 0.25, 1.25, 3))]


SHAPES = {f.__name__: f for f in (patchwork, moons, circles, checkerboard, spirals, blobs)}
# Where a map writes the name of each patch
SIGNPOSTS = {"patchwork": {"stripes": (-2.8, 1.75), "seam": (-3.6, 0.1), "island": (0.5, -3.8)}}
