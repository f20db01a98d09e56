"""Record docs/explorer.gif from the real explorer in JupyterLab. It needs chromium on PATH."""

import runpy
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from PIL import Image

DOCS = Path(__file__).resolve().parent
lab = SimpleNamespace(**runpy.run_path(str(DOCS.parent / "tests" / "widgets" / "real_lab.py")))
CELL = """from committees.datasets import toy
from committees.widgets import explore
explore(toy("patchwork"), controls=["rule", "local", "n_neighbors", "view"], point=(2.6, -3))"""
SOURCE = "document.querySelector('img.committees-picture').src"
HEIGHT = 745  # of the tallest view


def record(page):
    """Yield (screenshot, milliseconds to show it)."""
    explorer = page.locator(".committees-explorer")

    def shot():
        page.wait_for_timeout(1500)  # the explanation follows the picture
        box = explorer.bounding_box() | {"height": HEIGHT}
        return Image.open(BytesIO(page.screenshot(clip=box))).convert("RGB")

    def after(act, *arguments):
        before = page.evaluate(SOURCE)
        act(*arguments)
        page.wait_for_function(f"before => {SOURCE} !== before", arg=before)
        page.locator(".committees-busy").wait_for(state="detached")
        return shot()

    def choose(menu, label):
        explorer.get_by_label(menu, exact=True).select_option(label=label)

    def type_k(k):
        explorer.locator(".widget-readout").fill(str(k))
        page.keyboard.press("Enter")

    page.evaluate("jupyterapp.commands.execute('application:toggle-left-area')")
    page.add_style_tag(content=f".committees-explorer {{ min-height: {HEIGHT}px }}")
    yield shot(), 2200
    yield after(lab.click_picture, page, 110, 57), 2200
    yield after(choose, "local", "local_cv (12)"), 1400
    for k in (8, 12):
        yield after(type_k, k), 900
    for view in ("territory", "committee"):
        yield after(choose, "view", view), 2200


def main():
    with TemporaryDirectory() as folder, lab.notebook(Path(folder), CELL, height=1000) as page:
        shots, durations = zip(*record(page), strict=True)
    first, *others = (shot.quantize(128, Image.Quantize.FASTOCTREE) for shot in shots)
    first.save(
        DOCS / "explorer.gif", save_all=True, append_images=others, duration=durations, loop=0
    )


if __name__ == "__main__":
    main()
