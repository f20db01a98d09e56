"""Data to learn from: 2-D toys, the paper's benchmark tables and your own files."""

from committees.datasets.uci import TABLE_NAMES, load

__all__ = ["TABLE_NAMES", "load"]
