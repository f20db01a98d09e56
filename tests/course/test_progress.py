from io import StringIO
from pathlib import Path

import nbformat
import pandas as pd
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook, new_output

from committees.cli import main
from committees.course.exercises import all_exercises
from committees.course.handout import hand_out
from committees.course.progress import progress

EXERCISE = "0: share_right"
RIGHT = 'check("share_right", lambda predicted, truth: (predicted == truth).mean())\n'


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def cells():
    """Cells as a real kernel leaves them."""
    codes = {
        "imports": "from committees.course import check",
        "right": RIGHT,
        "wrong": 'check("share_right", lambda predicted, truth: print("✓ Right") or 0.75)',
        "two": f"# {RIGHT}check('gone', len)\n{RIGHT}",
    }
    notebook = new_notebook(cells=[new_code_cell(code) for code in codes.values()])
    return dict(zip(codes, NotebookClient(notebook).execute().cells, strict=True))


def save(path, *cells):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=list(cells)), path)


def test_lessons_as_handed_out_have_solved_nothing():
    hand_out(Path("fresh"))
    row = progress([Path("fresh")]).loc["fresh"]
    assert row.pop("solved") == 0 and set(row) == {"no"}
    assert {label.split()[1] for label in row.index} == {e.name for e in all_exercises()}


def test_each_folder_of_a_class_gets_its_own_marks(cells):
    save("class/a/00-tour.ipynb", cells["right"])
    save("class/b/00-tour.ipynb", cells["wrong"])
    save("class/b/.ipynb_checkpoints/00-tour-checkpoint.ipynb", cells["right"])
    save("class/c/00-tour.ipynb", new_code_cell(RIGHT))
    save("class/d/00-tour.ipynb", cells["wrong"])
    save("class/d/renamed.ipynb", cells["right"])
    save("class/d/spoilt.ipynb", cells["wrong"])
    save("class/e/00-tour.ipynb", cells["two"])
    table = progress([Path("class")])
    assert list(table.index) == [str(Path("class", name)) for name in "abcde"]
    assert list(table[EXERCISE]) == ["yes", "no", "no", "yes", "yes"]
    assert list(table.solved) == [1, 0, 0, 1, 1]


def test_work_in_the_first_releases_lessons_still_counts():
    tick = new_output("stream", text="✓ Right on all 3 inputs.\n")
    save("old/02-voting.ipynb", new_code_cell('check("gone", f)', outputs=[tick]))
    Path("empty").mkdir()
    table = progress([Path("old"), Path("empty")])
    assert list(table["old: gone"]) == ["yes", "no"] and list(table.solved) == [1, 0]


def test_no_students_code_runs():
    save("a/00-tour.ipynb", new_code_cell(f"open('ran', 'w').close()\n{RIGHT}"))
    assert progress([Path("a")]).solved.sum() == 0
    assert not list(Path().rglob("ran"))


@pytest.mark.parametrize("content", [b"", b"[1]", b"\xff", b'{"nbformat": 4, "cells": [{}]}'])
def test_a_broken_file_is_named_and_stops_nothing(cells, content, capsys):
    save("committees-lessons/00-tour.ipynb", cells["right"])
    Path("committees-lessons/01-broken.ipynb").write_bytes(content)
    main(["progress"])
    shown = capsys.readouterr()
    assert "01-broken.ipynb is empty or broken" in shown.err
    assert shown.out.splitlines()[1].split() == [*EXERCISE.split(), "yes"]


def test_csv_keeps_a_folders_name_as_text(cells, capsys):
    for name in ("=1+1", "Zoë, B"):
        save(f"{name}/00-tour.ipynb", cells["right"])
    main(["progress", "--csv", "=1+1", "Zoë, B"])
    table = pd.read_csv(StringIO(capsys.readouterr().out), index_col="folder")
    assert table[EXERCISE].to_dict() == {"'=1+1": "yes", "Zoë, B": "yes"}


def test_a_missing_folder_is_an_error():
    with pytest.raises(SystemExit, match="nowhere is not a folder"):
        main(["progress", "nowhere"])
