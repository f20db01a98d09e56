"""Show a function of the package in a notebook, straight from its source."""

import inspect
import re
from collections.abc import Callable
from textwrap import dedent
from typing import Any

from IPython.display import display


def show_source(function: Callable[..., Any]) -> None:
    """Display highlighted code, with the docstring cut down to its first line."""
    code = dedent(inspect.getsource(function))
    code = re.sub(r'r?"""([^\n]*?)(\n.*?)??"""', r'"""\1"""', code, count=1, flags=re.DOTALL)
    display({"text/markdown": f"```python\n{code}```", "text/plain": code}, raw=True)
