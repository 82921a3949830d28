"""What holds from page to page: the tokenizer and the text, Back, reload, and text as text."""

import json
import re

from playwright.sync_api import expect

import viz
from tests.browser.controls import (
    expect_compared,
    go_to,
    open_dialog,
    pick,
    picker,
    press,
    upload_corpus,
)
from tests.browser.explore_page import expect_ids

MARKUP = ["<s>a", "$x$", "![](x)", "=1+1", "**b**", ":smile:"]


def test_the_tokenizer_and_the_text_carry_over_and_back_retraces_the_way(visit):
    page = visit("compare", tokenizers=["tiny-bpe", "letters-and-numbers"])
    page.locator("textarea").fill("a label")
    expect(page).to_have_url(re.compile(r"text=a\+label"))
    go_to(page, "Explore")
    expect_ids(page, viz.load("tiny-bpe").trace("a label").ids)

    go_to(page, "Vocabulary")
    expect(page.get_by_role("searchbox")).to_be_visible()
    pick(page, "latin1-characters")
    expect(page).to_have_url(re.compile("tokenizer=latin1"))
    go_to(page, "Check-up")
    expect(page.get_by_role("textbox", name="Your text")).to_have_value("a label")
    expect(picker(page)).to_have_value("latin1-characters")
    go_to(page, "Compare")
    names = ["latin1-characters", "tiny-bpe", "letters-and-numbers"]
    expect_compared(page, names)

    expect(page).to_have_url(re.compile("tokenizers=latin1"))
    page.reload()
    expect_compared(page, names)
    expect(page.locator("textarea")).to_have_value("a label")
    page.go_back()
    expect(page.get_by_role("textbox", name="Your text")).to_have_value("a label")
    page.go_back()
    expect(page.get_by_role("searchbox")).to_be_visible()
    page.go_back()
    expect(picker(page)).to_have_value("tiny-bpe")
    page.go_back()
    expect_ids(page, viz.load("tiny-bpe").trace("a label").ids)


def test_back_undoes_a_jump_in_one_press(visit):
    page = visit("vocabulary", search="ther")
    press(page, "Open in Explore")
    expect(page).to_have_url(re.compile("text=ther"))
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("ther")
    page.go_forward()
    expect(page.locator("textarea")).to_have_value("ther")


def test_markup_in_names_columns_tokens_and_texts_stays_text(visit):
    name, text = "<s>$x$![](x)=1+1.json", " ".join(MARKUP)
    page = visit(text=text)

    def expect_literal(*texts):
        main = page.get_by_test_id("stMain")
        for each in texts:
            expect(main).to_contain_text(each)
        expect(main.locator("img, s, .katex")).to_have_count(0)

    vocabulary = json.dumps({token: at for at, token in enumerate([*MARKUP, " ", "a"])})
    file = {"name": name, "mimeType": "", "buffer": vocabulary.encode()}
    open_dialog(page, "Upload").locator("input[type=file]").set_input_files(file)
    expect(picker(page)).to_have_value(name)
    expect_literal(*MARKUP)
    go_to(page, "Vocabulary")
    expect(page.locator("tbody .tt-spelled").first).to_have_text(MARKUP[0])
    expect_literal(*MARKUP)
    go_to(page, "Check-up")
    expect(page.get_by_role("textbox", name="Your text")).to_have_value(text)
    expect_literal(*MARKUP)

    go_to(page, "Chat")
    page.get_by_role("textbox", name="Message 1", exact=True).fill(text)
    expect(page.locator("[data-token-id].tt-yours")).to_contain_text(MARKUP)
    expect_literal(*MARKUP)

    go_to(page, "Compare")
    expect_literal(name, *MARKUP)
    press(page, "As files")
    expect_literal(f"Also in {name}", *MARKUP)
    press(page, "On a corpus")
    upload_corpus(page, "![](x)$x$.csv", f"{','.join(MARKUP)}\n".encode() * 2)
    expect_literal("![](x)$x$.csv")
    expect(page.get_by_role("img", name="Tokens", exact=True).locator(".ytick text")).to_have_text(
        MARKUP
    )

    go_to(page, "Train")
    upload_corpus(page, "<s>![](x)$x$.txt", text.encode())
    expect_literal("<s>![](x)$x$.txt", "![](x)")
