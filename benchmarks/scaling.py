"""How time and memory grow with the training rows, and the memory of a million predictions.

    python benchmarks/scaling.py                      about a minute; fewer queries in the ball
    python benchmarks/scaling.py --full --rows 5000   the whole million in the ball too

A ball that holds most rows costs queries × rows, so --full takes minutes at 5,000 rows and over
ten times as long at 50,000. The exit status is 1 if a process reaches 1 GB.
"""

import argparse
import sys
import tracemalloc
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from time import perf_counter
from typing import Any
from unittest.mock import patch

import numpy as np
import pandas as pd
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier

from committees import Committee
from committees.neighborhood import NeighborSearch

MEMBERS = [
    ("bayes", GaussianNB()),
    ("lda", LinearDiscriminantAnalysis()),
    ("tree", DecisionTreeClassifier(max_depth=3)),
]
COLUMNS = 4
RADIUS = 4.0  # in standard deviations; the tables show the share of rows inside
BALL_PAIRS = 130_000_000  # queries × rows that the ball gets without --full
LIMIT_MB = 1000


def table(rows: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Three overlapping Gaussian classes."""
    random = np.random.default_rng(seed)
    y = random.integers(3, size=rows)
    return random.normal(size=(rows, COLUMNS)) + np.eye(3, COLUMNS)[y], y


class Stopwatch:
    """Adds up the seconds spent in the members, in the search, and in all the rest."""

    def __init__(self) -> None:
        self.seconds = {"members": 0.0, "search": 0.0, "rest": 0.0}
        self.part, self.since = "rest", perf_counter()

    def switch(self, part: str) -> str:
        now, before = perf_counter(), self.part
        self.seconds[before] += now - self.since
        self.part, self.since = part, now
        return before

    def timed(self, part: str, function: Callable) -> Callable:
        def call(*args: Any, **kwargs: Any) -> Any:
            before = self.switch(part)
            try:
                return function(*args, **kwargs)
            finally:
                self.switch(before)

        return call

    @contextmanager
    def running(self) -> Iterator[None]:
        def find(*args: Any, original: Callable = NeighborSearch.find) -> Iterator:
            # The search is a generator: it works when it is asked for the next block.
            return iter(partial(self.timed("search", next), original(*args), None), None)

        with ExitStack() as patches:
            patches.enter_context(patch.object(NeighborSearch, "find", find))
            methods = [(NeighborSearch, "__init__", "search")] + [
                (type(member), name, "members")
                for _, member in MEMBERS
                for name in ("fit", "predict", "predict_proba")
            ]
            for owner, name, part in methods:
                timed = self.timed(part, getattr(owner, name))
                patches.enter_context(patch.object(owner, name, timed))
            self.since = perf_counter()
            yield
            self.switch("rest")


def cost(work: Callable) -> dict[str, float]:
    """The least of three timings. Tracing slows Python, so memory has a run of its own."""
    runs = []
    for _ in range(3):
        with (stopwatch := Stopwatch()).running():
            work()
        runs.append(stopwatch.seconds)
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return {f"{part} s": min(run[part] for run in runs) for part in runs[0]} | {"MB": peak / 1e6}


def costs(rows: int, queries: int) -> dict[str, dict[str, float]]:
    (X, y), (points, _) = table(rows, seed=0), table(queries, seed=1)
    nearest = Committee(MEMBERS).fit(X, y)
    ball, few = nearest.variant(radius=RADIUS), points[: max(1, queries // 100)]
    return {
        "fit": cost(lambda: Committee(MEMBERS).fit(X, y)),
        f"predict {len(points):,}, 5 nearest": cost(lambda: nearest.predict(points)),
        f"predict {len(few):,}, ball": cost(lambda: ball.predict(few)),
    }


def growth(sizes: list[int], queries: int) -> pd.DataFrame:
    by_size = {f"{rows:,}": pd.DataFrame(costs(rows, queries)).T for rows in sizes}
    if len(sizes) > 1:
        first, *_, last = by_size.values()
        by_size[f"x {sizes[-1] / sizes[0]:g}"] = last / first
    stacked = pd.concat(by_size, names=["rows", "step"]).swaplevel()
    return stacked.loc[stacked.index.unique("step")]


def peak_megabytes() -> float:
    """The most memory that this process has held, with Python and its libraries."""
    if sys.platform == "win32":
        import psutil  # comes with JupyterLab

        return psutil.Process().memory_info().peak_wset / 1e6
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def predict_many(rows: int, queries: int, radius: float | None) -> dict[str, Any]:
    committee = Committee(MEMBERS, radius=radius).fit(*table(rows, seed=0))
    points, classes = table(queries, seed=1)
    start = perf_counter()
    predicted = committee.predict(points)
    seconds, peak = perf_counter() - start, peak_megabytes()
    neighbors = committee.decide(committee.query(points[:100])).n_neighbors.mean()
    return {
        "rows": f"{rows:,}",
        "neighbours": f"ball, {neighbors / rows:.0%} of rows" if radius else "5 nearest",
        "queries": f"{queries:,}",
        "accuracy": np.mean(predicted == classes),
        "seconds": seconds,
        "peak MB": round(peak),
    }


def in_new_process(function: Callable, *args: Any) -> Any:
    """A process's peak never falls, so each measurement needs its own."""
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        return pool.submit(function, *args).result()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--rows", type=int, nargs="+", default=[5_000, 50_000])
    parser.add_argument("--queries", type=int, default=1_000_000)
    parser.add_argument("--full", action="store_true", help="give the ball all the queries")
    args = parser.parse_args()
    sizes, digits = sorted(set(args.rows)), "{:.3f}".format

    print("Growth. 'rest' is the committee's own time; MB is the peak of all traced allocations.")
    print("Growth is at most linear where the ratio is no more than that of the rows.")
    growing = in_new_process(growth, sizes, max(1, args.queries // 50))
    print(growing.to_string(float_format=digits), flush=True)

    print(f"\nMany queries. The peak is the whole process's, and must be under {LIMIT_MB:,} MB.")
    in_ball = {n: args.queries if args.full else min(args.queries, BALL_PAIRS // n) for n in sizes}
    cases = [(n, args.queries, None) for n in sizes] + [(n, in_ball[n], RADIUS) for n in sizes]
    results = pd.DataFrame([in_new_process(predict_many, *case) for case in cases])
    print(results.to_string(index=False, float_format=digits))
    if min(in_ball.values()) < args.queries:
        print(f"The ball got FEWER than {args.queries:,} queries. --full gives it all of them.")
    if results["peak MB"].max() >= LIMIT_MB:
        sys.exit("Over the memory limit.")


if __name__ == "__main__":
    main()
