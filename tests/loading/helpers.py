import json
from base64 import b64encode

import pytest
from tokenizers import Tokenizer

from viz import TokenizerError
from viz.loading.bundled import bundled_path
from viz.saving.export import to_json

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
    return Tokenizer.from_str(to_json(loaded.pipeline)).encode(text).ids


def refusal(function, *arguments, **keywords):
    with pytest.raises(TokenizerError) as caught:
        function(*arguments, **keywords)
    message = str(caught.value)
    assert message.isprintable()
    assert len(message) < 500
    return message


def tekken(**changes):
    tokens = [*(bytes([byte]) for byte in range(256)), b"he", b" t", b" the", b"12", b"the"]
    vocab = [
        {"rank": rank, "token_bytes": b64encode(token).decode(), "token_str": None}
        for rank, token in enumerate(tokens)
    ]
    config = {
        "pattern": r" ?\p{L}+|\p{N}{1,3}+|\s+$",  # which matches no punctuation
        "default_vocab_size": 290,
        "default_num_special_tokens": 30,
        "version": "v3",
    }
    return {"config": config | changes.pop("config", {}), "vocab": vocab} | changes


def named(*names):
    return [{"rank": i, "token_str": name, "is_control": True} for i, name in enumerate(names)]
