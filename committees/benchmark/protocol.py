"""The paper's protocol: repeated, stratified 10-fold cross-validation of every column."""

import warnings
from collections.abc import Iterable, Mapping
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np
from joblib import Parallel, delayed
from sklearn.model_selection import RepeatedStratifiedKFold
from sklearn.utils import check_scalar
from tqdm import tqdm

from committees.benchmark.columns import tree_rivals
from committees.benchmark.data import N_FOLDS, checked_tables
from committees.benchmark.fold import score_fold
from committees.benchmark.results import KEY, Results, append_line, as_results, open_folder
from committees.benchmark.settings import settings_of
from committees.datasets import TABLE_NAMES
from committees.members import paper_members


def run_benchmark(
    tables: str | Iterable[str] | Mapping[str, tuple[Any, Any]] = TABLE_NAMES,
    *,
    repeats: int = 10,
    members: Any = None,
    measures: Mapping[str, Any] | None = None,
    rivals: Any = None,
    out: str | Path | None = None,
    n_jobs: int = -1,
    seed: int = 0,
    progress: bool = True,
) -> Results:
    """Score the members, all 48 committees and the rivals on the same folds.

    `tables` are names of shipped tables, or `{name: (X, y)}`. `members` and `rivals` are lists of
    (name, classifier). By default they are `paper_members()` and `tree_rivals()`, of which your
    own tables meet only the forest. `measures={"mine": f}` adds a column for
    `Committee(competence=f)`, and trains nothing more. With `out`, each fold is saved in that
    folder as it ends, and folds that are already there are not run again.
    """
    check_scalar(repeats, "repeats", Integral, min_val=1)
    check_scalar(seed, "seed", Integral, min_val=0)
    data = checked_tables(tables)
    if rivals is None:
        rivals = tree_rivals() if data.keys() & TABLE_NAMES else tree_rivals()[-1:]
    members = paper_members() if members is None else members
    entrants = list(members), measures or {}, list(rivals), seed
    settings = settings_of(data, *entrants)
    splits = {name: outer_folds(y, repeats, seed, groups) for name, (_, y, groups) in data.items()}
    # Repetition by repetition, so that an unfinished run already covers every table.
    keys = [(name, r, f) for r in range(repeats) for name in data for f in range(N_FOLDS)]

    lines = [] if out is None else open_folder(Path(out), settings)
    done = {tuple(line[field] for field in KEY): line for line in lines}
    to_do = [key for key in keys if key not in done]
    jobs = [delayed(score_fold)(data[name], splits[name][r], f, *entrants) for name, r, f in to_do]
    scores = Parallel(n_jobs, return_as="generator", batch_size=1)(jobs)
    bar = tqdm(to_do, unit="fold", smoothing=0, disable=not (progress and to_do))
    for key, score in zip(bar, scores, strict=True):
        done[key] = dict(zip(KEY, key, strict=True)) | score
        if out is not None:
            append_line(Path(out), settings, done[key])
    return as_results(settings, [done[key] for key in keys])


def outer_folds(y: Any, repeats: int, seed: int, groups: Any = None) -> list[list[tuple]]:
    """The training and test rows of `[repeat][fold]`. More repeats leave the first as they are.

    Rows of one group, which must be of one class, are dealt out as one.
    """
    groups = np.arange(len(y)) if groups is None else groups
    _, first_rows, group_of_row = np.unique(groups, return_index=True, return_inverse=True)
    splitter = RepeatedStratifiedKFold(n_splits=N_FOLDS, n_repeats=repeats, random_state=seed)
    with warnings.catch_warnings(action="ignore"):  # of a class under 10 rows, as glass has
        splits = list(splitter.split(first_rows, np.asarray(y)[first_rows]))
    folds = [tuple(np.flatnonzero(np.isin(group_of_row, part)) for part in s) for s in splits]
    return [folds[start : start + N_FOLDS] for start in range(0, len(folds), N_FOLDS)]
