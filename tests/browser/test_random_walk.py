"""Two tabs take seeded random steps, on a line that sometimes holds their answers back.

Whatever they do, a page has its controls, equals its own link, and can get back all that was
typed or added. `tests/web/machine.test.js` takes many more walks, with no browser.
"""

import random
from itertools import count
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.controls import (
    SlowLine,
    expect_settled,
    menu,
    open_your_work,
    option,
    paste_tokenizer,
    picker,
    press,
)

STEPS = 24
# Each page that is typed on, with its path and the parameter that its first text box shows.
PAGES = {
    "Explore": ("", "text"),
    "Compare": ("compare", "text"),
    "Check-up": ("checkup", "text"),
    "Train": ("train", "corpus"),
}


def editor(page):
    return page.locator(".tt-page textarea:visible").first


def title_of(page):
    return page.locator(".tt-nav [aria-current]").inner_text()


def follow(page, title):
    page.get_by_role("navigation", name="Pages").get_by_role("link", name=title).click()


class Walk:
    def __init__(self, seed, first, url):
        self.random, self.url, self.numbers = random.Random(seed), url, count()
        self.tabs = [first, first.context.new_page()]
        self.lines = {tab: SlowLine(tab) for tab in self.tabs}
        self.typed = set()  # and not since typed over
        self.added = []
        for tab in self.tabs:
            tab.goto(url)
            expect_settled(tab)

    def step(self):
        """A move that waits for nothing may be made while answers are held, with more after it."""
        tab = self.random.choice(self.tabs)
        tab.bring_to_front()
        quick = [self.change_page, self.reload, self.back, self.open_link]
        if self.random.random() < 0.3:
            self.lines[tab].held = []
            moves = [self.type, self.random.choice([self.type, *quick])]
        else:
            moves = [self.random.choice([*quick, self.type, self.pick, self.add, self.jump])]
        for move in moves:
            print(self.tabs.index(tab), move.__name__)  # shown if the walk fails
            move(tab)
        self.lines[tab].release()
        expect_settled(tab)
        expect(editor(tab)).to_be_editable()
        expect(tab.get_by_role("alert")).to_have_text([])

    def type(self, tab):
        text = f"typed{next(self.numbers)}x 1"  # a text, and a word count for Train
        self.typed -= {editor(tab).input_value()}
        self.typed |= {text}
        editor(tab).fill(text)

    def change_page(self, tab):
        follow(tab, self.random.choice(list(PAGES)))

    def reload(self, tab):
        tab.reload()

    def back(self, tab):
        if place := tab.evaluate("navigation.currentEntry.index"):  # among the app's own entries
            tab.go_back()
            tab.wait_for_function(f"navigation.currentEntry.index === {place - 1}")

    def open_link(self, tab):
        path, param = self.random.choice(list(PAGES.values()))
        tab.goto(f"{self.url}/{path}?{urlencode({param: f'linked {next(self.numbers)}'})}")

    def pick(self, tab):
        if title_of(tab) in ("Explore", "Check-up"):
            name = self.random.choice(["tiny-bpe", "quark-0.5m", *self.added])
            picker(tab).fill(name)
            option(tab, name).first.click()
            expect(picker(tab)).to_have_value(name)

    def add(self, tab):
        if title_of(tab) != "Train":
            self.added.append(f"added{next(self.numbers)}x")
            paste_tokenizer(tab, f'{self.added[-1]}\n["t", "y", "x"]')

    def jump(self, tab):
        follow(tab, "Compare")
        expect_settled(tab)
        tab.get_by_title("Open in Explore").last.click()

    def expect_equal_to_its_link(self, tab, stranger):
        menu(tab, "Share")
        link = tab.get_by_label("Link", exact=True).input_value()
        if not link:
            expect(tab.get_by_text("that you added yourself")).to_be_visible()
            return
        stranger.goto(link)
        expect_settled(stranger)
        expect(editor(stranger)).to_have_value(editor(tab).input_value())
        chips = ".tt-page [data-token-id], .tt-page [data-symbol], .tt-chosen summary"
        expect(stranger.locator(chips)).to_have_text(tab.locator(chips).all_text_contents())

    def found_on_the_next_visit(self):
        later = self.tabs[0].context.new_page()
        later.goto(self.url)
        found = []
        for title in ("Explore", "Train"):
            follow(later, title)
            expect_settled(later)
            found.append(editor(later).input_value())
        dialog = open_your_work(later)
        found += [field.input_value() for field in dialog.get_by_role("textbox").all()]
        found += dialog.locator("bdi").all_text_contents()
        press(dialog, "Close")
        return set(found)


@pytest.mark.parametrize("seed", [1, *(pytest.param(n, marks=pytest.mark.long) for n in (2, 3))])
def test_a_walk_loses_nothing(seed, page, new_page, app_url):
    walk = Walk(seed, page, app_url)
    for _ in range(STEPS):
        walk.step()
    stranger = new_page()
    for tab in walk.tabs:
        walk.expect_equal_to_its_link(tab, stranger)
    assert {*walk.typed, *walk.added} <= walk.found_on_the_next_visit()
