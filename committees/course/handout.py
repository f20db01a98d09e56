"""Copy the lessons to a student's folder, and bring them up to date without touching any work."""

import hashlib
import json
import os
from itertools import count
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from committees._support.shipped import shipped

NO_SOLUTIONS = ".without-solutions"  # an empty file by which a folder remembers


def lessons() -> list[Path]:
    """The package's own copy of each lesson, in order."""
    return sorted(shipped("notebooks").glob("[0-9]*.ipynb"))


def hand_out(folder: Path, *, solutions: bool = True) -> dict[Path, str]:
    """The current copy of each lesson in `folder`, in order, with any news for its reader."""
    folder.mkdir(parents=True, exist_ok=True)
    tags = [_tags(read(path)) for path in sorted(folder.glob("[0-9][0-9]-*.ipynb"))]
    has_solutions = ["solution" in found for found in tags if "exercise" in found]
    if not solutions and any(has_solutions):
        raise ValueError(f"{folder} has solutions in it, so nothing was changed. Use a new folder.")
    # A folder from the first release has no marker, so its lessons have to tell.
    if not solutions or has_solutions.count(False) > has_solutions.count(True):
        (folder / NO_SOLUTIONS).touch()
    return dict(_deliver(lesson, folder) for lesson in lessons())


def _deliver(lesson: Path, folder: Path) -> tuple[Path, str]:
    notebook = nbformat.read(lesson, as_version=4)
    if (folder / NO_SOLUTIONS).exists():
        notebook.cells = [cell for cell in notebook.cells if not is_solution(cell)]
    version = notebook.metadata["handed_out"] = _fingerprint(notebook)
    path, news, numbers = folder / lesson.name, "", count(1)
    while path.exists():
        copy = read(path)
        then, now = copy.metadata.get("handed_out"), _fingerprint(copy)
        if version in (then, now):
            return path, ""
        if then == now:
            news = f"{path.name} was untouched, and is now the new version."
            break
        path = folder / f"{lesson.stem}-new{next(numbers)}.ipynb"
        news = f"{lesson.name} may hold your work, and is kept. The new version is {path.name}."
    write(notebook, path)
    return path, news


def is_solution(cell: NotebookNode) -> bool:
    """A listing of the package's source gives an answer away, just as a solution does."""
    return "solution" in cell.metadata.get("tags", []) or cell.source.startswith("show_source(")


def _tags(notebook: NotebookNode) -> set[str]:
    return {tag for cell in notebook.cells for tag in cell.metadata.get("tags", [])}


def _fingerprint(notebook: NotebookNode) -> str:
    """Running and saving leave this alone, although they change outputs and add an empty cell."""
    cells = [cell for cell in notebook.cells if cell.source]
    work = [(c.source, c.get("attachments") or {}, c.metadata.get("slideshow")) for c in cells]
    return hashlib.sha256(json.dumps(work, sort_keys=True).encode()).hexdigest()


def read(path: Path) -> NotebookNode:
    """A student's notebook, or one with no cells if the file is broken in any way."""
    try:
        notebook = nbformat.reader.reads(path.read_bytes())
        nbformat.validate(notebook, version=4, relax_add_props=True)
        return notebook
    except Exception:
        return nbformat.v4.new_notebook()


def write(notebook: NotebookNode, path: Path) -> None:
    """Write all of the notebook or, if the disk is full or the run is stopped, none of it."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        nbformat.write(notebook, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
