"""Is a committee worth it on this table, which one, and why? docs/benchmark.md has the rules."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from textwrap import fill

import pandas as pd
from scipy import stats

from committees._support.page import Block, Heading, Rows, as_html, as_text
from committees.benchmark import columns
from committees.benchmark.columns import ALL_COMMITTEES, DEFAULT, MAJORITY, SHARP, VOTING
from committees.benchmark.results import Results
from committees.benchmark.settings import described
from committees.benchmark.statistics import ALPHA, DECIMALS, standard_errors
from committees.members import paper_members

STEPS = {  # each adds one idea to the one before
    "let the members vote": VOTING,
    "add up probabilities instead": "single weighting",
    "make each a CV-committee": "cv weighting",
    "weigh them by competence": DEFAULT,
}
LEAK = "If it is an ID, or is known only after the class, leave it out and run again."


class Report:
    """HTML in a notebook, text elsewhere."""

    def __init__(self, blocks: Iterable[Block]) -> None:
        self._blocks = list(blocks)

    def __repr__(self) -> str:
        return as_text(fill(block, 88) if type(block) is str else block for block in self._blocks)

    def _repr_html_(self) -> str:
        return as_html(self._blocks)


def report(results: Results, tables: str | Iterable[str] | None = None) -> Report:
    """Say whether a committee is worth it on each of `tables`; by default, on all that were run."""
    names = [tables] if isinstance(tables, str) else tables or results.tables
    return Report(block for name in names for block in _report_on(results, name))


class Gain:
    """The points by which one column beats another, and the noise: half of a 95% interval.

    The interval is the corrected t-test's, widened (Bonferroni) if `name` is the best of several.
    """

    def __init__(self, scores: pd.DataFrame, name: str, over: str, picked_from: int = 1) -> None:
        gaps = scores[[name]].sub(scores[over], axis=0)
        t = stats.t.isf(ALPHA / 2 / picked_from, len(gaps) - 1)
        self.points = round(gaps[name].mean(), DECIMALS)
        self.noise = t * standard_errors(gaps, corrected=True)[name]
        self.is_clear = self.points > self.noise

    def __str__(self) -> str:
        return f"{self.points:+z.1f} +/- {self.noise:.1f}"


def winners(scores: pd.DataFrame, results: Results) -> tuple[str, str, int]:
    """The top member, the top committee, and how many it is the top of. The default wins a tie."""
    means, committees = scores.mean().round(DECIMALS), [*ALL_COMMITTEES, *results.measures]
    return means[results.members].idxmax(), means[[DEFAULT, *committees]].idxmax(), len(committees)


def verdict(scores: pd.DataFrame, results: Results) -> str:
    """The answer in words. `scores` is one table's (folds, columns), in per cent."""
    member, top, many = winners(scores, results)
    gain, top_gain = Gain(scores, DEFAULT, member), Gain(scores, top, member, many)
    beats = f"beats the top member, {member}"
    unless_yes = "Not proven" if top_gain.points > 0 else "No"

    hopes = [(member, len(results.members)), (DEFAULT, 1), (top, many)]
    if not any(Gain(scores, name, MAJORITY, picked_from).is_clear for name, picked_from in hopes):
        return f"{unless_yes}. Neither a member nor a committee clearly beats the majority class."
    if top_gain.points < -top_gain.noise:
        return f"No. No committee {beats}. Use {member} alone."
    top_beats_both = top_gain.is_clear and Gain(scores, top, DEFAULT, many).is_clear
    if gain.is_clear and not top_beats_both:
        return f"Yes. The default committee {beats}, by {gain} points. {_use(DEFAULT, results)}"
    if top_gain.is_clear:
        return f"Yes. The committee '{top}' {beats}, by {top_gain} points. {_use(top, results)}"
    doubt = "by more than noise" if top_gain.points > 0 else "but the gap is within the noise"
    return f"{unless_yes}. No committee {beats}, {doubt}. For now, {member} alone will do."


def _use(name: str, results: Results) -> str:
    """The code that makes a committee, in terms of what `run_benchmark` was given."""
    papers = {name: described(member) for name, member in paper_members()}
    in_format_1 = {n: {"class": type(m).__name__, **m.get_params()} for n, m in paper_members()}
    arguments = [] if results.settings["members"] in (papers, in_format_1) else ["members"]
    if name in results.measures:
        arguments.append(f"competence=measures[{name!r}]")
    elif name != DEFAULT:
        arguments += [f"{key}={value!r}" for key, value in ALL_COMMITTEES[name]._asdict().items()]
    return f"Use Committee({', '.join(arguments)})."


