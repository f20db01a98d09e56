"""Interactive pictures for Jupyter."""

from committees.widgets.ballot import ballot
from committees.widgets.explorer import ALL, explore
from committees.widgets.jury import jury

__all__ = ["ALL", "ballot", "explore", "jury"]
