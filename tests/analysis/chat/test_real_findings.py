"""Findings on real templates and models, and OpenAI's estimate."""

import json

import pytest

import viz
from tests.analysis.chat.conversations import assistant, chat_tokenizer, system, user
from tests.hub import hub_file
from tests.real_files import real_file
from viz import loading
from viz.analysis.chat import build_chat, chat_for_request
from viz.analysis.chat.request import read_request

THOUGHT = "<think>\nHm.\n</think>\n\n"


def template(name):
    return real_file(f"templates/{name}.jinja").read_text("utf-8")


def findings(chat):
    return {finding.rule: finding for finding in chat.findings}


def on(name, messages):
    return findings(build_chat(chat_tokenizer(template(name)), messages))


@pytest.mark.parametrize("name", ["Qwen-Qwen3-0.6B", "Qwen3.5-4B", "LFM2.5-8B-A1B"])
def test_each_turn_with_thoughts_gets_a_yes_or_a_no(name):
    messages = [each for text in "abc" for each in (user(text), assistant(THOUGHT + text))]
    message = on(name, messages)["unstable_prefix"].message
    assert "Message 2: no" in message and "Message 4: no" in message
    assert "Message 6: yes" in message


def test_a_template_that_only_adds_has_a_stable_prefix():
    messages = [user("a"), assistant(THOUGHT + "b"), user("c")]
    assert "unstable_prefix" not in on("Qwen-Qwen2.5-7B-Instruct", messages)


def test_a_switch_is_not_called_dropped():
    found = on("HuggingFaceTB-SmolLM3-3B", [system("Be brief. /no_think"), user("Hi")])
    assert ("switch" in found, "dropped" in found) == (True, False)


def test_a_role_is_named_as_the_cause_and_the_advice_cures_it():
    found = on("Qwen-Qwen3-0.6B", [{"role": "developer", "content": "Rules"}, user("Hi")])
    assert "'developer'" in found["dropped"].message and "'system'" in found["dropped"].fix
    assert "dropped" not in on("Qwen-Qwen3-0.6B", [system("Rules"), user("Hi")])


def test_mistrals_space_is_a_finding_and_without_it_the_ids_are_mistrals():
    from mistral_common.protocol.instruct.request import ChatCompletionRequest
    from mistral_common.tokens.tokenizers.mistral import MistralTokenizer

    path = real_file("sentencepiece/mistral_instruct_tokenizer_240323.model.v3")
    messages = [user("Hi there"), assistant("Hello"), user("Bye")]
    source = (
        "{{ bos_token }}{% for m in messages %}"
        "{% if m.role == 'user' %}[INST] {{ m.content }}[/INST]"
        "{% else %} {{ m.content }}{{ eos_token }}{% endif %}{% endfor %}"
    )
    assert "stray_space" in findings(viz.load(path).chat(messages, template=source))
    cured = viz.load(path).chat(messages, template=source.replace(" {{ m.", "{{ m."))
    request = ChatCompletionRequest(messages=messages)
    assert cured.ids == MistralTokenizer.from_file(path).encode_chat_completion(request).tokens
    assert "stray_space" not in findings(cured)


def test_where_autotokenizer_differs_the_assumption_gives_its_ids():
    from transformers import AutoTokenizer

    repo = "HuggingFaceTB/SmolLM2-135M-Instruct"
    hub_file(repo)
    reference, ours = AutoTokenizer.from_pretrained(repo), viz.load(repo)
    assumed = viz.load(repo, assume={"reader": "transformers"})
    verdicts = set()
    for text in ("Hi", "Count:  12", "a\n\n1"):
        theirs = reference.apply_chat_template([user(text)], add_generation_prompt=True)[
            "input_ids"
        ]
        chat = ours.chat([user(text)])
        verdicts.add(chat.ids != theirs)
        assert ("auto_tokenizer" in findings(chat)) == (chat.ids != theirs)
        assert assumed.chat([user(text)]).ids == theirs
    assert verdicts == {True, False}


def test_openais_rule_is_the_estimate_for_its_hosted_models(monkeypatch):
    monkeypatch.setenv("TIKTOKEN_CACHE_DIR", str(real_file("tiktoken-cache")))
    loaded = loading.load("gpt-4o")

    def estimate(messages):
        return chat_for_request(loaded, read_request(json.dumps(messages))).estimate.total

    messages = [system("You are helpful."), user("Hello there!")]
    assert estimate(messages) == 3 + (3 + 1 + 4) + (3 + 1 + 3)
    assert estimate([messages[0], messages[1] | {"name": "Ann"}]) == 18 + 1 + 1
    assert build_chat(chat_tokenizer(), messages).estimate is None
