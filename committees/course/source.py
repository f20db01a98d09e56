"""Show functions of the package in a notebook, straight from their source."""

import inspect
import re
from collections.abc import Callable
from textwrap import dedent

from IPython.display import display


def show_source(*functions: Callable) -> None:
    """Display highlighted code, folded, with each docstring cut down to its first line."""
    code = "\n\n".join(dedent(inspect.getsource(function)) for function in functions)
    code = re.sub(r'r?"""([^\n]*?)(\n.*?)??"""', r'"""\1"""', code, flags=re.DOTALL)
    summary = "The package's " + ", ".join(f"<code>{f.__qualname__}</code>" for f in functions)
    # Markdown keeps its fold and its colours in a notebook that is not trusted yet.
    fold = f"<details><summary>{summary}</summary>\n\n```python\n{code}```\n\n</details>"
    display({"text/markdown": fold, "text/plain": code}, raw=True)
