"""The decks can be lectured from, and the check of them finds what it should."""

import re
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import slides
import steps
from browser import faults_of_deck, visit

DRAW = "from committees.widgets import jury; jury()"


def slide(source, kind="slide", **metadata):
    return new_markdown_cell(source, metadata={"slideshow": {"slide_type": kind}, **metadata})


def deck_of(folder, *cells):
    nbformat.write(new_notebook(cells=[slide("# Lesson"), *cells]), folder / "lesson.ipynb")
    return slides.build([folder / "lesson.ipynb"], folder / "slides")[0]


def test_the_documented_command_builds_eight_decks_in_which_every_slide_fits(tmp_path):
    subprocess.run([sys.executable, slides.__file__, "--check"], cwd=tmp_path, check=True)
    decks = [deck.read_text(encoding="utf-8") for deck in tmp_path.glob("slides/*.html")]
    assert len(decks) == 8
    for deck in decks:
        assert not re.search(r"<summary>(Hint|Solution|The package)|Not solved yet", deck)


def test_the_check_names_each_faulty_slide(tmp_path, page):
    deck = deck_of(
        tmp_path,
        slide("## Tall" + "\n\nA line." * 20),
        slide("## Fine\n\n$x^2$"),
        slide("A long note.\n\n" * 50, "notes"),
        slide(f"## Wide\n\n```\n{'x' * 130}\n```"),
        slide("## Formula\n\n$x^^2$"),
    )
    assert [re.sub(r"\d+ px ", "", fault) for fault in faults_of_deck(page, deck)] == [
        'lesson.html, slide 2 ("Tall", cells 1 to 1): too tall',
        'lesson.html, slide 4 ("Wide", cells 4 to 4): too wide',
        'lesson.html, slide 5 ("Formula", cells 5 to 5): a formula cannot be typeset',
    ]


def test_a_table_shrinks_to_fit_but_stays_legible(tmp_path, page):
    def table(n_rows):
        html = "<table>" + "<tr><td>1</td></tr>" * n_rows + "</table>"
        cell = new_code_cell(outputs=[new_output("display_data", {"text/html": html})])
        return slide(f"## {n_rows} rows"), cell

    (fault,) = faults_of_deck(page, deck_of(tmp_path, *table(18), *table(40)))
    assert "40 rows" in fault


def test_answers_are_left_out_whatever_their_slide_type(tmp_path):
    cells = [slide("secret", "-", tags=[tag]) for tag in ["hint", "solution"]]
    deck = deck_of(tmp_path, *cells, new_code_cell("show_source(secret)"))
    assert "secret" not in deck.read_text(encoding="utf-8")


def test_a_slider_takes_the_arrows_but_not_a_clickers_keys(tmp_path, page, monkeypatch):
    monkeypatch.setattr(steps, "CACHE", tmp_path)
    widget = new_code_cell("pass", metadata={"steps": [["p < 1", DRAW], ["<b> & c", DRAW]]})
    visit(page, deck_of(tmp_path, widget, slide("## Next")))
    page.get_by_role("slider").press("ArrowRight")
    assert page.get_by_role("status").inner_text() == "<b> & c"
    page.keyboard.press("PageDown")
    assert page.evaluate("Reveal.getIndices().h") == 1


def test_the_speakers_view_opens_on_the_slide_on_show(tmp_path, page):
    visit(page, deck_of(tmp_path, slide("## Two"), slide("## Three"), slide("Say this.", "notes")))
    page.keyboard.press("End")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    opened.value.frame_locator("#current-slide iframe").get_by_text("Three").first.wait_for()
    assert "Say this." in opened.value.locator(".speaker-controls-notes").inner_text()
    assert page.evaluate("Reveal.getIndices().h") == 2


def test_a_step_that_draws_nothing_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(steps, "CACHE", tmp_path)
    with pytest.raises(ValueError, match=r"drew nothing:\nk \+ 1"):
        deck_of(tmp_path, new_code_cell("k = 1", metadata={"steps": [["two", "k + 1"]]}))
