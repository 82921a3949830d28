"""Damaged, cut-off and absurd binary files. Only a result or a TokenizerError may come of them."""

import json
import random
import struct

import pytest
from sentencepiece.sentencepiece_model_pb2 import ModelProto

from tests.loading.gguf_files import byte_level_keys, gguf_bytes, scored_keys
from tests.loading.helpers import refusal
from tests.loading.sentencepiece_models import KINDS, train
from tests.loading.test_mutations import mutated, outcome
from viz.loading import loads

RUNS = 200
STRING, ARRAY = 8, 9
ODD_BYTES = [b"\0", b"\xff", b"\x01", b"\x09", b"\xff" * 8, b"\0\0\xc0\x7f", b"\0" * 7 + b"\x10"]
GGUF_KINDS = ["gpt2", "llama", "gemma4", "t5", "bert"]


def small_file(kind, folder):
    if kind in GGUF_KINDS:
        return gguf_bytes(scored_keys() | {"model": kind, "merges": ["a b"], "unknown_token_id": 0})
    rules = folder / "rules.tsv"  # the usual tables would be nearly all of the file
    rules.write_text("41\t61\nE9\t65 301\n31 2D\t20\n")
    return train(kind, normalization_rule_tsv=rules, denormalization_rule_tsv=rules)


def damaged(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 5])):
        at = rng.randrange(len(data) + 1)
        if (roll := rng.random()) < 0.1:
            del data[at:]
        elif roll < 0.2:
            del data[at : at + rng.randrange(9)]
        else:
            new = rng.choice(ODD_BYTES) if roll < 0.6 else rng.randbytes(1)
            data[at : at + len(new)] = new
    return bytes(data)


@pytest.mark.parametrize("name", [*KINDS, *GGUF_KINDS])
def test_damaged_bytes_are_refused_or_traced(name, tmp_path):
    data = small_file(name, tmp_path)
    assert outcome(loads, data)
    rng = random.Random(name)
    traced = [bool(outcome(loads, damaged(data, rng))) for _ in range(RUNS)]
    assert any(traced)
    assert not all(traced)


@pytest.mark.parametrize("name", ["unigram", "bpe", "word", "bert"])
def test_a_damaged_document_with_our_own_components_is_refused_or_traced(name, tmp_path):
    document = json.loads(json.dumps(loads(small_file(name, tmp_path)).pipeline.document))
    if isinstance(document["model"]["vocab"], list):
        del document["model"]["vocab"][6:]
    assert outcome(loads, json.dumps(document))
    rng = random.Random(name)
    traced = [bool(outcome(loads, mutated(document, rng))) for _ in range(RUNS)]
    assert any(traced)
    assert not all(traced)


def one_key(value, version=3, keys=1, key=b"tokenizer.ggml.tokens"):
    return b"GGUF" + struct.pack("<IQQQ", version, 0, keys, len(key)) + key + value


def with_keys(**keys):
    return gguf_bytes(scored_keys() | keys)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"GGUF", "cut off"),
        (lambda: one_key(b"", version=1), "expected version 2 or 3, found 1"),
        (lambda: one_key(b"", version=3 << 24), "big-endian"),
        (lambda: one_key(b"", keys=2**60), "1,152,921,504,606,846,976 keys"),
        (lambda: one_key(struct.pack("<IIQ", ARRAY, STRING, 2**60)), "846,976 items"),
        (lambda: one_key(struct.pack("<IIQ", ARRAY, 6, 2**60), key=b"a"), "limit of 64 MB"),
        (lambda: one_key(struct.pack("<IIQ", ARRAY, ARRAY, 1)), "an array inside an array"),
        (lambda: one_key(struct.pack("<IQ", STRING, 99) + b"abc"), "tokens': it runs past the end"),
        (lambda: one_key(struct.pack("<IIQQ", ARRAY, STRING, 2, 2**64 - 1)), "limit of 64 MB"),
        (lambda: one_key(struct.pack("<IQ", STRING, 1) + b"\xff"), "is not UTF-8"),
        (lambda: one_key(struct.pack("<I", 77)), "the type 77"),
        (lambda: gguf_bytes({}), "holds no tokenizer"),
        (
            lambda: with_keys(model="rwkv"),
            "llama.cpp runs the type 'rwkv', but tokentrace does not",
        ),
        (lambda: with_keys(tokens=[1, 2]), "tokenizer.ggml.tokens: expected a list"),
        (lambda: with_keys(scores=[0.5]), "1 items for 13 tokens"),
        (lambda: with_keys(scores=[float("nan")] * 13), "has the score nan"),
        (lambda: with_keys(add_bos_token="yes"), "expected true or false"),
        (lambda: with_keys(model="gpt2", pre="qwen2"), "tokenizer.ggml.merges: missing"),
        (lambda: gguf_bytes(byte_level_keys("qwen2") | {"merges": ["zz z"]}), "needs 'zz'"),
        (lambda: train("bpe")[:500], "cut off"),
        (lambda: train("bpe")[:16] + b"\n" + b"\x80" * 8 + b"\x10", "runs past its end"),
        (lambda: train("bpe")[:16] + b"\n\0" * 5_000_000, "limit of 2,000,000 pieces"),
    ],
)
def test_a_refusal_names_its_cause(make, cause):
    assert cause in refusal(loads, make())


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda model: model.ClearField("trainer_spec"), "ends after 90 pieces"),
        (lambda model: model.pieces.add(piece="a"), "'a' is listed twice"),
        (lambda model: model.pieces.add(piece=""), "pieces[90]: the piece is empty"),
        (lambda model: model.pieces.add(piece="??", type=2), "one unknown piece, found 2"),
        (lambda model: model.pieces.add(piece="<0x00>", type=6), "byte_fallback is off"),
        (lambda model: setattr(model.trainer_spec, "byte_fallback", True), "byte_fallback is on"),
        (lambda model: setattr(model.normalizer_spec, "precompiled_charsmap", b"1"), "charsmap"),
    ],
)
def test_a_model_that_sentencepiece_would_not_run_is_refused(edit, cause):
    model = ModelProto.FromString(train("bpe"))
    edit(model)
    assert cause in refusal(loads, model.SerializeToString())
