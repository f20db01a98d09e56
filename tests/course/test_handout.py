import os
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from committees.course import handout
from committees.course.handout import NO_SOLUTIONS, hand_out, lessons


def cells(path):
    return nbformat.read(path, as_version=4).cells


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def change(path, edit):
    notebook = nbformat.read(path, as_version=4)
    edit(notebook)
    nbformat.write(notebook, path)


def solve(notebook):
    notebook.cells[1].source = "my work"


@pytest.fixture
def release(tmp_path_factory, monkeypatch):
    """Ship a course of two small lessons with this title."""
    course = tmp_path_factory.mktemp("course")
    monkeypatch.setattr(handout, "shipped", lambda _: course)

    def release(title, diagram="AAAA"):
        parts = [
            new_markdown_cell(title, attachments={"map.png": {"image/png": diagram}}),
            new_code_cell("...", metadata={"tags": ["exercise"]}),
            new_markdown_cell("The answer", metadata={"tags": ["solution"]}),
            new_code_cell("show_source(answer)"),
        ]
        for name in ("00-a.ipynb", "01-b.ipynb"):
            nbformat.write(new_notebook(cells=parts), course / name)

    release("first")
    return release


def test_every_lesson_is_copied_whole_and_in_order(tmp_path):
    copies = list(hand_out(tmp_path / "new" / os.fsdecode("földer".encode())))
    assert copies[0].name == "00-tour.ipynb"
    assert copies == sorted(copies[0].parent.iterdir())
    assert list(map(cells, copies)) == list(map(cells, lessons()))


def test_without_solutions_no_lesson_has_an_answer_or_a_listing(tmp_path):
    for lesson, copy in zip(lessons(), hand_out(tmp_path, solutions=False), strict=True):
        text = copy.read_text(encoding="utf-8")
        assert "<summary>Solution" not in text and "show_source(" not in text
        for part in ("<summary>Hint", '"exercise"'):
            assert text.count(part) == lesson.read_text(encoding="utf-8").count(part)


def test_with_nothing_new_nothing_changes_but_a_deleted_lesson_comes_back(tmp_path, release):
    first, second = hand_out(tmp_path)
    change(first, solve)
    before = files(tmp_path)
    second.unlink()
    assert hand_out(tmp_path) == {first: "", second: ""}
    assert files(tmp_path) == before


def test_a_correction_replaces_an_untouched_copy_and_joins_an_edited_one(tmp_path, release):
    edited, only_run = hand_out(tmp_path)
    change(edited, solve)
    change(only_run, lambda n: n.cells[1].outputs.append(new_output("stream", text="Not solved")))
    change(only_run, lambda n: n.cells.append(new_code_cell("")))
    work = edited.read_bytes()
    release("second")
    copies = hand_out(tmp_path)
    assert list(copies) == [tmp_path / "00-a-new1.ipynb", only_run] and all(copies.values())
    assert [cells(copy)[0].source for copy in copies] == ["second", "second"]
    assert edited.read_bytes() == work
    assert hand_out(tmp_path) == dict.fromkeys(copies, "")


def test_the_new_version_is_a_copy_like_any_other(tmp_path, release):
    change(next(iter(hand_out(tmp_path))), solve)
    release("second")
    hand_out(tmp_path)
    release("second", diagram="BBBB")
    new, _ = hand_out(tmp_path)
    assert (new.name, cells(new)[0].attachments["map.png"]["image/png"]) == (
        "00-a-new1.ipynb",
        "BBBB",
    )
    change(new, solve)
    release("third")
    newer, _ = hand_out(tmp_path)
    assert newer.name == "00-a-new2.ipynb" and cells(new)[1].source == "my work"


def test_an_instructors_choice_of_slides_is_work_too(tmp_path, release):
    first, _ = hand_out(tmp_path)
    change(first, lambda n: n.cells[0].metadata.update(slideshow={"slide_type": "skip"}))
    release("second")
    assert first not in hand_out(tmp_path)


@pytest.mark.parametrize("content", [None, b"", b"[]", b'{"nbformat": 4, "cells": 1}', b"\xff"])
def test_a_copy_of_unknown_origin_counts_as_edited(tmp_path, release, content):
    first, _ = hand_out(tmp_path)
    change(first, lambda notebook: notebook.metadata.clear())
    first.write_bytes(before := first.read_bytes() if content is None else content)
    release("second")
    new, _ = hand_out(tmp_path)
    assert first.read_bytes() == before and cells(new)[0].source == "second"


def test_the_packages_own_folder_gains_no_copies(release):
    before = files(folder := lessons()[0].parent)
    hand_out(folder)
    assert files(folder) == before


@pytest.mark.parametrize("lost", ["*.ipynb", "00-*", NO_SOLUTIONS])
def test_a_folder_without_solutions_stays_so(tmp_path, release, lost):
    hand_out(tmp_path, solutions=False)
    for path in list(tmp_path.glob(lost)):
        path.unlink()
    release("second")
    for copy in hand_out(tmp_path):
        assert [cell.source for cell in cells(copy)] == ["second", "..."]


def test_deleting_the_solutions_of_one_lesson_leaves_the_others_theirs(tmp_path, release):
    first, second = hand_out(tmp_path)
    change(first, lambda notebook: notebook.cells.pop(2))
    release("second")
    hand_out(tmp_path)
    assert cells(second)[2].source == "The answer"


def test_asking_for_no_solutions_where_there_are_some_is_refused(tmp_path, release):
    hand_out(tmp_path)
    before = files(tmp_path)
    with pytest.raises(ValueError, match="has solutions in it"):
        hand_out(tmp_path, solutions=False)
    assert files(tmp_path) == before


@pytest.mark.parametrize("stop", [OSError("No space left"), KeyboardInterrupt()])
@pytest.mark.parametrize("updating", [False, True])
def test_a_failed_write_leaves_no_broken_lesson(tmp_path, release, monkeypatch, stop, updating):
    def write_half(notebook, path):
        Path(path).write_bytes(b'{"cells": [')
        raise stop

    if updating:
        hand_out(tmp_path)
    release("second")
    before = files(tmp_path)
    with monkeypatch.context() as patch, pytest.raises(type(stop)):
        patch.setattr(nbformat, "write", write_half)
        hand_out(tmp_path)
    assert files(tmp_path) == before
    assert [cells(copy)[0].source for copy in hand_out(tmp_path)] == ["second", "second"]
