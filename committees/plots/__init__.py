"""Pictures of committees, each as a plain function, for slides and papers.

`committee` is fitted on `data`, which is a toy or `(X, y)` with two features. Each function draws
on `ax`, or on a new figure, and returns the axes.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from committees._support.checks import unknown_choice
from committees.committee import Committee
from committees.plots import drawing, maps, views
from committees.plots.plane import as_plane, feature_name
from committees.plots.scene import ESTIMATES, Scene
from committees.plots.style import BARS, literal, typeset


def plot_member(committee: Committee, data: Any, member: str, *, ax: Axes | None = None) -> Axes:
    """A member's regions, and its mistakes on the training points."""
    return _draw(ax, _scene(committee, data), maps.regions, member)


def plot_disagreement(committee: Committee, data: Any, *, ax: Axes | None = None) -> Axes:
    """How many members vote against the most popular class."""
    return _draw(ax, _scene(committee, data), maps.disagreement)


def plot_competence(
    committee: Committee,
    data: Any,
    member: str,
    *,
    share: bool = False,
    absolute: bool = False,
    point: Any = None,
    ax: Axes | None = None,
) -> Axes:
    """A member's competence: against the others', as a `share`, or `absolute`, from 0 to 1."""
    make = maps.share if share else maps.absolute if absolute else maps.competence
    return _draw(ax, _scene(committee, data), make, member, point=point)


def plot_territory(committee: Committee, data: Any, *, ax: Axes | None = None) -> Axes:
    """Who is most competent where."""
    return _draw(ax, _scene(committee, data), maps.territory)


def plot_committee(committee: Committee, data: Any, *, ax: Axes | None = None) -> Axes:
    """The committee's regions and confidence."""
    return _draw(ax, _scene(committee, data), maps.verdict)


def plot_changes(committee: Committee, data: Any, *, ax: Axes | None = None) -> Axes:
    """Where the committee differs from the plain vote."""
    return _draw(ax, _scene(committee, data), maps.changes)


def plot_accuracy(committee: Committee, toy: Any, *, ax: Axes | None = None) -> Axes:
    """The members, the committee and the Bayes limit on fresh points."""
    bars = [(name, a, BARS[0]) for name, a in _scene(committee, toy).accuracies.items()]
    return drawing.draw_bars(ax or drawing.new_axes(), views.ACCURACY, bars)


def plot_truth(
    committee: Committee, toy: Any, member: str, *, estimate: Any = None, ax: Axes | None = None
) -> Axes:
    """A member's true competence, or else its `estimate`, "local" or "local_cv", with the error."""
    if estimate is None:
        return _draw(ax, _scene(committee, toy), maps.truth, member)
    if estimate not in ESTIMATES:
        raise unknown_choice("estimate", estimate, ESTIMATES)
    return _draw(ax, _scene(committee, toy), maps.estimate, member, estimate)


def plot_folds(
    committee: Committee, data: Any, member: str, *, fold: int | None = None, ax: Axes | None = None
) -> Axes:
    """The boundaries of a member's submodels, or the submodel of one `fold`, counted from 1."""
    scene = _scene(committee, data).variant(cv_members=True)
    if fold is None:
        return _draw(ax, scene, maps.boundaries, member)
    n_folds = len(scene.committee.models_[scene.committee.member_names_[0]])
    if fold not in range(1, n_folds + 1):
        raise ValueError(f"fold must be from 1 to {n_folds}, not {fold!r}.")
    return _draw(ax, scene, maps.submodel, member, fold - 1)


def _scene(committee: Committee, data: Any) -> Scene:
    plane = as_plane(data)
    if (n_features := np.shape(plane.source)[1]) != 2:
        raise ValueError(f"X has {n_features} features. Fit and plot with two of them.")
    rows, y = committee.query(plane.X).X, committee.classes_[committee._ledger.training_classes]
    if not (np.array_equal(y, plane.y) and np.allclose(rows, committee.rows_, equal_nan=True)):
        raise ValueError("The committee was fitted on other rows. Give the data that it learnt.")
    return Scene(committee, plane)


def _draw(
    ax: Axes | None, scene: Scene, make: Callable[..., maps.Map], *arguments: Any, point: Any = None
) -> Axes:
    """Draw the map `make(scene, *arguments)`."""
    drawn, plane, ax = make(scene, *arguments), scene.plane, ax or drawing.new_axes()
    spot = None if point is None else views.Spot(scene, point)
    drawing.draw_map(ax, plane, drawn, spot, zoom=min(1.3, ax.bbox.width / ax.figure.dpi / 2.8))
    across, up = (literal(feature_name(feature)) for feature in plane.features)
    ax.set(xlabel=across, ylabel=up)
    below = {"loc": "upper center", "bbox_to_anchor": (0.5, -0.15), "ncols": 3}
    drawing.draw_key(views.View("", [drawn]), [ax], ax, **below)
    return typeset(ax)
