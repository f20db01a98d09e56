"""One decision, step by step. Every number is read from the `Decision` that `predict` uses."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from committees import equations
from committees._support.page import Block, Heading, as_html, as_text
from committees._support.rows import n_rows
from committees.competence import EQUATIONS, name_of
from committees.decision import Decision
from committees.notes import notes

SHOWN_NEIGHBORS = 12
PRODUCTS = {(9, 10): 14, (9, 11): 15, (9, 12): 16, (9, 13): 17}


class Explanation:
    """Why a committee decided as it did on one row: HTML in a notebook, text elsewhere.

    Attributes
    ----------
    verdict : the class that `predict` gives
    shares : Series by class, as `predict_proba` gives
    neighbors : DataFrame by position in the training table: distance, class, and who was right
    notes : any tie, fallback or unseen category, and whether this is a training row
    """

    def __init__(self, decision: Decision) -> None:
        self._decision = decision
        self._rule, self._measures = decision.policy.rule, decision.policy.measures
        self._classes = decision.query.data.classes
        self._names = [record.name for record in decision.ledger.answering]
        (self._evidence,) = decision.evidence()
        self._numbers = [EQUATIONS.get(m) if isinstance(m, str) else None for m in self._measures]
        self._hits = {k: getattr(self._evidence, k)[0] for k in decision.ledger.hits_in_use}
        names = [name_of(measure) for measure in self._measures]
        taken = [*names, "competence", "weight", "vote", "product"]  # the other columns' titles
        self._titles = [f"{n} #{i}" if taken.count(n) > 1 else n for i, n in enumerate(names, 1)]
        self.verdict = self._classes.tolist()[decision.winners[0]]
        self.shares = pd.Series(decision.shares[0], self._classes, name="share")
        self.notes = list(notes(decision, self._evidence.neighbors))

    @property
    def neighbors(self) -> pd.DataFrame:
        _, (rows,), (distances,) = self._evidence.neighbors
        columns = [distances, self._classes[self._decision.query.data.codes[rows]]]
        names = ["distance", "class"]
        for kind, hits in self._hits.items():
            suffix = " (cv)" if kind == "correct_cv" and len(self._hits) > 1 else ""
            columns, names = [*columns, *hits], names + [name + suffix for name in self._names]
        return pd.DataFrame(dict(enumerate(columns)), pd.Index(rows, name="position")).set_axis(
            names, axis=1
        )

    def to_frame(self) -> pd.DataFrame:
        """A row for each member: its factors, competence, weight used, vote and probabilities."""
        decision = self._decision
        columns = {title: f[0] for title, f in zip(self._titles, decision.factors, strict=True)}
        columns |= {"competence": decision.competence[0], "weight": decision.weights[0]}
        columns["vote"] = self._classes[decision.opinions.votes[0]]
        if self._rule not in ("voting", "wta"):
            by_class = zip(self._classes, decision.opinions.probabilities[0].T, strict=True)
            columns |= {f"p({label})": values for label, values in by_class}
        return pd.DataFrame(columns, pd.Index(self._names, name="member"))

    def __repr__(self) -> str:
        return as_text(self._page())

    def _repr_html_(self) -> str:
        return as_html(self._page())

    def _page(self) -> Iterator[Block]:
        if len(neighbors := self.neighbors):
            kinds = {"correct": "having trained on it", "correct_cv": "without having seen it"}
            yield Heading(f"Neighbours: {len(neighbors)}")
            if self._hits:
                yield f"Who was right on each, {', then '.join(kinds[k] for k in self._hits)}:"
            yield neighbors.head(SHOWN_NEIGHBORS)
            if len(neighbors) > SHOWN_NEIGHBORS:
                yield f"{len(neighbors) - SHOWN_NEIGHBORS} more count too, and are not shown."
        if self._measures:
            yield Heading("Competence")
            yield self._competence_table()
        yield Heading(self._rule_title())
        members = self.to_frame()
        counted = members.filter(regex=r"^p\(") if self._rule == "weighting" else ["vote"]
        yield members[["weight", *counted]]
        yield pd.DataFrame({"sum": self._sums(), "share": self.shares}).rename_axis("class")
        yield from self.notes
        yield Heading(f"Verdict: {self.verdict}")

    def _competence_table(self) -> pd.DataFrame:
        columns = {}
        factors = zip(self._titles, self._numbers, self._decision.factors, strict=True)
        for name, number, (values,) in factors:
            title = f"{name} ({number})" if number else name
            columns[title] = [f"{self._working(number, j)}{v:.3f}" for j, v in enumerate(values)]
        if len(self._measures) > 1:
            number = PRODUCTS.get(tuple(sorted(n or 0 for n in self._numbers)))  # type: ignore[arg-type]
            columns[f"product ({number})" if number else "product"] = self._decision.competence[0]
        return pd.DataFrame(columns, pd.Index(self._names, name="member"))

    def _working(self, equation: int | None, member: int) -> str:
        """A local equation with this member's numbers filled in."""
        (distances,) = self._evidence.distances
        if equation in (None, 9) or not len(distances):
            return ""
        hits = self._hits["correct" if equation in (10, 11) else "correct_cv"][member]
        if equation in (10, 12):
            return f"{hits.sum()}/{len(hits)} = "
        terms = (f"1/{1 + d:.2f}" if hit else "0" for hit, d in zip(hits, distances, strict=True))
        return f"({_added(terms)})/{len(hits)} = "

    def _rule_title(self) -> str:
        plain = {"voting": "Voting (2)", "weighting": "Weighting (3), (4)"}
        competent = {"voting": "Voting (8)", "weighting": "Weighting (6), (7)"}
        titles = {"wta": "Winner takes all (5)"} | (competent if self._measures else plain)
        return f"Rule: {name_of(self._rule)}" if callable(self._rule) else titles[self._rule]

    def _sums(self) -> list[str]:
        """Each class's sum, term by term."""
        decision = self._decision
        (weights,), (scores,) = decision.weights, decision.scores
        if callable(self._rule):
            return [f"{score:.3f}" for score in scores]
        if self._rule == "weighting":
            return [
                _added(f"{w:.3f}×{p:.2f}" for w, p in zip(weights, column, strict=True))
                + f" = {weights @ column:.3f}"
                for column in decision.opinions.probabilities[0].T
            ]
        if self._rule == "wta":
            weights = equations.is_highest(decision.weights)[0].astype(float)
        (votes,) = decision.opinions.votes
        return [
            _added(f"{w:.3g}" for w in weights[(votes == c) & (weights > 0)]) + f" = {score:.3f}"
            for c, score in enumerate(scores)
        ]


def as_one_row(x: Any, columns: pd.Index | None) -> Any:
    if isinstance(x, Mapping | pd.Series):
        x = pd.DataFrame([dict(x)])
    elif isinstance(x, str) or np.ndim(x) == 1:
        x = x[None] if isinstance(x, np.ndarray) else [x]
        if columns is not None and np.shape(x) == (1, len(columns)):
            x = pd.DataFrame(x, columns=columns).infer_objects()
    if np.isscalar(x) or n_rows(x) != 1:
        raise ValueError("explain takes one row, such as X.iloc[0] or X[0].")
    return x


def _added(terms: Iterable[str]) -> str:
    shown = list(terms) or ["0"]
    return " + ".join(shown if len(shown) <= SHOWN_NEIGHBORS else [*shown[:3], "...", shown[-1]])
