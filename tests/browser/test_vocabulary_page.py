import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.analysis.checkup import files
from tests.browser.controls import copy, expect_settled, press, upload_tokenizers
from tests.loading.gguf_files import gguf_bytes, scored_keys


def listed(page):
    return page.locator(".tt-results tbody .tt-spelled")


def card(page):
    return page.get_by_role("region", name="Token", exact=True)


def test_search_pick_a_token_and_follow_it_to_explore(page, visit):
    visit("vocabulary", tokenizer="tiny-bpe")
    page.get_by_role("searchbox").press_sequentially("lab", delay=15)
    expect(listed(page)).to_have_text(["lab", "label"])
    expect(page.get_by_role("searchbox")).to_be_focused()
    expect(card(page).locator(".tt-chips .tt-chip")).to_have_text(["label"])

    card(page).locator(".tt-chips .tt-chip").click()
    expect(card(page).locator("dd")).to_contain_text(["264", "label", "6C 61 62 65 6C", "6"])
    expect(card(page).locator(".tt-tree .tt-node")).to_have_count(9)
    expect(page.locator("tr[aria-current=true] .tt-spelled")).to_have_text("label")
    expect(page.locator(".js-plotly-plot")).to_have_count(2)
    card(page).get_by_role("button", name="el", exact=True).click()
    expect(card(page).locator("dd .tt-quoted")).to_have_text("el")
    card(page).locator(".tt-chips .tt-chip", has_text="label").click()
    expect(card(page).locator("dd .tt-quoted")).to_have_text("label")

    press(page, "Open in Explore")
    expect(page.locator("textarea").first).to_have_value("label")
    expect(page.locator("[data-token-id='264']")).to_be_visible()


def test_a_link_restores_the_search_the_filters_and_the_token(page, visit, new_page):
    visit("vocabulary", tokenizer="quark-0.5m")
    press(page, "Regex")
    page.get_by_role("searchbox").fill("^ ?th[a-z]{1,2}$")
    page.get_by_label("Kind").select_option("start")
    page.get_by_label("Script", exact=True).select_option("Latin")
    expect(page).to_have_url(re.compile("kind=start&script=Latin"))
    expect_settled(page)
    tokens = listed(page).all_text_contents()
    assert tokens[0] == "Ġthe" and all(token.startswith("Ġth") for token in tokens)
    page.locator("tbody tr").first.focus()
    page.keyboard.press("ArrowDown")
    expect(page).to_have_url(re.compile(r"&id=\d+"))

    other = new_page()
    other.goto(page.url)
    expect(listed(other)).to_have_text(tokens)
    expect(other.get_by_role("searchbox")).to_have_value("^ ?th[a-z]{1,2}$")
    expect(card(other).locator("dd .tt-quoted")).to_have_text(tokens[1])


def test_merges_pages_and_the_byte_table(page, visit):
    visit("vocabulary", tokenizer="quark-0.5m", view="merges", page=99, kind="odd", script="odd")
    expect(page.get_by_text("201–239 of 239 merges")).to_be_visible()
    press(page, "Previous page")
    expect(page.locator("tbody td").first).to_have_text("100")

    visit("vocabulary", tokenizer="tiny-bpe")
    press(page, "Byte table")
    expect(page.locator("button.tt-byte-cell")).to_have_count(256)
    expect(page.locator("button.tt-byte-missing")).to_have_text(["Ĳ", "ĳ"])
    page.get_by_role("button", name="Byte 0x0A").click()
    expect(card(page).locator("dd .tt-quoted")).to_have_text("Ċ")


def test_a_bad_search_says_why_and_markup_stays_text(page, visit):
    visit("vocabulary", tokenizer="quark-0.5m", by="id", search="<img/src=//x.invalid>")
    expect(page.get_by_role("alert")).to_contain_text("'<img/src=//x.invalid>' is not an id")
    press(page, "Text")
    expect(page.get_by_text("Nothing matches")).to_be_visible()
    page.get_by_role("searchbox").fill("<s>")
    expect(listed(page)).to_have_text(["<s>"])


def test_a_search_is_copied_as_a_list_or_as_a_logit_bias(page, visit):
    visit("vocabulary", tokenizer="quark-0.5m", by="id", search="100-349")
    page.get_by_text("Copy ids").click()
    assert json.loads(copy(page, "Copy as a list")) == list(range(100, 350))
    page.get_by_label("Bias").fill("2.5")
    copied = json.loads(copy(page, "Copy as logit_bias"))
    assert copied == {str(token_id): 2.5 for token_id in range(100, 350)}


def test_a_byte_that_no_text_holds_does_not_lead_to_explore(page, visit):
    visit("vocabulary", tokenizer="quark-0.5m", search="ÿ")
    expect(card(page)).to_contain_text("No text gives this token")
    expect(card(page).get_by_role("button", name="Explore")).to_have_count(0)


def test_a_gguf_models_roles_and_scores_outlast_a_reload(page, visit):
    visit("vocabulary")
    upload_tokenizers(page, [("model.gguf", gguf_bytes(scored_keys()) + bytes(100))])
    page.get_by_role("group", name="Roles").get_by_role("button", name="EOS").click()
    expect(card(page)).to_contain_text("EOS: ends a sequence")
    page.reload()
    expect(card(page)).to_contain_text("EOS: ends a sequence")
    expect(page.locator("tbody .tt-role")).to_have_text(["UNK", "BOS", "EOS"])
    page.get_by_role("searchbox").fill(" ab")
    expect(card(page)).to_contain_text("higher scores go first")


def test_all_of_a_wide_tree_can_be_reached_and_the_pictures_save(page, visit):
    merges = [f"{'a' * size} {'a' * size}" for size in (1, 2, 4, 8, 16, 32)]
    visit("vocabulary")
    upload_tokenizers(page, [("wide.json", json.dumps(files.gpt_like(merges)))])
    page.get_by_role("searchbox").fill("a" * 64)
    leaves = card(page).get_by_role("button", name="a", exact=True)
    expect(leaves).to_have_count(64)
    for leaf in (leaves.first, leaves.last):
        leaf.scroll_into_view_if_needed()
        expect(leaf).to_be_in_viewport(ratio=0.5)
    for name, text in [("Merge tree", "a" * 64), ("Tokens by script", "Latin")]:
        with page.expect_download() as saved:
            press(page, f"Save SVG: {name}")
        assert f">{text}<" in Path(saved.value.path()).read_text("utf-8")
