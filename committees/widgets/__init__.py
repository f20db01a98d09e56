"""Interactive pictures for Jupyter."""

from committees.widgets.ballot import ballot
from committees.widgets.jury import jury

__all__ = ["ballot", "jury"]
