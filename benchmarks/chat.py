"""Key to paint on Chat, with ten messages and with a hundred."""

import json
import statistics

from playwright.sync_api import sync_playwright

from benchmarks.browser import KEY_DELAY_MS, KEYS, new_page
from benchmarks.report import Row
from benchmarks.texts import prose
from tests.browser.controls import expect_settled, press
from tests.serving import chromium_path, serving

MODELS = {"SmolLM2": "HuggingFaceTB/SmolLM2-135M-Instruct", "SmolLM3": "HuggingFaceTB/SmolLM3-3B"}


def messages(count: int) -> list[dict[str, str]]:
    """Each has 100 characters, and the last is the user's."""
    roles = ["system", *["user", "assistant"] * (count // 2 - 1), "user"]
    return [
        {"role": role, "content": prose()[100 * index : 100 * (index + 1)]}
        for index, role in enumerate(roles)
    ]


def chat_key(browser, address: str, name: str, count: int) -> float:
    """The median wait, in milliseconds, of keys typed at the end of the last message."""
    with new_page(browser) as page:
        page.goto(f"{address}/chat?tokenizer={name}")
        page.locator("[data-token-id]").first.wait_for(timeout=120_000)
        press(page, "JSON")
        page.get_by_role("textbox", name="Request as JSON").fill(json.dumps(messages(count)))
        press(page, "Messages")
        expect_settled(page)
        page.get_by_role("textbox", name=f"Message {count}", exact=True).press("Control+End")
        page.wait_for_timeout(1_000)
        page.evaluate("timeKeys('.tt-stats')")
        page.keyboard.type(prose()[1_000 : 1_000 + KEYS], delay=KEY_DELAY_MS)
        page.wait_for_function(f"latencies.length === {KEYS}")
        return statistics.median(page.evaluate("latencies"))


def measure():
    with sync_playwright() as playwright, serving() as address:
        browser = playwright.chromium.launch(executable_path=chromium_path(playwright))
        for title, name in MODELS.items():
            few, many = (chat_key(browser, address, name, count) for count in (10, 100))
            yield Row(
                f"Key to painted tokens on Chat, {title}, 100 messages, median",
                f"{many:.0f} ms",
                f"{few:.0f} ms (ten messages)",
                many / few,
            )
