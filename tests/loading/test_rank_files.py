"""tiktoken files give tiktoken's ids."""

import json
import random
from base64 import b64encode
from pathlib import Path

import pytest
import tiktoken
from tiktoken_ext import openai_public
from tokenizers import Tokenizer

from tests.hub import hub_file
from tests.loading.helpers import TEXTS, ids, reference_ids, refusal
from viz.core.byte_alphabet import unspell
from viz.loading import load, loads
from viz.saving.export import to_json

BYTES = {bytes([byte]): byte for byte in range(256)}


def rank_file(ranks):
    return "".join(f"{b64encode(token).decode()} {rank}\n" for token, rank in ranks.items())


def encoding(ranks, pattern=openai_public.r50k_pat_str):
    return tiktoken.Encoding("test", pat_str=pattern, mergeable_ranks=ranks, special_tokens={})


@pytest.fixture(scope="module")
def gpt2_ranks():
    vocab = json.loads(Path(hub_file("openai-community/gpt2", "vocab.json")).read_bytes())
    del vocab["<|endoftext|>"]
    return {unspell(token): rank for token, rank in vocab.items()}


@pytest.mark.long
@pytest.mark.parametrize(
    ("split", "name"), [("gpt2", "r50k_base"), ("cl100k", "cl100k_base"), ("o200k", "o200k_base")]
)
def test_gpt2s_ranks_under_each_of_tiktokens_patterns(gpt2_ranks, split, name, monkeypatch):
    monkeypatch.setattr(openai_public, "load_tiktoken_bpe", lambda *_, **__: gpt2_ranks)
    reference = encoding(gpt2_ranks, getattr(openai_public, name)()["pat_str"])
    loaded = loads(rank_file(gpt2_ranks), split=split, assume={"special": "none"})
    exported = Tokenizer.from_str(to_json(loaded.pipeline))
    rng = random.Random(0)
    bits = [*" \n\r\t'/.1aAé\xa0", "'LL", "'s", "\n\n", "the", "The", "2024", "你", "\u0301"]
    generated = ["".join(rng.choices(bits, k=rng.randint(1, 12))) for _ in range(500)]
    for text in [*TEXTS, *generated, "<|endoftext|>"]:
        expected = reference.encode_ordinary(text)
        assert ids(loaded, text) == exported.encode(text).ids == expected, text
        assert loaded.pipeline.decode(expected) == text


@pytest.mark.parametrize(
    ("split", "words"),
    [("llama3", ["123", "4", "Ċ", "Ġ"]), ("qwen", [*"1234ĊĠ"]), ("cl100k", ["123", "4", "ĊĠ"])],
)
def test_where_the_similar_patterns_differ(split, words):
    trace = loads(rank_file(BYTES), split=split).pipeline.trace("1234\n ")
    assert [word.text for word in trace.words] == words


def test_ranks_that_no_training_would_give():
    """Tokens rank before their parts, and some cannot be reached by merging at all."""
    rng = random.Random(1)
    for _ in range(60):
        tokens = dict.fromkeys(bytes(rng.choices(b"ab", k=rng.randint(2, 5))) for _ in range(14))
        ranks = BYTES | {token: 256 + rank for rank, token in enumerate(tokens)}
        loaded, reference = loads(rank_file(ranks)), encoding(ranks)
        for _ in range(30):
            text = "".join(rng.choices("ab", k=rng.randint(1, 14)))
            assert ids(loaded, text) == reference.encode_ordinary(text), (tokens, text)


def test_the_name_suggests_the_pattern(tmp_path):
    path = tmp_path / "o200k_base.tiktoken"
    path.write_bytes((rank_file(BYTES) + "= 256\n\n").replace("\n", "\r\n").encode("utf-8-sig"))
    loaded = load(tmp_path)
    assert "Assumed: GPT-4o's pattern" in loaded.notes[0]
    assert ids(loaded, "hi") == [104, 105]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("aGk", "expected a token in base64 and its rank"),
        ("aG!= 256", "expected a token in base64 and its rank"),
        ("aGk= 9999999999", "expected a token in base64 and its rank"),
        ("aGk= 5", "the rank 5 is given twice"),
        (rank_file({b"a" * 1025: 256}), "the token is longer than the limit of 1,024 bytes"),
    ],
)
def test_refusals(line, expected):
    assert refusal(loads, rank_file(BYTES) + line).startswith(f"line 257: {expected}")


def test_special_tokens_can_be_added_to_an_unknown_file():
    answer = "<|end|>\r\n\n <|my turn|>  300\n<|next|>"
    loaded = loads(rank_file(BYTES), assume={"special": answer})
    text = "a<|end|><|my turn|><|next|>"
    assert ids(loaded, text) == reference_ids(loaded, text) == [97, 256, 300, 301]
    assert loaded.pipeline.decode([97, 256, 300]) == "a"
    assert "not free" in refusal(loads, rank_file(BYTES), assume={"special": "<|end|> 5"})
    assert "a token already" in refusal(loads, rank_file(BYTES), assume={"special": "a"})


def test_gpt2s_ranks_are_openais_or_whispers(gpt2_ranks):
    assert ids(loads(rank_file(gpt2_ranks)), "<|endoftext|>") == [50256]
    whisper = loads(rank_file(gpt2_ranks), assume={"special": "whisper"})
    assert ids(whisper, "<|en|><|notimestamps|><|30.00|>") == [50258, 50362, 51863]


@pytest.mark.long
def test_whispers_ranks_give_the_ids_of_its_tokenizer_json():
    reference = Tokenizer.from_file(hub_file("openai/whisper-tiny"))
    vocab = reference.get_vocab(with_added_tokens=False)
    ranks = {unspell(reference.id_to_token(i)): i for i in range(50_256) if i < len(vocab)}
    loaded = loads(rank_file(ranks) + "= 50256\n")
    for text in [*TEXTS, "<|startoftranscript|><|su|><|transcribe|><|0.00|> Hi<|29.98|>"]:
        assert ids(loaded, text) == reference.encode(text, add_special_tokens=False).ids
