"""What only a browser shows of the explorer: the mouse, and whether it all fits."""

import os
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

from committees import Committee
from committees.datasets import toy
from committees.plots.plane import as_plane
from committees.plots.views import VIEWS

lab = SimpleNamespace(**runpy.run_path(str(Path(__file__).with_name("real_lab.py"))))
pytestmark = pytest.mark.skipif(
    not lab.CHROMIUM and not os.environ.get("CI"), reason="no chromium on PATH"
)
DATA = toy("patchwork", 120)
START = """from committees import Committee, paper_members
from committees.datasets import toy
from committees.widgets import explore
data = toy("patchwork", 120)
"""
LONG_NAMES = """import numpy as np, pandas as pd
X = pd.DataFrame(data.X * 1e5, columns=[f"household income before tax in year {n}" for n in "12"])
y = np.array(["고양이와 개를 모두 기르는 가구", "<b>a household with no animal at all"])[data.y]
members = [(f"a_rather_long_name_for_{name}", member) for name, member in paper_members()]
explore((X, y), Committee(members, cv=2), point=(0, 0))"""
# The elements that reach past the explorer's sides, or whose text is clipped with no tooltip
CUT_OFF = """explorer => [...explorer.querySelectorAll("*:not(svg *, option)")].filter(part => {
  const outer = explorer.getBoundingClientRect(), box = part.getBoundingClientRect();
  const style = getComputedStyle(part), isShown = part.checkVisibility({visibilityProperty: true});
  const isClipped = style.overflowX === "hidden" && part.scrollWidth > part.clientWidth + 1;
  if (part.matches(".committees-explanation :is([title], :has(> [title]))")) return false;
  return isShown && (isClipped || box.left < outer.left - 1 || box.right > outer.right + 1);
}).map(part => part.outerHTML.slice(0, 120))"""


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    cell = START + "explore(data, Committee(cv=2), point=(2.6, -3))"
    with lab.notebook(tmp_path_factory.mktemp("lab"), cell) as page:
        lab.scroll_to_explorer(page)
        yield page


def test_the_decision_follows_a_drag(page):
    page.locator(".noUi-handle").first.hover()
    page.mouse.down()
    page.mouse.move(1360, 140, steps=8)
    page.mouse.up()
    page.get_by_text("n_neighbors=30").wait_for()

    committee, plane = Committee(cv=2, n_neighbors=30).fit(DATA.X, DATA.y), as_plane(DATA)
    panel, spot = page.locator(".committees-explanation"), page.locator(".spot").last
    page.mouse.move(*lab.pixel_of(page, 1, 0.5, 0.5))
    page.mouse.down()
    # The last move leaves the map, and the point stays at its edge.
    for place, reached in [((0.2, 0.8), (0.2, 0.8)), ((1.5, 0.3), (1, 0.3))]:
        page.mouse.move(*lab.pixel_of(page, 1, *place), steps=15)
        point = tuple(plane.point_at(reached))
        panel.get_by_text(f"At {point}").wait_for()
        spot.locator(f'path[d^="M{2000 * plane.framed(point)[0]:.0f} "]').wait_for(state="attached")
        explanation = committee.explain(point)
        assert all(f"{c:.3f}" in panel.inner_text() for c in explanation.to_frame()["competence"])
    page.mouse.up()
    page.mouse.move(*lab.pixel_of(page, 0, 0.5, 0.5))
    lab.choose(page, "rule", "voting")  # its answer comes after any to the last move
    assert f"At {point}" in panel.inner_text()


def test_every_view_fits_one_screen_and_nothing_jumps(page):
    explorer, pane = page.locator(".committees-explorer"), page.locator(".jp-WindowedPanel-outer")
    stage = page.locator(".committees-stage")
    first = stage.bounding_box()
    assert page.locator(".jp-FileBrowser").is_visible()
    for view in VIEWS:
        lab.choose(page, "view", view)
        assert stage.bounding_box() == first, view
        assert explorer.evaluate(CUT_OFF) == []
    for tab in explorer.locator(".lm-TabBar-tab").all():
        tab.click()
        assert stage.bounding_box() == first and explorer.evaluate(CUT_OFF) == []
    window = pane.bounding_box()
    assert window["y"] - 1 <= explorer.bounding_box()["y"]
    assert first["y"] + first["height"] <= window["y"] + window["height"]
    assert page.locator(".committees-explanation").evaluate("e => e.scrollHeight <= e.clientHeight")


def test_long_names_in_a_narrow_window_are_not_cut_off(page):
    page.set_viewport_size({"width": 1100, "height": 768})
    page.locator(".jp-Cell .cm-content").fill(START + LONG_NAMES)
    page.keyboard.press("Control+Enter")
    explorer = page.locator(".committees-explorer")
    explorer.locator(".key").get_by_text("<b>a household with no animal at all").wait_for()
    for tab in explorer.locator(".lm-TabBar-tab").all():
        tab.click()
        assert explorer.evaluate(CUT_OFF) == []
