"""The maps: for each, the numbers on the grid, the colours that stand for them, and its marks."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from matplotlib.colors import to_hex

from committees import equations
from committees.plots import style
from committees.plots.plane import SIDE, Marks, Pen, boundary
from committees.plots.scene import ESTIMATES, Scene

WHITE, BLANK = np.ones((1, 3)), np.zeros(SIDE**2, dtype=int)
STRIPES = np.add.outer(np.arange(SIDE), np.arange(SIDE)).ravel() // 3  # each cell's diagonal stripe
DOT, CROSS = Pen("right", "o", 1.7, "#555", "none"), Pen("wrong", "x", 3.8, "none", "black", 1.1)
RING, PALE_DOT = Pen("mistake", "o", 7, width=0.7), Pen("", "o", 2, "white", width=0.3)
NEAR_TIE = 0.99  # members with this much of the greatest say in a patch lead it together


class Scale(NamedTuple):
    meaning: str
    colors: tuple[str, ...]
    ends: tuple[str, ...]  # words for its bottom, middle and top


@dataclass(eq=False)
class Map:
    title: str
    values: np.ndarray  # what is shown, cell by cell, in the order of `Plane.grid`
    palette: np.ndarray  # (colours, 3)
    shades: np.ndarray  # (cells,): each cell's place in the palette
    marks: Marks
    note: str = ""  # a figure beside the title
    scale: Scale | None = None
    is_veiled: bool = True  # does it fade where there are no data?
    labels: Any = ()  # (place, text, does the member lead there?)
    hits: np.ndarray | None = None  # (rows,): a tick or a cross for a neighbour
    rows: np.ndarray | None = None  # (rows,): the neighbours that are judged here, if not all


def training_points(scene: Scene) -> Map:
    marks, count = scene.plane.marks(), str(len(scene.plane.y))
    return Map("training points", BLANK, WHITE, BLANK, marks, count, labels=_names(scene))


def regions(scene: Scene, member: str) -> Map:
    wrong = ~scene.committee.ledger_.correct[scene.member_number(member)]
    drawn = classes(scene, member, scene.opinion(member).votes, wrong)
    return replace(drawn, note=f"{wrong.sum()} wrong", hits=scene.hits(member))


def disagreement(scene: Scene) -> Map:
    """How many members vote against the most popular class."""
    against = (scene.grid.opinions.votes != scene.plain_vote.grid.winners[:, None]).sum(axis=1)
    strengths = np.linspace(0.08, 0.75, max(2, against.max() + 1))
    palette = np.vstack([style.tint(style.DOUBT, strength) for strength in strengths])
    key = _swatches(["unanimous", *(f"{n} against" for n in range(1, len(palette)))], palette)
    return Map("disagreement", against, palette, against, scene.plane.marks() | key)


def competence(scene: Scene, member: str) -> Map:
    """Its values are the competence, and its colours compare that with the other members'."""
    j = scene.member_number(member)
    scale = Scale("trust, against the average member", style.TRUST, ("≤ ×0.5", "equal", "≥ ×1.5"))
    drawn = _heat(scene, member, scene.grid.competence[:, j], scene.say[:, j] - 0.5, scale)
    return replace(drawn, labels=_names(scene, j, "\n×{:.2f}"))


def share(scene: Scene, member: str) -> Map:
    """The member's part of all competence. An equal part falls in the middle of the scale."""
    j, equal = scene.member_number(member), 1 / len(scene.members)
    ends = "0", f"{equal:.0%}: equal", f"≥ {2 * equal:.0%}" if equal < 0.5 else "all"
    scale, say = Scale("share of the competence", style.TRUST, ends), scene.say[:, j]
    drawn = _heat(scene, member, say * equal * scene.grid.competence.any(axis=1), say / 2, scale)
    return replace(drawn, labels=_names(scene, j, "\n{:.0%}", equal))


def absolute(scene: Scene, member: str) -> Map:
    """The competence itself, all over the plane."""
    top = max(1.0, scene.grid.competence.max())  # a user's own measure may pass 1
    values = scene.grid.competence[:, scene.member_number(member)]
    return replace(_heat(scene, member, values, values / top, _from_zero(top)), is_veiled=False)


def territory(scene: Scene) -> Map:
    """Who is most competent. Members that tie take turns in stripes; if all tie, it is grey."""
    best, names = equations.is_highest(scene.grid.competence), scene.members
    n_best = best.sum(axis=1)
    turn = STRIPES % n_best  # which of a cell's best members colours it
    shades = (best.cumsum(axis=1) > turn[:, None]).argmax(axis=1)
    shades[n_best == max(2, len(names))] = len(names)
    palette = style.tint([*np.resize(style.MEMBER_COLORS, len(names)), style.NEUTRAL], 1)
    marks = {PALE_DOT: scene.plane.places} | _swatches([*names, "all tie"], palette)
    drawn = Map("most competent", best, palette, shades, marks, "hatched in a tie")
    return _blanked(scene, replace(drawn, labels=_names(scene)))


def verdict(scene: Scene, title: str = "committee") -> Map:
    """The class chosen, in a colour that deepens with the committee's confidence."""
    shares, winners, steps = scene.grid.shares, scene.grid.winners, 16
    n_classes = shares.shape[1]
    confidence = (shares.max(axis=1) - 1 / n_classes) / (1 - 1 / n_classes)  # 0 is a blind guess
    shades = (confidence * (steps - 1)).round().astype(int) * n_classes + winners
    palette = np.vstack([_tints(scene, strength) for strength in np.linspace(0.1, 0.5, steps)])
    note = f"{scene.accuracy(scene.fresh.winners):.1%} right" if scene.plane.toy else ""
    drawn = boundary(winners) | scene.plane.marks()
    return Map(title, shares, palette, shades, drawn, note, labels=_names(scene))


