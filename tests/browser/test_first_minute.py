"""What a newcomer meets on Explore."""

import pytest
from playwright.sync_api import expect

from tests.browser.controls import caption, menu, press
from tests.browser.explore_page import expect_ids, stage, tokens
from tests.hub import hub_file


def intro(page):
    return page.get_by_role("complementary", name="Introduction")


def test_the_introduction_is_for_newcomers_until_they_dismiss_it(visit):
    page = visit(text="shared")
    expect(tokens(page).first).to_be_visible()
    expect(intro(page)).to_be_hidden()
    visit()
    expect(intro(page)).to_contain_text("quark-0.5m is a small model")
    press(page, "Dismiss")
    expect(intro(page)).to_be_hidden()
    visit()
    expect(tokens(page).first).to_be_visible()
    expect(intro(page)).to_be_hidden()


@pytest.mark.long
def test_one_click_tries_the_same_text_on_gpt2_and_one_starts_the_tour(visit):
    hub_file("openai-community/gpt2")
    page = visit()
    press(page, "GPT-2")
    expect_ids(page, [464, 584, 1517])
    expect(page.locator(".tt-result .tt-id")).to_have_text(["464", "584", "1517"])
    expect(page.get_by_text("is a small model")).to_be_hidden()
    press(page, "Start the tour")
    expect(page.locator(".tt-lesson")).to_be_visible()


def test_a_term_explains_itself_on_hover_focus_and_tap(new_page, app_url):
    page = new_page(has_touch=True)
    page.goto(app_url)
    bubble = page.get_by_role("tooltip")
    caption(page).get_by_text("rank", exact=True).hover()
    expect(bubble).to_contain_text("The lowest rank goes first")
    page.mouse.move(0, 0)
    expect(bubble).to_have_count(0)
    stage(page, "pre_tokenizer").get_by_role("term").focus()
    expect(bubble).to_contain_text("cuts the text into words")
    page.keyboard.press("Escape")
    expect(bubble).to_have_count(0)
    page.locator(".tt-stats").get_by_role("term").tap()
    expect(bubble).to_contain_text("A piece of text from a fixed list")


def test_idle_stages_fold_into_one_line(visit):
    page = visit()
    expect(stage(page, "model")).to_be_visible()
    expect(stage(page, "normalizer")).to_be_hidden()
    page.get_by_text("Nothing to do here: added tokens, normalizer, post-processor").click()
    expect(stage(page, "normalizer")).to_contain_text("The text goes on as it is.")


def test_back_undoes_an_example(visit):
    page = visit()
    page.locator("textarea").fill("my own words ")
    expect(page.get_by_text("it ends in a space")).to_be_visible()
    menu(page, "Examples")
    press(page, "numbers")
    expect(page.locator("textarea")).to_have_value("In 2024 we sold 1000000 units at $19.99")
    page.go_back()
    expect(page.locator("textarea")).to_have_value("my own words ")
