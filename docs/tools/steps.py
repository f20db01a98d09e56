"""Record the states of a widget that a cell's "steps" metadata names."""

import hashlib
import json
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import nbclient
import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook
from traitlets.config import Config

ROOT = Path(__file__).parents[2]
CACHE = ROOT / ".steps_cache"
KERNEL = Config(
    KernelManager={"transport_encryption": "auto"}, NotebookClient={"store_widget_state": False}
)


def record(notebook: NotebookNode) -> list[list[NotebookNode]]:
    """For each cell, the output that holds the picture of each of its steps."""
    script: list[tuple[int | None, str]] = []  # code, and the place of the cell whose step it is
    for place, cell in enumerate(notebook.cells):
        if cell.cell_type == "code":
            script.append((None, cell.source))
            script += [(place, code) for _, code in cell.metadata.get("steps", [])]
    while script and script[-1][0] is None:
        script.pop()  # nothing after the last step need run
    pictures: list[list[NotebookNode]] = [[] for _ in notebook.cells]
    for (owner, code), cell in zip(script, _run([code for _, code in script]), strict=True):
        if owner is not None:
            drawn = [output for output in cell.outputs if "image/png" in output.get("data", {})]
            if not drawn:
                raise ValueError(f"This step must end in a widget, but it drew nothing:\n{code}")
            pictures[owner].append(drawn[-1])
    return pictures


def _run(script: list[str]) -> list[NotebookNode]:
    """Run cells in a fresh kernel, unless the same cells have been run on the same package."""
    if not script:
        return []
    key = hashlib.sha256(json.dumps([script, package_digest()]).encode()).hexdigest()
    stored = CACHE / f"{key[:20]}.ipynb"
    if not stored.exists():
        notebook = new_notebook(cells=[new_code_cell(code) for code in script])
        with TemporaryDirectory(ignore_cleanup_errors=True) as empty:
            nbclient.execute(notebook, cwd=empty, kernel_name="python3", config=KERNEL)
        CACHE.mkdir(exist_ok=True)
        nbformat.write(notebook, stored.with_suffix(".part"))
        stored.with_suffix(".part").replace(stored)
    return nbformat.read(stored, as_version=4).cells


@cache
def package_digest() -> str:
    """It changes whenever the package's code or data do."""
    files = sorted([*ROOT.glob("committees/**/*.*"), *ROOT.glob("data/**/*.*")])
    contents = (file.read_bytes() for file in files if "__pycache__" not in file.parts)
    return hashlib.sha256(b"".join(contents)).hexdigest()
