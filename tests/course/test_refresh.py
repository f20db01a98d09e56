import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from committees.course.refresh import refresh

PICTURE = """from IPython.display import display
from committees._support.saving import HOW_TO_REVIVE
view = "application/vnd.jupyter.widget-view+json"
display({"image/png": "AAAA", view: {"model_id": "1"}, "text/plain": HOW_TO_REVIVE}, raw=True)"""


def test_only_the_picture_and_its_alt_text_are_kept(tmp_path):
    path = tmp_path / "lesson.ipynb"
    nbformat.write(new_notebook(cells=[new_code_cell(PICTURE, metadata={"alt": "A map"})]), path)
    refresh(path)
    notebook = nbformat.read(path, as_version=4)
    (cell,) = notebook.cells
    assert cell.outputs[0].data == {"image/png": "AAAA"}
    assert cell.outputs[0].metadata == {"image/png": {"alt": "A map"}}
    assert cell.metadata == {"alt": "A map"}
    assert notebook.metadata.language_info == {"name": "python"}


@pytest.mark.parametrize(
    ("code", "words"), [(PICTURE, "alt"), ("import warnings; warnings.warn('no')", "stderr")]
)
def test_a_faulty_lesson_is_left_as_it_was(tmp_path, code, words):
    path = tmp_path / "lesson.ipynb"
    nbformat.write(new_notebook(cells=[new_code_cell(code)]), path)
    before = path.read_bytes()
    with pytest.raises(ValueError, match=words):
        refresh(path)
    assert path.read_bytes() == before
