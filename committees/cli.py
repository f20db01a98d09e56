"""The `committees` command. Each part imports what it needs, so that help comes at once."""

import argparse
import io
import sys
from pathlib import Path

from committees import __version__

LESSONS = Path("committees-lessons")


def main(argv: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a pipe's encoding may lack some letters
    parser = _parser()
    args, others = parser.parse_known_args(argv)
    if others and args.command != "lab":
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    try:
        if args.command == "lab":
            _lab(others)
        elif args.command == "lessons":
            _lessons(args.dir, solutions=not args.without_solutions)
        elif args.command == "progress":
            from committees.course.progress import show_progress

            show_progress(args.dirs or [LESSONS if LESSONS.is_dir() else Path()], args.csv)
        else:
            from committees.benchmark.command import run

            run(args)
    except (ValueError, OSError) as error:
        sys.exit(f"committees: {error}")
    except KeyboardInterrupt:
        sys.exit("committees: interrupted")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("committees", description="A course on classifier committees.")
    parser.add_argument("--version", action="version", version=f"committees {__version__}")
    command = parser.add_subparsers(dest="command", required=True, metavar="COMMAND").add_parser

    lab = command("lab", help="copy the lessons to a folder and open JupyterLab")
    lab.usage = f"committees lab [DIR, by default {LESSONS}] [Jupyter's options, as --port 9999]"

    lessons = command("lessons", help="copy the lessons to a folder, or bring it up to date")
    lessons.add_argument("dir", type=Path, metavar="DIR")
    lessons.add_argument("--without-solutions", action="store_true", help="leave the solutions out")

    progress = command("progress", help="show which exercises each folder has solved")
    progress.add_argument("dirs", nargs="*", type=Path, metavar="DIR", help="or a folder of these")
    progress.add_argument("--csv", action="store_true", help="print CSV, a row for each folder")

    add = command("benchmark", help="run the paper's protocol, or try your table").add_argument
    add("tables", nargs="*", metavar="NAME_OR_FILE", help="default: three small shipped tables")
    add("--full", action="store_true", help="the paper's size: add all 16 tables, repeat 10 times")
    add("--target", metavar="COLUMN", help="a file's labels (default: last column)")
    add("--sample", type=int, metavar="N", help="keep a stratified sample of N rows of a file")
    add("--repeats", type=int, metavar="N", help="repetitions of the 10 folds (default: 1)")
    add("--jobs", type=int, default=-1, metavar="N", help="processes (default: one for each core)")
    add("--out", type=Path, metavar="DIR", help="for the results (default: in committees-results)")
    return parser


def _lessons(folder: Path, solutions: bool = True) -> list[Path]:
    from committees.course.handout import hand_out

    copies = hand_out(folder, solutions=solutions)
    print(*filter(None, copies.values()), f"{len(copies)} lessons are in {folder}.", sep="\n")
    return list(copies)


def _lab(options: list[str]) -> None:
    from jupyterlab.labapp import LabApp
    from traitlets.config import KVArgParseConfigLoader

    # Only Jupyter's parser can tell DIR from the value of one of its options.
    jupyter = KVArgParseConfigLoader(options, aliases=LabApp.aliases, flags=LabApp.flags)
    jupyter.load_config()
    folder = Path(jupyter.extra_args[0] if jupyter.extra_args else LESSONS).resolve()
    options = [option for option in options if option not in jupyter.extra_args[:1]]
    first, *_ = _lessons(folder)
    start = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{first.name}"]
    LabApp.launch_instance(start + options)


if __name__ == "__main__":
    main()
