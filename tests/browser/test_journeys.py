"""A lecturer, an engineer and a researcher, each from the first page to what they came for."""

import csv
import io
import re
import shutil

from playwright.sync_api import expect
from tokenizers import Tokenizer

from tests.browser.controls import (
    caption,
    copy,
    expect_compared,
    go_to,
    menu,
    paste_tokenizer,
    pick,
    press,
    save,
    upload_corpus,
)
from tests.browser.explore_page import expect_ids, expect_symbols, share
from tests.hub import hub_file
from viz.loading.bundled import bundled_path

GPT2, T5 = "openai-community/gpt2", "google-t5/t5-small"


def reference_ids(repo, text):
    return Tokenizer.from_file(hub_file(repo)).encode(text, add_special_tokens=False).ids


def test_a_class_from_a_toy_corpus_to_gpt2_and_a_handout(visit, new_page, tmp_path):
    text = "hugs 🤗"
    ids = reference_ids(GPT2, text)
    page = visit()
    go_to(page, "Train")
    for merge in ("u + g", "u + n", "h + ug"):
        expect(caption(page)).to_contain_text(f"{merge} merges next")
        press(page, "Next step")

    menu(page, "Open in")
    press(page, "Explore")
    editor = page.get_by_role("textbox", name="Text", exact=True)
    expect(editor).to_have_value("bug hugs mug")
    editor.fill("hugs")
    expect(page.locator("[data-token-id]")).to_have_text(["hugs"])
    expect_symbols(page, "h", "u", "g", "s")
    press(page, "Next step")
    expect_symbols(page, "h", "ug", "s")

    editor.fill(text)
    expect(page.locator("[data-token-id]")).to_have_text(["hugs", "<unk>"])
    pick(page, GPT2)
    expect_ids(page, ids)
    page.locator("[data-token-id]").last.click()
    press(page, "First step")
    press(page, "Next step")
    step = ("Ġ", "ðŁ", "¤", "Ĺ")
    expect_symbols(page, *step)

    share(page)
    link = copy(page, "Copy link")
    student = new_page()
    student.goto(link)
    shutil.copy(save(page, "Save as an HTML page"), tmp_path / "handout.html")
    at_home = new_page(offline=True)
    at_home.goto((tmp_path / "handout.html").as_uri())
    for opened in (student, at_home):
        expect_ids(opened, ids)
        expect_symbols(opened, *step)


def test_from_a_pasted_file_to_the_lost_letter_its_repair_and_a_comparison(visit):
    page = visit()
    paste_tokenizer(page, "pasted tokenizer\n\n" + bundled_path("tiny-bpe").read_text("utf-8"))
    page.locator("textarea").fill("Андрей")
    expect(page.locator(".tt-broken").first).to_contain_text("А")
    press(page, "Check the tokenizer")

    expect(page.get_by_role("article").first).to_contain_text("0x90 and 0x91 have no token")
    trial = page.get_by_role("region", name="Try your own text")
    expect(trial).to_contain_text("А is the bytes D0 90, and 0x90 has no token.")
    expect(trial.locator(".tt-outcome").last).to_contain_text("Decodes back exactly")
    expect(page.locator(".tt-diff-added")).to_contain_text(['+"Ĳ": 240', '+"ĳ": 241'])

    with page.expect_download() as saved:
        press(page, "Download the copy")
    assert saved.value.suggested_filename == "pasted-tokenizer-repaired.json"
    repaired = Tokenizer.from_file(str(saved.value.path()))
    ids = repaired.encode("Андрей", add_special_tokens=False).ids
    assert repaired.decode(ids) == "Андрей"

    press(page, "Compare the two")
    expect_compared(page, ["pasted tokenizer", "pasted tokenizer (repaired)"])
    before, after = page.get_by_role("table", name="Totals").get_by_role("row").all()
    expect(before).to_contain_text("1 character lost")
    expect(after).not_to_contain_text("lost")
    after.get_by_title("Open in Explore").click()
    expect_ids(page, ids)


def test_from_four_hub_tokenizers_on_a_corpus_to_the_worst_lines_trace(visit):
    names = [GPT2, T5, "google-bert/bert-base-multilingual-cased", "FacebookAI/roberta-base"]
    for name in names:
        hub_file(name)
    rows = [  # model-written
        ("English", "French", "Japanese"),
        ("The cat sleeps.", "Le chat dort.", "猫は寝ている。"),
        ("We read a book today.", "Nous lisons un livre.", "私たちは今日本を読みます。"),
    ]
    corpus = io.StringIO()
    csv.writer(corpus).writerows(rows)

    page = visit("compare", tokenizers=names)
    expect_compared(page, names)
    press(page, "On a corpus")
    upload_corpus(page, "three.csv", corpus.getvalue().encode())
    cells = page.get_by_role("img", name="Tokens", exact=True).locator(".point")
    expect(cells).to_have_count(12)
    expect(page.get_by_label("Tokenizer of the cell")).to_have_value(T5)
    expect(page.get_by_label("Group of the cell")).to_have_value("Japanese")

    worst = rows[2][2]
    line = page.get_by_role("list", name="Worst lines").get_by_role("listitem").first
    expect(line).to_contain_text(f"{len(worst)} characters lost")
    press(line, "Open in Explore")
    expect(page.locator("textarea")).to_have_value(worst)
    expect_ids(page, reference_ids(T5, worst))

    page.go_back()
    expect(page).to_have_url(re.compile("/compare"))
    expect(cells).to_have_count(12)
