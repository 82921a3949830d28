import json

import pytest
from tokenizers import Tokenizer

from viz import TokenizerError
from viz.loading.bundled import bundled_path

TEXTS = [
    "Hello world, it's the other thing: 1234567 isn't 3.14!",
    "  two spaces,\ta tab\r\nand lines\n\n  ",
    "trailing\n ",
    "Déjà vu, señor! ÉCOLE e\u0301 ǅ",
    "Привет мир 你好，世界 مرحبا नमस्ते",
    "👩‍🔬👍🏽 a\u200bb \x00\x1c\x85",
    "def f(x):\n    return {'a/b': x**2}/\n// WE'LL camelCaseHTTPServer",
    "aaaaaaaaaaaaaaaaaaaaaaa ......... 0000000000",
]


def bundled_text(name):
    return bundled_path(name).read_text("utf-8")


def bundled_document(name):
    return json.loads(bundled_text(name))


def ids(loaded, text):
    return loaded.pipeline.trace(text).ids


def reference_ids(loaded, text):
    """What Hugging Face's library makes of the exported file."""
    return Tokenizer.from_str(loaded.to_json()).encode(text).ids


def refusal(function, *arguments, **keywords):
    with pytest.raises(TokenizerError) as caught:
        function(*arguments, **keywords)
    message = str(caught.value)
    assert message.isprintable()
    assert len(message) < 500
    return message
