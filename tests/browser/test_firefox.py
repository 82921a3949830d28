"""One journey in Firefox, which ends in another site's frame, where it refuses storage."""

import json
import shutil

import pytest

import viz
from tests.browser.firefox import running_firefox

BLOCK_THIRD_PARTY_STORAGE = {"network.cookie.cookieBehavior": 1}
IDS = "[...document.querySelectorAll('[data-token-id]')].map(each => each.dataset.tokenId).join()"


def expect_ids(tab, ids):
    tab.wait_for(f"{IDS} === '{','.join(map(str, ids))}'")


def expect_text(tab, text):
    tab.wait_for(f"document.body.innerText.includes({json.dumps(text)})")


def paste_tokenizer(tab):
    tab.click("button", "Add your own")
    tab.click("[role=tab]", "Paste")
    tab.click("dialog textarea")
    tab.type('["b", "a"]')
    tab.click("dialog [type=submit]")


@pytest.mark.long
def test_from_a_link_to_kept_work_and_on_into_a_course_sites_frame(app_url, tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox") or pytest.skip("needs Firefox")
    with running_firefox(program, tmp_path, BLOCK_THIRD_PARTY_STORAGE) as tab:
        tab.go(f"{app_url}/?tokenizer=tiny-bpe&text=l")
        tab.click("textarea")
        tab.type("abel")
        expect_ids(tab, viz.load("tiny-bpe").encode("label"))
        tab.click("[aria-label='Next step']")
        tab.wait_for("location.search.includes('step=1')")

        paste_tokenizer(tab)
        expect_ids(tab, [1, 0])
        tab.click("nav a", "Compare")
        expect_text(tab, "On a corpus")
        tab.reload()
        expect_text(tab, "pasted tokenizer")
        tab.evaluate("history.back()")
        expect_ids(tab, [1, 0])

        # To a browser, localhost is another site than 127.0.0.1.
        tab.go(f"{app_url.replace('127.0.0.1', 'localhost')}/_stcore/health")
        tab.wait_for("document.readyState === 'complete' && document.body?.textContent === 'ok'")
        tab.evaluate(
            f"""new Promise((onload) => document.body.append(Object.assign(
              document.createElement("iframe"),
              {{ src: "{app_url}/?text=ab", width: 1100, height: 600, onload }})))"""
        )
        tab.enter_frame()
        expect_text(tab, "This browser refuses storage")
        paste_tokenizer(tab)
        expect_ids(tab, [1, 0])
        assert tab.errors == []
