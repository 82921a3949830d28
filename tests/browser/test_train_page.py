"""Stepping through the three models, Predict, and what a lecturer saves."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.browser.controls import caption, expect_settled, menu, press, save, spellings
from tests.browser.train_page import counter, editor, sentence
from tests.training import train_preset


def test_every_step_matches_the_tokenizer_with_no_word_to_the_server(page, visit):
    visit("train", preset="sennrich")
    run = train_preset("sennrich")
    expect(counter(page)).to_have_text("0 of 11")
    for part in (".tt-caption", ".tt-train-scene", ".tt-tested"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    press(page, "Next step")
    page.keyboard.press("Home")
    page.context.set_offline(True)

    for rank in range(12):
        pipeline = run.loaded.pipeline.modified(merges=rank)
        assert spellings(page) == pipeline.trace("low lower newest widest").tokens
        assert sentence(page).all_text_contents() == pipeline.trace("lowest newer").tokens
        if rank < 11:
            step = run.steps[rank]
            counts = page.locator(".tt-bar-value").all_text_contents()
            assert counts == [str(pair.occurrences) for pair in step.candidates]
            assert set(page.locator(".tt-pair").all_text_contents()) == {step.token}
            assert page.locator(".tt-coming .tt-chip").text_content() == step.token
        page.keyboard.press("ArrowRight")
    expect(page.get_by_text(f"Corpus length: {run.steps[-1].length} symbols")).to_be_visible()


def test_ties_overlaps_and_the_early_stop_are_explained(visit):
    page = visit("train", preset="overlap", merges=50, predict=0)
    expect(caption(page)).to_contain_text("it occurs 4 times")
    expect(caption(page)).to_contain_text("merge from the left, so it merges 2 times")
    press(page, "Next step")
    expect(caption(page)).to_contain_text("2 pairs are tied")
    expect(page.locator(".tt-tied .tt-chip-line")).to_have_text(["ab"])
    menu(page, "Options")
    for rule, reason in (("greatest", "aa . a .* sorts last"), ("lowest_ids", "a . b .* 1 and 2")):
        page.get_by_label("Of pairs that tie").select_option(rule)
        expect(caption(page)).to_contain_text(re.compile(f"^{reason}"))
    menu(page, "More")
    page.get_by_label("Show the code").check()
    expect(page.locator(".tt-code mark").last).to_contain_text("merge(word, best)")
    page.keyboard.press("End")
    expect(caption(page)).to_contain_text("after 7 merges, because no pair is left")


def test_wordpiece_is_set_against_bpe_and_unigram_gives_its_loss(visit):
    page = visit("train", step=2)
    press(page, "WordPiece")
    expect(caption(page)).to_contain_text(re.compile(r"^##g \+ ##s merges next.* = 1/20"))
    expect(caption(page)).to_contain_text("BPE would take ##u + ##g, which occurs 20 times")
    expect(page.get_by_text("Hugging Face's own trainer goes by frequency")).to_be_visible()
    press(page, "Next step")
    expect(sentence(page)).to_have_text(["b", "##u", "##g", "h", "##u", "##gs", "[UNK]"])

    press(page, "Unigram")
    expect(caption(page)).to_contain_text("The loss is 169.8. bu goes next")
    expect(caption(page)).to_contain_text("Removing hug would add 23.5")
    expect(page.get_by_role("spinbutton", name="Size")).to_have_value("10")
    page.get_by_label("Predict").check()
    expect(page.locator(".tt-bar-value")).to_have_count(0)
    press(page, "pu")
    expect(caption(page)).to_contain_text("A tie")
    expect(page).to_have_url(re.compile(r"preset=hug&model=unigram&predict=1$"))

    visit("train", preset="sennrich", model="unigram", predict=1)
    expect(caption(page)).to_contain_text("No question here: 7 pieces go at once")
    expect(page.locator(".tt-piece").nth(42)).to_be_in_viewport(ratio=0.99)
    page.get_by_role("slider").click()
    page.keyboard.press("Home")
    page.keyboard.press("PageDown")
    expect(counter(page)).to_have_text("1 of 13")


def test_predict_counts_a_question_once_and_starts_again_with_a_new_corpus(visit):
    page = visit("train", predict=1)
    press(page, "p + u")
    expect(caption(page)).to_contain_text("Not that one (0 of 1)")
    expect(caption(page)).to_contain_text("p + u occurs 17 times. u + g merges next: it occurs 20")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".tt-pair, .tt-bar-value, .tt-coming")).to_have_count(0)
    page.keyboard.press("ArrowLeft")
    press(page, "u + g")
    expect(caption(page)).to_contain_text("Right (0 of 1)")

    editor(page, "Corpus").fill("ab 2, cd 2")
    press(page, "c + d")
    expect(caption(page)).to_contain_text(re.compile(r"A tie.*\(1 of 1\)"))


def test_predict_asks_nothing_of_a_corpus_that_is_not_all_on_screen(visit):
    page = visit("train", corpus=" ".join(f"word{n}" for n in range(70)), predict=1)
    expect(caption(page)).to_contain_text("merges next")
    expect(page.get_by_label("Predict")).to_be_hidden()
    expect(page.get_by_text("small enough to work by hand")).to_be_visible()


@pytest.mark.parametrize(
    ("model", "pick", "answers"),
    [
        ("wordpiece", "##g + ##s", ["##g + ##s: 5 / (20 × 5) = 1/20"]),
        pytest.param(
            "unigram",
            "bu",
            ["−ln(15/210) = 2.64", "p ug or pu g", "169.8", "bu or "],
            marks=pytest.mark.long,
        ),
    ],
)
def test_the_saved_page_predicts_and_makes_a_worksheet_offline(
    visit, new_page, tmp_path, model, pick, answers
):
    text = "hug </script><b>"
    page = visit("train", model=model, predict=1, text=text)
    path = save(page, "Save as an HTML page", "Share").rename(tmp_path / "training.html")
    offline = new_page(offline=True)
    offline.goto(path.as_uri())
    expect(offline.get_by_text(text)).to_be_visible()
    offline.get_by_role("button", name=pick).click()
    expect(caption(offline)).to_contain_text("Right (1 of 1)")

    offline.get_by_text("More").click()
    with offline.expect_download() as download:
        press(offline, "Save a worksheet")
    offline.goto(download.value.path().rename(tmp_path / "worksheet.html").as_uri())
    sheet, key = offline.locator("section").all_text_contents()
    assert text in sheet
    assert all(answer in key and answer not in sheet for answer in answers)


def test_the_bars_the_plot_and_the_sentence_save_as_svg(visit):
    page = visit("train", step=1)
    for part, text in (("bars", "u + n"), ("plot", "113"), ("sentence", "ug")):
        picture = ElementTree.parse(save(page, f"Save the {part} as SVG", "More"))
        assert text in picture.getroot().itertext()
        assert {"width", "height"} <= set(picture.getroot().attrib)


def test_on_a_phone_the_corpus_the_player_and_the_words_are_in_sight(new_page, app_url):
    page = new_page(viewport={"width": 390, "height": 844})
    page.goto(f"{app_url}/train?model=wordpiece")
    expect_settled(page)
    for part in (page.get_by_role("button", name="Play"), page.locator(".tt-corpus-words")):
        expect(part).to_be_in_viewport(ratio=0.99)
    box, first_control = editor(page, "Corpus"), page.get_by_role("button", name="WordPiece")
    assert box.bounding_box()["y"] < first_control.bounding_box()["y"]
    assert page.locator(".tt-train").evaluate("e => e.scrollWidth <= e.clientWidth + 1")
