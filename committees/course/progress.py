"""Which exercises a folder has solved, going by what `check` printed in its saved notebooks."""

import re
import sys
from collections.abc import Iterator
from glob import glob
from pathlib import Path
from shutil import get_terminal_size

import pandas as pd

from committees.benchmark.results import no_formula
from committees.course.handout import lessons, read

CALL = re.compile(r"""^\s*check\(\s*["'](\w+)["']""", re.MULTILINE)
VERDICT = re.compile(r"^(✓ Right|✗ |Not solved yet|This version of the course)", re.MULTILINE)


def show_progress(places: list[Path], csv: bool) -> None:
    table = progress(places)
    if csv:
        table.rename(index=no_formula).to_csv(sys.stdout, index_label="folder", lineterminator="\n")
    else:
        print(table.T.to_string(line_width=get_terminal_size().columns))


def progress(places: list[Path]) -> pd.DataFrame:
    """A row for each folder of notebooks in or below these places, and a column per exercise."""
    labels = {name: f"{int(p.name[:2])}: {name}" for p in lessons() for name, _ in _checks(p)}
    rows: dict[str, dict[str, str]] = {}
    for place in places:
        if not place.is_dir():
            raise ValueError(f"{place} is not a folder.")
        # Hidden folders, such as Jupyter's checkpoints, hold earlier states of the lessons.
        paths = sorted(glob("**/*.ipynb", root_dir=place, recursive=True))  # noqa: PTH207
        for folder in dict.fromkeys((place / path).parent for path in paths) or [place]:
            checks = [each for path in sorted(folder.glob("[!.]*.ipynb")) for each in _checks(path)]
            solved = {labels.get(name, f"old: {name}"): "yes" for name, right in checks if right}
            rows[str(folder)] = dict.fromkeys(labels.values(), "no") | solved
    table = pd.DataFrame(rows.values(), index=list(rows)).fillna("no")
    return table.assign(solved=(table == "yes").sum(axis=1))


def _checks(path: Path) -> Iterator[tuple[str, bool]]:
    """The name of each exercise that a notebook checks, and whether it was found right."""
    cells = read(path).cells
    if not cells:
        print(f"{path} is empty or broken, and is left out.", file=sys.stderr)
    for cell in cells:
        printed = "".join(output.get("text", "") for output in cell.get("outputs", []))
        for name, verdict in zip(CALL.findall(cell.source), VERDICT.findall(printed), strict=False):
            yield name, verdict == "✓ Right"
