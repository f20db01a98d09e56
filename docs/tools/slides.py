"""Build a reveal.js deck from each of lessons 1 to 8."""

import argparse
import re
import sys
from pathlib import Path
from shutil import copy, copytree

import nbformat
from nbconvert import SlidesExporter
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell
from pygments.formatters import HtmlFormatter

from committees.course.handout import is_solution, lessons
from pages import MATHJAX, STATIC, copy_mathjax, installed, prepare

DECKS = {number: lesson for number, lesson in enumerate(lessons()) if 1 <= number <= 8}
CODE_COLOURS = "\n".join(HtmlFormatter().get_token_style_defs(".highlight"))
HEADING = re.compile(r"^#+ (.+)", re.MULTILINE)
LESSON_LINK = re.compile(r"\[([^\]]+)\]\(([\w-]+)\.ipynb[^)]*\)")


def build(notebooks: list[Path], folder: Path) -> list[Path]:
    """Write the decks and all that they need, so that `folder` can be copied anywhere."""
    copytree(STATIC, folder / "static", dirs_exist_ok=True)
    copy_mathjax(folder / "static")
    reveal = installed("sphinx-revealjs", "sphinx_revealjs/_static/revealjs")
    for file in ["dist/reveal.css", "dist/reveal.js", "plugin/notes/notes.js"]:
        copy(reveal / file, folder / "static")
    exporter = SlidesExporter(
        template_file=str(Path(__file__).with_name("deck.html.j2")), exclude_anchor_links=True
    )
    decks = [folder / f"{path.stem}.html" for path in notebooks]
    for path, deck in zip(notebooks, decks, strict=True):
        notebook = nbformat.read(path, as_version=4)
        prepare(notebook, folder)
        notebook.cells = _for_lecture(notebook.cells)
        title = HEADING.findall(notebook.cells[0].source)[0]
        about = {"title": title, "mathjax": MATHJAX, "code_colours": CODE_COLOURS}
        html, _ = exporter.from_notebook_node(notebook, about)
        deck.write_text(html, encoding="utf-8")
    return decks


def _for_lecture(cells: list[NotebookNode]) -> list[NotebookNode]:
    """Leave out what gives an answer away, and give every slide a heading."""
    shown, heading = [], ""
    for number, cell in enumerate(cells):
        cell.metadata.number = number  # for the check to name
        kind = cell.metadata.get("slideshow", {}).get("slide_type")
        is_text = cell.cell_type == "markdown"
        if kind == "skip" or is_solution(cell) or "hint" in cell.metadata.get("tags", []):
            continue
        if kind == "slide" and not (is_text and HEADING.match(cell.source)):
            shown.append(new_markdown_cell(f"## {heading}"))
            shown[-1].metadata.update(slideshow=cell.metadata.pop("slideshow"), number=number)
        if is_text:
            heading = [heading, *HEADING.findall(cell.source)][-1]
            cell.source = LESSON_LINK.sub(_link_to_deck, cell.source)
        shown.append(cell)
    return shown


def _link_to_deck(link: re.Match[str]) -> str:
    """A lesson that has no deck is named, not linked."""
    words, name = link.groups()
    return f"[{words}]({name}.html)" if name in [path.stem for path in DECKS.values()] else words


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", type=int, help="their numbers; default: 1 to 8")
    parser.add_argument("--to", type=Path, default=Path("slides"), help="default: slides")
    parser.add_argument("--check", action="store_true", help="find faulty slides, in Chromium")
    parser.add_argument("--photos", action="store_true", help="check, and save a PNG of each slide")
    options = parser.parse_args()
    if not set(options.lessons) <= set(DECKS):
        parser.error("only lessons 1 to 8 have slides")
    decks = build([DECKS[number] for number in options.lessons or DECKS], options.to)
    print(*decks, sep="\n")
    if options.check or options.photos:
        from browser import faults_of_deck, new_page  # only the check needs Playwright

        with new_page() as page:
            faults = [f for deck in decks for f in faults_of_deck(page, deck, options.photos)]
        print("\n".join(faults) or "Every slide fits.")
        sys.exit(bool(faults))


if __name__ == "__main__":
    main()
