"""GGUF files give llama.cpp's ids, from their header alone."""

import json

import pytest
from tokenizers import Tokenizer

from tests.core.soundness import assert_totals_agree
from tests.loading.gguf_files import SPLIT_TEXT, byte_level_keys, gguf_bytes, scored_keys
from tests.loading.helpers import TEXTS, ids, reference_ids
from tests.loading.record_llama_cpp import RECORD, digest
from tests.real_files import real_file
from viz.loading import load, loads
from viz.loading.formats.gguf_header import header_size
from viz.loading.formats.gguf_splits import SPLITS
from viz.saving.export import differences, to_json

QUICK_SETS = ["bert-bge", "deepseek-coder", "gpt-2", "llama-spm", "mpt", "phi-3", "starcoder"]
LONG_SETS = ["command-r", "deepseek-llm", "falcon", "gemma-4", "llama-bpe", "qwen2", "qwen35"]
LONG_SETS += ["refact"]


def vocabulary(name, ending=""):
    return real_file(f"gguf/ggml-vocab-{name}.gguf{ending}")


def cases(name):
    separator = "\n__ggml_vocab_test__\n"
    texts = vocabulary(name, ".inp").read_bytes().decode().removesuffix(separator).split(separator)
    lines = vocabulary(name, ".out").read_text().splitlines()
    return [(text, list(map(int, line.split()))) for text, line in zip(texts, lines, strict=True)]


@pytest.mark.parametrize(
    "name", [*QUICK_SETS, *(pytest.param(name, marks=pytest.mark.long) for name in LONG_SETS)]
)
def test_llama_cpps_own_test_sets(name):
    loaded = load(vocabulary(name))
    assert not loaded.assumptions
    assert len(cases(name)) > 40
    for text, expected in cases(name):
        trace = loaded.pipeline.trace(text, add_special_tokens=False)
        assert trace.ids == expected, text
        assert trace.decoded == text or name == "bert-bge"
    assert_totals_agree(loaded.pipeline, SPLIT_TEXT)


@pytest.mark.parametrize("name", ["bert-bge", "deepseek-coder", "llama-spm"])
def test_the_saved_file_gives_the_same_ids_in_the_library(name):
    loaded = load(vocabulary(name))
    saved = Tokenizer.from_str(to_json(loaded.pipeline))
    for text in TEXTS[:3]:
        assert saved.encode(text).ids == ids(loaded, text)


@pytest.mark.long
def test_a_unigram_model_gives_the_ids_that_llama_cpp_gave():
    loaded = load(vocabulary("nomic-bert-moe"))
    text = "  \uff28ello  wörld ☃\U000e0100 <mask> ........"
    assert ids(loaded, text) == [0, 35378, 148, 7118, 7344, 6, 245060, 3, 250001, 6, 32882, 2]


def test_each_split_cuts_as_llama_cpp_does():
    recorded = json.loads(RECORD.read_text())
    assert len(set(recorded.values())) >= len(SPLITS.keys() & recorded.keys())
    for name, expected in recorded.items():
        loaded = loads(gguf_bytes(byte_level_keys(name)))
        assert digest(ids(loaded, SPLIT_TEXT)) == expected, name


@pytest.mark.parametrize("name", SPLITS)
def test_a_byte_level_file_is_saved_exactly(name):
    loaded = loads(gguf_bytes(byte_level_keys(name)))
    assert reference_ids(loaded, f"{SPLIT_TEXT}<s>a") == ids(loaded, f"{SPLIT_TEXT}<s>a")
    assert differences(loaded.pipeline) == []


@pytest.mark.parametrize(("name", "guess"), [("brand-new", "qwen2"), (None, "default")])
def test_an_unknown_split_is_an_assumption_that_can_be_changed(name, guess):
    data = gguf_bytes(byte_level_keys(name))
    loaded = loads(data)
    [assumption] = loaded.assumptions
    assert (assumption.key, assumption.answer, assumption.chosen) == ("split", guess, False)
    assert (name or "how text is split") in loaded.warnings[0]
    falcon = loads(gguf_bytes(byte_level_keys("falcon")))
    assert ids(loads(data, split="falcon"), SPLIT_TEXT) == ids(falcon, SPLIT_TEXT)
    assert ids(loaded, SPLIT_TEXT) != ids(falcon, SPLIT_TEXT)


