"""A pasted prompt or a file on Explore, which is shown as running text."""

import json

import pytest
from playwright.sync_api import expect

import viz
from tests.browser.controls import as_files, expect_settled, press, symbols
from tests.browser.explore_page import expect_symbols, paste, stage, tokens, tokens_in_sight

QUARK = viz.load("quark-0.5m")
LINES = [f"Line {number} says that the other thing is 👍, and no more." for number in range(300)]
TEXT = "\n".join(LINES)


def running_text(page):
    return page.locator(".tt-running-text")


def drawn_ids(page):
    return tokens(page).evaluate_all("all => all.map(each => Number(each.dataset.tokenId))")


@pytest.fixture
def pasted(visit):
    page = visit()
    paste(page, TEXT)
    expect(page.locator(".tt-stats")).to_contain_text(f"{len(QUARK.encode(TEXT)):,} tokens")
    expect_settled(page)
    return page


def test_it_fills_the_screen_and_scrolls_from_the_caret_to_the_start(pasted):
    ids = QUARK.encode(TEXT)
    expect(tokens(pasted).last).to_be_in_viewport()
    drawn = drawn_ids(pasted)
    assert drawn == ids[-len(drawn) :]
    assert 400 <= tokens_in_sight(pasted) <= len(drawn) < len(ids) / 2

    running_text(pasted).evaluate("box => box.scrollTo(0, 0)")
    expect(running_text(pasted)).to_contain_text(LINES[0])
    drawn = drawn_ids(pasted)
    assert drawn == ids[: len(drawn)]


def test_it_follows_the_caret(pasted):
    pasted.keyboard.press("Control+Home")
    expect(running_text(pasted)).to_contain_text(LINES[0])
    pasted.keyboard.type("@")
    expect(tokens(pasted).first).to_have_text("@")
    expect(tokens(pasted).first).to_be_in_viewport()


def test_the_steps_take_no_room_until_a_click(pasted):
    expect(symbols(pasted).first).to_be_hidden()
    tokens(pasted).filter(has_text="ther").last.click()
    expect(symbols(pasted).first).to_be_visible()
    expect_symbols(pasted, *"Ġother")
    expect(stage(pasted, "text")).to_contain_text("Line 299")
    press(pasted, "Hide the steps")
    expect(symbols(pasted).first).to_be_hidden()


def test_the_page_in_a_link_finds_its_place(visit):
    text = "\n".join(LINES[:60])
    page = visit(text=text, page=2)
    line = text.count("\n", 0, QUARK.trace(text).offsets[1000][0])
    expect(running_text(page)).to_contain_text(LINES[line])
    expect(running_text(page)).not_to_contain_text(LINES[0])


def test_a_file_keeps_its_carriage_returns_and_can_be_undone(visit):
    text = "\r\n".join(LINES[:20])
    page = visit(text="my own")
    page.get_by_label("open a file").set_input_files(as_files([("notes.txt", text)]))
    counts = f"{len(QUARK.encode(text)):,} tokens · {len(text):,} characters"
    expect(page.locator(".tt-stats")).to_contain_text(counts)
    press(page, "Undo")
    expect(page.locator("textarea").first).to_have_value("my own")


def test_a_key_does_not_restyle_the_whole_page(pasted, browser):
    """One `:has()` rule on an ancestor is enough to cause that, and doubles the cost of a key."""
    browser.start_tracing(page=pasted, categories=["devtools.timeline"])
    pasted.keyboard.type("s")
    expect(pasted.locator(".tt-stats")).to_contain_text(f"{len(TEXT) + 1:,} characters")
    events = json.loads(browser.stop_tracing())["traceEvents"]
    restyled = [each["args"].get("elementCount", 0) for each in events]
    assert 0 < max(restyled) < tokens(pasted).count() / 2
