"""Data to learn from: 2-D toys, the paper's benchmark tables and your own files."""

from committees.datasets.copies import copy_groups
from committees.datasets.own_table import inspect_table, read_table
from committees.datasets.toys import TOY_NAMES, toy
from committees.datasets.uci import TABLE_NAMES, load

__all__ = ["TABLE_NAMES", "TOY_NAMES", "copy_groups", "inspect_table", "load", "read_table", "toy"]
