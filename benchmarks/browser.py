"""What one visitor waits for, in Chromium: a key, the player, and the start."""

import compileall
import statistics
import sys
import time
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

import viz
from benchmarks.report import Row, percentile
from benchmarks.texts import prose
from tests.serving import chromium_path, free_port, listening, serving

GPT2 = "openai-community/gpt2"
HERE = Path(__file__).parent
KEYS = 100
KEY_DELAY_MS = 200


def streamlit(script: str, port: int) -> list[str]:
    """The checkout's .streamlit/config.toml gives it the same settings as the app."""
    return [sys.executable, "-m", "streamlit", "run", str(HERE / script), f"--server.port={port}"]


def new_page(browser):
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.add_init_script(path=HERE / "probes.js")
    return page


def key_latency(browser, url: str, counter: str) -> float:
    """The 95th percentile, in milliseconds, of keys typed at the end of 1,000 characters."""
    text = prose()[: 1_000 + KEYS]
    with new_page(browser) as page:
        page.goto(url)
        page.locator("textarea").fill(text[:1_000], timeout=120_000)
        page.locator(counter, has_text="1,000 characters").wait_for()
        page.evaluate(f"timeKeys({counter!r})")
        page.wait_for_timeout(1_000)
        page.keyboard.type(text[1_000:], delay=KEY_DELAY_MS)
        page.wait_for_function(f"latencies.length === {KEYS}")
        return percentile(page.evaluate("latencies"), 95)


def frame_rate(browser, url: str) -> float:
    """The whole text at the highest speed, which is about a merge in every frame."""
    text = prose()[:10_000]
    text = text[: viz.load(GPT2).trace(text).offsets[999][1]]
    with new_page(browser) as page:
        page.goto(url)
        page.locator("textarea").fill(text)
        page.locator(".tt-stats", has_text="1,000 tokens").wait_for()
        page.get_by_role("button", name="Whole text").click()
        page.get_by_label("Speed").select_option("64")
        page.get_by_role("button", name="Play").click()
        rate = page.evaluate("framesPerSecond(10)")
        assert page.get_by_role("button", name="Pause").is_visible()
        return rate


def start_seconds(browser, command, selector: str) -> float:
    with new_page(browser) as page:
        port = free_port()
        began = time.perf_counter()
        with listening(command(port), port):
            page.goto(f"http://127.0.0.1:{port}", wait_until="commit")
            page.wait_for_function(f"document.querySelector({selector!r})")
            return time.perf_counter() - began


def starts(browser) -> tuple[float, float]:
    """The medians of five starts of each, taken in turn."""
    compileall.compile_dir(Path(viz.__file__).parent, quiet=1)  # as pip does on installing

    def ours(port):
        return [sys.executable, "-m", "viz", "--no-browser", f"--port={port}"]

    pairs = [
        (
            start_seconds(browser, ours, "[data-token-id]"),
            start_seconds(browser, lambda p: streamlit("empty_app.py", p), "[data-testid=stText]"),
        )
        for _ in range(5)
    ]
    return tuple(statistics.median(times) for times in zip(*pairs, strict=True))


def measure():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(playwright))
        port = free_port()
        with listening(streamlit("echo_app.py", port), port):
            echo = key_latency(browser, f"http://127.0.0.1:{port}", "#echo")
        with serving() as address:
            url = f"{address}/?{urlencode({'tokenizer': GPT2})}"
            key = key_latency(browser, url, ".tt-stats")
            rate = frame_rate(browser, url)
        start, empty = starts(browser)
    return [
        Row(
            "Key to painted tokens, GPT-2, 1,000 characters, p95",
            f"{key:.0f} ms",
            f"{echo:.0f} ms (echo component)",
            key / echo,
            "at most 2",
        ),
        Row(
            "The player on 1,000 tokens, top speed",
            f"{rate:.1f} frames/s",
            "60 frames/s",
            rate / 60,
            "1",
        ),
        Row(
            "Command to first painted result",
            f"{start:.2f} s",
            f"{empty:.2f} s (empty app)",
            start / empty,
            "at most 1.5",
        ),
    ]
