import json
import re

import pytest
from playwright.sync_api import expect

import viz
from tests.analysis.chat.conversations import CONVERSATIONS, assistant, system, user
from tests.browser.controls import as_files, expect_settled, go_to, menu, pick, press
from tests.browser.explore_page import expect_ids
from tests.serving import Server

QUARK = viz.load("quark-0.5m")
TEMPLATE = """You are a cat.
{% for message in messages %}
{{ message.role }}: {{ message.content }}
{% endfor %}
{% if enable_thinking %}Hm{% endif %}"""


def expect_chat(page, messages, template="chatml", **more):
    expect_ids(page, QUARK.chat(messages, template=template, **more).ids)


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
    page = visit(tokenizer="quark-0.5m", text="")
    page.get_by_text("Options", exact=True).click()
    press(page, "Paste ids")
    ids = [*QUARK.encode("é"), *QUARK.encode(" t"), *QUARK.encode("he")]
    panel = page.get_by_role("region", name="Compare and decode ids")
    panel.get_by_label("Your ids").fill(str(ids))
    panel.get_by_text("Decode one id at a time").click()
    panel.get_by_role("button", name="Next step").click()
    expect(panel).to_contain_text("C3 is 1 of the 2 bytes")
    expect(panel.get_by_label("Each id decoded alone")).to_have_text("\ufffd")
    panel.get_by_role("button", name="Next step").click()
    expect(panel.get_by_label("Streamed")).to_have_text("é")
    expect(panel.get_by_label("Where the ids differ")).to_have_text(
        re.compile("index 2.*left undone")
    )


def test_messages_are_inserted_moved_and_removed_once_with_undo(chat):
    page = chat([user("a"), assistant("b"), user("c")])
    press(page, "Move message 3 up")
    expect_chat(page, [user("a"), user("c"), assistant("b")])
    page.get_by_role("button", name="Remove message 1").dblclick()
    expect_chat(page, [user("c"), assistant("b")])
    press(page, "Undo")
    press(page, "Insert a message before message 1")
    page.keyboard.type("s")
    expect_chat(page, [system("s"), user("a"), user("c"), assistant("b")])


def test_an_edit_in_the_form_changes_nothing_else_in_a_pasted_request(visit):
    tool = '{"type":"function","function":{"name":"f","parameters":{"2":1.0,"1":"a"}}}'
    request = f'{{"model":"m","messages":[{{"role":"user","content":"a"}}],"tools":[{tool}]}}'
    page = visit("chat", tokenizer="quark-0.5m", chat=request)
    field(page, "Message 1").fill("b")
    expect_chat(page, [user("b")], tools=[json.loads(tool)])
    press(page, "JSON")
    expect(field(page, "Request as JSON")).to_have_value(re.compile('"model": "m"'))


def test_an_edited_template_goes_to_compare_and_comes_back(chat):
    page = chat()
    field(page, "Template source").fill("{{ messages[0].content }}")
    press(page, "Compare tokenizers")
    row = page.get_by_role("table", name="Totals").get_by_role("row").filter(has_text="quark-0.5m")
    expect(row.get_by_role("cell").first).to_have_text(re.compile(r"^5\D"))
    press(row, "Open in Chat")
    expect(field(page, "Template source")).to_have_value("{{ messages[0].content }}")


def test_the_mask_and_the_second_header(chat):
    page = chat([user("a"), assistant(" the")])
    press(page, "Turn it off")
    page.get_by_label("Training mask").check()
    expect(page.get_by_text(re.compile("1 of .* tokens are trained on"))).to_be_visible()
    expect_chat(page, [user("a"), assistant(" the")], add_generation_prompt=False)


def test_a_training_file_is_summed_up_and_its_rows_open(chat):
    page = chat()
    rows = [json.dumps({"prompt": f"Question {n}", "completion": "Yes" * n}) for n in range(5)]
    page.get_by_label("Open a file").set_input_files(as_files([("t.jsonl", "\n".join(rows))]))
    summary = page.get_by_role("region", name="Training file")
    expect(summary).to_contain_text("5 rows")
    summary.get_by_role("spinbutton").fill("10")
    expect(summary).to_contain_text("cuts 5 rows")
    summary.get_by_text("An empty reply").click()
    expect(field(page, "Message 1")).to_have_value("Question 0")
    page.reload()
    expect(summary).to_contain_text("cuts 5 rows")
    press(summary, "Close the training file")
    expect(summary).to_be_hidden()


def test_pasted_ids_are_compared_with_the_text_and_lead_to_the_step_that_was_missed(visit):
    *start, _ = QUARK.encode("The other thing")
    ids = [*start, *QUARK.encode("in"), *QUARK.encode("g")]
    page = visit(tokenizer="quark-0.5m", text="The other thing", ids=f"tensor([{ids}])")
    places = page.get_by_label("Where the ids differ")
    expect(places).to_contain_text("merge")
    places.get_by_role("button").first.click()
    expect(page.locator(".tt-steps .tt-caption")).to_contain_text("in + g merges next")


def test_a_long_conversations_findings_follow_an_edit(chat):
    page = chat([system("The other thing. " * 250), user("Hi")], template=TEMPLATE)
    findings = page.locator(".tt-chat-findings[aria-busy=false]")
    expect(findings.locator("[data-rule=hidden_prompt]")).to_be_visible()
    expect(findings.locator("[data-rule=dropped]")).to_have_count(0)
    other = as_files([("t.jinja", "{{ messages[0].content }}")])
    page.get_by_label("Upload a template").set_input_files(other)
    expect(findings.locator("[data-rule=dropped]")).to_be_visible()
    expect(findings.locator("[data-rule=hidden_prompt]")).to_have_count(0)
