"""The static site, in a subfolder of a plain file server. The app's own journeys run on it too."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

import viz
from tests.browser.controls import (
    expect_settled,
    go_to,
    open_dialog,
    paste_tokenizer,
    pick,
    press,
    upload_tokenizers,
)
from tests.browser.explore_page import expect_ids, tokens
from tests.browser.test_journeys import *  # noqa: F403 (collected here, with this `app_url`)
from tests.hub import hub_file
from tests.loading.gguf_files import byte_level_keys, gguf_bytes
from tests.loading.mock_hub import running_hub
from tests.real_files import real_file
from tests.site.serving import build, serving_files, serving_site
from viz.analysis.compare.hard_cases import HARD_CASES
from viz.loading.bundled import DEFAULT, bundled_path
from viz.pages import PAGES

pytestmark = pytest.mark.long

FROM_THE_HUB = [
    "openai-community/gpt2",
    "google-t5/t5-small",
    "google-bert/bert-base-multilingual-cased",
    "FacebookAI/roberta-base",
]
LESSONS = """
[[lesson]]
name = "ours"
part = "Week 1"
question = "Is </script> a token?"
answer = "No."

[[lesson.experiment]]
label = "Try it"
page = "explore"
link = { tokenizer = "tiny-bpe", text = "from the course" }
task = "Look."
result = "It is several."
"""
ENDLESS_LOOP = "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}"
# One comparison that takes 2**60 steps, in which Python looks at no timer.
ENDLESS_STEP = """{% set n = namespace(a=[1], b=[1]) %}
{% for _ in range(60) %}{% set n.a = [n.a, n.a] %}{% set n.b = [n.b, n.b] %}{% endfor %}
{{ n.a == n.b }}"""


@pytest.fixture(scope="module")
def hub():
    """It lets other sites' pages read its answers, as the real one does."""
    with running_hub() as hub:

        class Handler(hub.RequestHandlerClass):
            def end_headers(self):
                self.send_header("Access-Control-Allow-Origin", "*")
                self.send_header("Access-Control-Expose-Headers", "X-Error-Code")
                super().end_headers()

        hub.RequestHandlerClass = Handler
        yield hub


@pytest.fixture(scope="module")
def app_url(browser, hub, tmp_path_factory):
    for name in FROM_THE_HUB:
        hub_file(name)
    lessons = tmp_path_factory.mktemp("course") / "lessons.toml"
    lessons.write_text(LESSONS)
    arguments = [DEFAULT, *FROM_THE_HUB, "gpt-4o", "--lessons", lessons]
    with serving_site(*arguments, hub=hub.url) as (url, _):
        yield url


def expect_same_ids(page, source, texts):
    tokenizer = viz.load(source)
    for text in texts:
        page.locator("textarea").first.fill(text)
        expect_settled(page)
        expect_ids(page, tokenizer.encode(text))


def wait_sign(page):
    return page.locator(".tt-wait")


def test_in_another_sites_frame_it_takes_keys_before_python_and_keeps_them(page, tmp_path):
    held = []
    with serving_site() as (url, folder), serving_files(tmp_path) as outside:
        page.route("**/*.wasm", lambda route: held.append(route))
        frame_html = f'<iframe src="{url}/" width="1300" height="700"></iframe>'
        (tmp_path / "index.html").write_text(frame_html)
        page.goto(outside)
        frame = page.frames[1]
        expect(tokens(frame)).to_have_text(["The", " o", "ther", " th", "ing"])
        frame.locator("textarea").first.fill("")
        page.keyboard.type("typed early")
        expect(wait_sign(frame)).to_contain_text("Downloading Python")
        held.pop().abort()  # a download that breaks is tried again
        page.unroute("**/*.wasm")
        expect_ids(frame, viz.load(DEFAULT).encode("typed early"))

        paste_tokenizer(frame, '{"stoi": {"a": 7, "b": 8}}')
        frame.locator("textarea").first.fill("abba")
        expect_ids(frame, [7, 8, 8, 7])
        build(folder, "tiny-bpe")
        page.goto("about:blank")
        page.goto(outside)
        expect_ids(page.frames[1], [7, 8, 8, 7])


