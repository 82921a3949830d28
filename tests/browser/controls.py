"""The controls that several pages share, for tests to use."""

import json

from playwright.sync_api import expect


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def menu(page, name):
    """Open a menu, such as Options or Share, unless it is open."""
    summary = page.locator(".tt-menu > summary:visible", has_text=name)
    if summary.locator("..").get_attribute("open") is None:
        summary.click()


def save(page, name, in_menu=None):
    """Press a button, and return the path of what it downloads."""
    if in_menu:
        expect_settled(page)
        menu(page, in_menu)
    with page.expect_download() as download:
        press(page, name)
    return download.value.path()


def caption(page):
    return page.locator(".tt-caption")


def symbols(within):
    return within.locator("[data-symbol]")


def spellings(within):
    """The player's symbols, as the vocabulary spells them."""
    return symbols(within).evaluate_all("all => all.map(each => each.dataset.symbol)")


def go_to(page, title):
    page.get_by_role("navigation", name="Pages").get_by_role("link", name=title).click()
    expect_settled(page)


def expect_settled(page):
    """Wait until the page shows the answer to the last change, with no job under way."""
    expect(page.locator(".tt-page[aria-busy=false]")).to_be_attached()


def picker(page):
    return page.get_by_role("combobox", name="Tokenizer")


def option(page, name):
    return page.locator(f"[role=option][data-name={json.dumps(name, ensure_ascii=False)}]")


def pick(page, name):
    """Choose a tokenizer, or on Compare add one."""
    picker(page).fill(name)
    value = option(page, name).first.get_attribute("data-value")
    option(page, name).first.click()
    page.wait_for_function("value => JSON.stringify(history.state).includes(value)", arg=value)
    expect_settled(page)


def expect_compared(page, names):
    expect(page.get_by_role("table", name="Totals").get_by_role("rowheader")).to_have_text(names)


def open_dialog(page, tab):
    page.get_by_role("button", name="Add your own").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("tab", name=tab).click()
    return dialog


def open_your_work(page):
    press(page, "Your work")
    return page.get_by_role("dialog", name="Your work")


def paste_tokenizer(page, text):
    dialog = open_dialog(page, "Paste")
    dialog.locator("textarea").fill(text)
    dialog.get_by_role("button", name="Add", exact=True).click()
    expect(dialog).to_have_count(0)


def as_files(files):
    """For a file field: each `(name, content)`."""
    return [
        {"name": name, "mimeType": "", "buffer": data.encode() if isinstance(data, str) else data}
        for name, data in files
    ]


def upload_tokenizers(page, files):
    dialog = open_dialog(page, "Upload")
    dialog.locator("input[type=file]").set_input_files(as_files(files))
    expect(dialog).to_have_count(0)


def upload_corpus(page, name, data):
    page.get_by_label("Upload a corpus").set_input_files(as_files([(name, data)]))


class SlowLine:
    """Holds requests back while `held` is a list."""

    def __init__(self, page):
        self.held = None
        page.route("**/_tt/ask", self.pass_on)

    def pass_on(self, route):
        route.continue_() if self.held is None else self.held.append(route)

    def release(self):
        held, self.held = self.held or [], None
        for route in held:
            route.continue_()


def copy(page, name, within=None):
    """Press a button that copies, and return the clipboard once it has been written."""
    page.evaluate("navigator.clipboard.writeText('')")
    press(within or page, name)
    for _ in range(600):
        if text := page.evaluate("navigator.clipboard.readText()"):
            return text
        page.wait_for_timeout(50)
    raise AssertionError(f"{name} copied nothing")