def test_llama_cpps_default_stands_in_for_a_bos_that_is_added_but_not_named():
    keys = byte_level_keys("gpt-2")
    del keys["bos_token_id"]
    loaded = loads(gguf_bytes(keys | {"add_bos_token": True}))
    assert ids(loaded, "a")[0] == 11
    assert "tokenizer.ggml.bos_token_id, so llama.cpp takes the id 11" in loaded.warnings[0]
    unused = loads(gguf_bytes(keys))
    assert (unused.notes, unused.settings.roles) == ((), {"eos": "<s>"})


@pytest.mark.parametrize(
    ("name", "first"), [("sarvam-moe", []), ("granite-embed-multi-311m", ["<s>"])]
)
def test_splits_that_are_not_byte_level(name, first):
    keys = scored_keys() | {"model": "gpt2", "pre": name, "merges": ["a b", "▁ ab"]}
    trace = loads(gguf_bytes(keys | {"bos_token_id": 1, "eos_token_id": 2})).pipeline.trace("a abé")
    assert trace.tokens == [*first, "a", "▁ab", "<0xC3>", "<0xA9>"]
    assert trace.decoded == "a abé"


def test_roles_stop_tokens_and_chat_templates_are_kept():
    keys = scored_keys() | {"eot_token_id": 3, "padding_token_id": 0, "mask_token_id": 99}
    keys |= {"tokenizer.chat_template": "a", "tokenizer.chat_template.rag": "b"}
    settings = loads(gguf_bytes(keys | {"tokenizer.chat_templates": ["rag"]})).settings
    assert settings.roles == {"bos": "<s>", "eos": "</s>", "unk": "<unk>", "pad": "<unk>"}
    assert settings.stop_tokens == ("<x>", "</s>")
    assert settings.chat_templates == {"default": "a", "rag": "b"}


@pytest.mark.parametrize(
    ("keys", "tokens"),
    [
        ({}, "<s> ▁ab <x> ▁ ▁a <0xC3> <0xA9>"),
        ({"add_bos_token": False, "add_eos_token": True}, "▁ab <x> ▁ ▁a <0xC3> <0xA9> </s>"),
        ({"add_space_prefix": False}, "<s> ab <x> ▁a <0xC3> <0xA9>"),
    ],
)
def test_the_files_flags(keys, tokens):
    trace = loads(gguf_bytes(scored_keys() | keys)).pipeline.trace("ab<x> aé")
    assert trace.tokens == tokens.split()


def test_phi_3s_special_tokens_take_the_ascii_spaces_after_them():
    loaded = loads(gguf_bytes(scored_keys() | {"general.name": "Phi3"}))
    assert ids(loaded, "<x> \n a") == ids(loaded, "<x>a")
    assert ids(loaded, "<x>\u00a0a") != ids(loaded, "<x>a")
    assert ids(loaded, "<s> a") != ids(loaded, "<s>a")


def test_the_longest_added_token_is_found_first():
    keys = scored_keys()
    keys["tokens"][-2:], keys["token_type"][-2:] = ["ba", "aaa"], [4, 4]
    loaded = loads(gguf_bytes(keys | {"add_space_prefix": False}))
    assert loaded.pipeline.trace("baaa").tokens == ["<s>", "b", "aaa"]
    assert "two added tokens overlap" in differences(loaded.pipeline)[0]


def test_only_the_header_of_a_huge_model_is_read(tmp_path):
    header = gguf_bytes(scored_keys())
    assert header_size(header + b"tensors") == len(header)
    assert all(header_size(header[:size]) is None for size in range(4, len(header)))
    with (tmp_path / "model.gguf").open("wb") as file:
        file.write(header)
        file.truncate(2**28)
    assert ids(load(tmp_path / "model.gguf"), "ab") == [1, 9]
