"""Open built pages in Chromium, from their files, and say what is wrong with the slides."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
SETTLE = """async () => {
  await window.MathJax?.startup?.promise;
  await new Promise(requestAnimationFrame);
  await document.fonts.ready;
}"""
SHOW_SLIDE = """number => {
  const { h, v } = Reveal.getIndices(Reveal.getSlides()[number - 1]);
  Reveal.slide(h, v);
}"""
FAULTS_OF_SLIDE = Path(__file__).with_name("faults_of_slide.js").read_text(encoding="utf-8")


@contextmanager
def new_page(**options: Any) -> Iterator[Page]:
    """Use the Chromium on the PATH, or else the one that `playwright install chromium` fetched."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        page = browser.new_page(offline=True, **options)
        page.set_default_timeout(120_000)
        yield page
        browser.close()


def visit(page: Page, path: Path) -> None:
    page.goto(path.resolve().as_uri())
    page.evaluate(SETTLE)


def faults_of_deck(page: Page, deck: Path, photos: bool = False) -> Iterator[str]:
    visit(page, deck)
    page.wait_for_function("Reveal.isReady()")
    for number in range(1, page.evaluate("Reveal.getTotalSlides()") + 1):
        page.evaluate(SHOW_SLIDE, number)
        page.evaluate(SETTLE)
        name, faults = page.evaluate(FAULTS_OF_SLIDE)
        yield from (f"{deck.name}, slide {number} ({name}): {fault}" for fault in faults)
        if photos:
            page.screenshot(path=deck.parent / "photos" / f"{deck.stem}-{number:02}.png")
