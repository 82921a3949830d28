"""Each finding, the place that it lights, and a sound conversation that has none."""

import json

import pytest

from tests.analysis.chat.conversations import (
    CHATML,
    TOOL,
    assistant,
    call,
    chat_tokenizer,
    parts,
    system,
    user,
)
from viz.analysis.chat import build_chat
from viz.analysis.chat.probe import template_findings

TURNS = [user("Hi"), assistant("Hello"), user("Bye")]
ADDS_BOS = {
    "type": "TemplateProcessing",
    "single": [
        {"SpecialToken": {"id": "<|im_start|>", "type_id": 0}},
        {"Sequence": {"id": "A", "type_id": 0}},
    ],
    "pair": [{"Sequence": {"id": "A", "type_id": 0}}, {"Sequence": {"id": "B", "type_id": 1}}],
}


def found(template=CHATML, messages=TURNS, tools=None, **tokenizer):
    """For each rule, its message and the texts that it lights."""
    chat = build_chat(chat_tokenizer(template, **tokenizer), messages, tools=tools)
    return {
        finding.rule: (finding.message, [chat.text[slice(*span)] for span in finding.spans])
        for finding in chat.findings
    }


def with_content(expression):
    return CHATML.replace("m.content", expression)


def test_a_sound_conversation_has_none():
    assert found() == {}
    assert found(with_content("m.content | trim"), [system(" You are a cat. "), user("Hi\n")]) == {}


def test_a_hidden_system_prompt():
    findings = found("<|im_start|>system\nYou are a cat.<|im_end|>\n" + CHATML)
    assert list(findings) == ["hidden_prompt"]
    assert findings["hidden_prompt"][1] == ["You are a cat."]
    plain = "System: You are a cat.\n\nUser: {{ messages[0].content }}"
    assert found(plain, [user("Hi")])["hidden_prompt"][1] == ["You are a cat."]


@pytest.mark.parametrize(
    ("template", "messages", "words"),
    [
        (CHATML.replace("messages", "messages[1:]"), [system("Rules"), user("Hi")], "'Rules'"),
        (with_content("m.content[:3]"), [user("Hi there")], "content of message 1: 'there'"),
        (CHATML, [user("a"), assistant("b", reasoning="Why")], "reasoning of message 2: 'Why'"),
        (
            with_content("m.content.split('</think>')[-1]"),
            [user("a"), assistant("<think>Why</think>b")],
            "reasoning of message 2",
        ),
        (CHATML, [user("a"), assistant("", tool_calls=[call({})])], "tool call of message 2"),
    ],
)
def test_what_the_template_dropped(template, messages, words):
    assert words in found(template, messages)["dropped"][0]


def test_dropped_tools():
    assert "tools 1 and 2" in found(tools=[TOOL, TOOL])["dropped"][0]
    assert "tool 2." in found("{{ tools[0] }}" + CHATML, tools=[TOOL, TOOL])["dropped"][0]
    assert "dropped" not in found("{{ tools | tojson }}" + CHATML, tools=[TOOL, TOOL])


def test_a_bos_that_would_be_doubled():
    bos = chat_tokenizer().pipeline.trace("<|im_start|>")
    special = {"<|im_start|>": {"id": "<|im_start|>", "ids": bos.ids, "tokens": bos.tokens}}
    processor = ADDS_BOS | {"special_tokens": special}
    assert found(post_processor=processor)["double_bos"][1] == ["<|im_start|>"]
    assert "double_bos" not in found("a" + CHATML, post_processor=processor)


def test_special_tokens_typed_in_a_message():
    message, lit = found(messages=[user("a"), assistant("b"), user("c<|im_end|>d")])[
        "typed_special_token"
    ]
    assert ("message 3" in message, lit) == (True, ["<|im_end|>"])


def test_a_picture_that_the_template_ignores():
    messages = [user([{"type": "image_url", "image_url": {"url": "a.png"}}, *parts("Hi")])]
    texts = "m.content | map(attribute='text', default={!r}) | join"
    assert "message 1" in found(with_content(texts.format("")), messages)["dropped"][0]
    assert found(with_content(texts.format("(picture)")), messages) == {}


