"""What every lesson must have. nbval runs them as they come, and one test here solves them."""

import ast
import re
from copy import deepcopy
from functools import cache
from statistics import median

import nbformat
import pytest
from nbclient import NotebookClient

from committees import equations
from committees.course.checking import BLANK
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


def exercises_in(cells):
    return [at for at, cell in enumerate(cells) if cell.cell_type == "code" and checks(cell.source)]


def printed(cell):
    return "".join(output.get("text", "") for output in cell.get("outputs", []))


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
def test_no_exercise_comes_solved_and_each_has_a_hint_and_a_solution(path):
    cells = read(path).cells
    assert exercises_in(cells)
    for at in exercises_in(cells):
        stub, hint, solution = cells[at : at + 3]
        assert "exercise" in tags(stub) and "hint" in tags(hint) and "solution" in tags(solution)
        assert ("✗" if "bug" in tags(stub) else BLANK) in printed(stub)
    assert not any("✓ Right" in printed(cell) for cell in cells)


@each_lesson
def test_every_solution_passes_on_the_lessons_own_variables(path, tmp_path):
    notebook = deepcopy(read(path))
    cells, places = notebook.cells, exercises_in(notebook.cells)
    for at in places:
        ((name, answer),) = checks(cells[at].source)
        solution = re.search(r"```python\n(.*?)```", cells[at + 2].source, re.DOTALL)[1]
        cells[at].source += f'\n{solution}\nprint("Solved:")\ncheck("{name}", {answer})'
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    for at in places:
        assert "Solved:\n✓" in printed(cells[at])


@each_lesson
def test_listings_have_cells_of_their_own_so_that_they_can_be_left_out(path):
    for code in sources(path, "code"):
        if "show_source(" in code:
            assert all(ast.unparse(s).startswith("show_source(") for s in ast.parse(code).body)
            assert code.startswith("show_source(")


@each_lesson
def test_diagrams_are_attached_and_described(path):
    for cell in read(path).cells:
        diagrams = re.findall(r"!\[(.*?)\]\(attachment:(.*?)\)", cell.source, re.DOTALL)
        assert {name for _, name in diagrams} == set(cell.get("attachments", {}))
        assert all(len(alt) >= 20 for alt, _ in diagrams)


@pytest.mark.parametrize("path", LESSONS[1:9], ids=lambda path: path.stem)
def test_slides_have_a_slider_and_give_no_answer_away(path):
    assert any("steps" in cell.metadata for cell in read(path).cells)
    for cell in read(path).cells:
        kind = cell.metadata["slideshow"]["slide_type"]
        assert kind in {"slide", "subslide", "fragment", "-", "skip", "notes"}
        assert kind == "skip" or not {"hint", "solution"} & set(tags(cell))


@each_lesson
def test_steps_are_labelled_expressions(path):
    for steps in [cell.metadata.steps for cell in read(path).cells if "steps" in cell.metadata]:
        assert 2 <= len(dict(steps)) == len(steps) <= 8
        assert all(isinstance(ast.parse(code).body[-1], ast.Expr) for _, code in steps)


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
    assert 20 <= len(read(path).cells) <= 70
    assert median(len(code.splitlines()) for code in sources(path, "code")) <= 8
    assert prose(path).count("### Exercise ") >= 3
    assert "**Guess first.**" in prose(path) and "**What to notice.**" in prose(path)


def test_every_lesson_draws_the_same_test_points():
    code = "\n".join(code for path in LESSONS for code in sources(path, "code"))
    assert set(re.findall(r"\.sample\((.*?)\)", code)) == {"4000, random_state=100"}


@each_lesson
def test_links_work_in_a_folder_of_lessons_alone(path):
    targets = re.findall(r"\]\((?!https://|attachment:|#)([^)#\s]+)[^)]*\)", prose(path))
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
