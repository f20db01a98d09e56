"""The built book, as its readers meet it."""

import inspect
from functools import cache
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup

from browser import visit
from committees import equations
from committees.course.handout import is_solution, lessons

each_lesson = pytest.mark.parametrize("lesson", lessons(), ids=lambda path: path.stem)
PHONE = {"width": 360, "height": 740}


@cache
def soup_of(page):
    return BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser")


def pages_of(site):
    """The decks are among them."""
    return sorted(site.rglob("*.html"))


def page_of(site, lesson):
    return site / "notebooks" / f"{lesson.stem}.html"


def loaded_by(page):
    tags = soup_of(page).select("[src], link[rel=stylesheet]")
    return {urlsplit(tag.get("src") or tag["href"]) for tag in tags}


def test_every_internal_link_leads_somewhere(site):
    links = [
        (page, urlsplit(a["href"]))
        for page in pages_of(site)
        for a in soup_of(page)("a", href=True)
    ]
    dead = []
    for page, link in links:
        if not link.scheme:
            target = (page.parent / unquote(link.path)).resolve() if link.path else page
            if not (target.is_file() and target.is_relative_to(site.resolve())) or (
                link.fragment and not soup_of(target).find(id=unquote(link.fragment))
            ):
                dead.append(f"{page.relative_to(site)}: {link.geturl()}")
    assert len(links) > 500 and dead == []


def test_every_page_loads_only_its_own_files_and_under_5_mb(site):
    for page in pages_of(site):
        assert not [url for url in loaded_by(page) if url.netloc], page
        files = [page, *(page.parent / unquote(url.path) for url in loaded_by(page))]
        assert sum(file.stat().st_size for file in files) < 5_000_000, page


def test_every_picture_has_alt_text(site):
    images = [(page.name, image) for page in pages_of(site) for image in soup_of(page)("img")]
    assert images and [found for found in images if len(found[1].get("alt", "")) < 20] == []


@each_lesson
def test_a_lesson_keeps_its_pictures_and_folds_its_answers(site, lesson):
    cells = nbformat.read(lesson, as_version=4).cells
    article = soup_of(page_of(site, lesson)).article
    pictures = sum(
        len(cell.metadata.get("steps", []) or cell.get("attachments", []))
        or sum("image/png" in output.get("data", {}) for output in cell.get("outputs", []))
        for cell in cells
    )
    assert len(article("img")) == pictures
    answers = [c for c in cells if is_solution(c) or "hint" in c.metadata.get("tags", [])]
    assert len(article.select("details:not([open])")) >= len(answers)
    assert not article.select("details details, details :is(h2, h3)"), "a fold was left unclosed"
    outputs = " ".join(output.text for output in article.select(".cell_output")).lower()
    assert "not solved yet" not in outputs and "run this cell" not in outputs


def test_every_page_fits_a_phone_and_typesets_its_formulas(site, page):
    page.set_viewport_size(PHONE)
    for path in [
        *site.glob("notebooks/*.html"),
        *site.glob("docs/**/*.html"),
        site / "README.html",
    ]:
        visit(page, path)
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path
        assert page.locator("mjx-container").count() == page.locator(".math").count(), path
        assert page.locator("mjx-merror, mjx-mtext[style*=red]").count() == 0, path


@each_lesson
def test_the_sliders_step_through_different_pictures(site, page, lesson):
    cells = nbformat.read(lesson, as_version=4).cells
    steps = [cell.metadata.steps for cell in cells if "steps" in cell.metadata]
    visit(page, page_of(site, lesson))
    for widget, states in zip(page.locator(".steps").all(), steps, strict=True):
        slider, seen = widget.get_by_role("slider"), []
        for label, _ in states:
            assert widget.get_by_role("status").inner_text() == label
            assert slider.get_attribute("aria-valuetext") == label
            seen.append(widget.get_by_role("img").get_attribute("src"))
            slider.press("ArrowRight")
        assert len(set(seen)) == len(states), f"two of these look the same: {states}"
        widget.get_by_role("button", name="Previous").click()
        assert widget.get_by_role("img").get_attribute("src") == seen[-2]


def test_the_front_door_leads_to_a_search_that_finds_lessons(site, page):
    page.goto((site / "index.html").as_uri())
    page.get_by_role("link", name="Start with the tour").wait_for()
    page.add_init_script("window.fetch = () => new Promise(() => {})")  # excerpts need a server
    page.get_by_placeholder("Search").fill("jury")
    page.keyboard.press("Enter")
    page.locator("#search-results a[href*='notebooks/02-']").first.wait_for()


def test_each_equation_is_typeset_beside_its_source(site, page):
    page.set_viewport_size({"width": 1366, "height": 768})
    visit(page, site / "docs/reference/equations.html")
    numbered = [f for f in vars(equations).values() if (inspect.getdoc(f) or "").startswith("Eq.")]
    assert len(numbered) == 16
    for function in numbered:
        entry = page.locator(f'[id="committees.equations.{function.__name__}"] + dd')
        formula, source = entry.locator("mjx-container").first, entry.locator(".source")
        assert inspect.getsource(function).splitlines()[-1] in source.inner_text()
        left, right = formula.bounding_box(), source.bounding_box()
        assert left["x"] + left["width"] <= right["x"]
