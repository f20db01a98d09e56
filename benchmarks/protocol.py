"""How much does sharing one training save? Run: python benchmarks/protocol.py [TABLE]

Both sides score the 20 columns of Table 1 on the same ten folds, on one core, and must agree.
"""

import sys
from time import process_time

import numpy as np
import pandas as pd
from sklearn.model_selection import cross_val_score
from threadpoolctl import threadpool_limits

from committees import Committee, paper_members
from committees.benchmark import COMMITTEES, RECONSTRUCTION, outer_folds, run_benchmark
from committees.benchmark.fold import TrainedFold
from committees.datasets import load

FIFTEEN = [name for group in RECONSTRUCTION.values() for name in group]


def ordinary_classifiers() -> dict[str, Committee]:
    alone = {"cv_members": False, "competence": (), "rule": "voting"}
    members = {name: Committee([(name, member)], **alone) for name, member in paper_members()}
    return members | {name: Committee(**COMMITTEES[name]._asdict()) for name in FIFTEEN}


def shared_scores(X, y, folds) -> pd.DataFrame:
    """The benchmark's own steps, for these 20 columns alone."""
    lines = []
    for train, test in folds:
        fold = TrainedFold(X.iloc[train], y.iloc[train], X.iloc[test], members=None, seed=0)
        answers = fold.members() | {name: fold.decide(name).winners for name in FIFTEEN}
        truth = np.searchsorted(fold.committee.classes_, y.iloc[test])
        lines.append({name: np.mean(answer == truth) for name, answer in answers.items()})
    return pd.DataFrame(lines)


def main(table: str = "liver") -> None:
    X, y = load(table)
    (folds,) = outer_folds(y, repeats=1, seed=0)
    results = run_benchmark(table, repeats=1, rivals=[], n_jobs=1, progress=False)
    with threadpool_limits(1):
        start = process_time()
        ours = shared_scores(X, y, folds)
        middle = process_time()
        theirs = {n: cross_val_score(c, X, y, cv=folds) for n, c in ordinary_classifiers().items()}
        shared, separate = middle - start, process_time() - middle
    for scores in (ours, results.accuracy):
        np.testing.assert_allclose(scores[list(theirs)], pd.DataFrame(theirs))

    everything = results.folds["committee_seconds"].sum()
    print(f"{table}, 10 folds, CPU seconds; all {len(theirs)} columns agree")
    print(f"20 columns, one cross_val_score each {separate:6.1f}")
    print(
        f"20 columns, one training             {shared:6.1f}  {separate / shared:.1f}x (target 8)"
    )
    print(f"all 48 committees, one training      {everything:6.1f}  {separate / everything:.1f}x")


if __name__ == "__main__":
    main(*sys.argv[1:])
