"""`committees benchmark`"""

import argparse
import hashlib
import json
from pathlib import Path
from typing import Any

from committees.benchmark.columns import tree_rivals
from committees.benchmark.protocol import N_FOLDS, checked_tables, run_benchmark, settings_of
from committees.benchmark.report import report
from committees.benchmark.table import Table1, rival_groups
from committees.datasets import TABLE_NAMES, inspect_table, load
from committees.members import paper_members

QUICK_TABLES = ("heart", "liver", "wine")
FULL_REPEATS = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "tables",
        nargs="*",
        metavar="NAME_OR_FILE",
        help=f"shipped tables or your own files (default: {' '.join(QUICK_TABLES)})",
    )
    add("--full", action="store_true", help="the paper's size: add all 16 tables, repeat 10 times")
    add("--target", metavar="COLUMN", help="a file's column of labels (default: the last)")
    add("--sample", type=int, metavar="N", help="keep a stratified sample of N rows of a file")
    add("--repeats", type=int, metavar="N", help="repetitions of the 10 folds (default: 1)")
    add("--jobs", type=int, default=-1, metavar="N", help="processes (default: one for each core)")
    add(
        "--out",
        type=Path,
        metavar="DIR",
        help="where to keep the results and resume from (default: within committees-results)",
    )


def run(args: argparse.Namespace) -> None:
    names = [*TABLE_NAMES, *args.tables] if args.full else args.tables or QUICK_TABLES
    repeats = (FULL_REPEATS if args.full else 1) if args.repeats is None else args.repeats
    tables = _read_tables(list(dict.fromkeys(names)), args.target, args.sample)
    out = args.out or _default_folder(tables)
    print(f"{len(tables)} table(s), {repeats} x {N_FOLDS} folds. Results are kept in {out}")
    print("If the run is stopped, the same command goes on from there.", flush=True)
    results = run_benchmark(tables, repeats=repeats, n_jobs=args.jobs, out=out)
    table = Table1(results)
    (out / "table1.html").write_text(table.to_html(), encoding="utf-8")
    (out / "table1.csv").write_text(table.to_csv(), encoding="utf-8-sig")
    print(f"\n{table}\n\nAgainst the rivals")
    print(Table1(results, rival_groups(results), corrected=True))
    if own := [name for name in tables if name not in TABLE_NAMES]:
        print(f"\n{report(results, own)}")


def _read_tables(names: list[str], target: str | None, sample: int | None) -> dict[str, Any]:
    if (target, sample) != (None, None) and set(names) <= set(TABLE_NAMES):
        raise ValueError("--target and --sample are for your own files, and none was given.")
    tables = {}
    for name in names:
        path = Path(name).expanduser()
        if path.name in tables:
            raise ValueError(f"Two tables are called {path.name!r}. Rename one of the files.")
        if name in TABLE_NAMES or (name == path.stem and not path.exists()):
            tables[name] = load(name)
        else:
            table = inspect_table(path, target, sample=sample)
            print(f"{path.name}: {table}\n")
            tables[path.name] = table.X, table.y
    return tables


def _default_folder(tables: dict[str, Any]) -> Path:
    """Named after the settings and data, so that the same run resumes and another starts anew."""
    settings = settings_of(checked_tables(tables), paper_members(), tree_rivals(), seed=0)
    digest = hashlib.sha256(json.dumps(settings, sort_keys=True).encode()).hexdigest()
    return Path("committees-results", digest[:8])
