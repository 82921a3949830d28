"""The parts of the Explore page, for tests to find."""

from playwright.sync_api import expect

from viz.core.pipeline import Pipeline
from viz.render.exports import trace_html

# The share of an element that counts as all of it: layout rounds to parts of a pixel.
WHOLE = 0.98


def play(page, document, text):
    """Open the trace of a text as an exported page, with no server."""
    pipeline = Pipeline(document)
    page.set_content(trace_html("test", pipeline, pipeline.trace(text)))
    return page


def tokens(page):
    return page.locator("[data-token-id]")


def symbols(page):
    return page.locator("[data-symbol]")


def caption(page):
    return page.locator(".tt-caption")


def stage(page, kind):
    return page.locator(f"[data-stage={kind}]")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_ids(page, ids):
    page.wait_for_function(
        """ids => [...document.querySelectorAll('[data-token-id]')]
            .map(token => token.dataset.tokenId).join() === ids.join()""",
        arg=ids,
    )


def expect_symbols(page, *spellings):
    expect(symbols(page)).to_have_count(len(spellings))
    assert [each.get_attribute("data-symbol") for each in symbols(page).all()] == list(spellings)


def save(page, name):
    """Press a button, and return the path of what it downloads."""
    with page.expect_download() as download:
        press(page, name)
    return download.value.path()


def menu(page, name):
    """Open Examples, Options, Share, or the player's More."""
    summary = page.locator(".tt-menu > summary:visible", has_text=name)
    if summary.locator("..").get_attribute("open") is None:
        summary.click()


def share(page):
    menu(page, "Share")
