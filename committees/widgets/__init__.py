"""Interactive pictures for Jupyter."""

from committees.widgets.ballot import ballot
from committees.widgets.controls import ALL
from committees.widgets.explorer import explore
from committees.widgets.jury import jury
from committees.widgets.results import browse_results

__all__ = ["ALL", "ballot", "browse_results", "explore", "jury"]
