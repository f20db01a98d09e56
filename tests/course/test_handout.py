import os

import nbformat
import pytest

from committees.course.handout import hand_out, lessons


def cells(path):
    return nbformat.read(path, as_version=4).cells


def test_every_lesson_is_copied_whole_and_in_order(tmp_path):
    copies = hand_out(tmp_path / "new" / os.fsdecode("földer".encode()))
    assert copies[0].name == "00-tour.ipynb"
    assert copies == sorted(copies[0].parent.iterdir())
    assert list(map(cells, copies)) == list(map(cells, lessons()))


@pytest.mark.parametrize("solutions", [True, False])
def test_work_is_kept_and_a_deleted_lesson_comes_back(tmp_path, solutions):
    first, second, *_ = before = hand_out(tmp_path)
    first.write_bytes(b"my work")
    second.unlink()
    assert hand_out(tmp_path, solutions=solutions) == before
    assert first.read_bytes() == b"my work"
    assert cells(second)


def test_without_solutions_keeps_everything_else(tmp_path):
    for lesson, copy in zip(lessons(), hand_out(tmp_path, solutions=False), strict=True):
        removed = [cell for cell in cells(lesson) if cell.metadata.get("tags") == ["solution"]]
        assert removed
        assert cells(copy) == [cell for cell in cells(lesson) if cell not in removed]
        assert "<summary>Solution" not in copy.read_text(encoding="utf-8")
