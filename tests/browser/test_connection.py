"""A slow server, and one that goes away."""

import sys

from playwright.sync_api import expect

import viz
from tests.browser.explore_page import expect_ids, press, share, tokens
from tests.serving import free_port, listening


class SlowLine:
    """Holds the server's messages back while `held` is a list."""

    def __init__(self, page):
        self.held = None
        page.route_web_socket("**/stream", self.connect)

    def connect(self, socket):
        self.socket = socket
        socket.connect_to_server().on_message(self.pass_on)

    def pass_on(self, message):
        self.socket.send(message) if self.held is None else self.held.append(message)

    def release(self):
        held, self.held = self.held, None
        for message in held:
            self.socket.send(message)


def test_a_slow_answer_is_waited_for_and_acted_on_once(page, visit):
    line = SlowLine(page)
    downloads = []
    page.on("download", lambda download: downloads.append(download))
    visit()
    share(page)
    line.held = []
    press(page, "Save the trace as JSON")
    expect(page.locator(".tt-slow")).to_be_visible()
    page.wait_for_timeout(9_000)  # long enough for the request to be sent again
    line.release()
    page.locator("textarea").fill("The")
    expect(tokens(page)).to_have_text(["The"])
    expect(page.locator(".tt-slow")).to_have_count(0)
    assert len(downloads) == 1


def test_keys_that_await_an_answer_survive_a_change_of_page(page, visit):
    line = SlowLine(page)
    visit(text="")
    page.locator("textarea").click()
    line.held = []
    page.keyboard.type("to the END", delay=30)
    page.get_by_role("link", name="Compare").click()
    page.wait_for_timeout(500)
    line.release()
    expect(page.get_by_text("On a corpus")).to_be_visible()
    expect(page.locator("textarea")).to_have_value("to the END")


def test_the_text_and_the_tokenizer_outlive_a_restart(page):
    port = free_port()
    command = [sys.executable, "-m", "viz", "--no-browser", f"--port={port}"]
    tiny = viz.load("tiny-bpe")
    with listening(command, port):
        page.goto(f"http://127.0.0.1:{port}/?text=abc")
        page.get_by_role("combobox", name="Tokenizer").click()
        page.get_by_role("option", name="tiny-bpe").click()
        page.locator("textarea").fill("input")
        expect_ids(page, tiny.trace("input").ids)
    page.keyboard.type(" label")
    with listening(command, port):
        expect(page.locator(".tt-stats")).to_contain_text("11 characters")
        expect(page.locator("textarea")).to_have_value("input label")
        expect_ids(page, tiny.trace("input label").ids)
