"""A visitor's corpus, options and tokenizer on Train: they are used, and never lost."""

import random
import re
import zipfile

import pytest
from playwright.sync_api import expect
from tokenizers import Tokenizer

from tests.browser.controls import (
    expect_settled,
    go_to,
    menu,
    press,
    save,
    spellings,
    upload_corpus,
)
from tests.browser.train_page import choose_preset, counter, editor, merges_field, sentence
from tests.serving import Server
from tests.training import train_preset
from viz.analysis.training import train


def random_words(amount):
    rng = random.Random(1)
    return " ".join("".join(rng.choices("abcdefghijkl", k=8)) for _ in range(amount))


def test_typing_retrains_and_a_link_restores_it_all(visit, new_page):
    page = visit("train")
    text = "<img src=//example.invalid/x> ![](//example.invalid/y) é&é"
    editor(page, "Corpus").fill(text)
    expect(page.get_by_role("alert")).to_contain_text(re.compile("<img src=.*choose Text"))
    press(page, "Text")
    menu(page, "Options")
    press(page, "Regex")
    editor(page, "Regex").fill(r"\w+")
    press(page, "Bytes")
    page.get_by_label("End-of-word suffix").press_sequentially("<b>")
    page.get_by_label("Special tokens").press_sequentially("<s> </s>")
    merges_field(page).fill("12")
    editor(page, "Test sentence").fill("<s>example")
    expect(counter(page)).to_have_text("0 of 12")
    page.get_by_role("slider").fill("5")
    run = train(text, 5, r"\w+", "bytes", "<b>", special_tokens=["<s>", "</s>"])
    tokens = run.loaded.pipeline.trace("<s>example").tokens
    expect(sentence(page)).to_have_text(tokens)
    expect(page).to_have_url(re.compile("example&step=5"))

    other = new_page()
    other.goto(page.url)
    expect(counter(other)).to_have_text("5 of 12")
    expect(editor(other, "Corpus")).to_have_value(text)
    expect(sentence(other)).to_have_text(tokens)
    assert spellings(other) == spellings(page)


def test_options_stay_while_typing_and_the_preset_can_be_chosen_again_and_undone(visit):
    page = visit("train")
    choose_preset(page, "Sennrich")
    expect(editor(page, "Corpus")).to_have_value(re.compile("^low 5"))
    menu(page, "Options")
    press(page, "Bytes")
    merges_field(page).fill("5")
    editor(page, "Corpus").press("End")
    page.keyboard.type(", slow 4")
    expect(page).to_have_url(re.compile(r"slow\+4&merges=5&symbols=bytes&suffix=%3C%2Fw%3E"))
    expect(counter(page)).to_have_text("0 of 5")

    choose_preset(page, "Sennrich")
    expect(counter(page)).to_have_text("0 of 11")
    press(page, "Undo")
    expect(editor(page, "Corpus")).to_have_value(re.compile("slow 4$"))
    expect(counter(page)).to_have_text("0 of 5")
    page.go_back()
    expect(counter(page)).to_have_text("0 of 11")

    page.get_by_role("slider").fill("5")
    for typed, shown in (("1", "1 of 1"), ("10", "5 of 10"), ("0", "0 of 0"), ("3.7", "3 of 3")):
        merges_field(page).fill(typed)
        expect(counter(page)).to_have_text(shown)
    press(page, "Previous step")
    expect(merges_field(page)).to_have_value("3")
    choose_preset(page, "Sennrich")
    expect(counter(page)).to_have_text("0 of 11")
    expect(merges_field(page)).to_have_value("11")


def test_the_corpus_box_grows_and_shows_whole_lines(visit):
    box = editor(visit("train", corpus="a"), "Corpus")
    lines = "e => e.clientHeight / parseFloat(getComputedStyle(e).lineHeight)"
    for typed, shown in ((1, 1), (3, 3), (20, 4)):
        box.fill("\n".join("a" * typed))
        assert box.evaluate(lines) == pytest.approx(shown, abs=0.1)


def test_a_link_wins_over_the_step_that_was_played_and_back_returns_to_it(visit):
    page = visit("train", preset="sennrich", step=4)
    expect(counter(page)).to_have_text("4 of 11")
    go_to(page, "Explore")
    page.reload()
    page.go_back()
    expect(counter(page)).to_have_text("4 of 11")
    visit("train", preset="sennrich")
    expect(counter(page)).to_have_text("0 of 11")