def test_each_kind_of_model_gives_the_installed_apps_ids(visit, monkeypatch):
    monkeypatch.setenv("TIKTOKEN_CACHE_DIR", str(real_file("tiktoken-cache")))
    cases = [text for text in HARD_CASES if "\r" not in text]  # a text box cannot hold one
    texts = [" ".join(cases[start : start + 7]) for start in range(0, len(cases), 7)]
    page = visit()
    for name in ("letters-and-numbers", *FROM_THE_HUB[:3], "gpt-4o"):
        pick(page, name)
        expect_same_ids(page, name, texts)
    model = Path(hub_file("google-t5/t5-small", "spiece.model"))
    upload_tokenizers(page, [(model.name, model.read_bytes())])
    expect_same_ids(page, model, texts)


def test_a_visitor_opens_a_hub_id_and_is_told_why_another_does_not(visit, hub, tmp_path):
    model = tmp_path / "model.gguf"
    model.write_bytes(gguf_bytes(byte_level_keys("llama-bpe")))
    tiny = {"tokenizer.json": bundled_path("tiny-bpe").read_bytes(), "model.safetensors": b"x"}
    hub.repos |= {"a/tiny": tiny, "a/gated": tiny, "a/gguf": {model.name: model.read_bytes()}}
    hub.gated.add("a/gated")
    page = visit(tokenizer="a/tiny", text="Андрей")
    expect_ids(page, viz.load("tiny-bpe").encode("Андрей"))
    assert hub.downloads() == ["tokenizer.json"]

    dialog = open_dialog(page, "Hugging Face Hub")
    refusals = {"a/gated": "is gated", "a/none": "not found", "gpt-4": "not part of this site"}
    for name, refusal in refusals.items():
        dialog.get_by_label("A model's id").fill(name)
        press(dialog, "Open")
        expect(dialog.get_by_role("alert")).to_contain_text(refusal)
    dialog.get_by_label("A model's id").fill("a/gguf")
    press(dialog, "Open")
    expect(dialog).to_have_count(0)
    expect_same_ids(page, model, ["Hello world"])


def test_all_pages_open_and_slow_work_can_be_cancelled(visit):
    page = visit("tour")
    page.get_by_text("Is </script> a token?").click()
    expect(page.locator("textarea").first).to_have_value("from the course")
    for each in PAGES.values():
        go_to(page, each.title)
        expect(page.get_by_role("alert")).to_have_count(0)

    go_to(page, "Explore")
    pick(page, "gpt-4o")
    page.get_by_role("link", name="Check-up", exact=True).click()
    expect(wait_sign(page)).to_contain_text("%")
    assert len(page.workers) == 2
    with page.workers[1].expect_event("close"):
        press(page, "Cancel")
    expect(wait_sign(page)).to_contain_text("cancelled")
    press(page, "Carry on")
    expect(wait_sign(page)).to_contain_text("%")


def test_a_runaway_template_or_regex_is_stopped_and_the_work_is_kept(visit):
    page = visit("chat", template=ENDLESS_LOOP)
    expect(page.get_by_text("runs past the limit")).to_be_visible()
    page = visit("chat", template=ENDLESS_STEP)
    expect(page.get_by_role("alert")).to_contain_text("ran past its time limit")

    go_to(page, "Explore")
    document = json.loads(bundled_path("tiny-bpe").read_bytes())
    document["normalizer"] = {"type": "Replace", "pattern": {"Regex": "(a|aa)+$"}, "content": ""}
    paste_tokenizer(page, json.dumps(document))
    page.locator("textarea").first.fill("a" * 80 + "!")
    expect(page.get_by_text("regex that ran past its time limit")).to_be_visible()
    page.locator("textarea").first.fill("a" * 81 + "!")
    with page.workers[0].expect_event("close"):
        press(page, "Cancel")
    expect(wait_sign(page)).to_contain_text("cancelled")
    page.locator("textarea").first.fill("baa")  # the next worker is sent the tokenizer again
    expect_ids(page, viz.load("tiny-bpe").encode("b"))
