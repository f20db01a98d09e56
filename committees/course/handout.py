"""Copy the lessons to a student's folder."""

from contextlib import suppress
from pathlib import Path

import nbformat

from committees._support.shipped import shipped


def lessons() -> list[Path]:
    """The package's own copy of each lesson, in order."""
    return sorted(shipped("notebooks").glob("[0-9]*.ipynb"))


def is_solution(cell: nbformat.NotebookNode) -> bool:
    """A listing of the package's source gives an answer away, just as a solution does."""
    return "solution" in cell.metadata.get("tags", []) or cell.source.startswith("show_source(")


def hand_out(folder: Path, *, solutions: bool = True) -> list[Path]:
    """Copy the lessons that `folder` lacks, and return the paths of all of them, in order."""
    folder.mkdir(parents=True, exist_ok=True)
    for lesson in lessons():
        notebook = nbformat.read(lesson, as_version=4)
        if not solutions:
            notebook.cells = [cell for cell in notebook.cells if not is_solution(cell)]
        # Mode "x" refuses a file that exists, so a student's work is never overwritten.
        with suppress(FileExistsError), (folder / lesson.name).open("x", encoding="utf-8") as file:
            nbformat.write(notebook, file)
    return [folder / lesson.name for lesson in lessons()]
