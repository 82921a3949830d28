"""The controls that several pages share, for tests to use."""

from playwright.sync_api import expect


def go_to(page, title):
    page.get_by_role("link", name=title).click()


def picker(page):
    return page.get_by_role("combobox", name="Tokenizer")


def pick(page, name):
    picker(page).click()
    picker(page).fill(name)
    page.get_by_role("option", name=name, exact=True).click()


def expect_compared(page, names):
    expect(page.get_by_role("table", name="Totals").get_by_role("rowheader")).to_have_text(names)


def open_dialog(page, tab):
    page.get_by_role("button", name="Add your own").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("tab", name=tab).click()
    return dialog


def paste_tokenizer(page, text):
    dialog = open_dialog(page, "Paste")
    dialog.locator("textarea").fill(text)
    dialog.get_by_role("button", name="Add", exact=True).click()
    expect(dialog).to_have_count(0)


def upload_corpus(page, name, data):
    if not page.get_by_role("alert").count():  # a refusal keeps the box open
        page.get_by_role("button", name="Upload a corpus").click()
    file = {"name": name, "mimeType": "text/plain", "buffer": data}
    page.locator("input[type=file]").set_input_files(file)
