"""Real templates give what Transformers gives, and every character has the right author."""

import re
from datetime import datetime
from functools import cache

import pytest

from tests.analysis.chat.conversations import (
    CONVERSATIONS,
    RESULT,
    TOOL,
    assistant,
    call,
    chat_tokenizer,
    system,
    user,
)
from tests.hub import hub_file
from tests.real_files import real_file
from viz import TokenizerError, loading
from viz.analysis.chat import build_chat, chat_for_request
from viz.analysis.chat.request import Request
from viz.saving.export import to_json

QUICK = ("Qwen-Qwen3-0.6B", "Qwen3-Coder", "meta-llama-Llama-3.1-8B-Instruct")
SELECTIONS = [pytest.param(False, id="three"), pytest.param(True, id="all", marks=pytest.mark.long)]


def templates(everything):
    paths = sorted(real_file("templates").glob("*.jinja"))
    assert len(paths) == 70
    return {p.stem: p.read_text(encoding="utf-8") for p in paths if everything or p.stem in QUICK}


@cache
def pair():
    from tokenizers import Tokenizer
    from transformers import PreTrainedTokenizerFast

    loaded = chat_tokenizer()
    reference = PreTrainedTokenizerFast(
        tokenizer_object=Tokenizer.from_str(to_json(loaded.pipeline)),
        **loaded.settings.template_variables(),
    )
    return loaded, reference


def ours(loaded, template, messages, tools=None, add_generation_prompt=True, **variables):
    return build_chat(
        loaded,
        messages,
        tools=tools,
        add_generation_prompt=add_generation_prompt,
        template=template,
        variables=variables,
    )


def agree(loaded, reference, template, conversation):
    """Whether both rendered it. Either both do, alike, or both refuse."""
    arguments = {"add_generation_prompt": True, "chat_template": template, **conversation}
    messages = arguments.pop("messages")
    day = datetime.now().date()
    try:
        text = reference.apply_chat_template(messages, tokenize=False, **arguments)
    except Exception:
        with pytest.raises(TokenizerError):
            ours(loaded, template, **conversation)
        return False
    ids = reference.apply_chat_template(messages, return_dict=False, **arguments)
    chat = ours(loaded, template, **conversation)
    if day == datetime.now().date():  # templates print the date
        assert chat.text == text
        assert chat.ids == ids
    assert chat.rendering.exact
    edges = [edge for part in chat.parts for edge in part.span]
    assert [0, *edges[1::2]] == [*edges[::2], len(chat.text)]
    lines = len(chat.template.source.splitlines())
    assert all(1 <= part.line <= lines for part in chat.parts if part.author == "template")
    assert chat.account.total == len(chat.ids)
    assert all(0 <= a <= b <= len(text) for found in chat.findings for a, b in found.spans)
    return True


@pytest.mark.parametrize("everything", SELECTIONS)
def test_text_and_ids_equal_transformers(everything):
    rendered = []
    for name, template in templates(everything).items():
        for title, conversation in CONVERSATIONS.items():
            print(name, title)
            rendered.append(agree(*pair(), template, conversation))
    assert sum(rendered) > 0.7 * len(rendered)


@pytest.mark.parametrize("everything", SELECTIONS)
def test_each_author_has_all_of_its_characters_and_no_others(everything):
    """Each message is written in letters that nothing else uses."""
    letters = ["ԱԲԳ", "აბგ", "ሀሁሂ", "ᎠᎡᎢ", "ᐁᐂᐃ"]
    first, second, third, fourth, fifth = letters
    messages = [
        system(f"{first} {first}"),
        user(f" {second}\n{second} "),
        assistant(third, reasoning_content=third, tool_calls=[call({third: [third]})]),
        RESULT | {"content": fourth},
        assistant(f"<think>{fifth}</think>{fifth}"),
    ]
    loaded, rendered = chat_tokenizer(), 0
    for name, template in templates(everything).items():
        for count in (5, 2):
            try:
                chat = chat_for_request(loaded, Request(messages[:count], [TOOL]), template)
            except TokenizerError:
                continue
            rendered += 1
            for part in chat.parts:
                text = chat.text[slice(*part.span)]
                owners = {at for at, own in enumerate(letters) if re.search(f"[{own}]", text)}
                assert owners <= {part.message}, (name, text)
                if part.message in (0, 1):
                    assert set(text) <= set(letters[part.message] + " \n"), (name, text)
                assert "Köln" not in text or part.author == "tools", (name, text)
    assert rendered > 1.7 * len(templates(everything))


@pytest.mark.parametrize(
    "repo",
    [
        "HuggingFaceTB/SmolLM2-135M-Instruct",
        pytest.param("HuggingFaceTB/SmolLM3-3B", marks=pytest.mark.long),
    ],
)
def test_whole_models(repo):
    from transformers import AutoTokenizer

    hub_file(repo)
    loaded, reference = loading.load(repo), AutoTokenizer.from_pretrained(repo)
    rendered = [agree(loaded, reference, None, talk) for talk in CONVERSATIONS.values()]
    assert sum(rendered) >= 6
    chat = ours(loaded, None, **CONVERSATIONS["question"])
    assert chat.account.own == 7
    assert "hidden_prompt" in [finding.rule for finding in chat.findings]
    if "SmolLM2" in repo:
        assert (chat.account.template, len(chat.findings)) == (30, 1)