def _report_on(results: Results, table: str) -> Iterator[Block]:
    if table not in results.tables:
        raise ValueError(f"There is no table {table!r}. Choose from {results.tables}.")
    repetitions = (100 * results.accuracy.loc[table]).groupby("repeat")
    accuracy = repetitions.filter(lambda folds: len(folds) == results.settings["folds"])
    if accuracy.empty:
        raise ValueError(f"The run on {table!r} is unfinished. Start it again to go on.")
    balanced = 100 * results.balanced_accuracy.loc[table].loc[accuracy.index]
    facts, scores = results.settings["tables"][table], {"accuracy": accuracy}
    sizes = pd.Series(facts.get("classes", {}))  # format 1 records none of these facts

    yield Heading(f"Is a committee worth it on {table}?")
    for column in facts.get("giveaways", []):
        yield f"Take care: the column {column!r} gives the class away by itself. {LEAK}"
    if results.settings["format"] == 1 and balanced[MAJORITY].nunique() > 1:
        yield f"By accuracy: {verdict(accuracy, results)}"
        yield "A class is too rare for the balanced accuracy of format 1. Run this table again."
    elif sizes.max() >= 1.5 * sizes.min() or (accuracy - balanced).mean().max() >= 10:
        yield f"By accuracy: {verdict(accuracy, results)}"
        yield f"By balanced accuracy: {verdict(balanced, results)}"
        yield "The classes are skewed. Balanced accuracy counts each class equally."
        scores["balanced"] = balanced
    else:
        yield verdict(accuracy, results)
    if copies := facts.get("copies"):
        yield f"Rows that are copies of others: {copies:,}. Each shared a fold with its original."
    yield from _comparison(scores, results)
    yield from _reasons(accuracy, results.members)


def _comparison(scores: dict[str, pd.DataFrame], results: Results) -> Iterator[Block]:
    accuracy = scores["accuracy"]
    member, top, many = winners(accuracy, results)
    rows = [  # label, column, and how many it was picked from
        ("default committee", DEFAULT, 1),
        ("measure sharp", SHARP, 1),
        *((f"measure {name}", name, 1) for name in results.measures),
        (f"top of {many} committees", top, many),
        ("plain voting", VOTING, 1),
        *((f"member {name}", name, 1) for name in results.members),
        ("best member in training", columns.BEST_MEMBER, 1),
        *((f"rival: {name}", name, 1) for name in [columns.STACKING, *results.rivals]),
        (MAJORITY, MAJORITY, 1),
    ]
    lines: Rows = [["classifier", *scores, f"gain over {member}"]]
    for label, name, picked_from in rows:
        lead = "(top member)" if name == member else Gain(accuracy, name, member, picked_from)
        lines.append([label, *(f"{score[name].mean():.1f}" for score in scores.values()), lead])

    yield Heading(f"Scores in %, over {len(accuracy)} test folds")
    yield lines
    yield "A gain is in points of accuracy. One smaller than its +/- (95%) may be noise."
    yield "A measure's row is the default committee with that competence. 'sharp' is our own."
    yield f"The top member and committee ('{top}') were picked with hindsight, which flatters both."
    yield f"That committee's +/- is widened, as {many} competed: the paper's 48 and the measures."


def _reasons(scores: pd.DataFrame, members: list[str]) -> Iterator[Block]:
    average = {"the average member": scores[members].mean(axis=1)}
    steps = pd.DataFrame(average | {step: scores[name] for step, name in STEPS.items()})
    gains = {step: Gain(steps, step, before) for before, step in pairwise(steps)}
    means = steps.mean()
    lead, added = scores[members].mean().max() - means.iloc[0], means.iloc[-1] - means.iloc[0]
    lines = [[step, f"{mean:.1f}", gains.get(step, "")] for step, mean in means.items()]

    yield Heading("Why: from the members to the default committee")
    yield [["step", "accuracy", "gain"], *lines]
    yield f"The top member is {lead:z.1f} points above the average one. The steps add {added:z.1f}."
