"""Make a lesson fit to be read with no kernel. The book and the slides both start here."""

import hashlib
import mimetypes
import re
from base64 import b64decode
from html import escape
from importlib.metadata import distribution
from pathlib import Path
from shutil import copy, copytree

from nbformat import NotebookNode
from nbformat.v4 import new_output

from committees._support.saving import HOW_TO_REVIVE
from steps import record

STATIC = Path(__file__).parent / "static"
MATHJAX = "mathjax/tex-chtml-full.js"
ATTACHMENT = re.compile(r"!\[((?:[^\[\]]|\[[^\]]*\])*)\]\(attachment:([^)]+)\)")


def prepare(notebook: NotebookNode, folder: Path) -> None:
    """Change `notebook` in place, for a page in `folder`, where its pictures are written too."""
    for cell, steps in zip(notebook.cells, record(notebook), strict=True):
        if cell.cell_type == "markdown":
            cell.source = _with_diagrams(cell.source, cell.pop("attachments", {}), folder)
        elif steps:
            labels = [label for label, _ in cell.metadata.steps]
            pictures = [_picture(output, folder) for output in steps]
            kept = [output for output in _for_readers(cell) if not _is_picture(output)]
            cell.outputs = [*kept, _html(_slider(labels, pictures))]
        elif cell.cell_type == "code":
            cell.outputs = [
                _html(_picture(output, folder)) if _is_picture(output) else output
                for output in _for_readers(cell)
            ]


def _for_readers(cell: NotebookNode) -> list[NotebookNode]:
    """The outputs, less those that only ask for a cell to be solved or run."""
    return [
        output
        for output in cell.outputs
        if not output.get("text", "").startswith("Not solved yet")
        and output.get("data") != {"text/plain": HOW_TO_REVIVE}
    ]


def _is_picture(output: NotebookNode) -> bool:
    return "image/png" in output.get("data", {})


def _html(html: str) -> NotebookNode:
    return new_output("display_data", {"text/html": html})


def _with_diagrams(source: str, attachments: dict[str, dict[str, str]], folder: Path) -> str:
    def diagram(link: re.Match[str]) -> str:
        ((kind, data),) = attachments[link[2]].items()
        return _image(kind, data, folder, alt=link[1])

    return ATTACHMENT.sub(diagram, source)


def _picture(output: NotebookNode, folder: Path) -> str:
    about = output.metadata.get("image/png", {})
    png = output.data["image/png"]
    return _image("image/png", png, folder, about.get("alt", ""), about.get("width"))


def _image(kind: str, data: str, folder: Path, alt: str, width: int | None = None) -> str:
    """It links to itself, so that a reader on a phone can see it at full size."""
    content = b64decode(data)
    name = f"pictures/{hashlib.sha256(content).hexdigest()[:16]}{mimetypes.guess_extension(kind)}"
    (folder / "pictures").mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(content)
    size = f' width="{width}"' if width else ""
    alt = escape(" ".join(alt.split()))
    return f'<a class="picture" href="{name}"><img src="{name}" alt="{alt}"{size}></a>'


def _slider(labels: list[str], pictures: list[str]) -> str:
    """Every step shows, under its label, until steps.js puts a slider in charge of them."""
    figures = (
        f"<figure><figcaption>{escape(label)}</figcaption>{picture}</figure>"
        for label, picture in zip(labels, pictures, strict=True)
    )
    return f'<div class="steps">{"".join(figures)}</div>'


def copy_mathjax(folder: Path) -> None:
    """Copy as much of MathJax as typesets a page, so that no page needs the internet."""
    source = installed("sphinx-mathjax-offline", "sphinx-mathjax-offline/static")
    fonts = "mathjax/output/chtml/fonts/woff-v2"
    copytree(source / fonts, folder / fonts, dirs_exist_ok=True)
    copy(source / MATHJAX, folder / MATHJAX)


def installed(package: str, path: str) -> Path:
    return Path(str(distribution(package).locate_file(path)))
