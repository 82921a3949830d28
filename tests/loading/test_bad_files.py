"""A bad file gets one line that names the cause and the place."""

import json
import pickle

import pytest

from tests.loading.helpers import bundled_document, bundled_text, refusal
from viz.loading import load, loads
from viz.loading.files import MAX_FILE_BYTES

KERAS = json.dumps({"class_name": "Tokenizer", "config": {"word_index": '{"a": 1}'}})


def changed(**entries):
    return json.dumps(bundled_document("tiny-bpe") | entries)


def nested(depth):
    opening, closing = '{"type": "Sequence", "normalizers": [', "]}"
    return changed(normalizer="HERE").replace('"HERE"', opening * depth + closing * depth)


BAD = [
    (b"", "empty"),
    ("\ufeff \r\n", "empty"),
    ("version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 1355256\n", "Git LFS"),
    ('\n<!DOCTYPE html>\n<html><script>\n{"a": 0}\n</script>', "HTML page"),
    ("<html lang=en>".encode("utf-16"), "HTML page"),
    (b"PK\x03\x04\x14\0", "archive"),
    (pickle.dumps({"a": 0}), "pickle"),
    (b'\x10\0\0\0\0\0\0\0{"w":{"dtype":1}}', "weights"),
    (KERAS, "Keras"),
    (json.dumps(KERAS), "Keras"),
    ('{"model_max_length": 1024}', "tokenizer_config.json"),
    ('{"do_lower_case": true, "model_max_length": 512}', "tokenizer_config.json"),
    ('{"tokenizer_class": "LlamaTokenizer", "add_bos_token": true}', "tokenizer_config.json"),
    ('{"model_type": "gpt2", "n_layer": 12}', "config.json"),
    ('{"unk_token": "<unk>"}', "special_tokens_map.json"),
    ('{"config": {}, "miditok_version": "3"}', "MidiTok"),
    (json.dumps(bundled_document("quark-0.5m")["model"]["vocab"]), "with its merges.txt"),
    ("Dear all,\nsee attached", "is not a tokenizer"),
    ("null", "is not a tokenizer"),
    (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a picture, not a tokenizer; bring"),
    (b"%PDF-1.7\n%\xe2\xe3", "a PDF document, not a tokenizer"),
    (b"\x7fELF\x02\x01\x01\0\xff\xfe", "a binary file of another kind"),
    ('{"n_layer":6,"n_head":6,"n_embd":384,"block_size":256,"vocab_size":65}', "'n_layer'"),
    ('{"dim": 4096, "n_layers": 32, "norm_eps": 1e-05, "vocab_size": -1}', "such as 'dim'"),
    ('{"bos_token_id": 1, "eos_token_id": [2, 3], "do_sample": true}', "'bos_token_id'"),
    ('{"bos_token_id": 1, "eos_token_id": 2, "transformers_version": "5"}', "a model's settings"),
    ('{"bos_token_id": 1, "eos_token_id": 2}', "a model's settings"),
    ('{"r": 8, "lora_alpha": 16}', "its base model's tokenizer"),
    ('[{"role": "user", "content": "Hi"}]', "a conversation"),
    ("English,French\nHello,Bonjour\n", "a table, such as a CSV"),
    ('"id";"text"\r\n"1";"a, b"\r\n', "A corpus goes on Compare"),
    ("<unk>\t0\n<s>\t0\n</s>\t0\n▁t\t-0\n", "the .model file beside it"),
    ('---\nlicense: mit\n---\n```json\n{\n"role": user\n}\n```', "a README"),
    ('# My model\n\n## Use\n[\n{"role": "user"},\n...', "README or other document"),
    ("{%- for message in messages %}", "a chat template"),
    ('{"name": "mine"}', "the keys are 'name'"),
    ("{}", "empty"),
    ("[]", "empty"),
    ("[1, 2]", "[0]: expected a token, found 1"),
    ('{"a": 0,\n "b": 1,\n}', "line 2, column 8: not valid JSON: there is a comma too many"),
    ("{'a': 0}", "line 1, column 2: not valid JSON: strings need straight double quotes"),
    ('{"a": 0 // first\n}', "comments are not allowed"),
    ('{"a": 0}\n{"b": 1}', "line 2, column 1: the JSON has ended"),
    ('{\n"é": 0}'.encode("cp1252"), "line 2, column 2: this is not UTF-8"),
    ('{"\\ud83d": 0}', "line 1, column 3: a lone surrogate"),
    ('{"\\ud83d\\ude00": 0, "\\uDE00": 1}', "line 1, column 22: a lone surrogate"),
    ('{\n"\ud83d": 0}', "line 2, column 2: a lone surrogate"),
    ('{"a": ' + "9" * 5000 + "}", "line 1, column 7: the number is too long"),
    ("[" * 100_000, "nesting is too deep"),
    (nested(33), "limit of 32"),
    (nested(200), "32 Sequences"),
    (nested(5000), "32 Sequences"),
    (changed(extra=[float("nan")]), "extra[0]: the number nan is out of range"),
    (changed(model=[]), "model: expected an object"),
    ('{"model": "BPE"}', "model: expected an object"),
    (changed(model=None), "model: missing"),
    (changed(model={"vocab": {"a": 0}, "merges": ["a b"]}), "model.merges[0]"),
    (changed(model={"vocab": {"a": "0"}, "merges": []}), "model.vocab['a']"),
    (changed(normalizer={"type": "Replace", "pattern": {"Regex": "("}, "content": ""}), "pattern"),
    (changed(normalizer={"type": "Precompiled", "precompiled_charsmap": "AA"}), "charsmap"),
]


@pytest.mark.parametrize(("data", "expected"), BAD, ids=[expected for _, expected in BAD])
def test_cause_and_place(data, expected):
    assert expected in refusal(loads, data)


def test_an_escaped_backslash_or_a_whole_pair_is_no_surrogate():
    vocab = loads('{"\\\\ud83d": 0, "\\ud83d\\ude00": 1}').pipeline.model.vocab
    assert vocab == {"\\ud83d": 0, "😀": 1}


def test_the_deepest_sequence_allowed_loads():
    assert loads(nested(32)).pipeline.normalizers == []


def test_no_depth_of_nesting_escapes_as_another_error():
    for depth in range(850, 1000):
        merges = "[" * depth + "]" * depth
        refusal(loads, f'{{"model": {{"vocab": {{}}, "merges": {merges}}}}}')


def test_a_file_cut_anywhere_is_said_to_be_cut_off(pytestconfig):
    data = bundled_text("tifinagh-letters").rstrip().encode()
    for length in range(1, len(data), 1 if pytestconfig.getoption("long") else 7):
        message = refusal(loads, data[:length])
        assert "cut off" in message, data[:length][-30:]
        assert message.startswith("line ")


def test_the_file_limit(tmp_path):
    at_limit = b'{"a": 0}'.ljust(MAX_FILE_BYTES)
    assert loads(at_limit).pipeline.model.vocab == {"a": 0}
    assert "64 MB" in refusal(loads, at_limit + b" ")
    assert "64 MB" in refusal(loads, "é" * (MAX_FILE_BYTES // 2 + 1))
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(2**34)
    assert "64 MB" in refusal(load, tmp_path / "huge.json")


def test_paths_that_hold_no_tokenizer(tmp_path):
    assert "no tokenizer.json" in refusal(load, tmp_path)
    for missing in (tmp_path / "gone", "gone/tokenizer.json", "a\0b", "x" * 5000, "", "~nobody-x/"):
        assert "no such file" in refusal(load, missing)


def test_a_files_name_opens_the_message_and_stays_on_one_line(tmp_path):
    path = tmp_path / "a\n\x1b[2Jb.json"
    path.write_text("")
    assert refusal(load, path) == "a\ufffd\ufffd[2Jb.json: the file is empty"


def test_wrong_argument_types():
    assert "not dict" in refusal(loads, {"a": 0})
    assert "not NoneType" in refusal(load, None)
