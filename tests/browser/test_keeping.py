"""A visitor's work outlasts reload, Back and the visit itself, and they can remove it."""

import re

import pytest
from playwright.sync_api import expect

import viz
from tests.browser.controls import (
    expect_settled,
    go_to,
    open_dialog,
    paste_tokenizer,
    pick,
    picker,
    press,
    upload_corpus,
)
from tests.browser.explore_page import expect_ids, expect_symbols, tokens

CHARACTERS = 'Letters\n{"stoi": {"a": 7, "b": 8}}'
STORED = """async (name) => {
  const request = (r) => new Promise((resolve) => (r.onsuccess = () => resolve(r.result)));
  const database = await request(indexedDB.open("tokentrace"));
  const keys = await request(database.transaction(name).objectStore(name).getAllKeys());
  database.close();
  return keys;
}"""


def editor(page):
    return page.locator("textarea").first


def test_reload_and_the_next_visit_bring_back_a_long_text_and_an_added_tokenizer(visit, app_url):
    page = visit()
    text = "ab" + "語" * 990
    paste_tokenizer(page, CHARACTERS)
    editor(page).fill(text)
    page.reload()
    expect_ids(page, [7, 8])
    expect(editor(page)).to_have_value(text)

    # A link that is merely opened does not replace what was typed.
    page.goto(f"{app_url}/?tokenizer=tiny-bpe&text=label")
    expect_ids(page, viz.load("tiny-bpe").encode("label"))
    later = page.context.new_page()
    later.goto(app_url)
    expect(editor(later)).to_have_value(text)
    expect(picker(later)).to_have_value("Letters")

    # One that is edited does, and says so.
    editor(page).fill("labels")
    press(page, "Bring it back")
    expect(editor(page)).to_have_value(text)
    expect_ids(page, [7, 8])

    # What Back brings back is what the next visit finds.
    page.go_back()
    expect(editor(page)).to_have_value("labels")
    expect_settled(page)
    page.goto(app_url)
    expect(editor(page)).to_have_value("labels")


def test_back_returns_to_a_links_view_whatever_was_done_since(visit):
    page = visit(text="thing", merges=30, without="pre_tokenizer", word=0, step=1)
    expect_symbols(page, "t", "h", "in", "g")
    address = page.url
    go_to(page, "Vocabulary")
    pick(page, "tiny-bpe")
    page.reload()
    expect(picker(page)).to_have_value("tiny-bpe")
    page.go_back()
    expect_symbols(page, "t", "h", "in", "g")
    expect(page.get_by_text(re.compile("without ByteLevel, with 30 of its"))).to_be_visible()
    expect(page).to_have_url(address)


def test_a_link_wins_over_where_the_tab_had_played_to(visit):
    page = visit(text="thing")
    press(page, "Last step")
    expect(page).to_have_url(re.compile("step="))
    visit("explore", text="thing", predict=0)
    expect_symbols(page, *"thing")
    expect(page.get_by_label("Predict")).not_to_be_checked()


def test_changes_to_one_tokenizer_end_with_it_even_on_another_page(visit):
    page = visit(text="label", merges=1)
    expect_settled(page)
    go_to(page, "Vocabulary")
    pick(page, "tiny-bpe")
    go_to(page, "Explore")
    expect_ids(page, viz.load("tiny-bpe").encode("label"))


def test_rename_and_remove(visit):
    page = visit(text="ab")
    paste_tokenizer(page, CHARACTERS)
    expect_ids(page, [7, 8])
    go_to(page, "Vocabulary")
    dialog = open_dialog(page, "Upload")
    expect(dialog).to_contain_text("kept in this browser")
    dialog.get_by_label("Name of Letters").fill("mine")
    page.keyboard.press("Enter")
    expect(dialog.get_by_label("Name of mine")).to_be_visible()
    page.reload()
    expect(picker(page)).to_have_value("mine")
    page.go_back()
    expect_ids(page, [7, 8])
    expect(picker(page)).to_have_value("mine")

    dialog = open_dialog(page, "Upload")
    press(dialog, "Remove mine")
    press(dialog, "Remove for good")
    expect_ids(page, viz.load("quark-0.5m").encode("ab"))
    assert page.evaluate(STORED, "files") == []

    press(dialog, "Remove everything")
    press(dialog, "Remove for good")
    expect(editor(page)).to_have_value("The other thing")
    assert page.evaluate(STORED, "values") == ["visitor"]


def test_a_page_goes_on_without_a_removed_corpus_and_clear_all_can_be_undone(visit):
    page = visit("compare", tokenizers=["tiny-bpe", "quark-0.5m"], view="corpus")
    expect_settled(page)
    upload_corpus(page, "mine.txt", "one line")
    expect(page.locator(".tt-page")).to_contain_text("mine.txt")
    dialog = open_dialog(page, "Upload")
    press(dialog, "Remove mine.txt")
    press(dialog, "Remove for good")
    expect(page).to_have_url(re.compile("view=corpus"))
    press(dialog, "Close")
    expect(page.get_by_role("alert")).to_have_count(0)

    chosen = page.get_by_role("list", name="Chosen").get_by_role("listitem")
    press(page, "Clear all")
    expect(chosen).to_have_count(0)
    expect(page).not_to_have_url(re.compile("tiny-bpe"))
    page.go_back()
    expect(chosen).to_have_count(2)


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("IDBFactory.prototype.open", "refuses storage"),
        ("IDBObjectStore.prototype.put", "storage is full"),
    ],
)
def test_without_storage_it_says_so_and_carries_on(page, visit, fault, said):
    page.add_init_script(f"{fault} = () => {{ throw new DOMException('no'); }}")
    visit(text="ab")
    expect(page.get_by_text(said)).to_be_visible()
    paste_tokenizer(page, CHARACTERS)
    expect_ids(page, [7, 8])
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("'Letters' is no longer in this browser")
    pick(page, "quark-0.5m")
    expect(tokens(page)).to_have_count(len(viz.load("quark-0.5m").encode("ab")))


def test_storage_in_the_format_of_version_1_opens(page, visit, app_url):
    page.goto(f"{app_url}/_stcore/health")
    page.evaluate(
        """() => new Promise((resolve) => {
          const request = indexedDB.open("tokentrace", 1);
          request.onupgradeneeded = () => {
            const values = request.result.createObjectStore("values");
            const files = request.result.createObjectStore("files");
            files.put(new TextEncoder().encode('["a", "b", "?"]').buffer, "k");
            const recipe = { files: [{ name: "v.json", key: "k" }], answers: { unknown: "?" } };
            values.put({ ...recipe, name: "old", added: 1 }, "tokenizer:old");
            const state = { tokenizer: ["old"], text: ["bax"] };
            values.put({ state, resets: {} }, "page:explore");
            values.put(state, "carried");
          };
          request.onsuccess = () => resolve(request.result.close());
        })"""
    )
    expect_ids(visit(), [1, 0, 2])
