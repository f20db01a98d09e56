"""Results on disk: settings.json, and folds.csv with one line for each finished fold."""

import json
from io import BytesIO
from operator import itemgetter
from pathlib import Path
from typing import Any

import pandas as pd

from committees._support.shipped import shipped
from committees.benchmark.results import Results
from committees.benchmark.settings import FORMAT

KEY = ["table", "repeat", "fold"]
key_of = itemgetter(*KEY)  # which fold a line is about


def load_results(folder: str | Path | None = None) -> Results:
    """The results kept in `folder`, or else those of the run that comes with the package."""
    folder = shipped("data") / "results" if folder is None else Path(folder)
    return as_results(_read_settings(folder), read_lines(folder))


def as_results(settings: dict[str, Any], lines: list[dict[str, Any]]) -> Results:
    if not lines:
        raise ValueError("No fold of this run has finished. Start it again to go on.")
    folds = pd.DataFrame(lines, columns=_header(settings)).drop_duplicates(KEY)
    return Results(settings, folds.set_index(KEY).sort_index())


def open_store(folder: Path, settings: dict[str, Any]) -> None:
    """Make `folder` ready for folds with these settings, unless it holds any others."""
    folds = folder / "folds.csv"
    if (folder / "settings.json").exists() or folds.exists():
        settings = _joined(_read_settings(folder), settings, folder)
    folder.mkdir(parents=True, exist_ok=True)
    draft = folder / "settings.json.part"  # a kill must not leave half a settings.json
    draft.write_text(json.dumps(settings, indent=1) + "\n", encoding="utf-8")
    draft.replace(folder / "settings.json")
    with folds.open("ab") as file:
        size = len(_whole_lines(folder))
        file.truncate(size)
        if size == 0:
            file.write(_as_csv(_header(settings)))


def append_line(folder: Path, settings: dict[str, Any], line: dict[str, Any]) -> None:
    line = line | {"table": no_formula(line["table"])}
    with (folder / "folds.csv").open("ab") as file:
        file.write(_as_csv([line[field] for field in _header(settings)]))


def read_lines(folder: Path) -> list[dict[str, Any]]:
    text = BytesIO(_whole_lines(folder))
    lines = pd.read_csv(text, dtype={"table": str}, keep_default_na=False).to_dict("records")
    return [line | {"table": line["table"].removeprefix("'")} for line in lines]


def no_formula(name: str) -> str:
    """A leading apostrophe keeps a spreadsheet from taking a name for a formula."""
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@", "'")) else name


def _header(settings: dict[str, Any]) -> list[str]:
    scores = [f"{kind}:{name}" for kind in ("correct", "balanced") for name in settings["columns"]]
    return [*KEY, "n_test", "committee_seconds", "rival_seconds", *scores]


def _as_csv(fields: list[Any]) -> bytes:
    return pd.DataFrame([fields]).to_csv(index=False, header=False, lineterminator="\n").encode()


def _whole_lines(folder: Path) -> bytes:
    """A run that is killed while it writes leaves half a line, which does not count."""
    content = (folder / "folds.csv").read_bytes()
    return content[: content.rfind(b"\n") + 1]


def _read_settings(folder: Path) -> dict[str, Any]:
    path = folder / "settings.json"
    try:
        settings = json.loads(path.read_text(encoding="utf-8"))
    except (FileNotFoundError, ValueError) as error:
        raise ValueError(f"{folder} holds no readable settings.json of a benchmark.") from error
    if not isinstance(settings, dict) or settings.get("format") != FORMAT:
        raise ValueError(f"{path} is not in format {FORMAT} of the benchmark's results.")
    return settings


def _joined(old: dict[str, Any], new: dict[str, Any], folder: Path) -> dict[str, Any]:
    """A folder may gain tables. Everything else must be as it was."""
    changes = [key for key in new if key != "tables" and old.get(key) != new[key]]
    changes += [
        f"data for the table {name!r}"
        for name, table in new["tables"].items()
        if old["tables"].get(name, table) != table
    ]
    if changes:
        raise ValueError(
            f"{folder} holds results with other {', '.join(changes)}. They are left as they "
            "are: choose another folder."
        )
    return new | {"tables": old["tables"] | new["tables"]}
