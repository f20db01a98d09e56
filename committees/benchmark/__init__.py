"""The paper's experiment: run it, store it, and test what it shows."""

from committees.benchmark.columns import COMMITTEES, RECONSTRUCTION, tree_rivals
from committees.benchmark.protocol import run_benchmark
from committees.benchmark.store import Results, load_results

__all__ = [
    "COMMITTEES",
    "RECONSTRUCTION",
    "Results",
    "load_results",
    "run_benchmark",
    "tree_rivals",
]
