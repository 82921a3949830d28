"""A visitor's work outlasts reload, Back and the visit itself, and they can remove it."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import viz
from tests.browser.controls import (
    expect_settled,
    go_to,
    open_your_work,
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
WRITE_VERSION_1 = """({ files, values }) => new Promise((resolve) => {
  const request = indexedDB.open("tokentrace", 1);
  request.onupgradeneeded = () => {
    const stores = ["files", "values"].map((name) => request.result.createObjectStore(name));
    for (const [key, text] of Object.entries(files))
      stores[0].put(new TextEncoder().encode(text).buffer, key);
    for (const [name, value] of Object.entries(values)) stores[1].put(value, name);
  };
  request.onsuccess = () => resolve(request.result.close());
})"""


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
    expect(page).to_have_url(re.compile("tokenizer="))  # the page completes the link
    address = page.url
    go_to(page, "Vocabulary")
    pick(page, "tiny-bpe")
    page.reload()
    expect(picker(page)).to_have_value("tiny-bpe")
    page.go_back()
    expect(picker(page)).to_have_value("quark-0.5m")
    page.go_back()
    expect_symbols(page, "t", "h", "in", "g")
    expect(
        page.get_by_role("status").get_by_text("without ByteLevel, with 30 of its")
    ).to_be_visible()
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


def test_rename_and_remove_with_undo(visit, app_url):
    page = visit(text="ab")
    paste_tokenizer(page, 'Other\n["x"]')
    paste_tokenizer(page, CHARACTERS)
    expect_ids(page, [7, 8])
    second = page.context.new_page()
    second.goto(f"{app_url}/vocabulary")
    open_your_work(second).get_by_label("Name of Letters").fill("mine")
    second.keyboard.press("Enter")
    expect(picker(page)).to_have_value("mine")
    go_to(page, "Check-up")
    page.go_back()
    expect_ids(page, [7, 8])

    # The second click of a double click falls on the next row's button.
    dialog = open_your_work(page)
    dialog.get_by_role("button", name="Remove Other").dblclick(delay=150)
    expect(dialog.get_by_role("textbox")).to_have_count(1)
    press(dialog, "Undo")
    expect(dialog.get_by_role("textbox")).to_have_count(2)
    press(dialog, "Remove mine")
    expect_ids(page, viz.load("quark-0.5m").encode("ab"))
    expect(dialog.get_by_text("Removed mine")).to_be_visible()
    assert len(page.evaluate(STORED, "files")) == 1
    press(dialog, "Undo")
    expect_ids(page, [7, 8])

    dialog.get_by_role("button", name="Remove everything").dblclick()
    expect(page.get_by_text("Removed everything")).to_be_visible()
    expect(editor(page)).not_to_have_value("ab")
    assert page.evaluate(STORED, "files") == []
    assert set(page.evaluate(STORED, "values")) <= {"visitor"}
    press(page, "Undo")
    expect_ids(page, [7, 8])
    second.goto(app_url)
    expect_ids(second, [7, 8])


def test_a_corpus_is_offered_back_after_a_lesson_and_a_colleagues_link(visit):
    page = visit("train")
    corpus = page.locator("textarea:visible").first
    corpus.fill("my own words")
    go_to(page, "Tour")
    page.get_by_text("Where do tokens come from?").first.click()
    expect(page.get_by_role("region", name="Lesson")).to_be_visible()
    press(page, "Bring it back")
    expect(corpus).to_have_value("my own words")

    visit("train", corpus="a colleague's")
    corpus.fill("a colleague's, edited")
    expect(page.get_by_text("This replaces the corpus")).to_be_visible()
    visit()
    rows = open_your_work(page).locator(".tt-bar", has_text="my own words")
    press(rows, "Bring back")
    expect(corpus).to_have_value("my own words")


def test_a_page_goes_on_without_a_removed_corpus_and_clear_all_can_be_undone(visit):
    page = visit("compare", tokenizers=["tiny-bpe", "quark-0.5m", "small-unigram"], view="corpus")
    expect_settled(page)
    upload_corpus(page, "mine.txt", "one line")
    expect(page.locator(".tt-page")).to_contain_text("mine.txt")
    dialog = open_your_work(page)
    press(dialog, "Remove mine.txt")
    expect(page).to_have_url(re.compile("view=corpus"))
    press(dialog, "Close")
    expect(page.get_by_role("alert")).to_have_count(0)

    chosen = page.get_by_role("list", name="Chosen").get_by_role("listitem")
    press(page, "Clear all")
    expect(chosen).to_have_count(0)
    expect(page).not_to_have_url(re.compile("tiny-bpe"))
    page.go_back()
    expect(chosen).to_have_count(3)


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
    expect(page.get_by_role("alert")).to_contain_text("you added is no longer in this browser")
    pick(page, "quark-0.5m")
    expect(tokens(page)).to_have_count(len(viz.load("quark-0.5m").encode("ab")))


def test_storage_and_history_entries_of_version_1_open_whole(page, visit, app_url):
    """The file is a copy of what the release with that format left in a browser.

    Its visitor chose an unknown token for latin1-characters and for a paste, renamed the paste from
    Letters to gpt2, uploaded a corpus, and typed on three pages.
    """
    recorded = json.loads(Path(__file__).with_name("version-1.json").read_bytes())
    page.goto(f"{app_url}/_stcore/health")
    page.evaluate(WRITE_VERSION_1, recorded["database"])
    expect_ids(visit(), [9, 7, 8])
    expect(picker(page)).to_have_value("gpt2")
    go_to(page, "Chat")
    expect(page.get_by_role("textbox", name="Message 1", exact=True)).to_have_value(
        "an old message"
    )
    go_to(page, "Compare")
    expect(page.locator(".tt-page")).to_contain_text("lines.txt")
    go_to(page, "Train")
    expect(editor(page)).to_have_value("hug 3\npug 2")
    visit(text="€")
    pick(page, "latin1-characters (changed)")
    expect_ids(page, viz.load("latin1-characters").encode("?"))

    def return_to(name):
        page.evaluate("({ state, path }) => history.pushState(state, '', path)", entries[name])
        page.evaluate("history.pushState(null, ''), history.back()")

    entries = recorded["entries"]
    return_to("beforeRenaming")
    expect_ids(page, [7, 8, 9])
    return_to("compare")
    expect(page.locator(".tt-page")).to_contain_text("lines.txt")
    expect(page.get_by_role("list", name="Chosen")).to_contain_text("gpt2")
    return_to("train")
    expect(editor(page)).to_have_value("hug 3\npug 2")
    return_to("explore")
    expect_ids(page, [9, 7, 8])
    page.reload()
    expect_ids(page, [9, 7, 8])
