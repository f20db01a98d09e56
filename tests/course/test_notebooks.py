"""What every lesson must have. nbval runs the lessons; these tests read them."""

import ast
import re
from functools import cache
from statistics import median

import nbformat
import pytest

from committees import equations
from committees.course.checking import BLANK, feedback
from committees.course.exercises import all_exercises
from committees.course.handout import lessons

LESSONS = lessons()
EXERCISES = {exercise.name: exercise for exercise in all_exercises()}
each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
after_the_tour = pytest.mark.parametrize("path", LESSONS[1:], ids=lambda path: path.stem)


@cache
def read(path):
    return nbformat.read(path, as_version=4)


def sources(path, kind):
    return [cell.source for cell in read(path).cells if cell.cell_type == kind]


def prose(path):
    return "\n".join(sources(path, "markdown"))


def tags(cell):
    return cell.metadata.get("tags", [])


def checks(code):
    """The (exercise, function) names in each call of check."""
    return re.findall(r'^check\(\s*"(\w+)",\s*(\w+)', code, flags=re.MULTILINE)


@pytest.mark.parametrize("number", range(1, 18))
def test_every_equation_has_a_lesson(number):
    assert any(rf"\tag{{{number}}}" in prose(path) for path in LESSONS)


@pytest.mark.parametrize("number", range(2, 18))
def test_every_equation_is_shown_from_its_source(number):
    (name,) = [n for n, f in vars(equations).items() if f"Eq. ({number})" in str(f.__doc__)]
    outputs = [o for path in LESSONS for cell in read(path).cells for o in cell.get("outputs", [])]
    assert any(f"def {name}(" in o.get("data", {}).get("text/markdown", "") for o in outputs)


def test_every_exercise_is_set_in_a_lesson():
    code = "\n".join(code for path in LESSONS for code in sources(path, "code"))
    assert {name for name, _ in checks(code)} == set(EXERCISES)


@each_lesson
def test_blanks_fail_and_printed_solutions_pass(path):
    cells, namespace = read(path).cells, {}
    for node in ast.parse("\n".join(sources(path, "code"))).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            exec(ast.unparse(node), namespace)
    exercises = [at for at, cell in enumerate(cells) if checks(cell.source)]
    assert exercises
    for at in exercises:
        blank, hint, solution = cells[at : at + 3]
        assert "exercise" in tags(blank) and "hint" in tags(hint) and "solution" in tags(solution)
        ((name, function),) = checks(blank.source)
        exec(blank.source, namespace)
        assert feedback(EXERCISES[name], namespace.pop(function)) == BLANK
        exec(re.search(r"```python\n(.*?)```", solution.source, re.DOTALL)[1], namespace)
        assert feedback(EXERCISES[name], namespace[function]).startswith("✓")


@each_lesson
def test_hints_and_solutions_are_folded_and_tagged(path):
    for cell in read(path).cells:
        if {"hint", "solution"} & set(tags(cell)):
            assert cell.source.startswith("<details>") and cell.source.endswith("</details>")
        if "<summary>Solution" in cell.source:
            assert "solution" in tags(cell)


@each_lesson
def test_opening_and_closing(path):
    first, *_, last = read(path).cells
    for words in ("# Lesson ", "**The question.**", "**You will learn to**", "**Time:**"):
        assert words in first.source
    assert "## Take-aways" in last.source
    for following in LESSONS[LESSONS.index(path) + 1 :][:1]:
        assert f"]({following.name})" in last.source


@after_the_tour
def test_size_and_parts(path):
    assert 20 <= len(read(path).cells) <= 50
    assert median(len(code.splitlines()) for code in sources(path, "code")) <= 7
    assert prose(path).count("### Exercise ") >= 3
    assert "**Guess first.**" in prose(path) and "**What to notice.**" in prose(path)


def test_every_lesson_draws_the_same_test_points():
    code = "\n".join(code for path in LESSONS for code in sources(path, "code"))
    assert set(re.findall(r"\.sample\((.*?)\)", code)) == {"4000, random_state=100"}


@each_lesson
def test_links_work_in_a_folder_of_lessons_alone(path):
    targets = re.findall(r"\]\((?!https://|#)([^)#\s]+)[^)]*\)", prose(path))
    assert set(targets) <= {lesson.name for lesson in LESSONS}


@each_lesson
def test_it_reads_well_without_a_kernel(path):
    nbformat.validate(read(path))
    assert path.stat().st_size < 1_000_000
    assert "vnd.jupyter.widget" not in path.read_text(encoding="utf-8")
    code = [cell for cell in read(path).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert not any("execution" in cell.metadata for cell in code)
    outputs = [output for cell in code for output in cell.outputs]
    assert not any(o.output_type == "error" or o.get("name") == "stderr" for o in outputs)
    pictures = [output for output in outputs if "image/png" in output.get("data", {})]
    assert pictures and all(picture.metadata["image/png"]["alt"] for picture in pictures)
