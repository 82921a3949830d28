import random
from datetime import datetime

import pytest

from tests.analysis.chat.conversations import assistant, user
from viz.analysis.chat.build import input_for
from viz.analysis.chat.request import Request
from viz.analysis.chat.sandbox.environment import now
from viz.analysis.chat.sandbox.rendering import _Template
from viz.loading.model_settings import ModelSettings

TRIMS = ["", " | trim", ".lstrip('\\n')", ".rstrip()", ".strip(' ')"]
SPACES = ["", "", " ", "\n", "\n\n", " \n", "\n "]


def source(of_user, of_reply, between):
    template = (
        "{% for m in messages %}"
        "{% if m.role == 'user' %}{{ m.contentUSER }}{% else %}{{ m.contentREPLY }}{% endif %}"
        "{{ BETWEEN }}{% endfor %}"
    )
    template = template.replace("USER", of_user).replace("REPLY", of_reply)
    return template.replace("BETWEEN", repr(between))


def rendered(template, *contents):
    now.set(datetime.now())
    messages = [(user, assistant)[at % 2](content) for at, content in enumerate(contents)]
    return template.render(input_for(ModelSettings(), Request(messages, None, False, {})))


@pytest.mark.parametrize("between", ["<end>\n", " </s> ", "\n", " ", "\n\n"])
def test_a_layout_gives_the_authors_that_marks_give(between):
    rng = random.Random(between)
    for _ in range(6):
        text = source(rng.choice(TRIMS), rng.choice(TRIMS), between)
        template = _Template(text)
        for _ in range(8):
            contents = [rng.choice(SPACES) + word + rng.choice(SPACES) for word in "abc"]
            marked = rendered(_Template(text), *contents)
            assert rendered(template, *contents).parts == marked.parts, (text, contents)


def test_a_template_that_trims_only_replies_needs_one_marked_run(monkeypatch):
    template = _Template(source("", ".lstrip('\\n')", "<end>"))
    rendered(template, "a", "b")
    monkeypatch.delattr(_Template, "_with_marks")
    again = rendered(template, " c ", "\n d ")
    own = [again.text[slice(*part.span)] for part in again.parts if part.author == "message"]
    assert own == [" c ", " d "]
