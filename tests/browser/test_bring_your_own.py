"""Uploading, pasting and fetching a tokenizer, on a server that uses a mock Hub."""

import json
import re
from base64 import b64encode

import pytest
from playwright.sync_api import expect
from tokenizers import Tokenizer

import viz
from tests.browser.controls import (
    SlowLine,
    as_files,
    expect_settled,
    go_to,
    menu,
    open_dialog,
    option,
    paste_tokenizer,
    pick,
    picker,
    press,
    save,
    upload_tokenizers,
)
from tests.browser.explore_page import expect_ids
from tests.loading.mock_hub import running_hub
from tests.serving import serving

# A vocabulary that is of no use without its merges.
BYTE_VOCABULARY = json.dumps({"a": 0, "b": 1, "Ġ": 2, "ab": 3, "Ġab": 4, "Ġa": 5})
CHARACTERS = json.dumps({"stoi": {"a": 7, "b": 8, "?": 9}})


@pytest.fixture(scope="module")
def mock_hub():
    with running_hub() as hub:
        hub.repos["me/model"] = hub.repos["me/later"] = {"tokenizer.json": b'{"a": 41, "b": 42}'}
        yield hub


@pytest.fixture(scope="module")
def app_url(browser, mock_hub, tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    (folder / "given.json").write_text('{"a": 31, "b": 32}')
    env = {"HF_ENDPOINT": mock_hub.url, "HF_HOME": str(folder), "HF_HUB_CACHE": str(folder)}
    env |= {"HF_HUB_OFFLINE": "0", "no_proxy": "127.0.0.1"}
    with serving(folder / "given.json", env=env) as url:
        yield url


def upload(dialog, files):
    dialog.locator("input[type=file]").set_input_files(as_files(files))


def paste(dialog, text):
    dialog.locator("textarea").fill(text)
    dialog.get_by_role("button", name="Add", exact=True).click()


def test_a_pasted_copy_with_its_notes_assumptions_and_download(visit):
    page = visit(text="abc")
    dialog = open_dialog(page, "Paste")
    paste(dialog, CHARACTERS[:-3])
    expect(dialog.get_by_role("alert")).to_contain_text("cut off")
    expect(dialog.locator("textarea")).to_have_value(CHARACTERS[:-3])
    paste(dialog, f"\ufeff![x](https://example.invalid/x.png) <b>title</b>\n| {CHARACTERS} |")
    expect_ids(page, [7, 8])
    expect(picker(page)).to_have_value("![x](https://example.invalid/x.png) <b>title</b>")
    expect(page.get_by_text("Removed the table pipes")).to_be_hidden()
    menu(page, "About")
    expect(page.get_by_text("Removed the table pipes")).to_be_visible()

    menu(page, "Assumptions")
    page.get_by_label("Which token means unknown").select_option("?")
    expect_ids(page, [7, 8, 9])
    page.reload()
    expect_ids(page, [7, 8, 9])
    menu(page, "Share")
    saved = save(page, "tokenizer.json").read_text("utf-8")
    assert Tokenizer.from_str(saved).encode("abc").ids == [7, 8, 9]


def test_the_halves_of_a_pair_join_under_a_name_though_a_wrong_one_comes_between(visit):
    page = visit(text="ab ab")
    dialog = open_dialog(page, "Paste")
    dialog.get_by_label("Name").fill("my pair")
    paste(dialog, BYTE_VOCABULARY)
    expect(dialog.get_by_role("alert")).to_contain_text("merges.txt")
    dialog.get_by_role("tab", name="Upload").click()
    upload(dialog, [("merges.txt", "x y")])
    expect(dialog.get_by_role("alert")).to_contain_text("does not fit")
    dialog.get_by_role("tab", name="Paste").click()
    expect(dialog.locator("textarea")).to_be_empty()
    paste(dialog, "#version: 0.2\na b\nĠ ab\nĠ a")
    expect_ids(page, [3, 4])
    expect(picker(page)).to_have_value("my pair")


def test_weights_and_another_models_settings_leave_the_tokenizer_alone(visit, tmp_path):
    page = visit(text="abc<e>")
    upload_tokenizers(page, [("mine.json", CHARACTERS)])
    menu(page, "Assumptions")
    page.get_by_label("Which token means unknown").select_option("?")
    expect_ids(page, [7, 8, 9, 9, 9, 9])

    with (tmp_path / "model.safetensors").open("wb") as weights:
        weights.truncate(70 * 2**20)
    dialog = open_dialog(page, "Upload")
    dialog.locator("input[type=file]").set_input_files(weights.name)
    expect(dialog.get_by_role("alert")).to_contain_text("holds a model's weights")

    def config(token_id):
        settings = {"added_tokens_decoder": {token_id: {"content": "<e>"}}}
        return [("tokenizer_config.json", json.dumps(settings))]

    upload(dialog, config(7))
    expect(dialog.get_by_role("alert")).to_contain_text("the id 7 to '<e>', but here it is 'a'")
    upload(dialog, config(10))
    press(dialog, "Add them")
    expect_ids(page, [7, 8, 9, 10])
    press(page, "Undo")
    expect_ids(page, [7, 8, 9, 9, 9, 9])


def test_assumptions_are_not_redrawn_under_the_cursor_and_each_builds_on_the_last(page, visit):
    line = SlowLine(page)
    visit(text="<x>ab<y>")
    ranks = "".join(f"{b64encode(bytes([byte])).decode()} {byte}\n" for byte in range(256))
    upload_tokenizers(page, [("mine.tiktoken", ranks)])
    expect_settled(page)
    menu(page, "Assumptions")
    split, special = (
        page.locator(f".tt-assumptions {tag}").first for tag in ("select", "textarea")
    )
    line.held = []
    [chosen] = split.select_option(index=2)
    special.press_sequentially("<x>")
    with page.expect_response(lambda response: "view." in response.text()):
        line.release()
    page.keyboard.type("\n<y>")
    expect(special).to_have_value("<x>\n<y>")
    page.keyboard.press("Escape")
    expect_ids(page, [256, 97, 98, 257])
    menu(page, "Assumptions")
    expect(split).to_have_value(chosen)


def test_an_own_tokenizer_and_the_hubs_of_the_same_name_stay_apart(visit):
    page = visit(text="ab")
    paste_tokenizer(page, f"me/model\n{CHARACTERS}")
    expect_ids(page, [7, 8])
    dialog = open_dialog(page, "Hugging Face Hub")
    dialog.get_by_role("textbox").fill("me/model")
    press(dialog, "Open")
    expect_ids(page, [41, 42])
    page.go_back()
    expect_ids(page, [7, 8])
    expect(picker(page)).to_have_value("me/model")


def test_uploads_stay_apart_on_every_page_and_from_other_visitors(visit, new_page, app_url):
    page = visit(text="ab")
    files = [("tokenizer.json", CHARACTERS), ("tokenizer.json", '["b", "a"]')]
    upload(open_dialog(page, "Upload"), files)
    expect_ids(page, [7, 8])

    dialog = open_dialog(page, "Upload")
    upload(dialog, [("![x](y).json", "<!DOCTYPE html>")])
    expect(dialog.get_by_role("alert")).to_contain_text(re.compile(r"!\[x\]\(y\).json.*HTML"))
    page.keyboard.press("Escape")
    pick(page, "tokenizer.json (2)")
    expect_ids(page, [1, 0])
    expect(page.locator("textarea")).to_have_value("ab")

    other = new_page()
    other.goto(f"{app_url}/?tokenizer=tokenizer.json")
    expect(other.get_by_text("is not a tokenizer on this server")).to_be_visible()

    go_to(page, "Compare")
    page.get_by_role("combobox", name="Tokenizers").click()
    expect(option(page, "tokenizer.json")).to_be_visible()


def test_the_hub_by_address_and_by_a_typed_id(visit):
    page = visit(tokenizer="given.json", text="ab")
    expect_ids(page, [31, 32])
    picker(page).fill("me/missing")
    picker(page).press("Enter")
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


def test_enter_takes_a_listed_tokenizer_before_the_hub_is_asked(visit, mock_hub):
    page = visit(text="label")
    picker(page).click()
    groups = page.get_by_role("listbox").get_by_role("group")
    expect(groups).to_contain_text(["given.json", "GPT-4o", "GPT-2", "tiny-bpe"])
    mock_hub.requests.clear()
    for typed, meant in [
        ("roberta-base", "FacebookAI/roberta-base"),
        ("google-t5/t5", "google-t5/t5"),
    ]:
        picker(page).fill(typed)
        expect(page.get_by_role("listbox").get_by_role("option", selected=True)).to_have_attribute(
            "data-value", meant
        )
    picker(page).fill("tiny")
    picker(page).press("Enter")
    expect(picker(page)).to_have_value("tiny-bpe")
    expect_ids(page, viz.load("tiny-bpe").encode("label"))
    assert mock_hub.requests == []


def test_a_link_keeps_its_address_while_the_hub_is_down(visit, mock_hub):
    mock_hub.status = 503
    try:
        page = visit(tokenizer="me/later", text="ab")
        expect(page.get_by_role("button", name="Retry")).to_be_visible(timeout=120_000)
    finally:
        mock_hub.status = None
    expect(page).to_have_url(re.compile(r"\?tokenizer=me%2Flater&text=ab$"))
    press(page, "Retry")
    expect_ids(page, [41, 42])


def test_an_answer_stays_with_its_tokenizer(visit):
    page = visit(text="Hello World")
    special = "[PAD]\n[UNK]\n[CLS]\n[SEP]\n[MASK]\n"
    cased, uncased = (special + words for words in ("Hello\nWorld\n", "x\nhello\nworld\n"))
    upload_tokenizers(page, [("cased-vocab.txt", cased), ("uncased-vocab.txt", uncased)])
    expect_ids(page, [2, 5, 6, 3])
    menu(page, "Assumptions")
    page.keyboard.press("Escape")
    pick(page, "uncased-vocab.txt")
    expect_ids(page, [2, 6, 7, 3])


def test_merges_that_come_later_complete_the_vocabulary_and_can_be_undone(visit):
    page = visit(text="ba")
    upload_tokenizers(page, [("vocab.json", '{"a": 0, "b": 1, "c": 2, "ab": 3, "ba": 4}')])
    expect_ids(page, [4])
    upload_tokenizers(page, [("merges.txt", "a b")])
    expect_ids(page, [1, 0])
    press(page, "Undo")
    expect_ids(page, [4])


def test_a_stray_file_is_named_and_the_rest_loads(visit):
    page = visit(text="ab")
    upload_tokenizers(page, [("mine.json", CHARACTERS), ("photo.png", b"\x89PNG\r\n\x1a\n")])
    expect_ids(page, [7, 8])
    expect(page.get_by_text("Left out photo.png")).to_be_visible()


@pytest.mark.parametrize("way", ["chosen", "dropped"])
def test_of_a_models_folder_only_the_tokenizers_files_are_read(visit, tmp_path, way):
    for name in ("my-model/tokenizer.json", "my-model/checkpoint-1/tokenizer.json"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(CHARACTERS)
    (tmp_path / "my-model" / "model.safetensors").write_text("weights")
    page = visit(text="ab")
    dialog = open_dialog(page, "Upload")
    if way == "chosen":
        with page.expect_file_chooser() as chooser:
            press(dialog, "Choose a model's folder")
        chooser.value.set_files(tmp_path / "my-model")
    else:
        box = dialog.locator(".tt-drop").bounding_box()
        data = {"items": [], "files": [str(tmp_path / "my-model")], "dragOperationsMask": 1}
        drag = {"x": box["x"] + 20, "y": box["y"] + 20, "data": data}
        devtools = page.context.new_cdp_session(page)
        for kind in ("dragEnter", "dragOver", "drop"):
            devtools.send("Input.dispatchDragEvent", {"type": kind, **drag})
    expect_ids(page, [7, 8])
    expect(picker(page)).to_have_value("my-model")
    expect(page.get_by_text(re.compile("Left out|Also added"))).to_have_count(0)


@pytest.mark.long
@pytest.mark.parametrize(("megabytes", "loads"), [(26, True), (65, False)])
def test_a_large_paste_loads_or_is_refused_with_the_limit(visit, megabytes, loads):
    page = visit(text="ab")
    dialog = open_dialog(page, "Paste")
    dialog.locator("textarea").evaluate(
        """(field, [text, size]) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", text + " ".repeat(size));
          field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
        }""",
        [CHARACTERS, megabytes * 2**20],
    )
    if loads:
        expect_ids(page, [7, 8])
    else:
        expect(dialog.get_by_role("alert")).to_contain_text("over the limit of 64 MB")
