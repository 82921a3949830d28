import re

import pytest
from playwright.sync_api import expect

import viz
from tests.browser.controls import caption, copy, expect_settled, go_to, menu, pick, press, symbols
from tests.browser.explore_page import WHOLE, expect_ids, expect_symbols, share, stage, tokens
from viz.loading.bundled import BUNDLED

QUARK = viz.load("quark-0.5m")
HOSTILE = "<s><b>$x$</b> ![](http://127.0.0.1:9/x) <img src=x onerror=alert(1)> :smile:"


def test_it_opens_on_an_example_that_fits_the_screen(visit):
    page = visit()
    expect(tokens(page)).to_have_text(["The", " o", "ther", " th", "ing"])
    expect(page.locator(".tt-stats")).to_have_text(
        "5 tokens · 15 characters · ✓ decodes back exactly"
    )
    for part in (".tt-intro", "textarea", ".tt-result", ".tt-steps"):
        expect(page.locator(part)).to_be_in_viewport(ratio=WHOLE)


def test_nothing_leaves_a_phones_screen(new_page, app_url):
    page = new_page(viewport={"width": 360, "height": 4000})
    page.goto(f"{app_url}/?text=unbelievably+{'w' * 90}")
    share(page)
    for part in ("[open] > .tt-menu-panel", ".tt-result", ".tt-steps", ".tt-tree", ".tt-pipeline"):
        expect(page.locator(part)).to_be_in_viewport(ratio=WHOLE)


@pytest.mark.long
def test_each_bundled_tokenizer_has_its_own_example_until_the_visitor_types(visit):
    page = visit()
    for name, bundled in BUNDLED.items():
        pick(page, name)
        example = next(iter(bundled.examples.values()))
        expect(page.locator("textarea")).to_have_value(example)
        expect_ids(page, viz.load(name).trace(example).ids)


@pytest.mark.parametrize("delay", [0, pytest.param(40, marks=pytest.mark.long)])
def test_fast_typing_loses_nothing(visit, delay):
    page = visit(text="")
    text = "The quick brown fox, 👍 and other things.\nr c 12345 " * 3
    page.locator("textarea").press_sequentially(text, delay=delay)
    expect_ids(page, QUARK.trace(text).ids)
    expect(page.locator("textarea")).to_have_value(text)
    expect(page.locator("textarea")).to_be_focused()


def test_an_edit_in_the_middle_redraws_what_follows_it(visit):
    text = "the other thing " * 12
    page = visit(text=text)
    for edited in (text[:100] + "é" + text[100:], text[:70]):
        page.locator("textarea").fill(edited)
        expect_ids(page, QUARK.encode(edited))
        hues = tokens(page).evaluate_all("all => all.map(each => each.classList[1])")
        assert hues == [f"tt-hue-{index % 6}" for index in range(len(hues))]


def test_pointing_lights_the_same_characters_in_every_stage(visit):
    page = visit(text="👍 other thing")
    page.locator("[data-token-id]", has_text="ther").hover()
    expect(stage(page, "text").locator(".tt-lit")).to_have_text(["ther"])
    expect(stage(page, "pre_tokenizer").locator(".tt-lit")).to_have_text([" other"])
    expect(stage(page, "decoder").locator(".tt-lit")).to_have_text(["ther"])
    expect(page.locator(".tt-mark-lit")).to_have_text("ther")
    ther = QUARK.trace("ther").ids[0]
    expect(page.locator(".tt-facts dd")).to_have_text([str(ther), "ther", "74 68 65 72", "3–7"])

    stage(page, "pre_tokenizer").locator(".tt-chip").last.hover()
    expect(page.locator("[data-token-id].tt-lit")).to_have_text([" th", "ing"])
    page.locator("textarea").hover(position={"x": 20, "y": 22})
    expect(page.locator("[data-token-id].tt-lit")).to_have_count(4)


