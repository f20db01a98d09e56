"""Is a committee worth it on this table, which one, and why? docs/own-table.md has the rules."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from textwrap import fill
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from committees.benchmark.columns import BEST_MEMBER, COMMITTEES, MAJORITY, STACKING
from committees.benchmark.statistics import ALPHA, DECIMALS
from committees.benchmark.store import Results
from committees.page import Block, Heading, as_html, as_text

DEFAULT, VOTING = "cv weighting G+LWcv", "single voting"
STEPS = {  # each adds one idea to the one before
    "let the members vote": VOTING,
    "add up probabilities instead": "single weighting",
    "make each a CV-committee": "cv weighting",
    "weigh them by competence": DEFAULT,
}
SKEW = 10  # points between some classifier's accuracy and its balanced accuracy


class Gain(NamedTuple):
    """A difference in percentage points, and half the width of its interval."""

    points: float
    noise: float

    @property
    def is_clear(self) -> bool:
        return self.points > self.noise

    def __str__(self) -> str:
        return f"{self.points:+z.1f} +/- {self.noise:.1f}"


@dataclass
class Scores:
    """One table's (folds, columns) in per cent, by one measure."""

    folds: pd.DataFrame
    members: list[str]

    def top(self, names: Iterable[str]) -> str:
        return self.folds[list(names)].mean().round(DECIMALS).idxmax()

    @property
    def top_member(self) -> str:
        return self.top(self.members)

    @property
    def top_committee(self) -> str:
        return self.top([DEFAULT, *COMMITTEES])  # the default wins a tie

    def gain(self, name: str, over: str, picked_from: int = 1) -> Gain:
        """By the corrected t-test, widened (Bonferroni) if `name` is the best of several."""
        gaps = self.folds[name] - self.folds[over]
        n, n_folds = len(gaps), gaps.index.unique("fold").size
        error = np.sqrt(gaps.var() * (1 / n + 1 / (n_folds - 1)))
        t = stats.t.isf(ALPHA / 2 / picked_from, n - 1)
        return Gain(round(gaps.mean(), DECIMALS), t * error)

    def verdict(self) -> str:
        member, top, many = self.top_member, self.top_committee, len(COMMITTEES)
        usual, lucky = self.gain(DEFAULT, member), self.gain(top, member, many)
        tries = [(member, len(self.members)), (DEFAULT, 1), (top, many)]
        no = f"No. No committee beats the best member, {member}."
        if not any(self.gain(name, MAJORITY, count).is_clear for name, count in tries):
            return (
                f"{no if lucky.points <= 0 else 'Not proven.'} Neither a member nor a committee "
                "clearly beats always answering the majority class. Look for more rows or more "
                "telling columns."
            )
        if lucky.points <= 0:
            return f"{no} Use {member} alone."
        if lucky.is_clear and (not usual.is_clear or self.gain(top, DEFAULT, many).is_clear):
            settings = ", ".join(f"{k}={v!r}" for k, v in COMMITTEES[top]._asdict().items())
            return (
                f"Yes. The committee '{top}' beats the best member, {member}, by {lucky} points, "
                f"allowing for its being the best of {many}. Use Committee({settings})."
            )
        if usual.is_clear:
            return (
                f"Yes. The default committee beats the best member, {member}, by {usual} points, "
                "and no other is clearly better. Use Committee()."
            )
        return (
            f"Not proven. No committee beats the best member, {member}, by more than noise: the "
            f"default differs from it by {usual} points. On this evidence {member} alone will do."
        )


class Report:
    """HTML in a notebook, text elsewhere."""

    def __init__(self, blocks: Iterable[Block]) -> None:
        self._blocks = list(blocks)

    def __repr__(self) -> str:
        return as_text(fill(b, 88) if type(b) is str else b for b in self._blocks)

    def _repr_html_(self) -> str:
        return as_html(self._blocks)


def report(results: Results, tables: str | Iterable[str] | None = None) -> Report:
    """Say whether a committee is worth it on each of `tables`; by default, on all that were run."""
    names = results.tables if tables is None else [tables] if isinstance(tables, str) else tables
    return Report(block for name in names for block in _section(results, name))


def _section(results: Results, table: str) -> Iterator[Block]:
    if table not in results.tables:
        raise ValueError(f"There is no table {table!r}. Choose from {results.tables}.")
    plain = Scores(100 * results.accuracy.loc[table], results.members)
    balanced = Scores(100 * results.balanced_accuracy.loc[table], results.members)
    if plain.folds.index.unique("fold").size < results.settings["folds"]:
        raise ValueError(f"The run on {table!r} is unfinished. Start it again to go on.")
    measures = {"accuracy": plain}

    yield Heading(f"Is a committee worth it on {table}?")
    if (plain.folds - balanced.folds).mean().abs().max() >= SKEW:
        measures["balanced"] = balanced
        yield f"By accuracy: {plain.verdict()}"
        yield "The classes are skewed. Balanced accuracy counts each class equally."
        yield f"By balanced accuracy: {balanced.verdict()}"
    else:
        yield plain.verdict()

    yield Heading(f"Scores in %, over {len(plain.folds)} test folds")
    yield _comparison(measures, [STACKING, *results.rivals])
    yield (
        "Gains are in points of accuracy, with 95% intervals: a gain smaller than its +/- may be "
        f"noise. The best member and the best of {len(COMMITTEES)} committees "
        f"('{plain.top_committee}') were picked after seeing these scores, so luck flatters both. "
        "That committee's interval is widened for it."
    )
    yield Heading("Why: from the members to the default committee")
    yield from _reasons(plain)


def _comparison(measures: dict[str, Scores], rivals: list[str]) -> pd.DataFrame:
    scores = measures["accuracy"]
    member = scores.top_member
    rows = [  # label, column, and how many it was picked from
        ("default committee", DEFAULT, 1),
        (f"best of {len(COMMITTEES)} committees", scores.top_committee, len(COMMITTEES)),
        ("plain voting", VOTING, 1),
        *((f"member {name}", name, 1) for name in scores.members),
        ("member chosen in training", BEST_MEMBER, 1),
        *((f"rival: {name}", name, 1) for name in rivals),
        (MAJORITY, MAJORITY, 1),
    ]
    labels, names, counts = zip(*rows, strict=True)
    cells = {
        title: [f"{measure.folds[name].mean():.1f}" for name in names]
        for title, measure in measures.items()
    }
    cells[f"gain over {member}"] = [
        "(best member)" if name == member else str(scores.gain(name, member, count))
        for name, count in zip(names, counts, strict=True)
    ]
    return pd.DataFrame(cells, pd.Index(labels, name="classifier"))


def _reasons(scores: Scores) -> Iterator[Block]:
    average = {"the average member": scores.folds[scores.members].mean(axis=1)}
    folds = pd.DataFrame(average | {step: scores.folds[name] for step, name in STEPS.items()})
    gains = {step: Scores(folds, []).gain(step, before) for before, step in pairwise(folds)}
    means = folds.mean()
    yield pd.DataFrame(
        {"accuracy": [f"{mean:.1f}" for mean in means], "gain": ["", *map(str, gains.values())]},
        pd.Index(folds.columns, name="step"),
    )
    lead = scores.folds[scores.top_member].mean() - means.iloc[0]
    clear = [step for step, gain in gains.items() if gain.is_clear]
    yield (
        f"The best member is {lead:z.1f} points above the average one. To beat it, the steps must "
        f"add more than that, and they add {means.iloc[-1] - means.iloc[0]:z.1f}. "
        + (f"Clear of noise: {'; '.join(clear)}." if clear else "No single step clearly helps.")
    )
