"""The Sphinx extension that makes one book of the lessons, the manual and the source."""

import inspect
import json
import re
from pathlib import Path
from textwrap import indent
from typing import Any

import nbformat
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

import slides
from committees import equations
from pages import MATHJAX, copy_mathjax, prepare

FRONT_DOOR = """<!DOCTYPE html>
<html lang="en"><meta charset="utf-8"><title>committees</title>
<meta http-equiv="refresh" content="0; url={0}.html"><a href="{0}.html">Open the book</a></html>
"""


def setup(app: Sphinx) -> None:
    # With the whole repository as its source, Sphinx reads every page where it lies,
    # and a relative link means in the book what it means in a clone.
    app.srcdir = app.confdir.parent
    app.config.mathjax_path = MATHJAX
    app.connect("builder-inited", keep_scratch_files_together, priority=900)
    app.connect("env-get-outdated", lessons_in)
    app.connect("source-read", read_lesson)
    app.connect("autodoc-process-docstring", add_source_of_equation)
    app.connect("build-finished", add_files)


def keep_scratch_files_together(app: Sphinx) -> None:
    """myst-nb would leave its copies of the lessons beside the site."""
    env: Any = app.env
    env.mystnb_config = env.mystnb_config.copy(output_folder=str(app.doctreedir / "myst-nb"))


def lessons_in(app: Sphinx, env: BuildEnvironment, *_: set[str]) -> list[str]:
    """Every lesson is read on every build, because its steps change with the package."""
    return [name for name in env.found_docs if name.startswith("notebooks/")]


def read_lesson(app: Sphinx, name: str, source: list[str]) -> None:
    path = Path(app.env.doc2path(name))
    if path.suffix != ".ipynb":
        return
    notebook = nbformat.reads(source[0], as_version=4)
    prepare(notebook, app.outdir / "notebooks")
    for cell in notebook.cells:
        if cell.source.startswith("show_source("):  # the listing's own fold says what it holds
            cell.metadata.setdefault("tags", []).append("remove-input")
    forms = [f"[Download the notebook](path:{path.name})"]
    if path.name in [lesson.name for lesson in slides.DECKS.values()]:
        forms.append(f'<a href="../slides/{path.stem}.html">Open the slides</a>')
    notebook.cells[0].source += "\n\n" + " · ".join(forms)
    source[0] = json.dumps(notebook)


def add_source_of_equation(
    app: Sphinx, kind: str, name: str, thing: Any, options: Any, lines: list[str]
) -> None:
    """book.css puts the meaning and the source side by side, above the example."""
    if kind == "function" and name.startswith(f"{equations.__name__}."):
        code = re.sub(r' +r?""".*?"""\n', "", inspect.getsource(thing), count=1, flags=re.DOTALL)
        words, prompt, example = "\n".join(lines).partition(">>>")
        meaning = ".. container:: meaning\n\n" + indent(words, "   ")
        source = ".. code-block:: python\n   :class: source\n\n" + indent(code, "   ")
        lines[:] = f"{meaning}\n\n{source}\n{prompt}{example}".split("\n")


def add_files(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.format == "html":
        copy_mathjax(app.outdir / "_static")
        slides.build([*slides.DECKS.values()], app.outdir / "slides")
        door = FRONT_DOOR.format(app.config.root_doc)
        (app.outdir / "index.html").write_text(door, encoding="utf-8")
