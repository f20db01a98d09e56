"""An explanation written out, with enough digits that each line can be checked by hand."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from committees import equations as eq
from committees._support.checks import name_of
from committees._support.page import Block, Heading
from committees.competence import EQUATIONS

MOST_TERMS = 12  # neighbours that are shown one by one
PRODUCTS = {(9, 10): 14, (9, 11): 15, (9, 12): 16, (9, 13): 17}
HITS = {"correct": "having trained on it", "correct_cv": "without having seen it"}


def worked_out(explanation: Any) -> Iterator[Block]:
    decision, neighbors = explanation.decision, explanation.neighbors
    if len(neighbors):
        yield Heading(f"Neighbours: {len(neighbors)}")
        yield f"Who was right on each, {', then '.join(HITS[k] for k in explanation.hits)}:"
        lines = zip(explanation.row_labels[:MOST_TERMS], neighbors.to_numpy(), strict=False)
        yield [["row", *neighbors], *([label, *line] for label, line in lines)]
        if len(neighbors) > MOST_TERMS:
            yield f"{len(neighbors) - MOST_TERMS} more count too, and are not shown."
    if decision.measures:
        yield Heading("Competence")
        columns = [["member", *explanation.members], *_factors(explanation, neighbors)]
        yield list(zip(*columns, strict=True))
    yield Heading(rule_title(decision))
    if callable(decision.rule):
        sums = [f"{score:.3f}" for score in decision.scores[0]]
    else:
        weights, opinions = explanation.terms
        sums = _sums(weights, opinions, is_vote=decision.rule != "weighting")
    count = zip(explanation.classes, sums, explanation.shares, strict=True)
    yield [("class", "sum over the members", "share"), *count]
    yield from explanation.notes
    yield Heading(f"Verdict: {explanation.verdict}")


def rule_title(decision: Any) -> str:
    plain = {"voting": "Voting (2)", "weighting": "Weighting (3), (4)"}
    competent = {"voting": "Voting (8)", "weighting": "Weighting (6), (7)"}
    titles = {"wta": "Winner takes all (5)"} | (competent if decision.measures else plain)
    return f"Rule: {name_of(decision.rule)}" if callable(decision.rule) else titles[decision.rule]


def decimals_for(values: np.ndarray) -> int:
    """Three, or more if the values are small or the first two would look alike."""
    best, second = np.sort(np.append(values, 0))[:-3:-1]
    gap = best if eq.is_highest(values[None]).sum() > 1 else min(best / 20, best - second)
    return max(3, int(np.ceil(-np.log10(gap or 1))))


def _factors(explanation: Any, neighbors: Any) -> Iterator[list[str]]:
    """A column for each factor, and one for their product."""
    decision, distances = explanation.decision, neighbors.iloc[:, 0].to_numpy()
    numbers = [EQUATIONS.get(m, 0) if isinstance(m, str) else 0 for m in decision.measures]
    for name, number, (values,) in zip(decision.measures, numbers, decision.factors, strict=True):
        cells = [f"{value:.3f}" for value in values]
        if number > 9 and len(distances):
            hits = explanation.hits["correct" if number < 12 else "correct_cv"]
            weighted = distances if number in (11, 13) else None
            cells = [_mean(h, weighted, cell) for h, cell in zip(hits, cells, strict=True)]
        yield [name_of(name) + (f" ({number})" if number else ""), *cells]
    if len(numbers) > 1:
        product = PRODUCTS.get(tuple(sorted(numbers)))  # type: ignore[arg-type]
        by_member = zip(np.vstack(decision.factors).T, decision.competence[0], strict=True)
        cells = [f"{'×'.join(_digits(f, np.prod, f'{c:.3f}'))} = {c:.3f}" for f, c in by_member]
        yield [f"product ({product})" if product else "product", *cells]


def _mean(hits: np.ndarray, distances: np.ndarray | None, result: str) -> str:
    """Each of the first neighbours is a term, and all the others together are one."""
    if distances is None:
        return f"{hits.sum()}/{len(hits)} = {result}"
    shown, rest = hits[:MOST_TERMS], (hits / (1 + distances))[MOST_TERMS:]
    numbers = np.append(1 + distances[:MOST_TERMS], rest.sum())
    *divisors, last = _digits(numbers, lambda n: (shown @ (1 / n[:-1]) + n[-1]) / len(hits), result)
    terms = [f"1/{divisor}" if hit else "0" for hit, divisor in zip(shown, divisors, strict=True)]
    terms += [f"{last} [{len(rest)} more]"] if len(rest) else []
    return f"({' + '.join(terms)})/{len(hits)} = {result}"


def _sums(weights: np.ndarray, opinions: np.ndarray, is_vote: bool) -> list[str]:
    lines, totals = [], weights @ opinions
    for total, column in zip(totals, opinions.T, strict=True):
        result, numbers = f"{total:.{decimals_for(totals)}f}", np.append(weights, column)
        shown = _digits(numbers, lambda n: n[: len(weights)] @ n[len(weights) :], result)
        terms = zip(shown, shown[len(weights) :], weights * column, strict=False)
        texts = [w if is_vote else f"{w}×{p}" for w, p, term in terms if term or not is_vote]
        lines.append(f"{' + '.join(texts) or 0} = {result}")
    return lines


def _digits(numbers: np.ndarray, formula: Callable[[np.ndarray], Any], result: str) -> list[str]:
    """The numbers, with the fewest decimals from which the formula gives the printed result."""
    decimals = len(result.partition(".")[2])
    for digits in range(2, decimals + 10):
        if f"{formula(numbers.round(digits)):.{decimals}f}" == result:
            break
    return [f"{number:.{digits}f}".rstrip("0").rstrip(".") for number in numbers.round(digits)]
