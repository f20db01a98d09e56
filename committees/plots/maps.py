"""The maps: for each, the numbers on the grid and the colours that stand for them."""

from dataclasses import dataclass, replace
from itertools import cycle, islice

import numpy as np

from committees import equations
from committees.competence import evidence_needed
from committees.plots import style
from committees.plots.plane import SIDE
from committees.plots.scene import ESTIMATES, Scene

WHITE = np.ones((1, 3))
COMPETENCE_COLORS = style.COMPETENCE_CMAP(np.arange(256))[:, :3]
STRIPES = np.add.outer(np.arange(SIDE), np.arange(SIDE)).ravel() // 3  # each cell's diagonal stripe


@dataclass(eq=False)
class Map:
    title: str
    values: np.ndarray  # what is shown, cell by cell, in the order of `Plane.grid`
    palette: np.ndarray  # (colours, 3)
    shades: np.ndarray  # (cells,): each cell's place in the palette
    note: str = ""  # a figure beside the title
    swatches: tuple[tuple[str, str], ...] = ()  # (meaning, colour)
    scale: tuple[str, float] | None = None  # the meaning and top of a colour bar
    mistakes: np.ndarray | None = None  # (rows,): the training points to ring
    hits: np.ndarray | None = None  # (rows,): a tick or a cross for a neighbour
    rows: np.ndarray | None = None  # (rows,): the training points that matter here, if not all

    @property
    def pixels(self) -> np.ndarray:
        """(SIDE, SIDE, 3) bytes, top row first."""
        palette = (255 * self.palette).round().astype(np.uint8)
        return palette.take(self.shades.reshape(SIDE, SIDE)[::-1], axis=0)


def training_points(scene: Scene) -> Map:
    blank = np.zeros(SIDE**2, dtype=int)
    return Map("training points", blank, WHITE, blank, str(len(scene.plane.y)))


def regions(scene: Scene, member: str) -> Map:
    j = scene.member_number(member)
    votes = scene.grid.opinions.members[j].votes
    wrong = ~scene.committee.ledger_.correct[j]
    note = f"{wrong.sum()} wrong"
    return Map(member, votes, _tints(scene), votes, note, mistakes=wrong, hits=scene.hits(j))


def disagreement(scene: Scene) -> Map:
    """How many members vote against the most popular class."""
    votes, n_classes = scene.grid.opinions.votes, len(scene.committee.classes_)
    popular = equations.winner(equations.voting(votes, n_classes))
    against = (votes != popular[:, None]).sum(axis=1)
    greys = np.linspace(255, 90, max(2, against.max() + 1)).astype(int)
    colors = [f"#{grey:02x}{grey:02x}{grey:02x}" for grey in greys]
    swatches = tuple((f"{n} against" if n else "unanimous", c) for n, c in enumerate(colors))
    return Map("disagreement", against, style.tint(colors, 1), against, swatches=swatches)


def competence(scene: Scene, member: str) -> Map:
    j, values = scene.member_number(member), scene.grid.competence
    top = max(1.0, float(values.max()))  # a user's own measure may pass 1
    return _local(scene, j, _heat(member, values[:, j], "competence", top))


def share(scene: Scene, member: str) -> Map:
    """The member's part of all competence. An equal part falls in the middle of the scale."""
    j, values = scene.member_number(member), scene.grid.competence
    total, top = values.sum(axis=1), min(1, 2 / values.shape[1])
    part = values[:, j] / np.where(total > 0, total, 1)
    meaning = "share of competence" + (f" (yellow: {top:.2g} or more)" if top < 1 else "")
    return _local(scene, j, _heat(member, part, meaning, top))


def territory(scene: Scene) -> Map:
    """Who is most competent. Members that tie take turns in stripes; if all tie, it is grey."""
    best, names = equations.is_highest(scene.grid.competence), scene.committee.member_names_
    n_best = best.sum(axis=1)
    turn = STRIPES % n_best  # which of a cell's best members colours it
    shades = (best.cumsum(axis=1) > turn[:, None]).argmax(axis=1)
    shades[n_best == max(2, len(names))] = len(names)
    colors = [*islice(cycle(style.MEMBER_COLORS), len(names)), style.NEUTRAL]
    swatches = tuple(zip([*names, "all tie"], colors, strict=True))
    title = "most competent (stripes: a tie)"
    return _blanked(scene, Map(title, best, style.tint(colors, 1), shades, swatches=swatches))


