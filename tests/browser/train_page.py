"""The parts of the Train page, for tests to use."""


def choose_preset(page, label):
    page.get_by_label("Preset:").click()
    page.get_by_role("button", name=label).click()


def editor(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def counter(page):
    return page.locator(".tt-counter")


def sentence(page):
    return page.locator(".tt-tested .tt-chip")
