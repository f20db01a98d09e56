"""The report on a table: the verdict, the scores behind it, and why."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from textwrap import fill

import pandas as pd

from committees._support.page import Block, Heading, as_html, as_text
from committees.benchmark.columns import (
    BEST_MEMBER,
    COMMITTEES,
    DEFAULT,
    MAJORITY,
    STACKING,
    VOTING,
)
from committees.benchmark.results import Results
from committees.benchmark.verdict import gain, verdict, winners

STEPS = {  # each adds one idea to the one before
    "let the members vote": VOTING,
    "add up probabilities instead": "single weighting",
    "make each a CV-committee": "cv weighting",
    "weigh them by competence": DEFAULT,
}
SKEW = 10  # points by which some classifier's accuracy exceeds its balanced accuracy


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
    if isinstance(tables, str):
        tables = [tables]
    blocks: list[Block] = []
    for table in results.tables if tables is None else tables:
        blocks += [*answer(results, table), *evidence(results, table)]
    return Report(blocks)


def answer(results: Results, table: str) -> Iterator[Block]:
    measures = _measures(results, table)
    yield Heading(f"Is a committee worth it on {table}?")
    if "balanced" in measures:
        yield f"By accuracy: {verdict(measures['accuracy'], results.members)}"
        yield "The classes are skewed. Balanced accuracy counts each class equally."
        yield f"By balanced accuracy: {verdict(measures['balanced'], results.members)}"
    else:
        yield verdict(measures["accuracy"], results.members)


def evidence(results: Results, table: str) -> Iterator[Block]:
    measures = _measures(results, table)
    yield from _comparison(measures, results.members, [STACKING, *results.rivals])
    yield from _reasons(measures["accuracy"], results.members)


def _measures(results: Results, table: str) -> dict[str, pd.DataFrame]:
    """The table's (folds, columns) in per cent: accuracy, and balanced too if it is skewed."""
    if table not in results.tables:
        raise ValueError(f"There is no table {table!r}. Choose from {results.tables}.")
    accuracy = 100 * results.accuracy.loc[table]
    balanced = 100 * results.balanced_accuracy.loc[table]
    if accuracy.index.unique("fold").size < results.settings["folds"]:
        raise ValueError(f"The run on {table!r} is unfinished. Start it again to go on.")
    if (accuracy - balanced).mean().max() >= SKEW:
        return {"accuracy": accuracy, "balanced": balanced}
    return {"accuracy": accuracy}


def _comparison(
    measures: dict[str, pd.DataFrame], members: list[str], rivals: list[str]
) -> Iterator[Block]:
    scores, many = measures["accuracy"], len(COMMITTEES)
    member, best = winners(scores, members)
    rows = [  # label, column, and how many it was picked from
        ("default committee", DEFAULT, 1),
        (f"best of {many} committees", best, many),
        ("plain voting", VOTING, 1),
        *((f"member {name}", name, 1) for name in members),
        ("member chosen in training", BEST_MEMBER, 1),
        *((f"rival: {name}", name, 1) for name in rivals),
        (MAJORITY, MAJORITY, 1),
    ]
    lines = []
    for label, name, picked_from in rows:
        means = [f"{measure[name].mean():.1f}" for measure in measures.values()]
        lead = "(best member)" if name == member else gain(scores, name, member, picked_from)
        lines.append([label, *means, str(lead)])
    header = ["classifier", *measures, f"gain over {member}"]

    yield Heading(f"Scores in %, over {len(scores)} test folds")
    yield pd.DataFrame(lines, columns=header).set_index("classifier")
    yield (
        "Gains are in points of accuracy, with 95% intervals: a gain smaller than its +/- may be "
        f"noise. The best member and the best of {many} committees ('{best}') were picked after "
        "seeing these scores, so luck flatters both. That committee's interval is widened for it."
    )


def _reasons(scores: pd.DataFrame, members: list[str]) -> Iterator[Block]:
    average = {"the average member": scores[members].mean(axis=1)}
    steps = pd.DataFrame(average | {step: scores[name] for step, name in STEPS.items()})
    gains = {step: gain(steps, step, before) for before, step in pairwise(steps)}
    clear = [step for step in gains if gains[step].is_clear]
    means = steps.mean().rename_axis("step")
    lead = scores[members].mean().max() - means.iloc[0]

    yield Heading("Why: from the members to the default committee")
    yield pd.DataFrame(
        {"accuracy": means.map("{:.1f}".format), "gain": ["", *map(str, gains.values())]}
    )
    yield (
        f"The best member is {lead:z.1f} points above the average one. To beat it, the steps must "
        f"add more than that, and they add {means.iloc[-1] - means.iloc[0]:z.1f}. "
        + (f"Clear of noise: {'; '.join(clear)}." if clear else "No single step clearly helps.")
    )
