"""The take-home assignment, released and marked by nbgrader itself."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from sysconfig import get_path

import nbformat
import pandas as pd
import pytest

ASSIGNMENT = Path(__file__).parents[2] / "assignment"
NOTEBOOK = "take-home/committees.ipynb"
SOURCE = nbformat.read(ASSIGNMENT / "source" / NOTEBOOK, as_version=4)
CODE = {cell.id: cell.source for cell in SOURCE.cells if cell.cell_type == "code"}


def nbgrader(course, *arguments):
    env = os.environ | {"JUPYTER_CONFIG_DIR": str(course), "JUPYTER_DATA_DIR": str(course)}
    env["PATH"] = os.pathsep.join([get_path("scripts"), env["PATH"]])  # nbgrader runs alembic
    line = [sys.executable, "-m", "nbgrader", *arguments]
    run = subprocess.run(line, cwd=course, env=env, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr


def test_the_model_answer_gets_every_automatic_mark_and_a_blank_one_none(tmp_path):
    course = shutil.copytree(ASSIGNMENT, tmp_path / "course")
    nbgrader(course, "generate_assignment", "take-home")
    released = (course / "release" / NOTEBOOK).read_text(encoding="utf-8")
    assert not re.search("SOLUTION|HIDDEN|A full answer|For example", released)

    for student, stage in [("model", "source"), ("blank", "release")]:
        shutil.copytree(course / stage, course / "submitted" / student)
    nbgrader(course, "autograde", "take-home")
    nbgrader(course, "export")
    marks = pd.read_csv(course / "grades.csv", index_col="student_id")
    assert marks.score.to_dict() == {"model": 60, "blank": 0}
    assert set(marks.max_score) == {100}

    grading = [cell.metadata.nbgrader for cell in SOURCE.cells]
    assert sum(cell.points for cell in grading if cell.grade and not cell.solution) == 60
    marked = nbformat.read(course / "autograded/model" / NOTEBOOK, as_version=4)
    assert not any("ename" in output for cell in marked.cells for output in cell.get("outputs", []))


@pytest.mark.parametrize(
    ("answer", "right", "wrong", "test"),
    [
        ("ball-competence", "inside.sum(axis=1, keepdims=True).clip(1)", "2", "test-ball"),
        ("ball-competence", "< radius", "<= radius", "test-ball-edges"),
        ("decide", "competence, accuracy)\n", "competence, 1)\n", "test-decide"),
        ("my-measure", "0.5**mistakes", "(5 - mistakes)", "test-measure"),
        ("my-measure", "0.5**mistakes", "0.5**mistakes / len(mistakes)", "test-measure"),
        (
            "best-member",
            "cross_val_score(member, rows, labels, cv=5).mean()",
            "clone(member).fit(rows, labels).score(rows, labels)",
            "test-best-member",
        ),
        ("best-member", "member, rows, labels, cv", "member, X, y, cv", "test-best-member"),
        ("gain", "1 / len(differences)", "1 / n_folds", "test-gain"),
        ("hard-data", "(n_rows, 60)", "(n_rows, 1)", "test-hard-data"),
    ],
)
def test_a_usual_fault_loses_its_marks(answer, right, wrong, test):
    assert right in CODE[answer]
    namespace = {}
    for code in (CODE["imports"], CODE["ball-competence"], CODE[answer].replace(right, wrong)):
        exec(code, namespace)
    with pytest.raises(AssertionError):
        exec(CODE[test], namespace)
