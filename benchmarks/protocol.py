"""How much does sharing one training save? Run: python benchmarks/protocol.py [TABLE] [--quick]

Both sides score the 20 columns of Table 1 on the same ten folds, on one core, and must agree.
"""

import argparse
from time import process_time

import numpy as np
import pandas as pd
from sklearn.model_selection import cross_val_score
from threadpoolctl import threadpool_limits

from committees import Committee, paper_members
from committees.benchmark import run_benchmark
from committees.benchmark.columns import COMMITTEES, RECONSTRUCTION
from committees.benchmark.data import Data
from committees.benchmark.fold import TrainedFold
from committees.benchmark.protocol import outer_folds
from committees.datasets import load

FIFTEEN = [name for group in RECONSTRUCTION.values() for name in group]


def ordinary_classifiers(members) -> dict[str, Committee]:
    alone = {"cv_members": False, "competence": (), "rule": "voting"}
    singles = {name: Committee([(name, member)], **alone) for name, member in members}
    return singles | {name: Committee(members, **COMMITTEES[name]._asdict()) for name in FIFTEEN}


def shared_scores(X, y, folds, members) -> pd.DataFrame:
    """The benchmark's own steps, for these 20 columns alone."""
    lines = []
    for train, test in folds:
        fold = TrainedFold(Data(X.iloc[train], y.iloc[train]), X.iloc[test], members, seed=0)
        answers = fold.members() | {n: fold.decide(*COMMITTEES[n]).winners for n in FIFTEEN}
        truth = np.searchsorted(fold.committee.classes_, y.iloc[test])
        lines.append({name: np.mean(answer == truth) for name, answer in answers.items()})
    return pd.DataFrame(lines)


def main(table: str, quick: bool) -> None:
    members = paper_members()[:1] if quick else paper_members()
    X, y = load(table)
    (folds,) = outer_folds(y, repeats=1, seed=0)
    results = run_benchmark(table, repeats=1, members=members, rivals=[], n_jobs=1, progress=False)
    with threadpool_limits(1):
        start = process_time()
        ours = shared_scores(X, y, folds, members)
        middle = process_time()
        theirs = {
            n: cross_val_score(c, X, y, cv=folds) for n, c in ordinary_classifiers(members).items()
        }
        shared, separate = middle - start, process_time() - middle
    for scores in (ours, results.accuracy):
        np.testing.assert_allclose(scores[list(theirs)], pd.DataFrame(theirs))

    everything = results.folds["committee_seconds"].sum()
    print(f"{table}, 10 folds, CPU seconds; all {len(theirs)} columns agree")
    print(f"one cross_val_score for each column {separate:6.1f}")
    print(f"one training for these columns      {shared:6.1f}  {separate / shared:.1f}x")
    print(f"one training for all 48 committees  {everything:6.1f}  {separate / everything:.1f}x")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("table", nargs="?", default="liver")
    parser.add_argument("--quick", action="store_true", help="one member, to try the script")
    main(**vars(parser.parse_args()))
