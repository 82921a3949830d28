import json
import re

from playwright.sync_api import expect

from tests.analysis.checkup import files
from tests.browser.controls import expect_settled, menu, paste_tokenizer, press, upload_tokenizers


def finding(page, title):
    return page.get_by_role("article").filter(has=page.get_by_role("heading", name=title))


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
    paste_tokenizer(page, json.dumps(files.gpt_like(extra=[markup], decoder=None)))
    expect(finding(page, "not registered")).to_contain_text(f"'{markup}' is never produced")
    diff = page.locator(".tt-diff")
    expect(diff).to_contain_text(markup)
    page.get_by_label(f"Register '{markup}'").uncheck()
    expect(diff).not_to_contain_text(markup)
    expect(diff).to_contain_text("ByteLevel")
    page.get_by_label("Use the decoder").uncheck()
    expect(page.get_by_role("button", name="Download the copy")).to_be_hidden()


def test_the_ticked_repairs_are_in_the_link_and_outlast_a_reload(page, visit):
    visit("checkup", tokenizer="tiny-bpe")
    repair = page.get_by_label("Rename entries")
    repair.uncheck()
    expect(page).to_have_url(re.compile(r"repair=(&|$)"))
    page.reload()
    expect(page.get_by_text("Tick a repair to make a copy.")).to_be_visible()
    expect(repair).not_to_be_checked()
    repair.check()
    expect(page.locator(".tt-diff")).to_contain_text("(U+0132)")
    expect(page).not_to_have_url(re.compile("repair="))
    with page.expect_download() as saved:
        press(page, "Download the copy")
    assert saved.value.suggested_filename == "tiny-bpe-repaired.json"
    assert json.loads(saved.value.path().read_bytes())["model"]["vocab"]["\u0132"] == 240


def test_a_repaired_folder_keeps_its_template_through_a_reload(page, visit):
    template = "{% for m in messages %}{{ m.content }}{% endfor %}"
    document = files.gpt_like(decoder=None, added_tokens=[files.added("</s>", 257)])
    config = {"eos_token": "</s>", "chat_template": template}
    visit("checkup")
    own = {"tokenizer.json": document, "tokenizer_config.json": config}
    upload_tokenizers(page, [(name, json.dumps(value)) for name, value in own.items()])
    expect(finding(page, "There is no decoder")).to_be_visible()
    press(page, "Check the copy")
    expect(finding(page, "There is no decoder")).to_have_count(0)
    page.reload()
    expect_settled(page)
    expect(page.get_by_role("button", name="Open in Chat")).to_be_visible()
    expect(finding(page, "There is no decoder")).to_have_count(0)


def test_assumptions_switch_a_folder_to_what_transformers_loads(page, visit):
    config = {"tokenizer_class": "GPT2Tokenizer", "add_prefix_space": True}
    own = {"tokenizer.json": files.gpt_like(), "tokenizer_config.json": config}
    visit("checkup", text="ab")
    upload_tokenizers(page, [(name, json.dumps(value)) for name, value in own.items()])
    trial = page.get_by_role("region", name="Try your own text")
    expect(trial).to_contain_text("Decodes back exactly")
    menu(page, "About")
    expect(page.get_by_text("AutoTokenizer differs from these files").first).to_be_visible()
    page.get_by_text("Assumptions", exact=True).click()
    page.get_by_label("Which program to follow").select_option("transformers")
    expect(trial).to_contain_text("Decodes as")


def test_a_finding_says_how_many_tokens_one_search_leaves_out(page, visit):
    scattered = [token for n in range(2_000) for token in (f"x{n}", f"[unused{n}]")]
    visit("checkup")
    paste_tokenizer(page, json.dumps(files.gpt_like(extra=scattered)))
    cut = page.get_by_role("article").filter(has_text="Show in Vocabulary leaves out").first
    left_out = int(re.search(r"leaves out the (\d+)", cut.inner_text())[1])
    press(cut, "Show in Vocabulary")
    expect(page.get_by_text(f"of {2_000 - left_out:,} tokens")).to_be_visible()
