"""Damage valid files at random. Only a result or a TokenizerError may come of it.

Set TOKENTRACE_MUTATIONS to a larger number for a long run.
"""

import copy
import json
import os
import random

import pytest
from tokenizers import Tokenizer

from tests.loading.helpers import bundled_text, named, tekken
from viz import TokenizerError
from viz.loading import loads
from viz.loading.files import File
from viz.loading.gathering import gather
from viz.loading.reading import read
from viz.saving.export import to_json

TEXT = "ab Ab<s> a1-é b"
VOCAB = {token: i for i, token in enumerate(["<s>", "?", "a", "b", "ab", "▁", "Ġ", "##b"])}
FLAGS = dict.fromkeys(["single_word", "lstrip", "rstrip", "normalized", "special"], False)
BYTE_LEVEL = {
    "type": "ByteLevel",
    "add_prefix_space": True,
    "trim_offsets": True,
    "use_regex": True,
}
METASPACE = {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "first", "split": True}
REPLACE = {"type": "Replace", "pattern": {"String": "1"}, "content": "b"}
A, B = ({"Sequence": {"id": name, "type_id": 0}} for name in "AB")

DOCUMENTS = [
    {
        "version": "1.0",
        "added_tokens": [{"id": 0, "content": "<s>", **FLAGS}],
        "truncation": {
            "max_length": 9,
            "stride": 0,
            "strategy": "LongestFirst",
            "direction": "Right",
        },
        "pre_tokenizer": {
            "type": "Sequence",
            "pretokenizers": [
                {
                    "type": "Split",
                    "pattern": {"Regex": "\\d+"},
                    "behavior": "Isolated",
                    "invert": False,
                },
                {"type": "Digits", "individual_digits": True},
                BYTE_LEVEL,
            ],
        },
        "post_processor": {"type": "Sequence", "processors": [BYTE_LEVEL]},
        "decoder": BYTE_LEVEL,
        "model": {
            "type": "BPE",
            "dropout": None,
            "unk_token": "?",
            "fuse_unk": False,
            "vocab": VOCAB,
            "merges": [["a", "b"], ["a", "b"]],
        },
    },
    {
        "padding": {
            "strategy": {"Fixed": 12},
            "direction": "Right",
            "pad_to_multiple_of": None,
            "pad_id": 0,
            "pad_type_id": 0,
            "pad_token": "<s>",
        },
        "normalizer": {
            "type": "BertNormalizer",
            "clean_text": True,
            "handle_chinese_chars": True,
            "strip_accents": None,
            "lowercase": True,
        },
        "pre_tokenizer": {"type": "Punctuation", "behavior": "Isolated"},
        "post_processor": {"type": "BertProcessing", "sep": ["<s>", 0], "cls": ["<s>", 0]},
        "decoder": {"type": "WordPiece", "prefix": "##", "cleanup": True},
        "model": {
            "type": "WordPiece",
            "unk_token": "?",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": VOCAB,
        },
    },
    {
        "normalizer": {"type": "Sequence", "normalizers": [{"type": "NFKC"}, REPLACE]},
        "pre_tokenizer": METASPACE,
        "post_processor": {
            "type": "TemplateProcessing",
            "single": [A, {"SpecialToken": {"id": "<s>", "type_id": 0}}],
            "pair": [A, B],
            "special_tokens": {"<s>": {"id": "<s>", "ids": [0], "tokens": ["<s>"]}},
        },
        "decoder": {
            "type": "Sequence",
            "decoders": [METASPACE, {"type": "Strip", "content": " ", "start": 1, "stop": 0}],
        },
        "model": {
            "type": "Unigram",
            "unk_id": 1,
            "byte_fallback": False,
            "vocab": [[token, -1.5] for token in VOCAB],
        },
    },
    {
        "pre_tokenizer": {"type": "FixedLength", "length": 2},
        "model": {"type": "WordLevel", "unk_token": "?", "vocab": VOCAB},
    },
    {"stoi": {"a": 0, "<unk>": 1}, "itos": {"0": "a", "1": "<unk>"}, "unk_token": "<unk>"},
    {"chars": ["a", "b", "ab"]},
]
VERSION_2 = {
    "version": "2.0",
    "role_to_token": {"unk_token": "?"},
    "added_tokens": [{"id": 0, "content": "<s>", "control": False, **FLAGS}],
    "piece_normalizer": {"type": "PrefixSpace"},
    "pre_tokenizer": {
        "type": "Split",
        "pattern": {"Regex": {"pattern": " ?\\p{L}+", "syntax": "fancy_regex"}},
    },
    "post_processor": {
        "type": "TemplateProcessing",
        "single": [{"ids": [0]}, {"seq": "A"}],
        "pair": [{"seq": "A"}, {"seq": "B", "type_id": 1}],
    },
    "decoder": {"type": "ByteLevel"},
    "model": {"type": "BPE", "byte_level": True, "vocab": VOCAB, "merges": [["a", "b"]]},
}
CONFIG = {
    "tokenizer_class": "GPT2Tokenizer",
    "do_lower_case": True,
    "unk_token": {"content": "?", "lstrip": False},
    "additional_special_tokens": ["<s>"],
    "added_tokens_decoder": {"20": {"content": "<x>", **FLAGS}},
}
ODD_VALUES = [
    *(None, True, False, 0, 1, -1, 2**32, 2**64, 10**400, 0.5, 1e308, float("inf"), float("nan")),
    *("", " ", "a", "a b", "(", "\n", "\ud800", "Sequence", "ByteLevel", "BPE", "Left"),
    *([], {}, [[]], [None], ["a"], ["a", 1], {"type": None}, {"a": {}}),
]


