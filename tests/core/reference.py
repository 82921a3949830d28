"""Our results beside those of Hugging Face's `tokenizers`."""

import json
import os

import pytest
from tokenizers import Tokenizer

from tests.core.random_pipelines import DELETED_BY_CHARSMAP
from viz.core.models.bpe import BPE
from viz.core.pipeline import Pipeline

FIELDS = ("ids", "tokens", "type_ids", "attention_mask", "offsets")
# `TOKENTRACE_LONG_RUN=100 pytest tests/core` tries a hundred times as many random cases.
SCALE = int(os.environ.get("TOKENTRACE_LONG_RUN", "1"))

AWKWARD = [
    "",
    " ",
    "The other thing is unbelievably simple.",
    "  two  spaces,   three\tand a tab \n\n  ",
    "I'm sure they'LL say it's 1234567 or ٣٫٥ or ²Ⅷ",
    "👩\u200d🔬 👍🏽 🇳🇴🇳 ❤\ufe0f 1\ufe0f\u20e3",
    "e\u0301 é a\u0301\u0323 \u0301alone Z\u0351\u036b\u0343",
    "a\x00b\x01c\x04d\x1ce\x7ff\x85g\u200bh\ufeffi\ufffdj\ue000k",
    "line\r\nline\rline\u2028line\xa0line\u3000",
    "ΟΔΟΣ İstanbul ıI ß ẞ ﬁ Ａ\u0301 ｶﾞ ㎒ ﷺ",
    "語😀 你好，世界。 こんにちは 한국어 \u1112\u1161\u11ab",
    "Андрей مرحبا بالعالم नमस्ते दुनिया สวัสดี ⴰⵣⴳⴳⵯⴰⵖ",
    "<s>a</s> <mask> [CLS][MASK] <|endoftext|>x <pad><unk> <extra_id_0> <|im_start|>",
    "▁marker Ġ Ċ ##ing <0x41> x_y $x$ <i>&amp;",
    "def f(x):\n        return {'a': [1, 2]}  # " + "=" * 70,
    "a" * 101 + " " * 30 + "b",
]


def reference_for(document):
    return Tokenizer.from_str(json.dumps(document))


def attempt(function, *arguments, **options):
    """The reference's result, or None where it raises or panics."""
    try:
        return function(*arguments, **options)
    except BaseException as error:
        if type(error).__name__ not in ("Exception", "PanicException"):
            raise
        return None


def assert_same(pipeline, reference, text, pair=None, special=True, true_offsets=None):
    """`true_offsets` is a tokenizer to take them from, where the reference's own can be wrong."""
    trace = pipeline.trace(text, pair, special)
    expected = reference.encode(text, pair, add_special_tokens=special)
    for field in FIELDS[:-1]:
        assert getattr(trace, field) == getattr(expected, field), (field, text, pair)
    for skip in (True, False):
        decoded = attempt(reference.decode, trace.ids, skip_special_tokens=skip)
        assert decoded is None or pipeline.decode(trace.ids, skip) == decoded, (text, pair, skip)

    if true_offsets:
        expected = attempt(true_offsets.encode, text, pair, add_special_tokens=special)
    if expected and expected.ids == trace.ids and not slips(trace):
        assert trace.offsets == expected.offsets, (text, pair)
    return trace


def slips(trace):
    """Whether the reference loses its place within a word. `assert_sound` then checks ours."""
    model = trace.model
    if not isinstance(model, BPE):
        return False
    for word in trace.words:
        kinds = {step.kind for step in word.steps}
        fell_back = "byte_fallback" in kinds
        if "drop" in kinds or (fell_back and ("unknown" in kinds or model.prefix or model.suffix)):
            return True
    return False


def by_character(document):
    """The document with a model that makes a token of every character, to show their offsets."""
    model = {"type": "BPE", "vocab": {"?": 0}, "merges": [], "unk_token": "?"}
    return document | {"model": model, "truncation": None, "post_processor": None}


def deleting_first(document, deleted=DELETED_BY_CHARSMAP):
    """The document with what Precompiled deletes at the start of a piece deleted just before it.

    That gives the same text, and the reference then keeps the true offsets.
    """

    def rewritten(entry):
        if entry["type"] == "Sequence":
            return entry | {"normalizers": [rewritten(member) for member in entry["normalizers"]]}
        if entry["type"] != "Precompiled":
            return entry
        delete = {"type": "Replace", "pattern": {"Regex": rf"\A[{deleted}]+"}, "content": ""}
        return {"type": "Sequence", "normalizers": [delete, entry]}

    return document | {"normalizer": document["normalizer"] and rewritten(document["normalizer"])}


def batches(count, quick=2):
    """Numbers for batches of random cases. All but the first few need --long."""
    return [n if n < quick else pytest.param(n, marks=pytest.mark.long) for n in range(count)]


def build(model=None, **parts):
    """A pipeline whose model, unless one is given, makes an unknown token of every character."""
    return Pipeline({"model": model or by_character({})["model"], **parts})


def bpe(tokens, merges=(), **options):
    vocab = {token: index for index, token in enumerate(tokens)}
    return {"type": "BPE", "vocab": vocab, "merges": list(merges), **options}


def added(content, **flags):
    off = dict.fromkeys(("special", "normalized", "single_word", "lstrip", "rstrip"), False)
    return {"id": 0, "content": content, **off, **flags}