def changes(scene: Scene) -> Map:
    """Where the committee overrules the plain vote (2), in the colour of the class it prefers."""
    winners, plain = scene.grid.winners, scene.plain_vote
    differs, palette = winners != plain.grid.winners, np.vstack([_tints(scene, 0.5), WHITE])
    shades, drawn = np.where(differs, winners, len(palette) - 1), scene.plane.marks()
    kind = "fresh" if scene.plane.toy else "training"
    note = f"on {np.mean(scene.fresh.winners != plain.fresh.winners):.1%} of {kind} points"
    return Map("differs from plain vote", differs, palette, shades, drawn, note, is_veiled=False)


def truth(scene: Scene, member: str) -> Map:
    values = scene.true_competence("grid")[:, scene.member_number(member)]
    colors, drawn = _graded(values, style.ABSOLUTE), boundary(scene.opinion(member).votes)
    return Map(f"{member}: truth", values, *colors, drawn, scale=_from_zero(1), is_veiled=False)


def estimate(scene: Scene, member: str, measure: str) -> Map:
    drawn, title = absolute(scene.estimates[measure], member), ESTIMATES[measure]
    # The estimates count different mistakes but share a legend, so their cross has a plain name.
    drawn.marks = {CROSS if pen.marker == "x" else pen: at for pen, at in drawn.marks.items()}
    return replace(drawn, title=title, note=f"error {scene.estimate_errors[title][member]:.3f}")


def submodel(scene: Scene, member: str, fold: int) -> Map:
    """One submodel, and the rows that it never saw and therefore judges."""
    hits = scene.committee.ledger_.correct_cv[scene.member_number(member)]
    unseen = np.isin(np.arange(len(hits)), scene.committee.members_[member].folds_[fold][1])
    votes = scene.opinion(member).model_votes[:, fold]
    drawn = classes(scene, f"fold {fold + 1}", votes, unseen & ~hits, unseen)
    return replace(drawn, note=f"{hits[unseen].sum()}/{unseen.sum()}", hits=hits, rows=unseen)


def boundaries(scene: Scene, member: str) -> Map:
    """The borders of all submodels at once."""
    votes = scene.opinion(member).model_votes
    return Map("all boundaries", votes, WHITE, BLANK, boundary(votes, width=0.5))


def classes(scene: Scene, title: str, votes: np.ndarray, wrong: Any, rows: Any = True) -> Map:
    """One classifier's regions and these training `rows`, with the `wrong` ones ringed."""
    drawn = boundary(votes) | scene.plane.marks(rows) | {RING: scene.plane.places[wrong]}
    return Map(title, votes, _tints(scene), votes, drawn, is_veiled=False)


def _tints(scene: Scene, strength: float = 0.25) -> np.ndarray:
    """Regions are pale, so that points stand out on them."""
    return style.tint([pen.fill for pen in scene.pens], strength)


def _heat(scene: Scene, member: str, values: np.ndarray, heights: np.ndarray, scale: Scale) -> Map:
    """Cause with effect: a member's boundary and mistakes, over `heights` from 0 to 1."""
    (record, mistake), places = scene.record, scene.plane.places
    right = record[scene.member_number(member)]
    marks = {DOT: places[right], CROSS._replace(meaning=mistake): places[~right]}
    marks |= boundary(scene.opinion(member).votes)
    drawn = Map(member, values, *_graded(heights, scale.colors), marks, scale=scale)
    return _blanked(scene, replace(drawn, hits=scene.hits(member)))


def _graded(heights: np.ndarray, colors: tuple[str, ...]) -> tuple[np.ndarray, np.ndarray]:
    """A palette, and each cell's place in it."""
    palette = style.gradient(colors)
    return palette, (heights.clip(0, 1) * (len(palette) - 1) + 0.5).astype(np.uint8)


def _from_zero(top: float) -> Scale:
    return Scale("competence", style.ABSOLUTE, ("0", f"{top / 2:.2g}", f"{top:.2g}"))


def _names(scene: Scene, member: int = 0, form: str = "", unit: float = 1) -> list[Any]:
    """The labels of a toy's patches. A `form` adds the member's mean say in each."""
    labels = []
    for name, place, cells in scene.plane.patches:
        say = scene.say[cells].mean(axis=0)
        leads = bool(form) and say[member] >= NEAR_TIE * say.max() > say.min()
        labels.append((place.clip(0.11, 0.89), name + form.format(unit * say[member]), leads))
    return labels


def _blanked(scene: Scene, drawn: Map) -> Map:
    """An empty ball is white, to tell it from a place where a member is always wrong."""
    if scene.committee.radius is None or not scene.local_measures:
        return drawn
    shades = np.where(scene.grid.n_neighbors == 0, len(drawn.palette), drawn.shades)
    palette, key = np.vstack([drawn.palette, WHITE]), _swatches(["no neighbours"], WHITE)
    return replace(drawn, palette=palette, shades=shades, marks=drawn.marks | key)


def _swatches(meanings: list[str], palette: np.ndarray) -> Marks:
    """Marks that are drawn nowhere, and explain colours in the legend."""
    each = zip(meanings, map(to_hex, palette), strict=True)
    return {Pen(meaning, "s", 7, color, width=0.3): np.empty((0, 2)) for meaning, color in each}
