"""The problems on which the measure "sharp" was designed. None is among the paper's tables.

python benchmarks/sharp_design.py [--quick]

The design used the seeds 0 to 9. This prints accuracies for seeds that it never saw.
"""

import argparse
from itertools import islice

import numpy as np
import pandas as pd
from sklearn import datasets

from committees.benchmark.data import Data
from committees.benchmark.fold import TrainedFold

COLUMNS = {
    "plain voting": "single voting",
    "(17)": "cv weighting G+LWcv",
    "sharp": "cv weighting sharp",
    "stacking": "stacking",
}


def problems(seed):
    """Yield (name, X, y, number of training rows). The other rows are for testing."""
    rng = np.random.default_rng(seed)
    for name in ("iris", "breast_cancer", "digits"):
        X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
        yield name, X, y, min(500, len(y) * 2 // 3)
    X, y = datasets.load_diabetes(return_X_y=True)
    yield "diabetes", X, y > np.median(y), 300

    def generated(name, n_training, make, *args, **kwargs):
        return name, *make(n_training + 1000, *args, random_state=seed, **kwargs), n_training

    yield generated("moons", 300, datasets.make_moons, noise=0.3)
    yield generated("circles", 300, datasets.make_circles, noise=0.15, factor=0.6)
    yield generated("blobs", 200, datasets.make_blobs, 6, centers=6, cluster_std=5)
    yield generated("hastie", 500, datasets.make_hastie_10_2)
    for n, columns, informative, classes, clusters, flip in [
        (200, 30, 8, 2, 2, 0.02),
        (600, 12, 8, 2, 3, 0.02),
        (700, 20, 5, 2, 1, 0.3),
        (250, 9, 5, 5, 2, 0.05),
        (800, 10, 8, 8, 2, 0.0),
        (300, 6, 3, 2, 2, 0.3),
    ]:
        shape = {"n_classes": classes, "n_clusters_per_class": clusters, "flip_y": flip}
        name = f"clusters {n}x{columns}"
        yield generated(
            name, n, datasets.make_classification, columns, n_informative=informative, **shape
        )
    X, y = datasets.make_friedman1(1400, noise=1, random_state=seed)
    yield "friedman", X, np.digitize(y, np.quantile(y, [0.33, 0.67])), 400
    X, y = datasets.make_friedman3(1400, noise=0.1, random_state=seed)
    yield "ratios", X, y > np.median(y), 400

    X = rng.lognormal(size=(1400, 10))
    yield "skewed", X, np.log(X[:, :4]).sum(axis=1) + rng.normal(0, 1.5, len(X)) > 1, 400
    X = rng.normal(size=(1500, 8))
    yield "linear", X, (X @ rng.normal(size=(8, 3))).argmax(axis=1), 500
    X = rng.integers(3, size=(1400, 7))
    yield "rules", pd.DataFrame(X).astype(str), (X[:, 0] == X[:, 1]) | (X[:, 4] == 0), 250
    X = rng.integers(2, size=(1700, 14))
    y = X[:, :3].all(axis=1) | (X[:, 3:6].all(axis=1)) | (X[:, 6] & ~X[:, 0] & X[:, 7]).astype(bool)
    yield "clauses", pd.DataFrame(X).astype(str), y ^ (rng.random(len(y)) < 0.02), 700
    y = rng.integers(4, size=1300)
    X = rng.integers(2, size=(4, 12))[y] ^ (rng.random((len(y), 12)) < 0.2)
    yield "noisy codes", pd.DataFrame(X).astype(str), y, 300


def accuracies(X, y, n_training, seed):
    training, test = np.split(np.random.default_rng(seed).permutation(len(y)), [n_training])
    data = Data(pd.DataFrame(X), y)
    fold = TrainedFold(data.take(training), data.take(test).X, None, seed)
    answers = fold.committees({}) | fold.baselines()
    classes = fold.committee.classes_
    return {name: 100 * np.mean(classes[answers[c]] == y[test]) for name, c in COLUMNS.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--quick", action="store_true", help="two problems, to try the script")
    seeds, n_problems = ([10], 2) if parser.parse_args().quick else (range(10, 14), None)
    runs = [
        {"problem": name, **accuracies(X, y, n_training, seed)}
        for seed in seeds
        for name, X, y, n_training in islice(problems(seed), n_problems)
    ]
    table = pd.DataFrame(runs).groupby("problem").mean()
    summary = {"mean": table.mean(), "mean rank": table.rank(axis=1, ascending=False).mean()}
    print(pd.concat([table, pd.DataFrame(summary).T]).round(2).to_string())