def verdict(scene: Scene, title: str = "committee") -> Map:
    """The class chosen, in a colour that deepens with the committee's confidence."""
    shares, steps = scene.grid.shares, 16
    n_classes = shares.shape[1]
    confidence = (shares.max(axis=1) - 1 / n_classes) / (1 - 1 / n_classes)  # 0 is a blind guess
    depth = (confidence * (steps - 1)).round().astype(int)
    palette = np.vstack([_tints(scene, strength) for strength in np.linspace(0.12, 0.6, steps)])
    return Map(title, shares, palette, depth * n_classes + scene.grid.winners)


def changes(scene: Scene) -> Map:
    """Where the committee overrules the plain vote (2), in the colour of the class it prefers."""
    winners = scene.grid.winners
    differs = winners != scene.plain_vote.grid.winners
    palette = np.vstack([_tints(scene, 0.8), WHITE])
    shades, note = np.where(differs, winners, len(palette) - 1), f"{differs.mean():.1%}"
    return Map("differs from plain vote", differs, palette, shades, note)


def truth(scene: Scene, member: str) -> Map:
    values = scene.true_competence[:, scene.member_number(member)]
    return _heat(f"{member}: truth", values, "competence", 1.0)


def estimate(scene: Scene, member: str, measure: str) -> Map:
    estimated = competence(scene.estimates[measure], member)
    error = scene.estimate_errors.loc[member, ESTIMATES[measure]]
    return replace(estimated, title=ESTIMATES[measure], note=f"error {error:.3f}")


def submodel(scene: Scene, member: str, fold: int) -> Map:
    """One submodel, and the rows that it never saw and therefore judges."""
    j, ledger = scene.member_number(member), scene.committee.ledger_
    votes, hits = scene.grid.opinions.members[j].model_votes[:, fold], ledger.correct_cv[j]
    unseen = np.isin(np.arange(len(hits)), scene.committee.members_[member].folds_[fold][1])
    title, note = f"fold {fold + 1}", f"{hits[unseen].sum()}/{unseen.sum()}"
    wrong = unseen & ~hits
    return Map(title, votes, _tints(scene), votes, note, mistakes=wrong, hits=hits, rows=unseen)


def boundaries(scene: Scene, member: str) -> Map:
    """The borders of all submodels at once: the darker, the more of them run there."""
    votes = scene.grid.opinions.members[scene.member_number(member)].model_votes
    cells = votes.reshape(SIDE, SIDE, -1)
    is_border = np.zeros(cells.shape, dtype=bool)
    is_border[:-1] |= cells[:-1] != cells[1:]  # the cell above has another class
    is_border[:, :-1] |= cells[:, :-1] != cells[:, 1:]  # or the cell to the right
    palette = np.append(1, np.linspace(0.65, 0, votes.shape[1]))[:, None] * WHITE
    nobody = np.zeros(len(scene.plane.y), dtype=bool)
    return Map("all boundaries", votes, palette, is_border.sum(axis=2).ravel(), rows=nobody)


def _tints(scene: Scene, strength: float = style.REGION_STRENGTH) -> np.ndarray:
    return style.tint(style.CLASS_COLORS, strength)[scene.class_numbers]


def _heat(title: str, values: np.ndarray, meaning: str, top: float) -> Map:
    shades = np.minimum(values * (255 / top) + 0.5, 255).astype(int)
    return Map(title, values, COMPETENCE_COLORS, shades, scale=(meaning, top))


def _local(scene: Scene, member: int, drawn: Map) -> Map:
    return _blanked(scene, replace(drawn, hits=scene.hits(member)))


def _blanked(scene: Scene, drawn: Map) -> Map:
    """An empty ball is white, to tell it from a place where a member is always wrong."""
    if scene.committee.radius is None or "neighbors" not in evidence_needed(scene.grid.measures):
        return drawn
    return replace(
        drawn,
        palette=np.vstack([drawn.palette, WHITE]),
        shades=np.where(scene.grid.n_neighbors == 0, len(drawn.palette), drawn.shades),
        swatches=(*drawn.swatches, ("no neighbours", "white")),
    )
