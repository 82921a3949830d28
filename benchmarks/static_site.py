"""The static site beside the Streamlit app: the first paint, the download, and a key."""

import gzip
import statistics
import time
from urllib.parse import unquote

from playwright.sync_api import sync_playwright

from benchmarks.browser import GPT2, explore, key_waits, new_page
from benchmarks.report import Row
from tests.real_files import real_file
from tests.serving import chromium_path, serving
from tests.site.serving import serving_site

VISITS = 5


def first_visit(browser, url: str) -> tuple[float, float, set[str]]:
    """Seconds to the first tokens, and to those of a typed text; and what was fetched for them."""
    fetched = set()
    with new_page(browser) as page:
        page.context.on("request", lambda request: fetched.add(request.url))
        began = time.perf_counter()
        page.goto(f"{url}/", wait_until="commit")
        page.wait_for_function("document.querySelector('[data-token-id]')")
        painted = time.perf_counter() - began
        page.locator("textarea").first.fill("A typed text of 29 characters")
        page.locator(".tt-stats", has_text="29 characters").wait_for(timeout=120_000)
        return painted, time.perf_counter() - began, fetched


def gzipped_megabytes(fetched: set[str], url: str, folder) -> float:
    names = {unquote(each[len(url) + 1 :].partition("?")[0]) for each in fetched if url in each}
    files = [folder / (name or "index.html") for name in names]
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1e6


def measure():
    environment = {"TIKTOKEN_CACHE_DIR": str(real_file("tiktoken-cache"))}
    with (
        serving_site("quark-0.5m", GPT2, "gpt-4o") as (site, folder),
        serving(env=environment) as app,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium_path(playwright))
        visits = [[first_visit(browser, url) for url in (site, app)] for _ in range(VISITS)]
        for index, title in enumerate(("opening view", "first live result")):
            ours, beside = (
                statistics.median(visit[side][index] for visit in visits) for side in (0, 1)
            )
            times = f"{ours:.2f} s", f"{beside:.2f} s (the app, already running)"
            yield Row(f"Static site: to the {title}", *times, ours / beside)
        size = gzipped_megabytes(visits[0][0][2], site, folder)
        yield Row("Static site: download to the first live result, gzipped", f"{size:.1f} MB")
        for title, name in (("GPT-2", GPT2), ("GPT-4o", "gpt-4o")):
            ours, beside = (
                statistics.median(key_waits(browser, explore(url, name), ".tt-stats", 1_000))
                for url in (site, app)
            )
            times = f"{ours:.0f} ms", f"{beside:.0f} ms (the app)"
            yield Row(
                f"Static site: a key, {title}, 1,000 characters, median", *times, ours / beside
            )
