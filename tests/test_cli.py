import pytest
from jupyterlab.labapp import LabApp

from committees.cli import main


def test_lab_opens_the_first_lesson_and_keeps_a_students_work(tmp_path, monkeypatch):
    launches = []
    monkeypatch.setattr(LabApp, "launch_instance", launches.append)
    (tmp_path / "00-tour.ipynb").write_text("mine", encoding="utf-8")
    main(["lab", str(tmp_path)])
    root, url = f"--ServerApp.root_dir={tmp_path}", "--LabApp.default_url=/lab/tree/00-tour.ipynb"
    assert launches == [[root, url]]
    assert (tmp_path / "00-tour.ipynb").read_text(encoding="utf-8") == "mine"
    assert (tmp_path / "02-voting.ipynb").exists()


def test_lessons_without_solutions_are_shorter(tmp_path):
    main(["lessons", str(tmp_path / "with")])
    main(["lessons", str(tmp_path / "without"), "--without-solutions"])
    texts = [(tmp_path / d / "02-voting.ipynb").read_bytes() for d in ("with", "without")]
    assert b"Solution</summary>" in texts[0] and b"Solution</summary>" not in texts[1]


def test_an_error_is_one_message(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="^committees: .*file"):
        main(["lessons", str(tmp_path / "file")])
