"""A view is the set of maps, and perhaps a chart, that shows one idea."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import pandas as pd

from committees.plots import maps
from committees.plots.plane import Plane
from committees.plots.scene import ESTIMATES, N_FRESH, Scene

ONE_MEMBER_VIEWS = ("truth", "folds")  # the others ignore their second argument
MOST_FOLDS = 14  # that get a map each
ACCURACY = f"accuracy on {N_FRESH:,} fresh points"
ERROR = f"mean error of each estimate on {N_FRESH:,} fresh points"


@dataclass
class View:
    caption: str
    maps: list[maps.Map]
    chart: pd.DataFrame | None = None
    chart_title: str = ""


def members(scene: Scene, _: str) -> View:
    each = [maps.regions(scene, name) for name in scene.committee.member_names_]
    return View("Each member's regions.", [maps.training_points(scene), *each])


def disagreement(scene: Scene, _: str) -> View:
    shown = [maps.disagreement(scene), maps.verdict(scene.plain_vote, "plain vote")]
    return View("Members against the most popular class.", shown)


def competence(scene: Scene, _: str) -> View:
    each = [maps.competence(scene, name) for name in scene.committee.member_names_]
    return View("Each member's competence.", [*each, maps.verdict(scene)])


def share(scene: Scene, _: str) -> View:
    each = [maps.share(scene, name) for name in scene.committee.member_names_]
    return View("Each member's share of the competence.", [*each, maps.verdict(scene)])


def territory(scene: Scene, _: str) -> View:
    return View("Who is most competent where.", [maps.territory(scene), maps.verdict(scene)])


def committee(scene: Scene, _: str) -> View:
    chart = scene.accuracies.to_frame() if scene.plane.toy else None
    shown = [maps.verdict(scene), maps.changes(scene)]
    return View("The deeper the colour, the surer the committee.", shown, chart, ACCURACY)


def truth(scene: Scene, member: str) -> View:
    estimates = [maps.estimate(scene, member, measure) for measure in ESTIMATES]
    caption = "The chance of being right, and two estimates."
    return View(caption, [maps.truth(scene, member), *estimates], scene.estimate_errors, ERROR)


def folds(scene: Scene, member: str) -> View:
    scene = scene.variant(cv_members=True)
    n_folds = len(scene.committee.models_[member])
    each = [maps.submodel(scene, member, fold) for fold in range(min(n_folds, MOST_FOLDS))]
    regions = maps.regions(scene, member)
    vote = replace(regions, title="their vote", note="", mistakes=None, hits=None)
    shown = [*each, maps.boundaries(scene, member), vote]
    which = "Submodels" if n_folds <= MOST_FOLDS else f"{MOST_FOLDS} of {n_folds} submodels"
    return View(f"{which} of {member}, with the rows each never saw.", shown)


VIEWS: dict[str, Callable[[Scene, str], View]] = {
    view.__name__: view
    for view in (members, disagreement, competence, share, territory, committee, truth, folds)
}


def views_of(plane: Plane) -> list[str]:
    return [name for name in VIEWS if plane.toy or name != "truth"]
