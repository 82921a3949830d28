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
    pick,
    picker,
    press,
    upload_tokenizers,
)
from tests.browser.explore_page import expect_ids, tokens
from tests.browser.test_journeys import *  # noqa: F403 (collected here, with this `app_url`)
from tests.hub import hub_file
from tests.loading.gguf_files import byte_level_keys, gguf_bytes
from tests.loading.mock_hub import running_hub
from tests.real_files import real_file
from tests.site.serving import build, serving_site
from viz.analysis.compare.hard_cases import HARD_CASES
from viz.loading.bundled import DEFAULT, bundled_path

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
