"""The parts of the Train page, for tests to use."""


def choose_preset(page, label):
    page.locator(".tt-menu > summary", has_text="Corpus:").click()
    page.get_by_role("button", name=label).click()


def editor(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def merges_field(page):
    return page.get_by_role("spinbutton", name="Merges")


def counter(page):
    return page.locator(".tt-counter")


def sentence(page):
    return page.locator(".tt-tested .tt-chip")
