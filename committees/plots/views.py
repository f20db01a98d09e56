"""A view is the set of maps, and perhaps a chart, that shows one idea. A spot is a point on it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import cycle
from math import ceil
from typing import Any

import numpy as np
import pandas as pd

from committees.plots import maps, style
from committees.plots.plane import N_FRESH, Marks, Pen, Plane, as_point, feature_name
from committees.plots.scene import ESTIMATES, Scene
from committees.preprocessing import AutoPreprocessor

ONE_MEMBER_VIEWS = ("truth", "folds")  # the others ignore their second argument
MOST_FOLDS = 14  # that get a map each
ACCURACY = f"accuracy on {N_FRESH:,} fresh points"
ERROR = f"mean error of each estimate on {N_FRESH:,} fresh points"
MOST_TICKS = 7  # more neighbours than this are counted
STAR = Pen("", "*", 16, "#ffffff90", style.CHOSEN, 1.5)  # the points show through it
OUTLINE = Pen("", "", edge=style.CHOSEN, width=1.1)
CIRCLE = np.exp(2j * np.pi * np.linspace(0, 1, 48))[:, None].view(float)


@dataclass
class View:
    caption: str
    maps: list[maps.Map]
    chart: pd.DataFrame | None = None
    chart_title: str = ""

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and columns in which the maps stand."""
        rows = 1 if len(self.maps) <= 3 else ceil((len(self.maps) / 2) ** 0.5)
        return rows, max(2, ceil(len(self.maps) / rows))

    @property
    def bars(self) -> list[tuple[str, float, str]]:
        """The chart, as (label, value, colour)."""
        table = pd.DataFrame(self.chart)
        labels = [f"{r}, {c}" if table.shape[1] > 1 else r for r in table.index for c in table]
        return list(zip(labels, table.to_numpy().flat, cycle(style.BARS[: table.shape[1]])))

    @property
    def key(self) -> list[Pen]:
        """The legend: the pens that mean something, each once."""
        return [*{pen: None for drawn in self.maps for pen in drawn.marks if pen.meaning}]

    def caption_on(self, plane: Plane) -> str:
        (across, up), n_features = map(feature_name, plane.features), np.shape(plane.source)[1]
        only = f" The committee models only these 2 of the {n_features} features."
        return f"{self.caption} Across: {across}. Up: {up}.{only * (n_features > 2)}"


class Spot:
    """The chosen point: its decision, and how each map shows its neighbours."""

    def __init__(self, scene: Scene, point: Any) -> None:
        self.scene, self.point = scene, as_point(point)
        self.decision = scene.at(self.point)

    def marks(self, drawn: maps.Map) -> Marks:
        """A star, and the outline of the neighbourhood."""
        star = {STAR: self.scene.plane.framed([self.point])}
        return star if drawn.hits is None else star | {OUTLINE: self._outline}

    def ticks(self, drawn: maps.Map) -> str:
        """How the map's member did on each neighbour, nearest first."""
        if drawn.hits is None:
            return ""
        hits = drawn.hits[self._rows if drawn.rows is None else self._rows[drawn.rows[self._rows]]]
        count = f"{hits.sum()}✓ {(~hits).sum()}✗"
        return count if len(hits) > MOST_TICKS else "".join(np.where(hits, "✓", "✗"))

    @property
    def chart(self) -> tuple[str, list[tuple[str, float, str]]]:
        """The decision as a title and bars, for a still picture."""
        decision, pens = self.decision, self.scene.pens
        each = zip(self.scene.members, *decision.opinions.votes, *decision.competence, strict=True)
        bars = [(f"{name} votes {pens[v].meaning}", c, pens[v].fill) for name, v, c in each]
        verdict = f"{pens[decision.winners[0]].meaning}, with {decision.shares.max():.1%}"
        return f"Competence at {self.point}. Verdict: {verdict}", bars

    @cached_property
    def _rows(self) -> np.ndarray:
        """The neighbours, which "folds" and "truth" show even if no measure in force needs them."""
        scene = self.scene
        local = self.decision if scene.local_measures else scene.estimates["local"].at(self.point)
        return next(iter(local.neighborhoods())).rows[0]

    @cached_property
    def _outline(self) -> np.ndarray:
        """Standardising turns the ball into an ellipse."""
        committee, plane = self.scene.committee, self.scene.plane
        standardised = isinstance(step := committee.preprocessor_, AutoPreprocessor)
        units = np.array([column.scale for column in step.encoding_] if standardised else [1, 1])
        known = (standardised or step is None) and committee.neighbor_space is None
        offsets = np.nan_to_num(plane.points[self._rows] - self.point) / units
        radius = (known and committee.radius) or np.linalg.norm(offsets, axis=1).max(initial=0)
        return plane.framed(self.point + radius * units * CIRCLE)


def members(scene: Scene, _: str) -> View:
    each = [maps.regions(scene, name) for name in scene.members]
    return View("Each member's regions.", [maps.training_points(scene), *each])


def disagreement(scene: Scene, _: str) -> View:
    shown = [maps.disagreement(scene), maps.verdict(scene.plain_vote, "plain vote")]
    return View("Members against the most popular class.", shown)


def each_member(make: Callable, caption: str, scene: Scene, _: str) -> View:
    """A map for each member, and the committee that they make."""
    return View(caption, [*(make(scene, name) for name in scene.members), maps.verdict(scene)])


def territory(scene: Scene, _: str) -> View:
    return View("Who is most competent where.", [maps.territory(scene), maps.verdict(scene)])


def committee(scene: Scene, _: str) -> View:
    chart = scene.accuracies.to_frame() if scene.plane.toy else None
    shown = [maps.verdict(scene), maps.changes(scene)]
    return View("The deeper the colour, the surer the committee.", shown, chart, ACCURACY)


def truth(scene: Scene, member: str) -> View:
    estimates = [maps.estimate(scene, member, measure) for measure in ESTIMATES]
    caption = "The chance of being right. (10) tests rows trained on, (12) rows held out."
    return View(caption, [maps.truth(scene, member), *estimates], scene.estimate_errors, ERROR)


def folds(scene: Scene, member: str) -> View:
    scene = scene.variant(cv_members=True)
    n_folds = len(scene.committee.models_[member])
    each = [maps.submodel(scene, member, fold) for fold in range(min(n_folds, MOST_FOLDS))]
    vote = maps.classes(scene, "their vote", scene.opinion(member).votes, wrong=[])
    which = "Submodels" if n_folds <= MOST_FOLDS else f"{MOST_FOLDS} of {n_folds} submodels"
    caption = f"{which} of {member}, with the rows each never saw."
    return View(caption, [*each, maps.boundaries(scene, member), vote])


VIEWS: dict[str, Callable[[Scene, str], View]] = {
    "members": members,
    "disagreement": disagreement,
    "competence": partial(each_member, maps.competence, "Who is trusted where, and why."),
    "share": partial(each_member, maps.share, "Each member's share of the competence."),
    "absolute": partial(each_member, maps.absolute, "Each member's competence."),
    "territory": territory,
    "committee": committee,
    "truth": truth,
    "folds": folds,
}


def views_of(plane: Plane) -> list[str]:
    return [name for name in VIEWS if plane.toy or name != "truth"]
