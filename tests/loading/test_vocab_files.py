"""vocab.json with merges.txt, and vocab.txt."""

import json
import shutil

import pytest
from tokenizers import Tokenizer

from tests.hub import hub_file
from tests.loading.helpers import TEXTS, bundled_document, ids, reference_ids, refusal
from viz.loading import load, loads
from viz.saving.export import to_json

WORDPIECE = "[PAD]\n[UNK]\n[CLS]\n[SEP]\nun\n##do\n\u2028\ndo\n"


def write(folder, **files):
    for name, content in files.items():
        text = content if isinstance(content, str) else json.dumps(content)
        (folder / ".".join(name.rsplit("_", 1))).write_bytes(text.encode())
    return folder


@pytest.mark.parametrize(
    ("repo", "names"),
    [
        ("openai-community/gpt2", ["vocab.json", "merges.txt"]),
        ("FacebookAI/roberta-base", ["vocab.json", "merges.txt", "tokenizer_config.json"]),
        ("google-bert/bert-base-uncased", ["vocab.txt"]),
        ("google-bert/bert-base-multilingual-cased", ["vocab.txt"]),
        ("sentence-transformers/all-mpnet-base-v2", ["vocab.txt", "tokenizer_config.json"]),
    ],
)
def test_the_older_files_equal_the_models_tokenizer_json(repo, names, tmp_path):
    for name in names:
        shutil.copy(hub_file(repo, name), tmp_path / name)
    loaded, reference = load(tmp_path), Tokenizer.from_file(hub_file(repo))
    reference.no_padding()
    exported = Tokenizer.from_str(to_json(loaded.pipeline))
    for text in [*TEXTS, "a <|endoftext|> <mask> [MASK] b"]:
        expected = reference.encode(text).ids
        assert ids(loaded, text) == exported.encode(text).ids == expected
        assert loaded.pipeline.decode(expected) == reference.decode(expected)


@pytest.fixture
def quark(tmp_path):
    model = bundled_document("quark-0.5m")["model"]
    merges = "\ufeff#version: 0.2\r\n" + "".join(f"{a} {b}\r\n" for a, b in model["merges"])
    return write(tmp_path, vocab_json=model["vocab"], merges_txt=merges)


@pytest.mark.parametrize("name", ["", "vocab.json", "merges.txt"])
def test_the_folder_or_either_file_finds_the_pair(quark, name):
    assert load(quark / name).pipeline.trace("The other").tokens == ["The", "Ġo", "ther"]


def test_tokenizer_json_wins_in_a_folder(quark):
    write(quark, tokenizer_json=bundled_document("tiny-bpe"))
    assert load(quark).pipeline.document == bundled_document("tiny-bpe")


@pytest.mark.parametrize("first_id", [500, 700])
def test_added_tokens_keep_their_ids(quark, first_id):
    decoder = {first_id + 1: {"content": "<|end|>", "special": True}}
    write(
        quark,
        added_tokens_json={"zzz": first_id},
        tokenizer_config_json={"added_tokens_decoder": decoder},
    )
    loaded = load(quark)
    expected = [first_id + 1, first_id]
    assert ids(loaded, "<|end|>zzz") == reference_ids(loaded, "<|end|>zzz") == expected
    assert loaded.pipeline.decode(expected) == "zzz"


@pytest.mark.parametrize(
    ("tokens", "merges", "expected"),
    [
        (["h", "i", "i</w>", "hi</w>"], "h i</w>", ["hi</w>", "hi</w>"]),
        (["h", "##i", "hi"], "h ##i", ["hi", "hi"]),
        (["▁", "h", "i", "▁h"], "▁ h", ["▁h", "i", "▁h", "i"]),
        ([" ", "h", "i", "hi"], "h i", ["hi", " ", "hi"]),
    ],
)
def test_pairs_that_start_from_characters(tmp_path, tokens, merges, expected):
    vocab = {token: token_id for token_id, token in enumerate(tokens)}
    loaded = load(write(tmp_path, vocab_json=vocab, merges_txt=merges))
    trace = loaded.pipeline.trace("hi hi")
    assert trace.tokens == expected
    assert trace.ids == reference_ids(loaded, "hi hi")
    assert loaded.pipeline.decode(trace.ids) == "hi hi"


def test_a_merge_that_starts_with_a_hash_is_kept(tmp_path):
    write(tmp_path, vocab_json={"#": 0, "##": 1}, merges_txt="#version: 0.2\n# #\n")
    assert ids(load(tmp_path), "##") == [1]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"merges_txt": "#version: 0.2\nh e\nh ☃\n"}, "merges.txt: line 3: the merge 'h ☃' needs"),
        ({"merges_txt": "h e 12\n"}, "merges.txt: line 1: expected two tokens"),
        ({"merges_txt": "version https://git-lfs.github.com"}, "merges.txt: this is a Git LFS"),
        ({"vocab_json": ["a"]}, "vocab.json: the file: expected tokens with ids"),
        ({"tokenizer_config_json": {"unk_token": 3}}, "tokenizer_config.json: unk_token: expected"),
    ],
)
def test_a_refusal_names_the_file_at_fault(quark, files, expected):
    assert refusal(load, write(quark, **files)).startswith(expected)


def test_vocab_txt_takes_lower_casing_from_the_config(tmp_path):
    write(tmp_path, vocab_txt=WORDPIECE)
    assert ids(load(tmp_path), "Undo do") == [2, 4, 5, 7, 3]
    write(tmp_path, tokenizer_config_json={"do_lower_case": False})
    loaded = load(tmp_path / "vocab.txt")
    assert ids(loaded, "Undo do") == [2, 1, 7, 3]
    assert loaded.assumptions == ()


@pytest.mark.parametrize("data", [WORDPIECE, WORDPIECE.replace("\n", "\r\n").encode("utf-16")])
def test_vocab_txt_is_known_by_its_content(data):
    assert ids(loads(data), "undo do") == [2, 4, 5, 7, 3]


@pytest.mark.parametrize("title", ["\n", "vocab.txt\n", "Upload 6 files\n"])
def test_a_title_would_shift_every_id_so_it_is_refused(title):
    assert "line 1" in refusal(loads, title + WORDPIECE)


def test_a_vocab_txt_that_is_not_wordpiece_is_a_plain_list(tmp_path):
    assert ids(load(write(tmp_path, vocab_txt="<cls>\n<unk>\nL\nA\n")), "ALX") == [3, 2, 1]
