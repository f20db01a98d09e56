"""The committee of different classifiers, each trusted as far as it has proved competent."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np
from sklearn.base import ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from committees._support.checks import checked_rows
from committees._support.folds import make_folds
from committees._support.parameters import NamedMembers, as_seed, checked_classifiers
from committees._support.query import Query
from committees._support.reuse import WholeLedger, fit_variant, on_checked_copies
from committees._support.rows import as_one_row, batches, transformed
from committees._support.spaces import neighbor_search, preprocess
from committees.competence import as_measures, evidence_needed
from committees.cv_committee import CVCommittee, SingleModel
from committees.decision import Decision
from committees.explanation import Explanation
from committees.training import Ledger, train, votes_on


@dataclass(eq=False, repr=False)
class Committee(ClassifierMixin, NamedMembers):
    """Combine classifiers by voting, weighting or winner-takes-all.

    The default is the paper's best committee: five CV-committees, whose probabilities are
    weighted (7) by global times local competence (17).

    Parameters
    ----------
    members : list of (name, classifier), or None for `paper_members()`
        Tunable as `name__param`. `"drop"` in place of a classifier leaves it out.
    rule : "voting", "weighting", "wta", or a function
        How the members' opinions are joined. A function is called as `f(opinions, competence)`.
    competence : a measure, or a tuple of measures to multiply
        "global" (9), "local" (10), "local_weighted" (11), "local_cv" (12), "local_weighted_cv"
        (13), our own "sharp", or a function `f(evidence)`. `()` trusts all members equally.
    cv_members : bool
        Whether each member is a CV-committee, or a single model trained on all rows.
    cv : int or splitter
        At most this many stratified, shuffled folds, or a splitter that validates each row once.
        All members share the folds.
    n_neighbors : int
        The neighbourhood is this many nearest rows, and any that tie with the last.
    radius : float or None
        When set, the neighbourhood is instead the open ball of this radius.
    preprocessor : "auto", None or a transformer
        Fitted on X without y. Members and distances see its output. None hands X over untouched.
    neighbor_space : None or a transformer
        A further step, fitted without y, for distances alone.
    n_jobs : int or None
        How many models to train at once: in threads for the paper's five, and otherwise in
        processes. It never changes a result.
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

    members: Any = None
    _: KW_ONLY
    rule: Any = "weighting"
    competence: Any = ("global", "local_weighted_cv")
    cv_members: bool = True
    cv: Any = 10
    n_neighbors: int = 5
    radius: float | None = None
    preprocessor: Any = "auto"
    neighbor_space: Any = None
    n_jobs: int | None = None
    random_state: Any = 0

    @on_checked_copies  # checks X and y, and keeps what is trained for `variant`
    def fit(self, X: Any, y: Any, *, groups: Any = None) -> Self:
        """Train the members, and record who was right. Rows of one group share a fold."""
        seed = as_seed(self.random_state)
        classifiers = checked_classifiers(self, seed)  # self.members, or the paper's five
        self.rule_, self.measures_ = self.rule, as_measures(self.competence)
        needs = evidence_needed(self.measures_)  # of "validation", "training answers", "neighbors"

        # The training set (1), with all features on one scale
        self.preprocessor_, X = preprocess(self.preprocessor, X, seed)
        self.classes_, class_numbers = np.unique(y, return_inverse=True)
        self.rows_ = X
        self._ledger = ledger = Ledger(training_classes=class_numbers)  # who was right, and where

        # A CV-committee of each classifier. Validating it shows how good it is, and where.
        if self.cv_members or "validation" in needs:
            folds = make_folds(self.cv, X, y, groups, seed)
            untrained = {name: CVCommittee(c, cv=folds) for name, c in classifiers.items()}
            self.members_ = train(untrained, X, y, n_jobs=self.n_jobs)
            validated = self.members_.values()
            ledger.validation_accuracy = np.array([m.validation_accuracy_ for m in validated])
            # An out-of-fold (oof) answer comes from the submodel that did not see the row.
            ledger.correct_cv = np.array([m.oof_predictions_ == y for m in validated])

        # Or single models, trained on all rows. Any CV-committees above only filled the ledger.
        if not self.cv_members:
            singles = {name: SingleModel(c) for name, c in classifiers.items()}
            self.members_ = train(singles, X, y, n_jobs=self.n_jobs)

        # (10) and (11) test each member on its own training rows
        if "training answers" in needs:
            answers = votes_on(self.members_, X).values()
            ledger.correct = np.array([votes == class_numbers for votes in answers])

        # Local competence will ask which training rows are near a point
        if "neighbors" in needs:
            self.search_ = neighbor_search(self.neighbor_space, X, seed)
            self.k_, self.radius_ = self.n_neighbors, self.radius
        return self

    def predict(self, X: Any) -> np.ndarray:
        """(rows,): the class with the highest share."""
        winners = np.concatenate([decision.winners for decision in self._decisions(X)])
        return self.classes_[winners]

    def predict_proba(self, X: Any) -> np.ndarray:
        """(rows, classes): (6) under weighting, and otherwise the shares of the vote."""
        return np.concatenate([decision.shares for decision in self._decisions(X)])

    def competences(self, X: Any) -> np.ndarray:
        """(rows, members): C(F_j, x)."""
        return np.concatenate([decision.competence for decision in self._decisions(X)])

    def _decisions(self, X: Any) -> Iterator[Decision]:
        """A batch of rows at a time, so that memory does not grow with X."""
        check_is_fitted(self)
        for batch in batches(checked_rows(self, X, reset=False)):
            yield self.decide(Query(transformed(self.preprocessor_, batch), self.rows_))

    def decide(self, query: Query) -> Decision:
        """The opinions, competences and shares behind `predict`, for the points of `query`."""
        Query.check(query, self.rows_)
        return Decision(self, query, self.measures_, self.rule_)

    def query(self, X: Any) -> Query:
        """Points for `decide`. Variants that share them reuse the answers and the neighbours."""
        check_is_fitted(self)
        X = transformed(self.preprocessor_, checked_rows(self, X, reset=False))
        return Query(X, self.rows_, lasting=True)

    def explain(self, x: Any) -> Explanation:
        """Every step of the decision on one row: a list, array, Series, dict or 1-row table."""
        check_is_fitted(self)
        return Explanation(self.decide(self.query(as_one_row(x, self._columns))))

    def variant(self, **changes: Any) -> Self:
        """A fitted committee with these parameters changed. It trains only what is missing."""
        check_is_fitted(self)
        return fit_variant(self, changes, Committee.fit)

    @property
    def member_names_(self) -> list[str]:
        return list(self.members_)

    @property
    def models_(self) -> dict[str, list[Any]]:
        """Each member's trained classifiers: one, or one for each fold."""
        check_is_fitted(self)
        return {name: list(member.estimators_) for name, member in self.members_.items()}

    @property
    def ledger_(self) -> WholeLedger:
        """Who was right on each training row. A part that `fit` did not need is trained now."""
        check_is_fitted(self)
        return WholeLedger(self)
