"""What the folds show. `scores` is always `Results.accuracy`, or some of its rows and columns."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy import stats

from committees.benchmark.columns import COMMITTEES, SYMBOLS, VOTING, Configuration

ALPHA = 0.05
DECIMALS = 10  # scores that differ only beyond this are equal


def table_means(scores: pd.DataFrame) -> pd.DataFrame:
    """(tables, columns): the mean over all folds."""
    return scores.groupby("table").mean().round(DECIMALS)


def standard_errors(differences: pd.DataFrame, *, corrected: bool = False) -> pd.Series:
    """The standard error of the mean of each column of one table's fold-by-fold differences.

    The plain one takes the folds for independent, though they share most of their training
    rows. The correction (Nadeau and Bengio) adds test rows / training rows to its 1 / n.
    """
    n, n_folds = len(differences), differences.index.unique("fold").size
    overlap = 1 / max(n_folds - 1, 1) if corrected else 0
    return np.sqrt((1 / n + overlap) * differences.var())


def p_values(differences: pd.DataFrame, *, corrected: bool = False) -> pd.Series:
    """The two-sided paired t-test of each column of one table's fold-by-fold differences."""
    t = differences.mean().round(DECIMALS) / standard_errors(differences, corrected=corrected)
    t = t.fillna(0)  # 0 / 0: identical columns
    degrees_of_freedom = max(len(differences) - 1, 1)
    return pd.Series(2 * stats.t.sf(t.abs(), degrees_of_freedom), index=differences.columns)


def is_best(scores: pd.DataFrame) -> pd.DataFrame:
    """(tables, columns): does the column have the table's highest mean?"""
    means = table_means(scores)
    return means.eq(means.max(axis=1), axis=0)


def at_top(scores: pd.DataFrame, *, corrected: bool = False) -> pd.DataFrame:
    """(tables, columns): is the column a best one, or not significantly worse than any?"""
    top = is_best(scores)
    for table, folds in scores.groupby("table"):
        gaps = [folds.sub(folds[best], axis=0) for best in top.columns[top.loc[table]]]
        p = np.min([p_values(gap, corrected=corrected) for gap in gaps], axis=0)
        top.loc[table] = p >= ALPHA
    return top


def mean_ranks(scores: pd.DataFrame) -> pd.Series:
    """Each column's rank, 1 for the best, averaged over the tables."""
    return table_means(scores).rank(axis=1, ascending=False).mean().sort_values(kind="stable")


def critical_difference(scores: pd.DataFrame) -> float:
    """The least difference of mean ranks that Nemenyi's test calls significant."""
    n_tables, k = table_means(scores).shape
    q = stats.studentized_range.ppf(1 - ALPHA, k, np.inf) / np.sqrt(2)
    return float(q * np.sqrt(k * (k + 1) / (6 * n_tables)))


def spread(scores: pd.DataFrame) -> pd.DataFrame:
    """(tables, columns): the standard deviation of the repetitions' means, in points."""
    return 100 * scores.groupby(["table", "repeat"]).mean().groupby("table").std()


def gains(scores: pd.DataFrame, baseline: str = VOTING) -> pd.DataFrame:
    """(tables, columns): points gained over the baseline."""
    means = table_means(scores)
    return 100 * means.drop(columns=baseline).sub(means[baseline], axis=0)


def summarise(gains: pd.DataFrame) -> pd.DataFrame:
    """For each column of (tables, columns) gains: the mean, the tally and Wilcoxon's test."""
    gains = gains.round(DECIMALS - 3)
    p = {name: stats.wilcoxon(g[g != 0]).pvalue if g.any() else 1.0 for name, g in gains.items()}
    wins, losses = (gains > 0).sum(), (gains < 0).sum()
    return pd.DataFrame({"gain": gains.mean(), "wins": wins, "losses": losses, "p": p})


def choice_effects(scores: pd.DataFrame) -> pd.DataFrame:
    """(tables, choices): what each adds, in points, among committees that differ in it alone."""
    means = 100 * table_means(scores)
    effects: dict[str, list[pd.Series]] = {}
    for committee in COMMITTEES.values():
        for choice, other in _without_one_choice(committee):
            if other != committee and other.name in COMMITTEES:
                effects.setdefault(choice, []).append(means[committee.name] - means[other.name])
    return pd.DataFrame({choice: sum(each) / len(each) for choice, each in sorted(effects.items())})


def _without_one_choice(c: Configuration) -> Iterator[tuple[str, Configuration]]:
    if c.rule == "wta" and not c.competence:
        return  # this is plain voting, so it says nothing about WTA or competence
    yield "CV-committees, not single members", c._replace(cv_members=False)
    yield f"{c.rule}, not voting", c._replace(rule="voting")
    for measure in c.competence if c.rule != "wta" else ():
        others = tuple(other for other in c.competence if other != measure)
        yield f"with {SYMBOLS[measure]}", c._replace(competence=others)
