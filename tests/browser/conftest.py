from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.serving import chromium_path, serving

PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)


def pytest_collection_modifyitems(items):
    """A test can get ahead of a busy browser, so one that fails runs once more, and is listed.

    The random walk gets no second run, because it is there to find races.
    """
    for item in items:
        if item.path.parent == Path(__file__).parent and item.path.name != "test_random_walk.py":
            item.add_marker(pytest.mark.flaky(reruns=1))


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        path = chromium_path(playwright)
        if not path:
            pytest.skip(
                "needs Chromium: install its system package, or run `playwright install chromium`"
            )
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def app_url(browser):
    with serving() as url:
        yield url


@pytest.fixture
def new_page(browser):
    """Opens a page for a new visitor. A script error or a request elsewhere fails the test."""
    contexts, faults = [], []

    def watch(request):
        if urlsplit(request.url).hostname not in (None, "127.0.0.1"):
            faults.append(f"requested {request.url}")

    def open_page(**options):
        options = {"viewport": {"width": 1366, "height": 768}} | options
        context = browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options)
        context.set_default_timeout(PATIENCE_MS)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", watch)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def visit(page, app_url):
    """`visit("compare", text="a")` opens that link, and returns the page."""

    def go(path="", **params):
        page.goto(f"{app_url}/{path}?{urlencode(params, doseq=True)}")
        return page

    return go
