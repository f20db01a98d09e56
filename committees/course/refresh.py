"""Run lessons from a fresh kernel and store their outputs, ready to commit.

This is for authors, and needs the extra: pip install -e ".[author]".
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient

from committees._support.saving import keep_pictures
from committees.course.handout import lessons, write

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def refresh(path: Path) -> None:
    """Rewrite one notebook, or leave it as it was if a cell fails."""
    notebook = nbformat.read(path, as_version=4)
    with TemporaryDirectory(ignore_cleanup_errors=True) as empty:  # a lesson needs no side files
        client = NotebookClient(notebook, record_timing=False, coalesce_streams=True)
        client.execute(cwd=empty)
    notebook.metadata = nbformat.from_dict(METADATA)  # without widget state or version numbers
    keep_pictures(notebook)
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        for output in cell.get("outputs", []):
            _tidy(output, cell)
    write(notebook, path)


def _tidy(output: nbformat.NotebookNode, cell: nbformat.NotebookNode) -> None:
    """A picture needs its alt text, and a warning would name this machine's paths."""
    if output.get("name") == "stderr":
        raise ValueError(f"This cell wrote to stderr:\n{cell.source}\n\n{output.text}")
    if "image/png" in output.get("data", {}):
        alt = cell.metadata.get("alt") or output.metadata.get("image/png", {}).get("alt")
        if not alt:
            raise ValueError(f'This cell draws, so its metadata needs an "alt":\n{cell.source}')
        output.metadata["image/png"] = output.metadata.get("image/png", {}) | {"alt": alt}


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m committees.course.refresh", description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: every lesson")
    for lesson in parser.parse_args().notebooks or lessons():
        print(f"{lesson.name}: ", end="", flush=True)  # first, so that an error shows whose it is
        refresh(lesson)
        print(f"{lesson.stat().st_size // 1000} kB")
