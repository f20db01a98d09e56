"""Toy problems in the plane. Each is a mixture of Gaussians, so p(class | x) is known exactly."""

from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import softmax
from sklearn.utils import check_array, check_scalar

from committees._support.checks import unknown_choice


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
SIGNPOSTS = {"patchwork": {"stripes": (-2.8, 1.75), "seam": (-2.95, 0.15), "island": (0.5, -3.8)}}
TOY_NAMES = tuple(SHAPES)


class Toy:
    """Training points `X` and `y`, together with the distribution that they were drawn from."""

    def __init__(self, name: str, n_samples: int, noise: float, random_state: Any) -> None:
        if name not in TOY_NAMES:
            raise unknown_choice("toy", name, TOY_NAMES)
        if not (isinstance(noise, float | Real) and 0 < noise < np.inf):
            raise ValueError(f"noise must be a positive number, not {noise!r}.")
        self.name, self.n_samples, self.signposts = name, n_samples, SIGNPOSTS.get(name, {})
        self.noise, self.random_state = noise, random_state
        beads = [
            (center, s.label, noise * s.spread, s.weight / len(s.centers), s.patch)
            for s in SHAPES[name]()
            for center in s.centers
        ]
        columns = map(np.array, zip(*beads, strict=True))
        self._centers, self._labels, self._spreads, weights, self._patches = columns
        self._weights = weights / weights.sum()
        self.X, self.y = self.sample(n_samples, random_state)

    def __repr__(self) -> str:
        options = f"noise={self.noise}, random_state={self.random_state}"
        return f"toy({self.name!r}, {self.n_samples}, {options})"

    def sample(self, n_samples: int, random_state: Any) -> tuple[np.ndarray, np.ndarray]:
        """Draw (X, y). For test points, give another `random_state` than the toy's own."""
        check_scalar(n_samples, "n_samples", Integral, min_val=1)
        rng = np.random.default_rng(random_state)
        bead = rng.choice(len(self._weights), size=n_samples, p=self._weights)
        scatter = self._spreads[bead, None] * rng.standard_normal((n_samples, 2))
        return self._centers[bead] + scatter, self._labels[bead]

    def patches(self, X: Any) -> np.ndarray:
        """(points,): the name of the nearest patch, or "" in a toy that has none."""
        return self._patches[cdist(X, self._centers).argmin(axis=1)]

    def posterior(self, X: Any) -> np.ndarray:
        """(points, classes): the true p(class | x), by Bayes' rule."""
        X = check_array(X)
        if X.shape[1] != 2:
            raise ValueError(f"A toy's points have 2 coordinates, not {X.shape[1]}.")
        variances, squared = self._spreads**2, cdist(X, self._centers, "sqeuclidean")
        beads = softmax(np.log(self._weights / variances) - squared / (2 * variances), axis=1)
        return beads @ (self._labels[:, None] == np.unique(self._labels))


def toy(name: str, n_samples: int = 300, *, noise: float = 1.0, random_state: Any = 0) -> Toy:
    """One of `TOY_NAMES`. `noise` multiplies the spread of every Gaussian.

    >>> moons = toy("moons", 100)
    >>> moons.X.shape, moons.posterior([[0, 0.25]]).round(2)
    ((100, 2), array([[0.5, 0.5]]))
    """
    return Toy(name, n_samples, noise, random_state)
