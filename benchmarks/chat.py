"""Key to paint on Chat with ten messages, beside Explore on the same text."""

import json
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

import viz
from benchmarks.browser import KEY_DELAY_MS, KEYS, new_page
from benchmarks.report import Row, percentile
from benchmarks.texts import prose
from tests.serving import chromium_path, serving

MODELS = {"SmolLM2": "HuggingFaceTB/SmolLM2-135M-Instruct", "SmolLM3": "HuggingFaceTB/SmolLM3-3B"}
COUNTER = ".tt-stats"


def ten_messages() -> list[dict[str, str]]:
    """1,000 characters in all, ending with the user's turn."""
    roles = ["system", *["user", "assistant"] * 4, "user"]
    return [
        {"role": role, "content": prose()[100 * index : 100 * (index + 1)]}
        for index, role in enumerate(roles)
    ]


def key_latency(browser, url: str, label: str) -> float:
    """The 95th percentile, in milliseconds, of keys typed at the end of one field."""
    with new_page(browser) as page:
        page.goto(url)
        page.locator("[data-token-id]").first.wait_for(timeout=120_000)
        page.get_by_role("textbox", name=label, exact=True).press("Control+End")
        page.evaluate(f"timeKeys({COUNTER!r})")
        page.wait_for_timeout(1_000)
        page.keyboard.type(prose()[1_000 : 1_000 + KEYS], delay=KEY_DELAY_MS)
        page.wait_for_function(f"latencies.length === {KEYS}")
        return percentile(page.evaluate("latencies"), 95)


def measure():
    messages = ten_messages()
    with sync_playwright() as playwright, serving() as address:
        browser = playwright.chromium.launch(executable_path=chromium_path(playwright))
        for title, name in MODELS.items():
            text = viz.load(name).chat(messages).text
            explore = urlencode({"tokenizer": name, "text": text})
            chat = urlencode({"tokenizer": name, "chat": json.dumps(messages)})
            beside = key_latency(browser, f"{address}/?{explore}", "Text")
            ours = key_latency(browser, f"{address}/chat?{chat}", "Message 10")
            yield Row(
                f"Key to painted tokens on Chat, {title}, ten messages, p95",
                f"{ours:.0f} ms",
                f"{beside:.0f} ms (Explore on the template's text)",
                ours / beside,
                "at most 1.5",
            )