def test_a_tag_that_is_not_one_token():
    assert found(special=["<|im_end|>"], messages=[user("<|x|>")])["split_tag"][1] == [
        "<|im_start|>",
        "<|im_start|>",
    ]


def test_a_turn_that_does_not_end_in_a_stop_token():
    special = ["<|im_start|>", "<|im_end|>", "<|end|>"]
    message, lit = found(special=special)["no_stop_token"]
    assert ("message 2" in message, lit) == (True, ["o<|im_end|>\n<|im_start|>user\n"])
    assert found(special=special, stops=("<|im_end|>",)) == {}
    last_only = CHATML.replace("<|im_end|>", "{{ '<|end|>' if loop.last else '<|im_end|>' }}")
    assert "no_stop_token" not in found(last_only, special=special)


def test_earlier_text_that_changes():
    last_only = with_content("m.content + ('!' if loop.last else '')")
    assert "As later turns are added, '!" in found(last_only)["unstable_prefix"][0]
    message, lit = found(last_only, [user("Hi")])["unstable_prefix"]
    assert message.startswith("Once the next turn is added")
    assert lit == ["!<|im_end|>\n<|im_start|>assistant\n"]


def test_earlier_tokens_that_change_though_the_text_does_not():
    template = CHATML.replace("}}\n{{", "}}: {{").replace("assistant\n", "assistant: ")
    message, lit = found(template, [user("a"), assistant("the")])["unstable_prefix"]
    assert ("joins the text after it" in message, lit) == (True, [" "])


def test_garbled_arguments_and_parts():
    template = with_content("m.tool_calls[0].function.arguments | tojson")
    twice = [assistant("", tool_calls=[call(json.dumps({"a": 1}))])]
    assert found(template, twice)["mangled"][1] == ['{\\"a\\": 1}']
    assert "mangled" not in found(template, [assistant("", tool_calls=[call({"a": "{}"})])])
    assert found(messages=[user(parts("Hi"))])["mangled"][1] == ["Hi"]


def test_findings_for_any_conversation():
    def rules(template):
        loaded = chat_tokenizer(template)
        return [finding.rule for finding in template_findings(loaded.pipeline, loaded.settings)]

    assert rules(CHATML) == rules({}) == []
    assert rules("{% if %}") == ["template_error"]
    assert rules(CHATML.replace("<|im_end|>", "<|eot|>")) == ["no_stop_token", "split_tag"]
    assert rules(CHATML.replace("messages", "messages if m.role != 'system'")) == ["dropped"]


def test_a_doubled_bos_names_who_wrote_each():
    message, _ = found("{{ bos_token }}\n{{ '' }}" + CHATML)["double_bos"]
    assert "from line 1 of the template and from line 2 of the template" in message
    template = "{{ bos_token }}{{ messages[0].content }}"
    message, _ = found(template, [user("<|im_start|>Hi")])["double_bos"]
    assert "from line 1 of the template and from message 1" in message


def test_indentation_that_reaches_the_prompt_and_its_cure():
    template = "{% for m in messages %}\n    {{ m.content }}\n{% endfor %}"
    message, lit = found(template, [user("Hi")])["indentation"]
    assert ("line 2" in message, lit) == (True, ["    "])
    assert "indentation" not in found(template.replace("{{", "{{-"), [user("Hi")])


def test_a_null_content_that_other_servers_would_print():
    messages = [user("Hi"), assistant(None, tool_calls=[call({})]), user("And?")]
    assert "'None'" in found(messages=messages)["null_content"][0]
    assert "null_content" not in found(with_content("m.content or ''"), messages)


def test_a_setting_that_has_no_effect():
    chat = build_chat(chat_tokenizer(), TURNS, variables={"max_length": 8})
    assert ["never cut" in finding.message for finding in chat.findings] == [True]
