"""Record docs/explorer.gif and docs/competence.png from the real explorer. It needs chromium."""

import runpy
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import numpy as np
from PIL import Image

from committees.datasets import toy
from committees.plots.plane import as_plane

DOCS = Path(__file__).resolve().parent
lab = SimpleNamespace(**runpy.run_path(str(DOCS.parent / "tests" / "widgets" / "real_lab.py")))
CELL = """from committees.datasets import toy
from committees.widgets import explore
explore(toy("patchwork"), controls={})"""
STOPS = [(2.6, -3), (0.6, 1.6), (-2.4, 3.1)]  # the island, the seam and the stripes


def record(page):
    """Yield (screenshot, milliseconds to show it)."""
    explorer, plane = page.locator(".committees-explorer"), as_plane(toy("patchwork"))

    def shot():
        page.wait_for_timeout(500)
        page.wait_for_function(lab.IS_IDLE)
        return Image.open(BytesIO(explorer.screenshot())).convert("RGB")

    page.mouse.move(*lab.pixel_of(page, 1, *plane.framed(STOPS[0])))
    page.mouse.down()
    yield shot(), 2400
    for start, end in zip(STOPS, STOPS[1:], strict=False):
        for point in np.linspace(start, end, 8)[1:]:
            page.mouse.move(*lab.pixel_of(page, 1, *plane.framed(point)))
            yield shot(), 2400 if tuple(point) == end else 160
    page.mouse.up()
    for k in (10, 20):
        explorer.locator(".widget-readout").fill(str(k))
        page.keyboard.press("Enter")
        page.get_by_text(f"n_neighbors={k}").wait_for()
        yield shot(), 1100
    for view in ("members", "committee"):
        lab.choose(page, "view", view)
        yield shot(), 2400


def main():
    with (
        TemporaryDirectory() as folder,
        lab.notebook(Path(folder), CELL.format([]), 1000, scale=2) as page,
    ):
        page.add_style_tag(content=".committees-picture { max-width: 720px }")
        page.locator(".committees-picture").screenshot(path=DOCS / "competence.png")
    cell = CELL.format(["rule", "n_neighbors", "view", "point"])
    with TemporaryDirectory() as folder, lab.notebook(Path(folder), cell, 1000) as page:
        shots, durations = zip(*record(page), strict=True)
    # One palette for all frames lets the file hold only what changes between them.
    palette = Image.fromarray(np.vstack(shots)).quantize(255, Image.Quantize.FASTOCTREE)
    first, *others = (shot.quantize(palette=palette, dither=Image.Dither.NONE) for shot in shots)
    first.save(
        DOCS / "explorer.gif", save_all=True, append_images=others, duration=durations, loop=0
    )


if __name__ == "__main__":
    main()
