import shlex
import subprocess
import sys
from importlib.metadata import version

import pytest
from jupyterlab.labapp import LabApp

import committees
from committees.cli import main


@pytest.fixture
def launches(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(LabApp, "launch_instance", (launches := []).append)
    return launches


@pytest.mark.parametrize(
    ("line", "folder", "options"),
    [
        ("", "committees-lessons", ""),
        ("mine", "mine", ""),
        ("--port 9999", "committees-lessons", "--port 9999"),
        ("mine --port=9999 --no-browser", "mine", "--port=9999 --no-browser"),
        ("--port 9999 mine", "mine", "--port 9999"),
        ("--no-browser 'my lessons'", "my lessons", "--no-browser"),
        ("--ServerApp.port 9999", "committees-lessons", "--ServerApp.port 9999"),
    ],
)
def test_lab_opens_the_tour_and_passes_options_on(line, folder, options, launches, tmp_path):
    main(["lab", *shlex.split(line)])
    root = f"--ServerApp.root_dir={tmp_path / folder}"
    assert launches == [[root, "--LabApp.default_url=/lab/tree/00-tour.ipynb", *options.split()]]
    assert [path.name for path in tmp_path.iterdir()] == [folder]


def test_lab_keeps_a_broken_tour_and_opens_a_whole_one(launches, tmp_path, capsys):
    (tmp_path / "00-tour.ipynb").write_bytes(b'{"cells": [')
    main(["lab", "."])
    assert launches[0][1].endswith("/00-tour-new1.ipynb")
    assert (tmp_path / "00-tour.ipynb").read_bytes() == b'{"cells": ['
    assert "The new version is 00-tour-new1.ipynb" in capsys.readouterr().out


def test_only_lab_takes_unknown_options(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["lessons", str(tmp_path), "--without-answers"])
    assert "--without-answers" in capsys.readouterr().err and not any(tmp_path.iterdir())


def test_lessons_can_come_without_solutions(tmp_path):
    main(["lessons", str(tmp_path / "with")])
    main(["lessons", str(tmp_path / "without"), "--without-solutions"])
    texts = [(tmp_path / d / "02-voting.ipynb").read_bytes() for d in ("with", "without")]
    assert b"Solution</summary>" in texts[0] and b"Solution</summary>" not in texts[1]


def test_an_error_is_one_message(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="^committees: .*file"):
        main(["lessons", str(tmp_path / "file")])


def test_version(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out == f"committees {version('committees')}\n"


@pytest.mark.parametrize("command", [[], ["lab"], ["benchmark"]])
def test_help_waits_for_no_library(command):
    line = [sys.executable, "-X", "importtime", "-m", "committees.cli", *command, "--help"]
    run = subprocess.run(line, capture_output=True, text=True, check=True)
    assert run.stdout.startswith("usage: committees")
    assert not any(name in run.stderr for name in ("numpy", "nbformat", "traitlets", "IPython"))


def test_the_packages_names_are_there_before_their_first_use():
    assert set(committees.__all__) <= set(dir(committees))
    assert not hasattr(committees, "Commitee")
    code = "import committees as c; c.members.KNNClassifier, c.equations.voting, c.Committee"
    subprocess.run([sys.executable, "-c", code], check=True)
