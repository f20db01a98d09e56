"""What only a browser shows: sliders that answer back, and notebooks that outlive kernels."""

import os
import runpy
import shutil
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

from committees._support.saving import HOW_TO_REVIVE, WIDGET_VIEW

lab = SimpleNamespace(**runpy.run_path(str(Path(__file__).with_name("real_lab.py"))))
pytestmark = pytest.mark.skipif(
    not lab.CHROMIUM and not os.environ.get("CI"), reason="no chromium on PATH"
)
PANEL = "window.jupyterapp?.shell.currentWidget"
KERNEL = f"{PANEL}?.sessionContext?.session?.kernel"
BALLOT = "from committees.widgets import ballot\nballot()"


def write(folder, *sources):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), folder / "day.ipynb")


@contextmanager
def opened(folder, **screen):
    """The page of the notebook, on a server of its own."""
    with lab.server(folder) as (url, token), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=lab.CHROMIUM, args=lab.OFFLINE)
        page = browser.new_page(viewport={"width": 1366, "height": 768}, **screen)
        page.set_default_timeout(1000 * lab.PATIENCE)
        expect.set_options(timeout=1000 * lab.PATIENCE)
        page.goto(f"{url}lab/tree/day.ipynb?token={token}")
        page.wait_for_function(f"{KERNEL}?.status === 'idle'")
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        yield page
        browser.close()
    shutil.rmtree(folder / ".JUPYTER_CONFIG_DIR")


def run_all(page):
    page.evaluate("async () => { await jupyterapp.commands.execute('notebook:run-all-cells') }")


def edits_until_quiet(page):
    """How many messages the browser sends before one round trip passes with none, up to 50."""
    return page.evaluate(f"""async () => {{
        let sent = 0, before;
        {KERNEL}.anyMessage.connect((_, {{msg, direction}}) => {{
            if (direction === 'send' && msg.header.msg_type === 'comm_msg') sent++;
        }});
        do {{
            before = sent;
            await {KERNEL}.requestExecute({{code: '', silent: true}}).done;
            await new Promise(resolve => setTimeout(resolve, 200));
        }} while (sent > before && sent < 50);
        return sent;
    }}""")


def drag(page, slider, share):
    track = slider.locator(".noUi-base").bounding_box()
    slider.locator(".noUi-handle").hover()
    page.mouse.down()
    page.mouse.move(track["x"] + share * track["width"], track["y"], steps=25)
    page.mouse.up()


def test_a_dragged_probability_stays_and_the_kernel_goes_idle(tmp_path):
    write(tmp_path, BALLOT)
    with opened(tmp_path, device_scale_factor=2) as page:
        run_all(page)
        sliders, picture = page.locator(".widget-slider"), page.locator("img.widget-image")
        expect(sliders).to_have_count(20)
        page.wait_for_function("document.querySelector('img.widget-image').naturalWidth")
        size = picture.bounding_box()["height"]
        for column, share in ((0, 0.13), (2, 0.71), (1, 0.58)):
            drag(page, sliders.nth(column), share)
            assert edits_until_quiet(page) <= 2  # the end of the drag may still be on its way
            row = [float(text) for text in page.locator(".widget-readout").all_inner_texts()[:3]]
            assert row[column] == pytest.approx(share, abs=0.03)
            assert sum(row) == pytest.approx(1)
        assert picture.bounding_box()["height"] == size
        assert picture.evaluate("image => image.naturalWidth >= 2 * image.clientWidth")

        page.set_viewport_size({"width": 1100, "height": 768})
        page.wait_for_function("document.querySelector('img.widget-image').clientWidth < 800")
        table = page.locator(".ballot-table")
        assert table.evaluate("table => table.scrollWidth <= table.clientWidth")
        assert table.locator("..").bounding_box()["height"] < 600


def test_a_saved_widget_lives_on_and_reopens_as_its_picture(tmp_path):
    write(tmp_path, BALLOT, "import ipywidgets\nipywidgets.Button(description='not ours')")
    with opened(tmp_path) as page:
        run_all(page)
        page.get_by_role("button", name="not ours").wait_for()
        page.evaluate(f"async () => {{ await {PANEL}.context.save() }}")
        page.locator(".widget-dropdown select").first.select_option("class 1")
        expect(page.locator(".widget-readout").first).to_have_text("0.40")

    ours, theirs = nbformat.read(tmp_path / "day.ipynb", as_version=4).cells[:2]
    assert WIDGET_VIEW in theirs.outputs[0].data
    assert WIDGET_VIEW not in ours.outputs[0].data, "Is the package installed in this environment?"

    with opened(tmp_path) as page:
        cell = page.locator(".jp-CodeCell").first
        expect(cell.locator(".jp-RenderedImage img")).to_have_js_property("naturalWidth", 1680)
        expect(cell.locator(".jp-OutputArea-output").last).to_have_text(HOW_TO_REVIVE)
        assert page.evaluate(f"{PANEL}.model.cells.get(0).trusted")
        run_all(page)
        expect(cell.locator(".widget-slider")).to_have_count(20)
        expect(cell.get_by_text(HOW_TO_REVIVE)).to_have_count(0)
