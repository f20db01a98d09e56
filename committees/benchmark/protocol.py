"""The paper's protocol: repeated, stratified 10-fold cross-validation of every column."""

import warnings
from collections.abc import Iterable, Mapping
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from sklearn.model_selection import RepeatedStratifiedKFold
from sklearn.utils import check_scalar
from tqdm import tqdm

from committees._support.checks import checked_labels
from committees.benchmark import store
from committees.benchmark.columns import tree_rivals
from committees.benchmark.fold import score_fold
from committees.benchmark.results import Results
from committees.benchmark.settings import N_FOLDS, settings_of
from committees.datasets import TABLE_NAMES, load
from committees.members import paper_members


def run_benchmark(
    tables: str | Iterable[str] | Mapping[str, tuple[Any, Any]] = TABLE_NAMES,
    *,
    repeats: int = 10,
    members: Any = None,
    rivals: Any = None,
    out: str | Path | None = None,
    n_jobs: int = -1,
    seed: int = 0,
    progress: bool = True,
) -> Results:
    """Score the members, all 48 committees and the rivals on the same folds.

    `tables` are names of shipped tables, or `{name: (X, y)}`. `members` and `rivals` are lists of
    (name, classifier); None means `paper_members()` and `tree_rivals()`. With `out`, each fold
    is saved in that folder as it ends, and folds that are already there are not run again.
    """
    check_scalar(repeats, "repeats", Integral, min_val=1)
    data = checked_tables(tables)
    members = paper_members() if members is None else list(members)
    rivals = tree_rivals() if rivals is None else list(rivals)
    settings = settings_of(data, members, rivals, seed)
    splits = {name: outer_folds(y, repeats, seed) for name, (_, y) in data.items()}
    # Repetition by repetition, so that an unfinished run already covers every table.
    keys = [(name, r, f) for r in range(repeats) for name in data for f in range(N_FOLDS)]

    done = {}
    if out is not None:
        store.open_store(Path(out), settings)
        done = {store.key_of(line): line for line in store.read_lines(Path(out))}
    jobs = [
        delayed(_line)((name, r, f), *data[name], splits[name][r][f], members, rivals, seed)
        for name, r, f in keys
        if (name, r, f) not in done
    ]
    # Progress is counted in rows, since a fold of a large table takes longer.
    n_rows = {name: len(y) for name, (_, y) in data.items()}
    with tqdm(
        total=sum(n_rows[key[0]] for key in keys),
        initial=sum(n_rows[key[0]] for key in keys if key in done),
        bar_format="{percentage:3.0f}%|{bar}| {elapsed} gone, {remaining} left",
        smoothing=0,
        disable=not (progress and jobs),
    ) as bar:
        for line in Parallel(n_jobs, return_as="generator_unordered", batch_size=1)(jobs):
            if out is not None:
                store.append_line(Path(out), settings, line)
            done[store.key_of(line)] = line
            bar.update(n_rows[line["table"]])
    return store.as_results(settings, [done[key] for key in keys])


def outer_folds(y: Any, repeats: int, seed: int) -> list[list[tuple[np.ndarray, np.ndarray]]]:
    """The training and test rows of `[repeat][fold]`. More repeats leave the first as they are."""
    splitter = RepeatedStratifiedKFold(n_splits=N_FOLDS, n_repeats=repeats, random_state=seed)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")  # glass has one of 9 rows
        folds = list(splitter.split(y, y))
    return [folds[start : start + N_FOLDS] for start in range(0, len(folds), N_FOLDS)]


def checked_tables(tables: Any) -> dict[str, tuple[pd.DataFrame, np.ndarray]]:
    """{name: (X, y)}, from any form that `run_benchmark` takes."""
    if not isinstance(tables, Mapping):
        names = [tables] if isinstance(tables, str) else list(tables)
        if not all(isinstance(name, str) for name in names):
            raise ValueError("Give tables as names, or your own data as {'a name': (X, y)}.")
        tables = {name: load(name) for name in names}
    if not tables:
        raise ValueError("Give at least one table.")
    data = {str(name): (pd.DataFrame(X), checked_labels(X, y)) for name, (X, y) in tables.items()}
    for name, (_, y) in data.items():
        sizes = np.sort(np.unique(y, return_counts=True)[1])
        if len(sizes) < 2 or sizes[-1] < N_FOLDS or sizes[-2] < 2:
            raise ValueError(
                f"The table {name!r} is too small for {N_FOLDS} folds. It needs a class of at "
                f"least {N_FOLDS} rows and another of at least 2."
            )
    return data


def _line(key: tuple[str, int, int], *fold: Any) -> dict[str, Any]:
    """Folds end in any order, so each says which it is."""
    return dict(zip(store.KEY, key, strict=True)) | score_fold(*fold)
