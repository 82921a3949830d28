"""Whatever a link or a browser sends as options, a page gives a view or a plain refusal."""

import json
import random
import re
from importlib import import_module

import pytest

from tests.pages.client import Client
from viz.analysis.training.presets import PRESETS
from viz.framework.options import declared
from viz.pages import PAGES

TOKENIZERS = ["", "tiny-bpe", "quark-0.5m", "small-unigram", "small-wordpiece", "latin1-characters"]
NUMBERS = [0, 0, 1, 2, 7, 4_000_000_000, -1]
TEXTS = [
    *("", "", " ", "0", "\n", "a", "hug 10, pug 5", "a b\nab c", "é €\0 👍", "[", "[1, 266, -100]"),
    *("{{ messages }}", "{% if %}", "all", "bytes", "gpt2", "none", "</w>", "pre_tokenizer"),
    *(json.dumps([{"role": "user", "content": ""}]), *PRESETS),
]
FILES = ["", "a b\nb c\n", "en,fr\none,un\n", '{"prompt": "a", "completion": "b"}', b"\xff\0"]
# Python's own words, which tell a visitor nothing.
INTERNAL = re.compile(r"fault in tokentrace|Traceback|NoneType|\w+Error\b|out of range|division by")


def random_state(rng, page, client):
    state = {}
    for option in declared(import_module(f"viz.pages.{page}").Options):
        if rng.random() < 0.7:
            continue
        if option.rules.names == "tokenizer":
            values = TOKENIZERS
        elif option.rules.names == "corpus":
            values = ["", *map(client.keep, FILES)]
        elif option.rules.choices:
            values = list(option.rules.choices)
        else:
            values = {bool: [0, 1], int: NUMBERS, str: TEXTS}[option.kind]
        state[option.param] = rng.choices(values, k=rng.randint(1, 3) if option.repeats else 1)
    return state


@pytest.mark.parametrize("steps", [40, pytest.param(200, marks=pytest.mark.long)])
@pytest.mark.parametrize("page", PAGES)
def test_a_view_or_a_plain_refusal(page, steps):
    rng, client, drawn = random.Random(steps), Client(), 0
    for _ in range(steps):
        state = random_state(rng, page, client)
        print(state)  # shown if the walk fails
        view = client.view(page, **state)
        assert view is not None or client.problems
        assert not INTERNAL.search(f"{client.problems} {(view or {}).get('error')}")
        drawn += view is not None
    assert drawn > steps / 2
