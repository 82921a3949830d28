"""Pasted requests, the choice of template, and bad input."""

import json

import pytest

from tests.analysis.chat.conversations import (
    CHATML,
    CONVERSATIONS,
    TOOL,
    assistant,
    call,
    chat_tokenizer,
    parts,
    system,
    user,
)
from tests.real_files import real_file
from viz import TokenizerError, loading
from viz.analysis.chat import build_chat, chat_for_request
from viz.analysis.chat.request import Request, read_request

TOKENIZER = chat_tokenizer()
ARGUMENTS = "{% set arguments = messages[0].tool_calls[0].function.arguments %}"


@pytest.mark.parametrize(
    "text",
    [
        '[{"role": "user", "content": "Hi"}]',
        '\ufeff{"model": "x", "temperature": 0,\r\n"messages": [{"role":"user","content":"Hi"}]}',
        '{"role": "user", "content": "Hi"}',
        "[{'role': 'user', 'content': 'Hi'},]",
        '```json\n[{"role": "user", "content": "Hi"}]\n```\n',
    ],
)
def test_the_same_conversation_pasted_in_several_ways(text):
    assert read_request(text) == Request([user("Hi")])


def test_a_request_carries_its_tools_and_switches():
    document = {
        "system": "Rules",
        "messages": [user("Hi")],
        "tools": [TOOL],
        "add_generation_prompt": False,
        "reasoning_effort": "low",
        "chat_template_kwargs": {"enable_thinking": False},
    }
    variables = {"reasoning_effort": "low", "enable_thinking": False}
    expected = Request([system("Rules"), user("Hi")], [TOOL], False, variables)
    assert read_request(json.dumps(document)) == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" ", "empty"),
        ("[]", "empty"),
        ('[\n{"role": "user" "content": ""}]', "line 2, column 17"),
        ('{"prompt": "Hi"}', '"messages"'),
        ('["Hi"]', "messages[0]: expected an object"),
        ('[{"content": "Hi"}]', '"role"'),
        ('{"messages": [{"role": "user"}], "tools": "x"}', "tools: expected a list"),
        ('{"messages": [{"role": "user"}], "add_generation_prompt": "no"}', "true or false"),
        ('[{"role": "user", "content": "\\ud83d"}]', "lone surrogate, U+D83D"),
        pytest.param("[" * 5000 + "]" * 5000, "nested", id="deep"),
        pytest.param(" ".join("a" * 1_000_001), "2,000,000", id="long"),
    ],
)
def test_bad_requests(text, words):
    with pytest.raises(TokenizerError) as caught:
        chat_for_request(TOKENIZER, read_request(text))
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("template", "expected", "converted"),
    [
        ("{{ arguments | tojson }}", '{"a": 1}', [str]),
        ("{% for k, v in arguments.items() %}{{ k }}={{ v }}{% endfor %}", "a=1", [str]),
        ("{{ '>' + arguments }}", '>{"a": 1}', [dict]),
        ("{{ arguments if arguments is string else arguments | tojson }}", '{"a": 1}', []),
    ],
)
def test_arguments_as_objects_or_strings_give_the_same_text(template, expected, converted):
    for arguments in ({"a": 1}, '{"a": 1}'):
        request = Request([assistant(None, tool_calls=[call(arguments)])])
        chat = chat_for_request(TOKENIZER, request, ARGUMENTS + template)
        assert chat.text == expected
        noted = "converted" in [finding.rule for finding in chat.findings]
        assert noted == (type(arguments) in converted)


@pytest.mark.parametrize("content", ["c", "c + ''", "c if c is string"])
def test_parts_are_joined_for_a_template_that_wants_a_string(content):
    template = "{% set c = messages[0].content %}{{ " + content + " }}"
    assert chat_for_request(TOKENIZER, Request([user(parts("a", "b"))]), template).text == "a\nb"


