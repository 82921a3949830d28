"""The parts of the Explore page, for tests to find."""

from playwright.sync_api import expect

from tests.browser.controls import menu, spellings, symbols
from viz.core.pipeline import Pipeline
from viz.render.exports import trace_html

# The share of an element that counts as all of it: layout rounds to parts of a pixel.
WHOLE = 0.98


def play(page, document, text):
    """Open the trace of a text as an exported page, with no server."""
    pipeline = Pipeline(document)
    page.set_content(trace_html("test", pipeline, pipeline.trace(text)))
    return page


def paste(page, text):
    """Playwright's `fill` enters a line at a time, which takes minutes for a long text."""
    page.locator("textarea").first.evaluate(
        """(box, text) => {
            box.focus();
            box.value = text;
            box.dispatchEvent(new Event('input'));
        }""",
        text,
    )


def tokens(page):
    return page.locator("[data-token-id]")


def tokens_in_sight(page):
    """How many are whole within both their box and the window."""
    return tokens(page).evaluate_all(
        """all => {
            const box = all[0].closest('.tt-tokens-body').getBoundingClientRect();
            return all.map(token => token.getBoundingClientRect()).filter(({ top, bottom }) =>
                top >= box.top && bottom <= Math.min(box.bottom, innerHeight)).length;
        }"""
    )


def stage(page, kind):
    return page.locator(f"[data-stage={kind}]")


def expect_ids(page, ids):
    """A saved page has its view in a shadow root."""
    page.wait_for_function(
        """ids => {
            const root = document.querySelector('[data-view]')?.shadowRoot ?? document;
            const tokens = [...root.querySelectorAll('[data-token-id]')];
            return tokens.map(token => token.dataset.tokenId).join() === ids.join();
        }""",
        arg=ids,
    )


def expect_symbols(page, *expected):
    expect(symbols(page)).to_have_count(len(expected))
    assert spellings(page) == list(expected)


def share(page):
    menu(page, "Share")
