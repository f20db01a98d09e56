"""How much does sharing one training save? Run: python benchmarks/protocol.py [TABLE]

Both sides score the 20 columns of Table 1 on the same ten folds, on one core, and must agree.
The shared side also decides all the other committees, since the benchmark always does.
"""

import sys
from time import process_time

import numpy as np
from sklearn.model_selection import cross_val_score
from threadpoolctl import threadpool_limits

from committees import Committee, paper_members
from committees.benchmark import COMMITTEES, RECONSTRUCTION, run_benchmark
from committees.benchmark.protocol import outer_folds
from committees.datasets import load

TARGET = 8


def ordinary_classifiers() -> dict[str, Committee]:
    alone = {"cv_members": False, "competence": (), "rule": "voting"}
    members = {name: Committee([(name, member)], **alone) for name, member in paper_members()}
    names = [name for group in RECONSTRUCTION.values() for name in group]
    return members | {name: Committee(**COMMITTEES[name]._asdict()) for name in names}


def main(table: str = "liver") -> None:
    X, y = load(table)
    (folds,) = outer_folds(y, repeats=1, seed=0)
    Committee().fit(X, y).predict(X)  # neither side pays for the first imports

    results = run_benchmark(table, repeats=1, rivals=[], n_jobs=1, progress=False)
    shared = results.folds["committee_seconds"].sum()

    start = process_time()
    with threadpool_limits(1):
        scores = {n: cross_val_score(c, X, y, cv=folds) for n, c in ordinary_classifiers().items()}
    separate = process_time() - start

    for name, expected in scores.items():
        np.testing.assert_allclose(results.accuracy[name], expected, err_msg=name)
    print(f"{table}, 10 folds, CPU seconds; all {len(scores)} columns agree")
    print(f"one cross_val_score for each column  {separate:6.1f}")
    print(f"one training for all 48 committees   {shared:6.1f}")
    print(f"ratio {separate / shared:.1f} (target {TARGET})")


if __name__ == "__main__":
    main(*sys.argv[1:])
