"""What one visitor waits for, in Chromium: a key, the player, and the start."""

import compileall
import statistics
import sys
import time
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

import viz
from benchmarks.link import Link
from benchmarks.report import Row, percentile
from benchmarks.texts import prose
from tests.browser.controls import menu
from tests.real_files import real_file
from tests.serving import ROOT, Server, chromium_path, free_port, listening

GPT2 = "openai-community/gpt2"
HERE = Path(__file__).parent
KEYS = 100
KEY_DELAY_MS = 200
SLOW = {"bits_per_second": 5e6, "delay": 0.020}  # each way


def streamlit(script: str, port: int) -> list[str]:
    """The checkout's .streamlit/config.toml gives it the same settings as the app."""
    return [sys.executable, "-m", "streamlit", "run", str(HERE / script), f"--server.port={port}"]


def new_page(browser):
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.add_init_script(path=HERE / "probes.js")
    return page


def key_waits(browser, url: str, counter: str, length: int, on_ready=lambda: None) -> list[float]:
    """Type at the end of `length` characters, and return each key's wait in milliseconds."""
    text = prose()[: length + KEYS]
    with new_page(browser) as page:
        page.goto(url, timeout=120_000)
        page.locator("textarea").fill(text[:length], timeout=120_000)
        page.locator(counter, has_text=f"{length:,} characters").wait_for(timeout=120_000)
        page.evaluate(f"timeKeys({counter!r})")
        page.wait_for_timeout(1_000)
        on_ready()
        page.keyboard.type(text[length:], delay=KEY_DELAY_MS)
        page.wait_for_function(f"latencies.length === {KEYS}")
        return page.evaluate("latencies")


def type_keys(browser, url: str, counter: str, length: int = 1_000, link=None) -> float:
    """The 95th percentile of the keys' waits, or with `link` the bytes that it carried for each."""
    if not link:
        return percentile(key_waits(browser, url, counter, length), 95)
    before = []
    key_waits(browser, url, counter, length, lambda: before.append(link.carried))
    return (link.carried - before[0]) / KEYS


def frame_rate(browser, url: str) -> float:
    """The whole text at the highest speed, which is about a merge in every frame."""
    text = prose()[:10_000]
    text = text[: viz.load(GPT2).trace(text).offsets[999][1]]
    with new_page(browser) as page:
        page.goto(url)
        page.locator("textarea").fill(text)
        page.locator(".tt-stats", has_text="1,000 tokens").wait_for()
        page.locator("[data-token-id]").last.click()
        page.get_by_role("button", name="Whole text").click()
        menu(page, "More")
        page.get_by_label("Speed").select_option("64")
        page.get_by_role("button", name="Play").click()
        rate = page.evaluate("framesPerSecond(10)")
        assert page.get_by_role("button", name="Pause").is_visible()
        return rate


def start_seconds(browser, command, selector: str, folder: Path = ROOT) -> float:
    with new_page(browser) as page:
        port = free_port()
        began = time.perf_counter()
        with listening(command(port), port, folder):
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


def explore(address: str, name: str = GPT2) -> str:
    return f"{address}/?{urlencode({'tokenizer': name})}"


def keys(browser, server: Server, echo_port: int):
    for length in (200, 1_000):
        with Link(server.port) as link:
            size = type_keys(browser, explore(link.url), ".tt-stats", length, link)
        title = f"Bytes on the wire for a key, GPT-2, {length:,} characters"
        yield Row(title, f"{size / 1000:.1f} KB")
    with Link(server.port, **SLOW) as slow, Link(echo_port, **SLOW) as slow_echo:
        networks = {
            "": (server.url, f"http://127.0.0.1:{echo_port}"),
            ", at 5 Mbit/s and 40 ms": (slow.url, slow_echo.url),
        }
        for network, (ours, theirs) in networks.items():
            echo = type_keys(browser, theirs, "#echo")
            for title, name in (("GPT-2", GPT2), ("GPT-4o", "gpt-4o")):
                key = type_keys(browser, explore(ours, name), ".tt-stats")
                yield Row(
                    f"Key to painted tokens, {title}, 1,000 characters, p95{network}",
                    f"{key:.0f} ms",
                    f"{echo:.0f} ms (echo component)",
                    key / echo,
                )


def measure():
    environment = {"TIKTOKEN_CACHE_DIR": str(real_file("tiktoken-cache"))}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(playwright))
        port = free_port()
        with listening(streamlit("echo_app.py", port), port), Server(env=environment) as server:
            yield from keys(browser, server, port)
            rate = frame_rate(browser, explore(server.url))
        title = "The player on 1,000 tokens, top speed"
        yield Row(title, f"{rate:.1f} frames/s", "60 frames/s", rate / 60)
        start, empty = starts(browser)
        title = "Command to first painted result"
        yield Row(title, f"{start:.2f} s", f"{empty:.2f} s (empty app)", start / empty)