def places(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def mutated(document, rng):
    document = json.loads(json.dumps(document))
    for _ in range(rng.choice([1, 1, 2, 3])):
        if not (found := list(places(document))):
            break
        holder, key = rng.choice(found)
        other_holder, other_key = rng.choice(found)
        if (roll := rng.random()) < 0.25:
            del holder[key]
        elif roll < 0.4:
            holder[key] = None
        else:
            value = rng.choice(ODD_VALUES) if roll < 0.85 else other_holder[other_key]
            holder[key] = copy.deepcopy(value)
    return json.dumps(document)


@pytest.fixture
def runs(pytestconfig):
    default = 1_000 if pytestconfig.getoption("long") else 200
    return int(os.environ.get("TOKENTRACE_MUTATIONS", default))


def outcome(function, *arguments):
    """The tokenizer and its ids, or None for a refusal."""
    try:
        loaded = function(*arguments)
        trace = loaded.pipeline.trace(TEXT)
        assert all(word.steps is not None for word in trace.words)
        assert all(stage.pieces is not None for stage in trace.stages)
        assert all(loss.span for loss in trace.losses)
        loaded.pipeline.decode(trace.ids).encode()
        return to_json(loaded.pipeline), trace.ids
    except TokenizerError as error:
        assert str(error).isprintable()
        return None


@pytest.mark.parametrize("index", range(len(DOCUMENTS)))
def test_mutated_documents_are_refused_or_export_exactly(index, runs):
    assert outcome(loads, json.dumps(DOCUMENTS[index]))
    rng = random.Random(index)
    for _ in range(runs):
        text = mutated(DOCUMENTS[index], rng)
        if result := outcome(loads, text):
            exported, ids = result
            assert Tokenizer.from_str(exported).encode(TEXT).ids == ids, text


def test_mutated_version_2_documents(runs):
    exported, _ = outcome(loads, json.dumps(VERSION_2))
    assert json.loads(exported) == VERSION_2
    rng = random.Random(0)
    assert {bool(outcome(loads, mutated(VERSION_2, rng))) for _ in range(runs)} == {True, False}


def test_mutated_tekken_files(runs):
    sound = tekken(
        config={"version": "v13", "default_vocab_size": 7, "default_num_special_tokens": 3},
        special_tokens=named("<s>", "</s>"),
    )
    sound["vocab"] = sound["vocab"][:4]
    rng = random.Random(0)
    assert {bool(outcome(loads, mutated(sound, rng))) for _ in range(runs // 2)} == {True, False}


def test_mutated_settings(runs):
    rng = random.Random(0)
    pair = [File("vocab.json", json.dumps(VOCAB)), File("merges.txt", "a b")]
    results = []
    for _ in range(runs // 2):
        files = rng.choice([pair, [File("vocab.txt", "\n".join(["[UNK]", *VOCAB]))]])
        [source] = gather([*files, File("tokenizer_config.json", mutated(CONFIG, rng))]).sources
        results.append(bool(outcome(read, source, "")))
    assert set(results) == {True, False}


@pytest.mark.parametrize(
    "clean",
    [bundled_text("tifinagh-letters"), "[UNK]\na\n##b\n", "YQ== 0\nYg== 1\nYWI= 2\n"],
    ids=["json", "vocab.txt", "tiktoken"],
)
def test_damaged_bytes(clean, runs):
    rng = random.Random(0)
    results = []
    for _ in range(runs // 2):
        data = bytearray(clean.encode(rng.choice(["utf-8", "utf-8", "utf-16"])))
        at = rng.randrange(len(data))
        data[at : at + rng.randrange(4)] = rng.choices(
            b'\0\n\r |\\"{[]},=9\xff\xd8', k=rng.randrange(3)
        )
        results.append(bool(outcome(loads, bytes(data))))
    assert set(results) == {True, False}
