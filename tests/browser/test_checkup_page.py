import json
import re

from playwright.sync_api import expect
from tokenizers import Tokenizer

from tests.analysis.checkup import files
from viz.loading.bundled import bundled_path


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def paste(page, text):
    page.get_by_role("button", name="Add your own").click()
    page.get_by_role("tab", name="Paste").click()
    page.get_by_role("dialog").locator("textarea").fill(text)
    press(page, "Add")
    expect(page.get_by_role("dialog")).to_have_count(0)


def finding(page, title):
    return page.get_by_role("article").filter(has=page.get_by_role("heading", name=title))


def test_from_a_pasted_file_to_the_lost_letter_its_repair_and_a_comparison(page, visit):
    visit()
    paste(page, "tokenizer.json\n\n" + bundled_path("tiny-bpe").read_text("utf-8"))
    page.locator("textarea").first.fill("Андрей")
    expect(page.locator(".tt-broken").first).to_contain_text("А")
    page.get_by_role("link", name="Check-up").click()

    expect(finding(page, "2 bytes have no token")).to_contain_text("0x90 and 0x91")
    trial = page.get_by_role("region", name="Try your own text")
    expect(trial).to_contain_text("А is the bytes D0 90, and 0x90 has no token.")
    expect(trial.locator(".tt-outcome").last).to_contain_text("Decodes back exactly")
    expect(page.locator(".tt-diff-added")).to_have_text(['+"Ĳ": 240', '+"ĳ": 241'])

    with page.expect_download() as saved:
        press(page, "Download the copy")
    assert saved.value.suggested_filename == "pasted-tokenizer-repaired.json"
    tokenizer = Tokenizer.from_file(str(saved.value.path()))
    assert tokenizer.decode(tokenizer.encode("Андрей").ids) == "Андрей"

    press(page, "Compare the two")
    expect(page).to_have_url(re.compile("/compare"))
    expect(page.locator("textarea").first).to_have_value("Андрей")
    expect(page.locator(".tt").get_by_text("pasted tokenizer (repaired)").first).to_be_visible()
    expect(page.locator(".tt-broken").first).to_contain_text("А")


def test_examples_open_in_explore_and_tokens_in_the_vocabulary(page, visit):
    visit("checkup", tokenizer="tifinagh-letters")
    press(finding(page, "A pair of texts"), "Open in Explore")
    expect(page.locator("[data-token-id]")).to_have_text(["ⴰ", "ⴰ"])

    visit("checkup", tokenizer="tiny-bpe")
    press(finding(page, "look damaged"), "Show in Vocabulary")
    expect(page.locator("tbody .tt-spelled")).to_have_text(["IJ", "ij"])


def test_the_copy_can_be_checked_and_explored(page, visit):
    visit("checkup", tokenizer="quark-0.5m", text="a <mask>")
    press(page, "Check the copy")
    expect(page.get_by_role("heading", name="No faults found")).to_be_visible()
    expect(page.get_by_role("region", name="A repaired copy")).to_be_hidden()

    visit("checkup", tokenizer="quark-0.5m", text="a <mask>")
    press(page, "Explore the copy")
    expect(page.locator("[data-token-id='4']")).to_have_text("<mask>")


def test_a_link_restores_the_tokenizer_and_the_text(page, visit, new_page):
    visit("checkup", tokenizer="latin1-characters")
    page.get_by_role("textbox", name="Your text").fill("5 €")
    expect(page).to_have_url(re.compile(r"text=5\+%E2%82%AC"))
    other = new_page()
    other.goto(page.url)
    expect(other.get_by_role("region", name="Try your own text")).to_contain_text(
        "€ has no token, and vanishes."
    )
    expect(other.get_by_text("larger embedding table: 191 rows, up from 190")).to_be_visible()


def test_repairs_can_be_chosen_and_a_files_markup_stays_text(page, visit):
    markup = "<img/src=//x.invalid>"
    visit("checkup", tokenizer="tiny-bpe")
    paste(page, json.dumps(files.gpt_like(extra=[markup], decoder=None)))
    expect(finding(page, "not registered")).to_contain_text(f"'{markup}' is in the vocabulary")
    diff = page.locator(".tt-diff")
    expect(diff).to_contain_text(markup)
    page.get_by_label(f"Register '{markup}'").uncheck()
    expect(diff).not_to_contain_text(markup)
    expect(diff).to_contain_text("ByteLevel")
    page.get_by_label("Use the decoder").uncheck()
    expect(page.get_by_role("button", name="Download the copy")).to_be_hidden()
