"""Which tokens are trained on, beside Transformers' masks."""

import re

import pytest

from tests.analysis.chat.conversations import CHATML, assistant, chat_tokenizer, system, user
from tests.analysis.chat.test_real_templates import pair, templates
from tests.hub import hub_file
from viz import loading
from viz.analysis.chat import build_chat, chat_for_request
from viz.analysis.chat.request import Request

TURNS = [system("Be brief."), user("Hi"), assistant("Hello é"), user("And?"), assistant(" Bye\n")]
REPLY = (
    "{% if m.role == 'assistant' %}{% generation %}TEXT{% endgeneration %}{% else %}TEXT{% endif %}"
)


def tagged(text):
    return CHATML.replace(text, REPLY.replace("TEXT", text))


def chat(template=CHATML, messages=TURNS, **request):
    return chat_for_request(chat_tokenizer(template), Request(messages, None, False, **request))


def trained(chat):
    spans = [(chat.spans[r.start][0], chat.spans[r.stop - 1][1]) for r in chat.mask.ranges]
    return [chat.text[slice(*span)] for span in spans]


def rules(chat):
    return [finding.rule for finding in chat.findings]


def assert_as_transformers(loaded, reference, template):
    theirs = reference.apply_chat_template(
        TURNS, chat_template=template, return_assistant_tokens_mask=True
    )
    ours = build_chat(loaded, TURNS, add_generation_prompt=False, template=template)
    assert (ours.ids, ours.mask.values) == (theirs["input_ids"], theirs["assistant_masks"])
    assert any(ours.mask.values)


def test_each_real_template_with_the_tag_gives_transformers_mask():
    found = [t for t in templates(True).values() if re.search(r"\{%-?\s*generation", t)]
    assert len(found) >= 4
    for template in found:
        assert_as_transformers(*pair(), template)


@pytest.mark.long
def test_smollm3_gives_transformers_mask():
    from transformers import AutoTokenizer

    repo = "HuggingFaceTB/SmolLM3-3B"
    hub_file(repo)
    assert_as_transformers(loading.load(repo), AutoTokenizer.from_pretrained(repo), None)


def test_a_tag_round_the_reply_and_its_stop_token_is_healthy():
    healthy = chat(tagged("{{ m.content }}<|im_end|>"))
    assert (trained(healthy), rules(healthy)) == (["Hello é<|im_end|>", " Bye\n<|im_end|>"], [])


def test_a_stop_token_outside_the_tag():
    assert rules(chat(tagged("{{ m.content }}"))) == ["stop_outside_mask"]


def test_with_no_tag_the_mask_is_ours_and_says_so():
    ours = chat()
    assert trained(ours) == ["Hello é<|im_end|>", " Bye\n<|im_end|>"]
    assert ("tokentrace's own" in ours.mask.description, rules(ours)) == (
        True,
        ["no_generation_tag"],
    )


def test_a_marker_takes_the_place_of_the_tag():
    marked = chat(messages=TURNS[:3], marker="<|im_start|>assistant\n")
    assert (trained(marked), rules(marked)) == (["Hello é<|im_end|>"], [])


def test_a_marker_whose_ids_differ_in_context_trains_nothing():
    template = "{% for m in messages %}{{ m.role }} the{{ m.content }}<|im_end|>{% endfor %}"
    missed = chat(template, [user("a"), assistant(" b")], marker="assistant t")
    assert (trained(missed), rules(missed)) == ([], ["marker_ids", "nothing_trained"])


def test_a_training_row_is_told_of_its_second_header():
    row = build_chat(chat_tokenizer(), TURNS)
    assert row.text.endswith("<|im_end|>\n<|im_start|>assistant\n")
    assert "extra_header" in rules(row)
    assert "extra_header" not in rules(chat())
