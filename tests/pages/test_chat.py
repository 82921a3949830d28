import json

import pytest

import viz
from tests.analysis.chat.conversations import user
from tests.pages.client import Client
from viz import loading
from viz.saving.export import to_json

ECHO = "{{ messages[0].content }}"
SLOW = "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}"


def view(**state):
    return Client().view("chat", tokenizer="quark-0.5m", **state)


def test_a_tokenizer_with_no_template_gets_ours_marked_as_such():
    shown = view()
    account = shown["chat"]["account"]
    assert shown["template"]["standIn"]
    assert account["own"] + account["template"] == len(shown["trace"]["summary"]["ids"])


def test_named_templates_come_with_the_tokenizer():
    client = Client()
    named = [{"name": "default", "template": "a"}, {"name": "rag", "template": "b"}]
    files = {
        "tokenizer.json": to_json(loading.load("quark-0.5m").pipeline),
        "tokenizer_config.json": json.dumps({"chat_template": named}),
    }
    name = client.adopt("mine", files)
    shown = client.view("chat", tokenizer=name, named="rag")
    assert (shown["names"], shown["template"]["source"]) == (["default", "rag"], "b")
    assert client.view("chat", tokenizer=name, named="gone")["template"]["source"] == "a"


@pytest.mark.parametrize(
    ("state", "title", "line"),
    [
        ({"chat": "[{"}, "cannot be read", None),
        ({"chat": " " * 200_001}, "cannot be read", None),
        ({"template": "\n{% if %}"}, "broken", 2),
        ({"template": "{{ raise_exception('No') }}"}, "refuses", 1),
    ],
    ids=["json", "long", "syntax", "refusal"],
)
def test_a_failure_leaves_the_template_on_show(state, title, line):
    shown = view(**state)
    assert (title in shown["failure"]["title"], shown["failure"].get("line")) == (True, line)
    assert shown["template"]["source"]


def test_a_slow_template_leaves_the_request_for_a_job():
    client = Client()
    state = {"tokenizer": "quark-0.5m", "template": SLOW}
    assert client.ask_once(client.request("chat", state)).waiting
    assert "limit of 1 s" in client.view("chat", **state)["failure"]["message"]


def test_the_steps_of_a_conversation_come_when_they_are_asked_for():
    state = {"tokenizer": "quark-0.5m", "chat": json.dumps([user("a " * 1500)]), "template": ECHO}
    starts = Client().view("chat", **state)["trace"]["pageStarts"]
    last = Client().act("chat", "page", {"number": len(starts) - 1}, **state)
    assert last["words"][0]["span"][0] == starts[-1]["position"] > 0


def test_a_training_file_is_summed_up_and_a_row_opens_with_no_generation_prompt():
    client = Client()
    rows = [{"prompt": "Hi", "completion": "Hello"}, {"prompt": "Hi", "completion": ""}]
    state = {"tokenizer": "quark-0.5m", "file": client.keep("\n".join(map(json.dumps, rows)))}
    summary = client.view("chat", **state, max_length=5)["file"]
    assert summary["cut"].startswith("A maximum of 5 tokens cuts 2 rows.")
    [empty] = [group for group in summary["groups"] if group["rule"] == "empty_reply"]
    assert empty["rows"] == {"count": 1, "first": [{"number": 2, "place": "line 2"}]}
    row = json.loads(client.act("chat", "row", {"number": 2}, **state))
    assert (row["messages"][1]["content"], row["add_generation_prompt"]) == ("", False)


def test_a_variable_that_the_template_fails_without_can_be_set():
    shown = view(template="{{ image_token + 'a' }}")
    assert "undefined" in shown["failure"]["message"]
    assert shown["variables"] == [{"name": "image_token", "switch": False}]


def test_the_form_gets_json_for_what_was_pasted_as_python():
    assert json.loads(view(chat=repr([user("Hi")]))["asJson"])["messages"] == [user("Hi")]
    assert "asJson" not in view(chat=json.dumps([user("Hi")]))


def test_the_saved_prompt_is_the_text_byte_for_byte():
    state = {"tokenizer": "quark-0.5m", "chat": json.dumps([user("é\r\n")]), "template": ECHO}
    assert Client().act("chat", "export", {"format": "text"}, **state) == "é\r\n".encode()


def test_a_long_conversations_findings_follow_its_tokens():
    messages = [user("The other thing. " * 300)]
    state = {"tokenizer": "quark-0.5m", "chat": json.dumps(messages)}
    template = "{{ messages[-1].content }}"  # only a later turn shows that this one is not kept
    client = Client()
    assert client.view("chat", template=template, **state)["chat"]["findings"] is None
    findings = client.act("chat", "findings", template=template, **state)
    expected = viz.load("quark-0.5m").chat(messages, template=template).findings
    assert [each["message"] for each in findings] == [each.message for each in expected]
    assert "unstable_prefix" in [each["rule"] for each in findings]
    assert client.act("chat", "findings", template="{% if %}", **state) is None
    assert not client.problems
