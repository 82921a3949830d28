import json
import re

import pytest
from playwright.sync_api import expect

import viz
from tests.analysis.chat.conversations import CONVERSATIONS, assistant, user
from tests.browser.controls import as_files, expect_settled, go_to, menu, pick, press
from tests.serving import Server

QUARK = viz.load("quark-0.5m")
TEMPLATE = """You are a cat.
{% for message in messages %}
{{ message.role }}: {{ message.content }}
{% endfor %}
{% if enable_thinking %}Hm{% endif %}"""
IDS = "[...document.querySelectorAll('[data-token-id]')].map((e) => e.dataset.tokenId).join()"


def expect_chat(page, messages, template="chatml", **more):
    ids = ",".join(map(str, QUARK.chat(messages, template=template, **more).ids))
    page.wait_for_function(f"ids => {IDS} === ids", arg=ids)


def field(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def lit(page):
    return page.locator("[data-token-id].tt-lit")


@pytest.fixture
def chat(visit):
    def go(messages=None, **params):
        text = json.dumps(messages or [user("The other thing")])
        page = visit("chat", tokenizer="quark-0.5m", chat=text, **params)
        expect_settled(page)
        return page

    return go


def test_editing_messages(chat):
    page = chat()
    expect(page.get_by_role("note")).to_contain_text("Not any model's count")
    expect(page.get_by_label("Account")).to_contain_text("5 yours + ")
    expect(page.locator("[data-token-id].tt-yours")).to_have_count(5)
    press(page, "Add a message")
    page.keyboard.type("user <b>typed</b> fast")
    page.get_by_label("Role of message 1").select_option("system")
    page.get_by_label("Generation prompt").uncheck()
    messages = [
        {"role": "system", "content": "The other thing"},
        assistant("user <b>typed</b> fast"),
    ]
    expect_chat(page, messages, add_generation_prompt=False)
    press(page, "Remove message 1")
    expect_chat(page, messages[1:], add_generation_prompt=False)
    page.go_back()
    expect(field(page, "Message 1")).to_have_value("The other thing")


def test_tokens_lines_messages_and_findings_light_each_other(chat):
    page = chat(template=TEMPLATE)
    page.locator("[data-token-id]").first.hover()
    expect(page.locator(".tt-line-lit")).to_have_text("You are a cat.")
    expect(page.locator(".tt-facts").first).to_contain_text("the template, line 1")
    page.locator("[data-token-id].tt-yours").last.hover()
    expect(page.locator(".tt-message.tt-pointed")).to_have_count(1)
    page.locator("[data-token-id].tt-yours").last.click()
    expect(page.locator("[data-symbol]")).to_have_count(len(" thing"))
    page.locator("[data-rule=hidden_prompt]").hover()
    expect(lit(page)).to_have_count(len(QUARK.encode("You are a cat.")))
    field(page, "Message 1").hover()
    expect(lit(page)).to_have_count(5)


def test_the_tokens_follow_the_message_that_is_typed_in_to_its_page(chat):
    page = chat([user("a " * 1100), assistant("")], template=TEMPLATE)
    field(page, "Message 2").fill("Z")
    expect(page.locator("[data-token-id].tt-by-assistant")).to_be_in_viewport()
    page.locator("[data-rule=hidden_prompt]").click()
    expect(page.locator("[data-token-id]").first).to_have_text("Y")


def test_a_pasted_request_and_a_broken_one(chat):
    page = chat()
    request = CONVERSATIONS["tools"]
    press(page, "JSON")
    field(page, "Request as JSON").fill('[{"role": ')
    expect(page.get_by_role("alert")).to_contain_text("line 1, column 10")
    field(page, "Request as JSON").fill(repr(request))
    expect_chat(page, **request)
    press(page, "Messages")
    expect(page.get_by_label("Messages", exact=True)).to_contain_text("weather(")
    field(page, "Message 1").fill("Warm?")
    expect_chat(page, [user("Warm?"), *request["messages"][1:]], tools=request["tools"])


def test_replacing_breaking_and_restoring_the_template(chat):
    page = chat()
    messages = [user("The other thing")]
    page.get_by_label("Upload a template").set_input_files(as_files([("t.jinja", TEMPLATE)]))
    page.get_by_label("enable_thinking").select_option("true")
    expect_chat(page, messages, TEMPLATE, enable_thinking=True)
    field(page, "Template source").fill("a\n{% if %}")
    expect(page.get_by_role("alert")).to_contain_text("broken, at line 2")
    expect(page.locator(".tt-line-fault")).to_have_text("{% if %}")
    expect(page.locator("[data-token-id]")).to_have_count(0)
    press(page, "Restore")
    expect_chat(page, messages)
    page.go_back()
    expect(field(page, "Template source")).to_have_value("a\n{% if %}")


def test_work_survives_reload_an_example_and_other_pages(chat):
    page = chat(template=TEMPLATE)
    long_text = "字" * 990
    field(page, "Message 1").fill(long_text)
    expect_settled(page)
    page.reload()
    expect(field(page, "Message 1")).to_have_value(long_text)
    menu(page, "Examples")
    press(page, "Reasoning")
    expect(field(page, "Message 2, reasoning")).to_be_visible()
    page.go_back()
    expect(field(page, "Message 1")).to_have_value(long_text)
    pick(page, "tiny-bpe")
    go_to(page, "Explore")
    go_to(page, "Chat")
    expect(field(page, "Message 1")).to_have_value(long_text)
    expect(field(page, "Template source")).to_have_value(TEMPLATE)


def test_a_link_and_a_saved_page_bring_back_the_step(chat, new_page, tmp_path):
    page = chat(template=TEMPLATE)
    page.locator("[data-token-id].tt-yours").last.click()
    press(page, "Next step")
    page.get_by_text("Share", exact=True).click()
    link = page.get_by_label("Link", exact=True).input_value()
    with page.expect_download() as saved:
        press(page, "Save as an HTML page")
    saved.value.save_as(tmp_path / "chat.html")
    for address in (link, (tmp_path / "chat.html").as_uri()):
        other = new_page()
        other.goto(address)
        expect_chat(other, [user("The other thing")], TEMPLATE)
        expect(other.locator("[data-symbol]")).to_have_count(len(" thing") - 1)
        other.locator("[data-token-id]").first.hover()
        expect(other.locator(".tt-line-lit")).to_have_text("You are a cat.")


@pytest.mark.long
def test_it_carries_on_after_a_restart_and_an_endless_template(page):
    with Server() as server:
        page.goto(f"{server.url}/chat?tokenizer=quark-0.5m")
        endless = "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}"
        field(page, "Template source").fill(endless)
        expect(page.get_by_role("alert")).to_contain_text("limit of 1 s")
        field(page, "Template source").fill(TEMPLATE)
        expect_settled(page)
        server.restart()
        field(page, "Message 1").fill("Still here")
        expect_chat(page, [user("Still here")], TEMPLATE)


def test_decode_ids_plays_the_stream(visit):
    page = visit(tokenizer="quark-0.5m")
    page.get_by_text("Options", exact=True).click()
    press(page, "Decode ids")
    ids = [*QUARK.encode("é"), *QUARK.encode(" t"), *QUARK.encode("he")]
    panel = page.get_by_role("region", name="Decode ids")
    panel.get_by_label("Ids to decode").fill(str(ids))
    panel.get_by_role("button", name="Next step").click()
    expect(panel).to_contain_text("C3 is 1 of the 2 bytes")
    expect(panel.get_by_label("Each id decoded alone")).to_have_text("\ufffd")
    panel.get_by_role("button", name="Next step").click()
    expect(panel.get_by_label("Streamed")).to_have_text("é")
    expect(panel.get_by_label("Where the ids differ")).to_have_text(re.compile("position 3.*the"))
