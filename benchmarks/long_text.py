"""A long text on Explore, in Chromium: how much is in sight, a key, and scrolling."""

import statistics

from playwright.sync_api import sync_playwright

from benchmarks.browser import KEYS, explore, key_waits, new_page
from benchmarks.report import Row
from benchmarks.texts import prose
from tests.browser.explore_page import paste, tokens_in_sight
from tests.serving import chromium_path, serving

SHORT, LONG, LONGEST = 1_000, 18_000, 200_000
SCROLL_SECONDS = 10
PIXELS_PER_FRAME = 60  # three lines: a fast turn of a mouse's wheel


def show(page, url: str, text: str) -> None:
    page.goto(url, timeout=120_000)
    paste(page, text)
    page.locator(".tt-stats", has_text=f"{len(text):,} characters").wait_for(timeout=120_000)


def in_sight(browser, url: str) -> list[int]:
    """On each screenful of the text."""
    counts = []
    with new_page(browser) as page:
        show(page, url, prose()[:LONG])
        box = page.locator(".tt-running-text")
        whole, height = box.evaluate("box => [box.scrollHeight, box.clientHeight]")
        for top in range(0, whole - height, height):
            box.evaluate("(box, top) => box.scrollTo(0, top)", top)
            page.wait_for_timeout(200)
            counts.append(tokens_in_sight(page))
    return counts


def scroll_rates(browser, url: str) -> tuple[float, float]:
    """Frames a second while scrolling, and on the same page at rest."""
    with new_page(browser) as page:
        show(page, url, (prose() * 3)[:LONGEST])
        resting = page.evaluate("framesPerSecond(2)")
        scrolling = page.locator(".tt-running-text").evaluate(
            f"box => framesPerSecond({SCROLL_SECONDS}, () => box.scrollBy(0, -{PIXELS_PER_FRAME}))"
        )
        return scrolling, resting


def measure():
    with sync_playwright() as playwright, serving() as address:
        browser = playwright.chromium.launch(executable_path=chromium_path(playwright))
        url = explore(address)
        counts = in_sight(browser, url)
        yield Row(
            "Tokens of prose in sight at 1366 x 768, GPT-2, median screenful",
            f"{statistics.median(counts):.0f} (from {min(counts)} to {max(counts)})",
        )
        short, long = (
            statistics.median(key_waits(browser, url, ".tt-stats", length))
            for length in (SHORT, LONG)
        )
        yield Row(
            f"Key to painted tokens, GPT-2, {LONG:,} characters, median of {KEYS}",
            f"{long:.0f} ms",
            f"{short:.0f} ms ({SHORT:,} characters)",
            long / short,
        )
        scrolling, resting = scroll_rates(browser, url)
        yield Row(
            f"Scrolling {LONGEST:,} characters",
            f"{scrolling:.1f} frames/s",
            f"{resting:.1f} frames/s (at rest)",
            scrolling / resting,
        )
