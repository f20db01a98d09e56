import asyncio
import json
import subprocess
import sys
from copy import deepcopy
from types import SimpleNamespace

import nbformat
import pytest
from jupyter_server.services.contents.filemanager import AsyncFileContentsManager
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from committees._support import saving
from committees._support.saving import HOW_TO_REVIVE, WIDGET_VIEW, keep_pictures


def widget(text):
    return new_output("display_data", {WIDGET_VIEW: {}, "image/png": "AAAA", "text/plain": text})


@pytest.mark.parametrize(
    "text", [HOW_TO_REVIVE, [HOW_TO_REVIVE], "<Explorer: run this cell to use it>"]
)
def test_only_our_widgets_become_a_picture_and_a_line(text):
    others = [widget("Button()"), new_output("stream", text=HOW_TO_REVIVE)]
    cell = new_code_cell(outputs=[widget(text), *deepcopy(others), widget(text)])
    notebook = new_notebook(cells=[new_markdown_cell("text"), cell])
    picture = new_output("display_data", {"image/png": "AAAA"})
    line = new_output("display_data", {"text/plain": HOW_TO_REVIVE})
    for _ in range(2):
        keep_pictures(notebook)
        assert notebook.cells[1].outputs == [picture, line, *others, picture, line]
    nbformat.validate(notebook)


def test_a_users_own_hook_still_runs_and_other_files_are_saved_as_they_are(tmp_path, caplog):
    seen = []
    files = AsyncFileContentsManager(
        root_dir=str(tmp_path),
        notary=NotebookNotary(db_file=":memory:", secret=b"test"),
    )
    files.pre_save_hook = lambda path, **_: seen.append(path)
    saving._load_jupyter_server_extension(SimpleNamespace(contents_manager=files))
    notebook = json.dumps(new_notebook(cells=[new_code_cell(outputs=[widget(HOW_TO_REVIVE)])]))
    asyncio.run(files.save({"type": "notebook", "content": json.loads(notebook)}, "a.ipynb"))
    asyncio.run(files.save({"type": "file", "format": "text", "content": notebook}, "b.txt"))
    files.notary.store.close()
    assert seen == ["a.ipynb", "b.txt"]
    assert WIDGET_VIEW not in (tmp_path / "a.ipynb").read_text(encoding="utf-8")
    assert (tmp_path / "b.txt").read_text(encoding="utf-8") == notebook
    assert "failed" not in caplog.text


def test_the_server_loads_nothing_heavy_for_it():
    code = "import sys, committees._support.saving; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"sklearn", "numpy", "matplotlib", "ipywidgets"} & set(modules)
