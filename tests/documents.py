"""Small tokenizers for the tests of what is shown."""

import random

from viz.core.pipeline import Pipeline
from viz.loading import load
from viz.loading.bundled import BUNDLED

LETTERS = "abcdefghijklmnopqrstuvwxyz"


def _vocab(tokens):
    return {token: index for index, token in enumerate(tokens)}


def _special(content):
    flags = dict.fromkeys(["single_word", "lstrip", "rstrip", "normalized"], False)
    return {"id": 0, "content": content, "special": True, **flags}


WORDPIECE = {
    "added_tokens": [_special("[UNK]"), _special("[CLS]"), _special("[SEP]")],
    "normalizer": {
        "type": "BertNormalizer",
        "clean_text": True,
        "handle_chinese_chars": True,
        "lowercase": True,
    },
    "pre_tokenizer": {"type": "BertPreTokenizer"},
    "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
    "decoder": {"type": "WordPiece", "prefix": "##", "cleanup": True},
    "model": {
        "type": "WordPiece",
        "unk_token": "[UNK]",
        "continuing_subword_prefix": "##",
        "max_input_chars_per_word": 12,
        "vocab": _vocab(
            ["[UNK]", "[CLS]", "[SEP]", "un", "##do", "##ing", "cafe", "a", "b", "'", "##a"]
        ),
    },
}

_METASPACE = {"type": "Metaspace", "replacement": "▁"}
UNIGRAM = {
    "normalizer": {"type": "NFKC"},
    "pre_tokenizer": _METASPACE,
    "decoder": _METASPACE,
    "model": {
        "type": "Unigram",
        "unk_id": 0,
        "vocab": [
            ["<unk>", 0.0],
            ["▁", -1.0],
            ["a", -2.0],
            ["b", -2.0],
            ["▁a", -2.5],
            ["ab", -1.0],
            ["bb", -4.0],
        ],
    },
}

# Llama 2's design: no pre-tokenizer, so the whole text is one word.
ONE_WORD = {
    "normalizer": {
        "type": "Sequence",
        "normalizers": [
            {"type": "Prepend", "prepend": "▁"},
            {"type": "Replace", "pattern": {"String": " "}, "content": "▁"},
        ],
    },
    "decoder": {
        "type": "Sequence",
        "decoders": [
            {"type": "Replace", "pattern": {"String": "▁"}, "content": " "},
            {"type": "ByteFallback"},
            {"type": "Fuse"},
            {"type": "Strip", "content": " ", "start": 1, "stop": 0},
        ],
    },
    "model": {
        "type": "BPE",
        "byte_fallback": True,
        "unk_token": "<unk>",
        "vocab": _vocab(["<unk>", "▁", *LETTERS, "▁a", "aa", "▁ab", "<0xC3>", "<0xA9>"]),
        "merges": [["a", "a"], ["▁", "a"], ["▁a", "b"]],
    },
}

LIMITED = WORDPIECE | {
    "truncation": {"max_length": 6, "stride": 0, "strategy": "LongestFirst", "direction": "Right"},
    "padding": {"strategy": {"Fixed": 8}, "pad_id": 0, "pad_token": "[PAD]"},
}

PIPELINES = {name: load(name).pipeline for name in BUNDLED} | {
    "wordpiece": Pipeline(WORDPIECE),
    "unigram": Pipeline(UNIGRAM),
    "one-word": Pipeline(ONE_WORD),
    "limited": Pipeline(LIMITED),
}

_PARTS = [
    *"aab  \n\tAé👍ﬁ語ⴰ_'\x01\u0301\u200d",
    "the",
    " thing",
    "undoing",
    "<s>",
    "</s>",
    "[SEP]",
    "Андрей",
]


def random_texts(seed, count=60, longest=14):
    rng = random.Random(seed)
    return ["".join(rng.choices(_PARTS, k=rng.randrange(longest))) for _ in range(count)]
