"""`committees benchmark`: what it runs and prints."""

import argparse
from pathlib import Path

from committees.benchmark import Table1, report, rival_groups, run_benchmark
from committees.benchmark.data import N_FOLDS, checked_tables
from committees.benchmark.settings import fingerprint, settings_of
from committees.datasets import TABLE_NAMES, inspect_table, load

QUICK_TABLES = ("heart", "liver", "wine")
FULL_REPEATS = 10


def run(args: argparse.Namespace) -> None:
    names = [*TABLE_NAMES, *args.tables] if args.full else args.tables or QUICK_TABLES
    repeats = (FULL_REPEATS if args.full else 1) if args.repeats is None else args.repeats
    shipped = {name: load(name) for name in names if not _is_file(name)}
    files = [Path(name).expanduser() for name in dict.fromkeys(names) if _is_file(name)]
    if (args.target, args.sample) != (None, None) and not files:
        raise ValueError("--target and --sample are for your own files, and none was given.")
    own = {_readable(path.name): _read(path, args.target, args.sample) for path in files}
    if len(tables := shipped | own) < len(shipped) + len(files):
        raise ValueError("Two tables have the same name. Rename one of the files.")
    # Named after the data and the libraries, so that the same run resumes and another starts anew.
    digest = fingerprint(settings_of(checked_tables(tables), [], {}, [], seed=0))
    out = args.out or Path("committees-results", digest[:8])
    print(f"{len(tables)} table(s), {repeats} x {N_FOLDS} folds. Results are kept in {out}")
    print("If the run is stopped, the same command goes on from there.", flush=True)
    results = run_benchmark(tables, repeats=repeats, n_jobs=args.jobs, out=out)

    table = Table1(results)
    if shipped:
        print(f"\n{table}\n\nAgainst the rivals")
        print(Table1(results, rival_groups(results), corrected=True))
    if own:
        print(f"\n{report(results, own)}")
    # After the printing, as this fails on Windows while a spreadsheet has the file open.
    (out / "table1.html").write_text(table.to_html(), encoding="utf-8")
    (out / "table1.csv").write_text(table.to_csv(), encoding="utf-8-sig")
    (out / "table1.tex").write_text(table.to_latex(), encoding="utf-8")


def _is_file(name: str) -> bool:
    """A bare word is taken for the name of a shipped table, so that a slip gets a list of them."""
    return name not in TABLE_NAMES and (name != Path(name).stem or Path(name).exists())


def _read(path: Path, target: str | None, sample: int | None) -> tuple:
    print(f"Reading {_readable(path.name)}", flush=True)
    table = inspect_table(path, target and _readable(target), sample=sample)
    print(f"{table}\n")
    return table.X, table.y


def _readable(argument: str) -> str:
    """In an ASCII locale, Python hands over the other letters of an argument undecoded."""
    return argument.encode(errors="surrogateescape").decode(errors="replace")
