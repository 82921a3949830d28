"""Streaming gives what the library's DecodeStream gives."""

import random

import pytest
from tokenizers import Tokenizer, decoders, models

from viz import TokenizerError, loading
from viz.analysis.streaming import stream

PIECES = [
    "a",
    "▁b",
    "▁",
    "##c",
    "d</w>",
    ".",
    "'",
    "n't",
    "|",
    "é",
    "\ufffd",
    "Ġ",
    "Ã",
    "©",
    "<pad>",
]
BYTES = [f"<0x{byte:02X}>" for byte in b"A \xc3\xa9\xf0\x9f\x98\x80\xef\xbf\xbd"]
DECODERS = {
    "none": None,
    "ByteLevel": decoders.ByteLevel(),
    "Metaspace": decoders.Metaspace(),
    "WordPiece": decoders.WordPiece(),
    "BPE": decoders.BPEDecoder(),
    "CTC": decoders.CTC(),
    "Llama": decoders.Sequence(
        [
            decoders.Replace("▁", " "),
            decoders.ByteFallback(),
            decoders.Fuse(),
            decoders.Strip(" ", 1, 0),
        ]
    ),
}
VOCAB = {token: index for index, token in enumerate(PIECES + BYTES)}


def both(decoder):
    reference = Tokenizer(models.WordLevel(VOCAB, unk_token="a"))
    reference.add_special_tokens(["<s>"])
    if decoder:
        reference.decoder = decoder
    return loading.loads(reference.to_str()).pipeline, reference


def check(pipeline, reference, ids, skip):
    library = decoders.DecodeStream(skip_special_tokens=skip)
    try:
        expected = [library.step(reference, token_id) or "" for token_id in ids]
    except Exception:
        with pytest.raises(TokenizerError, match="cannot be streamed"):
            stream(pipeline, ids, skip)
    else:
        assert stream(pipeline, ids, skip) == expected, ids


@pytest.mark.parametrize("name", DECODERS)
def test_random_ids(name):
    pipeline, reference = both(DECODERS[name])
    generator = random.Random(name)
    for _ in range(400):
        ids = generator.choices(range(len(VOCAB) + 2), k=generator.randrange(12))
        check(pipeline, reference, ids, skip=generator.random() < 0.5)


def test_a_character_is_held_back_until_it_is_whole():
    pipeline = loading.load("quark-0.5m").pipeline
    assert stream(pipeline, pipeline.trace("a😀").ids) == ["a", "", "", "", "😀"]


@pytest.mark.parametrize("ending", ["é", "😀", "A"])
def test_a_long_wait_ends_as_it_does_in_the_library(ending):
    ids = [VOCAB[f"<0x{byte:02X}>"] for byte in ("\ufffd" * 30 + ending * 3).encode()]
    check(*both(DECODERS["Llama"]), ids, skip=True)


def test_endless_broken_bytes_cost_the_same_for_each_id():
    pipeline, _ = both(DECODERS["ByteLevel"])
    assert stream(pipeline, [VOCAB["©"]] * 3000 + [VOCAB["a"]])[-1] == "\ufffd" * 3000 + "a"
