"""The parts of the Train page, for tests to use."""

from tests.browser.controls import expect_settled


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_menu(page, name):
    summary = page.locator(".tt-menu > summary", has_text=name)
    if summary.locator("..").get_attribute("open") is None:
        summary.click()


def choose_preset(page, label):
    page.get_by_label("Preset:").click()
    page.get_by_role("button", name=label).click()


def editor(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def symbols(page, within=""):
    found = page.locator(f"{within} [data-symbol]")
    return found.evaluate_all("all => all.map(each => each.dataset.symbol)")


def caption(page):
    return page.locator(".tt-caption")


def counter(page):
    return page.locator(".tt-counter")


def sentence(page):
    return page.locator(".tt-tested .tt-chip")


def saved(page, menu, name):
    """The path of the file that a menu's entry downloads."""
    expect_settled(page)
    open_menu(page, menu)
    with page.expect_download() as download:
        press(page, name)
    return download.value.path()
