"""The paper's experiment: run it, store it, and test what it shows."""

from committees.benchmark import statistics
from committees.benchmark.columns import COMMITTEES, RECONSTRUCTION, tree_rivals
from committees.benchmark.protocol import outer_folds, run_benchmark
from committees.benchmark.report import report
from committees.benchmark.results import Results, load_results
from committees.benchmark.table import Table1, paper_groups, rival_groups

__all__ = [
    "COMMITTEES",
    "RECONSTRUCTION",
    "Results",
    "Table1",
    "load_results",
    "outer_folds",
    "paper_groups",
    "report",
    "rival_groups",
    "run_benchmark",
    "statistics",
    "tree_rivals",
]
