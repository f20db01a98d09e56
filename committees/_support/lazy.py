"""A property that is worked out when first read, and then kept."""

import functools
from contextlib import nullcontext
from typing import Any


def cached_property(function: Any) -> Any:
    """Without Python 3.11's lock, which makes committees in threads wait on each other."""
    lazy: Any = functools.cached_property(function)
    lazy.lock = nullcontext()
    return lazy