def test_the_keyboard_reaches_tokens_and_the_player(visit):
    page = visit()
    tokens(page).first.focus()
    page.keyboard.press("ArrowRight")
    expect(stage(page, "text").locator(".tt-lit")).to_have_text([" o"])
    page.keyboard.press("Enter")
    expect(symbols(page)).to_have_text(list(" other"))
    page.keyboard.press("End")
    expect(symbols(page)).to_have_text([" o", "ther"])


def test_a_split_character_shows_once_above_its_bytes(visit):
    page = visit(text="👍\t\u200b\n")
    expect(page.locator(".tt-result .tt-character")).to_have_text(["👍", "ZWSP"])
    expect(tokens(page)).to_have_text(["F0", "9F", "91", "8D", "⇥", "E280", "8B", "↵"])
    assert not re.search("[\ufffdðŁ]", page.locator(".tt").inner_text())
    press(page, "Spelling")
    expect(tokens(page).first).to_have_text("ð")
    expect(page.locator(".tt-tokens")).to_contain_text("Ġ is a space")


def test_arabic_runs_from_right_to_left(visit):
    characters = visit(text="a سلام b").locator(".tt-result .tt-character")
    expect(characters).to_have_text(list("سلام"))
    lefts = [each.bounding_box()["x"] for each in characters.all()]
    assert lefts == sorted(lefts, reverse=True)


def test_a_lost_byte_is_marked_and_explained(visit):
    page = visit(tokenizer="tiny-bpe", text="Good 👍")
    expect(page.locator(".tt-stats")).to_contain_text("1 character lost")
    expect(page.locator(".tt-mark-lost")).to_have_text("👍")
    expect(stage(page, "text").locator(".tt-lost")).to_have_text("👍")
    expect(stage(page, "round_trip")).to_contain_text("Model: the vocabulary has no token for it")
    expect(caption(page)).to_contain_text("The byte 91 is not in the vocabulary")


def test_a_stage_marks_its_changes_and_shows_its_settings(visit):
    page = visit(tokenizer="letters-and-numbers", text="A b")
    lowercase = stage(page, "normalizer").filter(has_text="Lowercase")
    expect(lowercase.locator("del, ins")).to_have_text(["A", "a"])
    lowercase.locator("summary").click()
    page.locator("textarea").fill("B")
    expect(lowercase.locator("del")).to_have_text("B")
    expect(lowercase.locator("pre")).to_be_visible()
    expect(lowercase.locator("pre")).to_contain_text(
        'normalizer.normalizers[2]: {\n  "type": "Lowercase"'
    )


def test_pair_special_tokens_and_ids(visit):
    tiny = viz.load("tiny-bpe")
    page = visit(tokenizer="tiny-bpe", text="input")
    menu(page, "Options")
    page.get_by_label("Pair", exact=True).check()
    page.get_by_label("Second text").fill("label")
    expect_ids(page, tiny.trace("input", "label").ids)
    menu(page, "Options")
    page.get_by_label("Special tokens").uncheck()
    ids = tiny.trace("input", "label", add_special_tokens=False).ids
    expect_ids(page, ids)

    copied = copy(page, "Copy ids")
    assert copied == str(ids)
    menu(page, "Options")
    press(page, "Paste ids")
    page.get_by_label("Your ids").fill(copied)
    expect(page.get_by_label("Decoded text")).to_have_text("inputlabel")
    expect(tokens(page)).to_have_count(2)


def test_a_carriage_return_survives_editing(visit):
    page = visit(text="a\r\nb")
    expect(page.locator("textarea")).to_have_value("a\\r\nb")
    page.locator("textarea").fill("a\\r\\u{200b}\\ud800")
    expect_ids(page, QUARK.trace("a\r\u200b\ufffd").ids)


def test_both_texts_follow_the_one_escapes_box(visit):
    page = visit(text="a\\n", pair="c\r")
    expect(page.get_by_label("Escapes")).to_be_checked()
    expect(page.get_by_text("Options (2)")).to_be_visible()
    expect(page.locator("textarea").first).to_have_value("a\\\\n")


def test_an_empty_text_leaves_no_symbols(visit):
    page = visit(step=2)
    page.locator("textarea").fill("")
    expect(page.locator("[data-token-id], [data-symbol]")).to_have_count(0)


