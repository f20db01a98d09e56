"""The `committees` command."""

import argparse
import io
import sys
from collections.abc import Sequence
from pathlib import Path

from committees.benchmark import command as benchmark
from committees.course.handout import hand_out


def main(argv: Sequence[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a pipe's encoding may lack some letters
    args = _parser().parse_args(argv)
    try:
        args.run(args)
    except (ValueError, OSError) as error:
        sys.exit(f"committees: {error}")
    except KeyboardInterrupt:
        sys.exit("committees: interrupted")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("committees", description="A course on classifier committees.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    lab = commands.add_parser("lab", help="copy the lessons to a folder and open JupyterLab")
    lab.add_argument("dir", nargs="?", type=Path, default="committees-lessons", metavar="DIR")
    lab.set_defaults(run=_lab)

    lessons = commands.add_parser("lessons", help="copy the lessons to a folder")
    lessons.add_argument("dir", type=Path, metavar="DIR")
    lessons.add_argument("--without-solutions", action="store_true", help="leave the solutions out")
    lessons.set_defaults(run=_lessons)

    protocol = commands.add_parser("benchmark", help="run the paper's protocol, or try your table")
    benchmark.add_arguments(protocol)
    protocol.set_defaults(run=benchmark.run)
    return parser


def _lessons(args: argparse.Namespace) -> None:
    lessons = hand_out(args.dir, solutions=not args.without_solutions)
    print(f"{len(lessons)} lessons are in {args.dir}. Any that were there already are unchanged.")


def _lab(args: argparse.Namespace) -> None:
    from jupyterlab.labapp import LabApp  # slow to import, and only this command needs it

    folder = args.dir.resolve()
    first, *_ = hand_out(folder)
    LabApp.launch_instance(
        [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{first.name}"]
    )


if __name__ == "__main__":
    main()
