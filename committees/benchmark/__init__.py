"""The paper's experiment: run it, store it, and test what it shows."""

from committees.benchmark import statistics as statistics
from committees.benchmark.columns import tree_rivals as tree_rivals
from committees.benchmark.protocol import run_benchmark as run_benchmark
from committees.benchmark.report import report as report
from committees.benchmark.results import Results as Results
from committees.benchmark.results import load_results as load_results
from committees.benchmark.table import Table1 as Table1
from committees.benchmark.table import rival_groups as rival_groups