def test_back_returns_to_the_same_step(visit):
    page = visit(word=1, step=1)
    expect(symbols(page)).to_have_count(5)
    press(page, "Next step")
    go_to(page, "Tour")
    page.go_back()
    expect(page.locator(".tt-counter")).to_have_text("2 of 4")


@pytest.mark.long
def test_a_text_past_the_limit_is_refused_and_kept(visit):
    page = visit()
    page.locator("textarea").fill("word " * 40_001)
    expect(page.get_by_role("alert")).to_contain_text("200,005 characters")
    assert len(page.locator("textarea").input_value()) == 200_005
    expect(tokens(page)).to_have_count(0)
    page.locator("textarea").fill("The")
    expect(tokens(page)).to_have_text(["The"])


def test_markup_stays_text(visit):
    page = visit(text=HOSTILE)
    expect(stage(page, "text").locator(".tt-running")).to_have_text(HOSTILE)
    expect(page.locator(".tt img, .tt b, .tt s, .katex")).to_have_count(0)


def test_what_if_uses_fewer_merges_and_says_so(visit):
    page = visit()
    menu(page, "Options")
    press(page, "What if")
    expect(page.get_by_role("img", name="5 tokens with 239 merges")).to_be_visible()
    page.get_by_role("slider", name="Merges used").fill("0")
    expect(tokens(page)).to_have_count(15)
    expect(page.get_by_role("img", name="15 tokens with 0 merges")).to_be_visible()
    expect(
        page.get_by_role("status").get_by_text(
            "Modified: this is the tokenizer with 0 of its 239 merges"
        )
    ).to_be_visible()
    press(page, "Restore")
    expect(tokens(page)).to_have_count(5)
    expect(page.get_by_text("Modified:")).to_be_hidden()


@pytest.mark.long
def test_what_if_leaves_a_stage_out(visit):
    page = visit(tokenizer="letters-and-numbers", text="A b")
    menu(page, "Options")
    press(page, "What if")
    page.get_by_label("Normalizer: Lowercase").uncheck()
    expect(tokens(page)).to_have_text(["[UNK]", "b"])
    expect(page.get_by_text("this is the tokenizer without Lowercase").first).to_be_visible()


def test_the_merges_field_and_slider_show_the_number_in_use(visit):
    page = visit(merges=5)
    field, slider = page.get_by_label("Use only the first"), page.get_by_label("Merges used")
    slider.press("ArrowRight")
    expect(field).to_have_value("6")
    field.press("ArrowUp")
    expect(slider).to_have_value("7")
    field.fill("9999")
    expect(field).to_have_value("239")
    field.fill("")
    field.blur()
    expect(field).to_have_value("239")


def test_a_long_texts_steps_come_when_they_are_asked_for(visit):
    text = "other " + "a b c " * 20 + "information"
    page = visit(text=text)
    expect_symbols(page, *"Ġinformation")
    tokens(page).first.click()
    expect_symbols(page, *"other")
    press(page, "Next step")
    page.locator("textarea").fill(text + " x")
    expect(tokens(page).last).to_have_text("x")
    expect_settled(page)
    page.wait_for_function("location.search.includes('word=0&step=1')")
    press(page, "Whole text")
    expect(symbols(page)).to_have_count(len(text) + 2)


def test_the_editor_grows_by_whole_lines(visit):
    editor = visit(text="line\n" * 30).locator("textarea")
    expect(editor).to_have_value("line\n" * 30)
    lines = editor.evaluate("e => e.clientHeight / parseFloat(getComputedStyle(e).lineHeight)")
    assert lines == pytest.approx(5, abs=0.1)


def test_a_loss_is_marked_under_an_arabic_line_that_follows_an_english_one(visit):
    page = visit(tokenizer="small-wordpiece", text="hello\nمرحبا")
    mark = page.locator(".tt-mark-lost").first
    assert mark.bounding_box()["x"] > page.viewport_size["width"] / 2
