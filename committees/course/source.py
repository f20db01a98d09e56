"""Show functions of the package in a notebook, straight from their source."""

import inspect
import re
from collections.abc import Callable
from textwrap import dedent
from typing import Any

from IPython.display import display


def show_source(*functions: Callable[..., Any]) -> None:
    """Display highlighted code, folded, with each docstring cut down to its first line."""
    code = "\n\n".join(dedent(inspect.getsource(function)) for function in functions)
    code = re.sub(r'r?"""([^\n]*?)(\n.*?)??"""', r'"""\1"""', code, flags=re.DOTALL)
    names = ", ".join(f"<code>{function.__qualname__}</code>" for function in functions)
    # Markdown keeps its fold and its colours in a notebook that is not trusted yet.
    fold = (
        f"<details><summary>The package's {names}</summary>\n\n```python\n{code}```\n\n</details>"
    )
    display({"text/markdown": fold, "text/plain": code}, raw=True)
