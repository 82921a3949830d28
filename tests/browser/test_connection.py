"""A slow server, one that goes away, and a second one that takes its place."""

import json
import re
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

import viz
from tests.browser.controls import (
    SlowLine,
    expect_settled,
    go_to,
    paste_tokenizer,
    pick,
    press,
    save,
)
from tests.browser.explore_page import expect_ids, share, tokens
from tests.serving import ROOT, Server, free_port, listening

CHARACTERS = '{"stoi": {"a": 7, "b": 8}}'
WATCH_FOR_DIALOG = """() => new MutationObserver((changes) => {
  const added = changes.flatMap((change) => [...change.addedNodes]);
  window.hadDialog ||= added.some((node) => node.textContent.includes("Connection error"));
}).observe(document.body, { childList: true })"""


def test_three_saves_on_a_slow_line_give_three_files(page, visit):
    line = SlowLine(page)
    names = []
    page.on("download", lambda download: names.append(download.suggested_filename))
    visit()
    page.locator("textarea").fill("the other thing " * 1_900)
    expect_settled(page)
    share(page)
    line.held = []
    for label in ("Save as an HTML page", "Save the tokens as CSV", "Save the trace as JSON"):
        press(page, label)
    expect(page.get_by_text("Working…")).to_have_count(3)
    line.release()
    expect(page.locator(".tt-wait")).to_have_count(0)
    while len(names) < 3:
        page.wait_for_event("download")
    assert sorted(names) == ["tokens.csv", "trace.html", "trace.json"]


def test_keys_that_await_an_answer_survive_a_change_of_page(page, visit):
    line = SlowLine(page)
    visit(text="")
    page.locator("textarea").click()
    line.held = []
    page.keyboard.type("to the END")
    page.get_by_role("link", name="Compare").click()
    line.release()
    expect(page.get_by_text("On a corpus")).to_be_visible()
    expect(page.locator("textarea")).to_have_value("to the END")


def test_a_page_carries_on_after_the_network_was_down(visit):
    page = visit(text="a")
    expect_settled(page)
    page.context.set_offline(True)
    page.locator("textarea").fill("The")
    expect(page.get_by_text("No connection to the server")).to_be_visible()
    share(page)
    # The link is to what was typed, though no answer has come for it.
    expect(page.get_by_label("Link", exact=True)).to_have_value(re.compile(r"text=The(&|$)"))
    page.context.set_offline(False)
    expect(tokens(page)).to_have_text(["The"])
    expect(page.locator(".tt-wait")).to_have_count(0)

    # A page whose code has yet to be fetched opens by itself.
    page.context.set_offline(True)
    with page.expect_event("requestfailed", lambda request: request.method == "HEAD"):
        page.get_by_role("link", name="Check-up").click()
    page.context.set_offline(False)
    expect(page.get_by_role("textbox", name="Your text")).to_have_value("The")


def test_no_key_is_lost_before_the_first_view_or_while_there_is_no_new_one(page, visit):
    line = SlowLine(page)
    line.held = []
    visit(text="a")
    expect(page.locator("textarea").first).to_be_attached()
    expect(page.locator("textarea").first).to_be_hidden()
    line.release()
    expect_settled(page)
    page.locator("textarea").press("End")

    wait = {"label": "Opening it", "share": None, "cancelled": True, "stopped": []}
    loading = {"json": {"fields": {"wait": wait, "problems": []}, "parts": {}}}
    for answer, said in [(loading, "Opening it"), ({"status": 500}, "error 500")]:
        page.route("**/_tt/ask", lambda route, _, answer=answer: route.fulfill(**answer))
        page.keyboard.type("b")
        expect(page.get_by_text(said)).to_be_visible()
        page.keyboard.type("c")
    page.unroute_all(behavior="wait")
    page.keyboard.type("d")
    expect_ids(page, viz.load("quark-0.5m").encode("abcbcd"))


def test_a_failing_page_offers_a_fresh_start_that_loses_nothing(page, visit):
    def fail_on_the_corpus(route):
        route.fulfill(status=500) if "fatal" in route.request.post_data else route.continue_()

    page.route("**/_tt/ask", fail_on_the_corpus)
    visit("train")
    corpus = page.locator("textarea:visible").first
    corpus.fill("fatal words")
    expect(page.get_by_role("alert")).to_contain_text("error 500")
    visit("train")
    press(page, "Start this page afresh")
    expect(corpus).to_be_editable()
    page.unroute_all(behavior="wait")
    press(page, "Bring it back")
    expect(corpus).to_have_value("fatal words")


