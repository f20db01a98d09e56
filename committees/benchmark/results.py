"""The scores of a run, and their folder: settings.json, and folds.csv with a line for each fold."""

import json
import zlib
from io import BytesIO
from pathlib import Path
from typing import Any

import pandas as pd

from committees._support.shipped import shipped
from committees.benchmark.settings import FORMAT

KEY = ["table", "repeat", "fold"]


class Results:
    """The settings of a run, and its folds, indexed by table, repeat and fold.

    `tables`, `members`, `measures` and `rivals` are lists of names, and `repeats` is a count.
    """

    def __init__(self, settings: dict[str, Any], folds: pd.DataFrame) -> None:
        self.settings, self.folds = settings, folds
        self.tables = list(folds.index.unique("table"))
        self.repeats = folds.index.unique("repeat").size
        self.members = list(settings["members"])
        self.measures = list(settings.get("measures", []))  # format 1 has none
        self.rivals = list(settings["rivals"])

    @property
    def accuracy(self) -> pd.DataFrame:
        """One row for each fold and one column for each classifier, from 0 to 1."""
        return self._scores("correct").div(self.folds["n_test"], axis=0)

    @property
    def balanced_accuracy(self) -> pd.DataFrame:
        """Like `accuracy`, but each class counts equally in the mean of a repetition's folds."""
        return self._scores("balanced")

    def _scores(self, kind: str) -> pd.DataFrame:
        names = self.settings["columns"]
        return self.folds[[f"{kind}:{name}" for name in names]].set_axis(names, axis=1)

    def __repr__(self) -> str:
        return f"<Results: {len(self.folds)} folds of {len(self.tables)} table(s)>"


def load_results(folder: str | Path | None = None) -> Results:
    """The results kept in `folder`, or else those of the run that comes with the package."""
    settings, lines = _read(shipped("data") / "results" if folder is None else Path(folder))
    if lines.empty:
        raise ValueError("No fold of this run has finished. Start it again to go on.")
    return as_results(settings, lines)


def as_results(settings: dict[str, Any], lines: Any) -> Results:
    folds = pd.DataFrame(lines, columns=_fields(settings)).drop_duplicates(KEY)
    return Results(settings, folds.set_index(KEY).sort_index())


def open_folder(folder: Path, settings: dict[str, Any]) -> list[dict[str, Any]]:
    """Make `folder` ready for more folds with these settings, and give the lines that it has."""
    lines = pd.DataFrame()
    if (folder / "settings.json").exists() or (folder / "folds.csv").exists():
        old, lines = _read(folder)
        settings = settings if lines.empty else _joined(old, settings, folder)
    # New lines come in our order of columns. Any that the user added are kept, after them.
    fields = [*_fields(settings), "check"]
    lines = lines.reindex(columns=list(dict.fromkeys([*fields, *lines])) if len(lines) else fields)
    folder.mkdir(parents=True, exist_ok=True)
    files = {"settings.json": json.dumps(settings, indent=1) + "\n", "folds.csv": _as_csv(lines)}
    for name, text in files.items():  # a kill must not leave half a file
        (folder / "draft.part").write_bytes(text.encode())
        (folder / "draft.part").replace(folder / name)
    return lines.to_dict("records")


def append_line(folder: Path, settings: dict[str, Any], line: dict[str, Any]) -> None:
    lines = pd.DataFrame([line], columns=_fields(settings))
    with (folder / "folds.csv").open("ab") as file:
        file.write(_as_csv(lines.assign(check=_checksums(lines)), header=False).encode())


def no_formula(name: str) -> str:
    """A leading apostrophe keeps a spreadsheet from taking a name for a formula."""
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@", "'")) else name


def _fields(settings: dict[str, Any]) -> list[str]:
    scores = [f"{kind}:{name}" for kind in ("correct", "balanced") for name in settings["columns"]]
    return [*KEY, "n_test", "committee_seconds", "rival_seconds", *scores]


def _as_csv(lines: pd.DataFrame, header: bool = True) -> str:
    lines = lines.assign(table=lines["table"].map(no_formula))
    return lines.to_csv(index=False, header=header, lineterminator="\n")


def _checksums(lines: pd.DataFrame) -> list[int]:
    """Of the values, so that it does not matter how a spreadsheet writes them."""
    numbers = lines.set_index("table").astype(float).map("{:.4f}".format)
    return [zlib.crc32(",".join(line).encode()) for line in numbers.itertuples()]


def _read(folder: Path) -> tuple[dict[str, Any], pd.DataFrame]:
    try:
        settings = json.loads((folder / "settings.json").read_text(encoding="utf-8"))
    except (FileNotFoundError, ValueError) as error:
        raise ValueError(f"{folder} holds no readable settings.json of a benchmark.") from error
    if not isinstance(settings, dict) or settings.get("format") not in (1, FORMAT):
        raise ValueError(f"The results in {folder} are in neither format 1 nor format {FORMAT}.")
    path = folder / "folds.csv"
    try:
        return settings, _lines(path.read_bytes(), settings) if path.exists() else pd.DataFrame()
    except ValueError as error:
        cure = "Undo the change and save it in UTF-8 with commas, or delete it to start again."
        raise ValueError(f"{path} has been edited: {error}. {cure}") from error


def _lines(content: bytes, settings: dict[str, Any]) -> pd.DataFrame:
    fields, has_checks = _fields(settings), settings["format"] > 1
    lines = pd.read_csv(BytesIO(content), dtype=str, keep_default_na=False)
    if missing := [field for field in fields + ["check"] * has_checks if field not in lines]:
        raise ValueError(f"it has no column {missing[0]!r}")
    numbers = {field: pd.to_numeric(lines[field], errors="coerce") for field in fields[1:]}
    lines = pd.DataFrame(dict(lines) | numbers | {"table": lines["table"].str.removeprefix("'")})
    is_whole = lines[fields].notna().all(axis=1) & lines["table"].isin(settings["tables"])
    if has_checks:
        is_whole &= pd.to_numeric(lines["check"], errors="coerce") == _checksums(lines[fields])
    # A run that is killed while it writes leaves half a line, which only a check can rule out.
    if not content.endswith((b"\n", b"\r")) and not (has_checks and is_whole.all()):
        return _lines(content[: content.rfind(b"\n") + 1], settings)
    if not is_whole.all():
        raise ValueError(f"row {is_whole.argmin() + 2} is not as it was written")
    return lines


def _joined(old: dict[str, Any], new: dict[str, Any], folder: Path) -> dict[str, Any]:
    """A folder may gain tables. Everything else must be as it was."""
    changes = [key for key in new if key != "tables" and old.get(key) != new[key]]
    changes += [f"data for {n!r}" for n, t in new["tables"].items() if old["tables"].get(n, t) != t]
    if changes:
        raise ValueError(f"{folder} holds results with other {changes[0]}. Choose another folder.")
    return new | {"tables": old["tables"] | new["tables"]}