def test_named_templates():
    loaded = chat_tokenizer({"default": "plain", "tool_use": "tools", "rag": "documents"})
    assert build_chat(loaded, [user("")]).text == "plain"
    assert build_chat(loaded, [user("")], tools=[TOOL]).text == "tools"
    assert build_chat(loaded, [user("")], template="rag").text == "documents"
    with pytest.raises(TokenizerError, match=r"no default .* 'rag'"):
        build_chat(chat_tokenizer({"rag": "documents"}), [user("")])


def test_with_no_template_ours_is_offered_and_marked():
    loaded = loading.load("quark-0.5m")
    with pytest.raises(TokenizerError, match=r"no chat template.*chatml"):
        build_chat(loaded, [user("Hi")])
    chat = chat_for_request(loaded, Request([user("Hi")]))
    assert chat.stand_in
    assert chat.text == "<|im_start|>user\nHi<|im_end|>\n<|im_start|>assistant\n"


@pytest.mark.parametrize("name", CONVERSATIONS)
def test_our_template_drops_nothing(name):
    conversation = CONVERSATIONS[name]
    request = Request(conversation["messages"], conversation.get("tools"), False)
    rules = {finding.rule for finding in chat_for_request(TOKENIZER, request, "chatml").findings}
    assert rules <= {"split_tag", "no_final_reply", "nothing_trained"}


def test_a_chat_is_never_truncated_or_padded():
    truncation = {"max_length": 4, "strategy": "LongestFirst", "stride": 0}
    cut = chat_tokenizer(CHATML, truncation=truncation)
    assert build_chat(cut, [user("Hi")]).ids == build_chat(TOKENIZER, [user("Hi")]).ids


def test_the_library_converts_nothing_and_says_what_would_help():
    with pytest.raises(TokenizerError, match=r"concatenate.*would work if text parts were joined"):
        build_chat(TOKENIZER, [user(parts("a"))], template="{{ '>' + messages[0].content }}")
    with pytest.raises(TokenizerError, match=r": No\.$"):
        build_chat(TOKENIZER, [user(parts("a"))], template="{{ raise_exception('No.') }}")
    with pytest.raises(TokenizerError, match="template="):
        build_chat(TOKENIZER, [user("a")], variables={"chat_template": "x"})


def test_a_templates_control_tokens_are_tokens_in_a_bare_sentencepiece_model():
    loaded = loading.load(real_file("sentencepiece/mistral_instruct_tokenizer_240323.model.v3"))
    template = "{{ bos_token }}[INST]{{ messages[0].content }}[/INST]"
    ids = build_chat(loaded, [user("Hi")], template=template).ids
    assert ids == [1, 3, 16127, 4]  # as mistral-common gives
    assert 3 not in loaded.pipeline.encode("[INST]")


@pytest.mark.parametrize(
    "extra",
    [
        {"enable_thinking": False},
        {"extra_body": {"chat_template_kwargs": {"enable_thinking": False}}},
    ],
)
def test_a_variable_reaches_the_template_from_where_clients_put_it(extra):
    request = read_request(json.dumps({"messages": [user("Hi")], **extra}))
    assert chat_for_request(TOKENIZER, request, "{{ enable_thinking }}").text == "False"


def test_functions_are_tools():
    request = read_request(json.dumps({"messages": [user("Hi")], "functions": [{"name": "f"}]}))
    assert request.tools == [{"type": "function", "function": {"name": "f"}}]


def test_a_template_is_read_out_of_json_and_gos_is_named():
    source = "{% for m in messages %}\n{{ m.content }}{% endfor %}"
    config, request = json.dumps({"chat_template": source}), Request([user("Hi")])
    for given in (config, config[1:-1], json.dumps(source), json.dumps(source)[1:-1]):
        assert chat_for_request(TOKENIZER, request, given).text == "Hi"
    with pytest.raises(TokenizerError, match="Go"):
        chat_for_request(TOKENIZER, request, "{{ if .System }}{{ .System }}{{ end }}{{ .Prompt }}")


def test_our_template_is_still_a_stand_in_after_an_edit():
    source = chat_for_request(TOKENIZER, Request([user("Hi")]), "chatml").template.source
    assert chat_for_request(TOKENIZER, Request([user("Hi")]), source.rstrip()).stand_in
