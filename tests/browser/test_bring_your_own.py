"""Uploading, pasting and fetching a tokenizer, on a server that uses a mock Hub."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect
from tokenizers import Tokenizer

from tests.browser.controls import open_dialog, picker
from tests.browser.explore_page import expect_ids
from tests.loading.mock_hub import running_hub
from tests.serving import serving

CHARACTERS = json.dumps({"stoi": {"a": 7, "b": 8, "?": 9}})


@pytest.fixture(scope="module")
def app_url(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    (folder / "given.json").write_text('{"a": 31, "b": 32}')
    with running_hub() as hub:
        hub.repos["me/model"] = {"tokenizer.json": b'{"a": 41, "b": 42}'}
        env = {"HF_ENDPOINT": hub.url, "HF_HOME": str(folder), "HF_HUB_CACHE": str(folder)}
        env |= {"HF_HUB_OFFLINE": "0", "no_proxy": "127.0.0.1"}
        with serving(folder / "given.json", env=env) as url:
            yield url


def upload(dialog, files):
    dialog.locator("input[type=file]").set_input_files(
        [{"name": name, "mimeType": "", "buffer": text.encode()} for name, text in files]
    )


def paste(dialog, text):
    dialog.locator("textarea").fill(text)
    dialog.get_by_role("button", name="Add", exact=True).click()


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()


def test_a_pasted_copy_with_its_notes_assumptions_and_download(visit):
    page = visit(text="abc")
    dialog = open_dialog(page, "Paste")
    paste(dialog, CHARACTERS[:-3])
    expect(dialog.get_by_role("alert")).to_contain_text("cut off")
    expect(dialog.locator("textarea")).to_have_value(CHARACTERS[:-3])
    paste(dialog, f"\ufeff![x](https://example.invalid/x.png) <b>title</b>\n| {CHARACTERS} |")
    expect_ids(page, [7, 8])
    expect(page.get_by_text("![x](https://example.invalid/x.png) <b>title</b>")).to_be_visible()
    expect(page.get_by_text("Removed the table pipes")).to_be_visible()

    page.get_by_role("button", name="Assumptions").click()
    choose(page, "Which token means unknown", "'?'")
    expect_ids(page, [7, 8, 9])
    page.keyboard.press("Escape")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download", exact=False).first.click()
    saved = Path(download.value.path()).read_text("utf-8")
    assert Tokenizer.from_str(saved).encode("abc").ids == [7, 8, 9]


def test_a_pair_of_files_one_at_a_time(visit):
    page = visit(text="ab")
    dialog = open_dialog(page, "Upload")
    upload(dialog, [("merges.txt", "a b")])
    expect(dialog.get_by_role("alert")).to_contain_text("bring it with its vocab.json")
    upload(dialog, [("vocab.json", '{"a": 0, "b": 1, "ab": 2}')])
    expect_ids(page, [2])


def test_uploads_stay_apart_on_every_page_and_from_other_visitors(visit, new_page, app_url):
    page = visit(text="ab")
    files = [("tokenizer.json", CHARACTERS), ("tokenizer.json", '["b", "a"]')]
    upload(open_dialog(page, "Upload"), files)
    expect_ids(page, [7, 8])

    dialog = open_dialog(page, "Upload")
    upload(dialog, [("![x](y).json", "<!DOCTYPE html>")])
    expect(dialog.get_by_role("alert")).to_contain_text("![x](y).json: this is a saved HTML page")
    page.keyboard.press("Escape")
    choose(page, "Tokenizer", "tokenizer.json (2)")
    expect_ids(page, [1, 0])
    expect(page.locator("textarea")).to_have_value("ab")

    other = new_page()
    other.goto(f"{app_url}/?tokenizer=tokenizer.json")
    expect(other.get_by_text("is not a tokenizer on this server")).to_be_visible()
    expect(picker(other)).to_have_value("given.json")

    page.get_by_role("link", name="Compare").click()
    page.get_by_role("combobox", name="Tokenizers").click()
    expect(page.get_by_role("option", name="tokenizer.json", exact=True)).to_be_visible()


def test_the_hub_by_address_and_by_a_typed_id(visit):
    page = visit(tokenizer="given.json", text="ab")
    expect_ids(page, [31, 32])
    picker = page.get_by_role("combobox", name="Tokenizer")
    picker.fill("me/missing")
    picker.press("Enter")
    expect(page.get_by_text("me/missing: not found")).to_be_visible()
    expect_ids(page, [31, 32])

    dialog = open_dialog(page, "Hugging Face Hub")
    dialog.get_by_role("textbox").fill("https://huggingface.co/me/model/tree/main")
    dialog.get_by_role("button", name="Open").click()
    expect_ids(page, [41, 42])


def test_the_app_opens_on_the_command_lines_file(visit):
    expect_ids(visit(text="ab"), [31, 32])


def test_half_a_surrogate_pair_in_the_paste_box_is_replaced(visit):
    page = visit(text="a\ufffd")
    dialog = open_dialog(page, "Paste")
    dialog.locator("textarea").focus()
    page.evaluate(r"""() => document.execCommand("insertText", false, '["a", "\ud83d"]')""")
    dialog.get_by_role("button", name="Add", exact=True).click()
    expect_ids(page, [0, 1])


def test_an_emoji_that_is_typed_in_two_halves_stays_whole(visit):
    page = visit()
    field = open_dialog(page, "Paste").locator("textarea")
    field.focus()
    page.evaluate(
        """() => "👍".split("").forEach(half => document.execCommand("insertText", false, half))"""
    )
    expect(field).to_have_value("👍")
