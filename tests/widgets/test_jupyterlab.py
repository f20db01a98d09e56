import os
import runpy
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

from committees import Committee
from committees.datasets import toy
from committees.widgets import explore

lab = SimpleNamespace(**runpy.run_path(str(Path(__file__).with_name("real_lab.py"))))
CELL = """from committees import Committee
from committees.datasets import toy
from committees.widgets import explore
explore(toy("moons", 80), Committee(cv=2), controls=["n_neighbors", "point"])"""
PNG = "async image => [...new Uint8Array(await (await fetch(image.src)).arrayBuffer())]"


def pixels(png):
    return np.asarray(Image.open(BytesIO(bytes(png))).convert("RGB"))


@pytest.mark.skipif(not lab.CHROMIUM and not os.environ.get("CI"), reason="no chromium on PATH")
def test_drag_and_click_in_real_jupyterlab(tmp_path):
    assert lab.CHROMIUM, "CI needs chromium on PATH"
    with lab.notebook(tmp_path, CELL) as page:
        page.locator(".committees-explorer .noUi-handle").hover()
        track = page.locator(".committees-explorer .noUi-base").bounding_box()
        page.mouse.down()
        page.mouse.move(track["x"] + track["width"] + 20, track["y"], steps=12)
        page.mouse.up()
        page.get_by_text("n_neighbors=30").wait_for()

        lab.click_picture(page, 400, 150)
        page.get_by_text("Verdict:").wait_for()
        text = page.locator(".committees-explanation").inner_text()
        boxes = page.locator(".committees-explorer input[type=number]").all()
        point = [float(box.input_value()) for box in boxes]
        shown = page.locator("img.committees-picture").evaluate(PNG)

    expected = explore(toy("moons", 80), Committee(cv=2, n_neighbors=30), point=point)
    assert point == pytest.approx(expected._screen.canvas.point_at(400, 150), abs=0.06)
    assert np.array_equal(pixels(shown), pixels(expected.image.value))
    explanation = expected.committee.explain(point)
    assert "Neighbours: 30" in text and f"Verdict: {explanation.verdict}" in text
    assert all(f"{value:.3f}" in text for value in explanation.to_frame()["competence"])