def test_cancelled_work_stays_cancelled_until_carry_on(page, visit):
    def work_for_ever(route):
        request = json.loads(route.request.post_data)
        if request.get("action"):
            return route.continue_()
        is_stopped = request["cancel"] or request["stopped"] == ["job"]
        wait = {"label": "Measuring", "share": 0.5, "cancelled": is_stopped}
        wait["stopped"] = ["job"] * is_stopped
        return route.fulfill(json={"fields": {"wait": wait, "problems": []}, "parts": {}})

    visit(text="a")
    expect_settled(page)
    page.route("**/_tt/ask", work_for_ever)
    page.locator("textarea").fill("b")
    press(page, "Cancel")
    expect(page.get_by_text("Measuring: cancelled")).to_be_visible()
    pick(page, "tiny-bpe")
    press(page, "Carry on")
    expect(page.get_by_text("Measuring: 50%")).to_be_visible()
    page.unroute_all(behavior="wait")


def test_everything_outlives_a_restart(page):
    with Server() as server:
        page.goto(f"{server.url}/?text=The+other&merges=0")
        expect(tokens(page)).to_have_count(9)
        page.evaluate(WATCH_FOR_DIALOG)
        server.restart()  # with nothing touched since the link was opened
        page.locator("textarea").fill("The thing!")
        expect(tokens(page)).to_have_count(10)

        paste_tokenizer(page, CHARACTERS)
        page.locator("textarea").fill("ab")
        expect_ids(page, [7, 8])
        server.stop()
        page.wait_for_function("window.hadDialog")
        expect(page.get_by_role("dialog")).to_have_count(0)
        page.keyboard.type("ba")
        server.start()
        expect_ids(page, [7, 8, 8, 7])
        share(page)
        assert json.loads(save(page, "Save the trace as JSON").read_bytes())["ids"] == [7, 8, 8, 7]

        # Streamlit's own reconnection leaves the address and the history entry alone.
        go_to(page, "Vocabulary")
        pick(page, "tiny-bpe")
        streamlit = page.get_by_test_id("stApp")
        expect(streamlit).to_have_attribute(
            "data-test-connection-state", "CONNECTED", timeout=120_000
        )
        expect(streamlit).to_have_attribute("data-test-script-state", "notRunning")
        page.get_by_role("searchbox").fill("lab")
        expect(page).to_have_url(re.compile(r"/vocabulary\?tokenizer=tiny-bpe&.*search=lab"))
        page.evaluate("history.go(-2)")
        expect_ids(page, [7, 8, 8, 7])


@pytest.mark.long
@pytest.mark.parametrize("name", ["explore", "chat", "compare", "train", "vocabulary", "checkup"])
def test_each_page_carries_on_after_a_restart_and_back_returns_to_it(page, name):
    field = page.locator("textarea:visible").or_(page.get_by_role("searchbox")).first
    with Server() as server:
        page.goto(f"{server.url}/{name}?tokenizer=tiny-bpe")
        expect_settled(page)
        server.restart()
        field.fill("marker")
        expect(page).to_have_url(re.compile("marker"))
        address = page.url
        go_to(page, "Tour")
        page.reload()
        page.go_back()
        expect(field).to_have_value("marker")
        expect(page).to_have_url(address)


@pytest.fixture
def balanced(tmp_path):
    """Two servers behind the nginx settings in the manual."""
    nginx = shutil.which("nginx") or shutil.which("/usr/sbin/nginx") or pytest.skip("needs nginx")
    manual = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    example = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    with ExitStack() as running:
        servers = [running.enter_context(Server("--public")) for _ in range(2)]
        port = free_port()
        example = example.replace(":8501;", f":{servers[0].port};")
        example = example.replace(":8502;", f":{servers[1].port};")
        example = example.replace("listen 8080;", f"listen 127.0.0.1:{port};")
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        folders = "".join(f"{kind}_temp_path {tmp_path};" for kind in kinds)
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
            f"http {{ access_log off; {folders} {example} }}"
        )
        command = [nginx, "-e", "stderr", "-c", tmp_path / "nginx.conf"]
        running.enter_context(listening(command, port))
        yield f"http://127.0.0.1:{port}", servers


@pytest.mark.long
def test_a_visitor_carries_on_when_moved_to_another_process(page, balanced):
    url, (first, second) = balanced
    second.stop()
    page.goto(f"{url}/?text=ab")
    paste_tokenizer(page, CHARACTERS)
    expect_ids(page, [7, 8])
    second.start()
    first.stop()
    page.locator("textarea").fill("bab")
    expect_ids(page, [8, 7, 8])
    pick(page, "tiny-bpe")
    expect_ids(page, viz.load("tiny-bpe").encode("bab"))
