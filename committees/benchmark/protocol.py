"""The paper's protocol: repeated, stratified 10-fold cross-validation of every column."""

import warnings
from collections.abc import Iterable, Mapping
from numbers import Integral
from operator import itemgetter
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
    data = checked_tables(tables)
    if rivals is None:
        rivals = tree_rivals() if data.keys() & TABLE_NAMES else tree_rivals()[-1:]
    members = paper_members() if members is None else members
    entrants = list(members), measures or {}, list(rivals), seed
    settings = settings_of(data, *entrants)
    splits = {name: outer_folds(y, repeats, seed, groups) for name, (_, y, groups) in data.items()}
    # Repetition by repetition, so that an unfinished run already covers every table.
    keys = [(name, r, f) for r in range(repeats) for name in data for f in range(N_FOLDS)]

    key_of = itemgetter(*KEY)
    done = {} if out is None else {key_of(line): line for line in open_folder(Path(out), settings)}
    jobs = [
        delayed(_line)((name, r, f), data[name], splits[name][r], f, *entrants)
        for name, r, f in keys
        if (name, r, f) not in done
    ]
    # Progress is counted in rows, since a fold of a large table takes longer.
    with tqdm(
        total=sum(len(data[key[0]].y) for key in keys if key not in done),
        bar_format="{percentage:3.0f}%|{bar}| {elapsed} gone, {remaining} left",
        smoothing=0,
        disable=not (progress and jobs),
    ) as bar:
        for line in Parallel(n_jobs, return_as="generator_unordered", batch_size=1)(jobs):
            if out is not None:
                append_line(Path(out), settings, line)
            done[key_of(line)] = line
            bar.update(len(data[line["table"]].y))
    return as_results(settings, [done[key] for key in keys])


def outer_folds(y: Any, repeats: int, seed: int, groups: Any = None) -> list[list[tuple]]:
    """The training and test rows of `[repeat][fold]`. More repeats leave the first as they are.

    Rows of one group, which must be of one class, are dealt out as one.
    """
    groups = np.arange(len(y)) if groups is None else groups
    _, first_rows, group_of_row = np.unique(groups, return_index=True, return_inverse=True)
    splitter = RepeatedStratifiedKFold(n_splits=N_FOLDS, n_repeats=repeats, random_state=seed)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")  # glass has one of 9 rows
        splits = list(splitter.split(first_rows, np.asarray(y)[first_rows]))
    folds = [tuple(np.flatnonzero(np.isin(group_of_row, part)) for part in s) for s in splits]
    return [folds[start : start + N_FOLDS] for start in range(0, len(folds), N_FOLDS)]


def _line(key: tuple[str, int, int], *fold: Any) -> dict[str, Any]:
    """Folds end in any order, so each says which it is."""
    return dict(zip(KEY, key, strict=True)) | score_fold(*fold)