@pytest.mark.long
def test_an_upload_and_its_tokenizer_outlast_a_restart_and_a_reload(page):
    text = random_words(400)
    run = train(text, 300)
    with Server() as server:
        page.goto(f"{server.url}/train?merges=300")
        expect_settled(page)
        upload_corpus(page, "<b>big.txt", text.encode())
        expect(counter(page)).to_have_text("0 of 300")
        page.get_by_role("slider").fill("299")
        assert spellings(page.locator(".tt-pair"))[:2] == [
            run.steps[299].left,
            run.steps[299].right,
        ]
        menu(page, "Share")
        expect(page.get_by_text("A link cannot hold an uploaded corpus.")).to_be_visible()

        server.restart()
        editor(page, "Test sentence").fill("zz")
        expect(sentence(page)).to_have_text(["<unk>", "<unk>"])
        expect(counter(page)).to_have_text("299 of 300")
        editor(page, "Test sentence").fill(text[:8])
        expect_settled(page)
        page.reload()
        expect(page.get_by_text("<b>big.txt")).to_be_visible()
        expect(counter(page)).to_have_text("299 of 300")

        menu(page, "Open in")
        page.locator(".tt-train").get_by_role("button", name="Explore").click()
        ids = run.loaded.pipeline.encode(text[:8])
        for _ in range(2):
            tokens = page.locator("[data-token-id]")
            expect(tokens).to_have_count(len(ids))
            assert tokens.evaluate_all("all => all.map(each => +each.dataset.tokenId)") == ids
            page.reload()


@pytest.mark.long
def test_a_long_training_shows_progress_and_can_be_cancelled(visit):
    page = visit("train", model="unigram", size=2000)
    expect_settled(page)
    upload_corpus(page, "big.txt", random_words(45_000).encode())
    expect(page.get_by_role("progressbar")).to_be_visible()
    press(page, "Cancel")
    expect(page.get_by_text("Training: cancelled")).to_be_visible()
    choose_preset(page, "Hugging Face")
    expect(counter(page)).to_have_text("0 of 6")


def test_uploads_and_the_typed_corpus_take_turns_and_none_is_lost(visit):
    page = visit("train")
    press(page, "Text")
    editor(page, "Corpus").fill("aa aa")
    upload_corpus(page, "pets.csv", "term,frequency\ncat,3\n")
    symbols = page.locator("[data-symbol]")
    expect(symbols).to_have_text(["c", "a", "t"])
    upload_corpus(page, "table.csv", "English,Polish\nthe cat,ten kot\nthe hat,ten pies\n")
    expect(page.get_by_text("All 2 groups are learned together")).to_be_visible()
    menu(page, "Columns")
    page.get_by_label("Group to read").select_option("Polish")
    expect(symbols).to_have_text(list("tenkotpies"))
    menu(page, "Options")
    page.get_by_label("Escapes").check()
    page.reload()
    expect(symbols).to_have_text(list("tenkotpies"))
    expect(page.get_by_label("Escapes")).to_be_checked()

    press(page, "Type a corpus instead")
    expect(symbols).to_have_text(["a", "a"])
    menu(page, "Your own corpus")
    page.get_by_label("Kept corpora").select_option(label="pets.csv (1 KB)")
    expect(symbols).to_have_text(["c", "a", "t"])
    upload_corpus(page, "huge.txt", b"a" * (5 * 2**20 + 1))
    expect(page.get_by_role("alert")).to_contain_text(re.compile("5 MB.*tokentrace train"))


def test_extending_gives_a_curve_the_rows_and_a_zip(visit):
    page = visit("train", preset="spanish", **{"from": ""})
    menu(page, "Options")
    page.get_by_role("combobox", name="Tokenizer to extend").fill("quark")
    page.locator("[role=option][data-name='quark-0.5m']").click()
    run = train_preset("spanish")
    press(page, "New tokens")
    expect(page.get_by_text(f"needs {run.embedding_rows:,} rows")).to_be_visible()
    press(page, "Size curve")
    expect(page.get_by_text(re.compile(r"Held-out lines: from \d+ tokens to"))).to_be_visible()
    expect(page.locator(".tt-chart .scatter")).to_have_count(2)

    with zipfile.ZipFile(save(page, "Download the folder, as a zip", "Share")) as archive:
        library = Tokenizer.from_str(archive.read("tokenizer.json").decode())
    assert library.encode("los niños").ids == run.loaded.pipeline.encode("los niños")

    editor(page, "Corpus").fill("გამარჯობა\n" * 3)
    expect_settled(page)
    menu(page, "Open in")
    press(page, "See what changed")
    expect(page.get_by_text(re.compile("3 of (the )?3 lines")).first).to_be_visible()


def test_a_text_too_long_for_a_link_is_there_after_a_reload(visit):
    text = "".join(chr(0x4E00 + n % 50) for n in range(990))
    page = visit("train", preset="overlap")
    editor(page, "Corpus").fill(text)
    expect(page.get_by_text("Corpus length: 990 symbols")).to_be_visible()
    page.reload()
    expect(editor(page, "Corpus")).to_have_value(text)
    expect(page.get_by_text("Corpus length: 990 symbols")).to_be_visible()
