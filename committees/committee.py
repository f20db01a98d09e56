"""The committee of different classifiers, each trusted as far as it has proved competent."""

from collections.abc import Iterator
from copy import copy, deepcopy
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from sklearn.base import ClassifierMixin, clone
from sklearn.utils import Tags, check_scalar
from sklearn.utils.validation import check_is_fitted

from committees._support.checks import checked_labels, checked_rows
from committees._support.parameters import NamedMembers, as_seed, refuse_frozen, seeded
from committees._support.query import Query
from committees._support.reuse import Parts, same
from committees._support.rows import n_rows, take_rows
from committees.competence import as_measures
from committees.decision import Decision, Policy
from committees.explanation import Explanation, as_one_row
from committees.folds import Folding
from committees.preprocessing import AutoPreprocessor
from committees.rules import as_rule
from committees.space import NeighborSpace, fit_unsupervised, transformed
from committees.training import Ledger, Record, TrainingSet

BATCH_ROWS = 25_000  # points decided at once, so that memory does not grow with X


class Committee(ClassifierMixin, NamedMembers):
    """Combine classifiers by voting, weighting or winner-takes-all.

    The default is the paper's best committee: five CV-committees, joined by (7) with (17).

    Parameters
    ----------
    members : list of (name, classifier), or None for `paper_members()`
        Tunable as `name__param`.
    rule : "voting" (2, 8), "weighting" (3, 4, 6, 7), "wta" (5), or `f(opinions, competence)`
    competence : a measure, or a tuple of measures to multiply; `()` trusts all members equally
        "global" (9), "local" (10), "local_weighted" (11), "local_cv" (12),
        "local_weighted_cv" (13), our own "sharp", or `f(evidence)`.
    cv_members : bool
        Whether each member is a CV-committee, or one model trained on all rows.
    cv : int or splitter
        At most this many stratified, shuffled folds, which all members share.
    n_neighbors, radius : the neighbourhood
        The k nearest rows and any that tie with the k-th; or, with a radius, a ball.
    preprocessor : "auto", None or a transformer
        Fitted on X without y. Members and distances see its output.
    neighbor_space : None or a transformer
        A further step, for distances alone.
    n_jobs : int or None
        How many models to train at once.
    random_state : int, RandomState or None
        Seeds the folds, and every member that has no seed of its own.

    Examples
    --------
    >>> X, y = [[0], [1], [2], [3], [7], [8], [9], [10]], ["low"] * 4 + ["high"] * 4
    >>> committee = Committee().fit(X, y)
    >>> committee.predict([[1.5], [9.5]]).tolist()
    ['low', 'high']
    >>> committee.variant(rule="wta").predict_proba([[1.5]])
    array([[0., 1.]])
    """

    def __init__(
        self,
        members: Any = None,
        *,
        rule: Any = "weighting",
        competence: Any = ("global", "local_weighted_cv"),
        cv_members: bool = True,
        cv: Any = 10,
        n_neighbors: int = 5,
        radius: float | None = None,
        preprocessor: Any = "auto",
        neighbor_space: Any = None,
        n_jobs: int | None = None,
        random_state: Any = 0,
    ) -> None:
        self.members = members
        self.rule = rule
        self.competence = competence
        self.cv_members = cv_members
        self.cv = cv
        self.n_neighbors = n_neighbors
        self.radius = radius
        self.preprocessor = preprocessor
        self.neighbor_space = neighbor_space
        self.n_jobs = n_jobs
        self.random_state = random_state

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        """Train the members. Rows with the same value in `groups` stay in one fold."""
        fresh = copy(self)  # a fit that fails leaves the committee as it was
        X = checked_rows(fresh, X, reset=True)
        # Variants may train later, when the caller has changed their own table.
        fresh._X, fresh._y, fresh._groups = deepcopy(X), checked_labels(X, y), deepcopy(groups)
        fresh._parts = Parts()
        self.__dict__ = fresh._build().__dict__
        return self

    def variant(self, **changes: Any) -> Self:
        """A fitted committee with these parameters changed. It trains only what is missing."""
        check_is_fitted(self)
        nested = {key: changes.pop(key) for key in list(changes) if "__" in key}
        other = copy(self).set_params(**changes)
        if nested:  # change copies of the members, so that ours stay as they are
            other.set_params(**clone(other).set_params(**nested).get_params(deep=False))
        other._parts = Parts(self._parts.built.copy())
        return other._build()

    def predict(self, X: Any) -> np.ndarray:
        winners = np.concatenate([decision.winners for decision in self._decisions(X)])
        return self.classes_[winners]

    def predict_proba(self, X: Any) -> np.ndarray:
        """(rows, classes): (6) under weighting, and otherwise the shares of the vote."""
        return np.concatenate([decision.shares for decision in self._decisions(X)])

    def competences(self, X: Any) -> np.ndarray:
        """(rows, members): C(F_j, x)."""
        return np.concatenate([decision.competence for decision in self._decisions(X)])

    @property
    def models_(self) -> dict[str, list[Any]]:
        """Each member's trained classifiers: one, or one for each fold."""
        check_is_fitted(self, "ledger_")
        return {member.name: list(member.models) for member in self.ledger_.members}

    def explain(self, x: Any) -> Explanation:
        """Every step of the decision on one row: a list, array, Series, dict or 1-row table."""
        check_is_fitted(self)
        return Explanation(self.decide(self.query(as_one_row(x, self._columns))))

    def query(self, X: Any) -> Query:
        """Points for `decide`. Variants that share it ask no member, and search for none, twice."""
        check_is_fitted(self)
        X = checked_rows(self, X, reset=False)
        return Query(transformed(self.preprocessor_, X), self._data, keep_search=True)

    def decide(self, query: Query) -> Decision:
        """The opinions, competences and shares behind `predict`, for the points of `query`."""
        if not isinstance(query, Query):
            raise TypeError("decide takes a query, as in decide(committee.query(X)).")
        if query.data is not self._data:
            raise ValueError("This query was made for other data, preprocessing or random_state.")
        return Decision(query, self.ledger_, self._space, self._policy)

    def _decisions(self, X: Any) -> Iterator[Decision]:
        check_is_fitted(self)
        X = checked_rows(self, X, reset=False)
        for start in range(0, n_rows(X), BATCH_ROWS):
            batch = take_rows(X, slice(start, start + BATCH_ROWS))
            yield self.decide(Query(transformed(self.preprocessor_, batch), self._data))

    def _build(self) -> Self:
        """Bring every fitted part in line with the parameters, keeping those that still apply."""
        self._policy, members = self._checked_policy(), self._checked_members()
        # The parts are given copies, since the user may go on to change their own objects in place.
        random_state, preprocessor, neighbor_space, cv = clone(
            (self.random_state, self.preprocessor, self.neighbor_space, self.cv), safe=False
        )
        part = self._parts.get
        seed = part("seed", as_seed, random_state)
        self.preprocessor_, data = part("data", self._prepare, preprocessor, seed)
        self._data, self.classes_, self.member_names_ = data, data.classes, list(members)
        self._space = part("space", NeighborSpace, data, neighbor_space, seed)
        folding = part("folds", Folding, cv, data.X, data.codes, self._groups, seed)
        self.ledger_ = self._ledger(members, folding, seed)
        self._train_what_is_needed()
        return self

    def _ledger(self, members: dict[str, Any], folding: Folding, seed: int) -> Ledger:
        """Two records for each member, single and CV. A new one is not trained yet."""
        single, validated, part = [], [], self._parts.get
        for name, member in members.items():
            if self.preprocessor is not None:
                refuse_frozen(name, member, "preprocessing would change its inputs")
            estimator = seeded(name, member, seed)
            single.append(part(("single", name), Record, name, estimator, self._data, None))
            validated.append(part(("cv", name), Record, name, estimator, self._data, folding))
        return Ledger(validated if self.cv_members else single, validated, self.n_jobs)

    def _train_what_is_needed(self) -> None:
        """Decide on one row. The ledger trains whatever that reads, so `predict` never has to."""
        trial = self.decide(Query(take_rows(self._data.X, slice(1)), self._data))
        if callable(self.rule):
            _ = trial.scores  # so that a mistake in the user's own rule shows now
        self.ledger_.note_hits_in_use()

    def _prepare(self, preprocessor: Any, seed: int) -> tuple[Any, TrainingSet]:
        step = AutoPreprocessor() if same(preprocessor, "auto") else preprocessor
        step = fit_unsupervised("preprocessor", step, self._X, seed)
        classes, codes = np.unique(self._y, return_inverse=True)
        encoding = step.encoding_ if isinstance(step, AutoPreprocessor) else None
        return step, TrainingSet(transformed(step, self._X), classes, codes, encoding)

    def _checked_policy(self) -> Policy:
        as_rule(self.rule)
        if isinstance(self.cv, Iterator):
            raise ValueError("cv can be read only once. Give the splitter, or list(its splits).")
        check_scalar(self.cv_members, "cv_members", (bool, np.bool_))
        check_scalar(self.n_neighbors, "n_neighbors", Integral, min_val=1)
        if self.radius is not None and not (isinstance(self.radius, Real) and self.radius > 0):
            raise ValueError(f"radius must be a positive number or None, not {self.radius!r}.")
        return Policy(self.rule, as_measures(self.competence), self.n_neighbors, self.radius)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = same(self.preprocessor, "auto")
        return tags
