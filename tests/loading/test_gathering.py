"""Files that come together, and halves that come alone."""

import json

import pytest
from tokenizers import Tokenizer, models, pre_tokenizers, trainers

from tests.loading.helpers import TEXTS, ids, refusal
from viz.loading import load, loads
from viz.loading.files import File, HalfMissing
from viz.loading.gathering import gather
from viz.loading.reading import read

# The files; then each tokenizer's name and files; then the files that are left out.
CASES = [
    (
        "big-vocab.json small-merges.txt small-vocab.json big-merges.txt",
        [
            ("big-vocab.json", "big-vocab.json big-merges.txt"),
            ("small-vocab.json", "small-vocab.json small-merges.txt"),
        ],
        "",
    ),
    (
        "merges(1).txt vocab.json merges.txt vocab(1).json",
        [("vocab.json", "vocab.json merges.txt"), ("vocab(1).json", "vocab(1).json merges(1).txt")],
        "",
    ),
    (
        "a/vocab.json b/vocab.json b/merges.txt a/merges.txt a/config.json",
        [("a", "a/vocab.json a/merges.txt a/config.json"), ("b", "b/vocab.json b/merges.txt")],
        "",
    ),
    ("encoder.json vocab.bpe", [("encoder.json", "encoder.json vocab.bpe")], ""),
    ("mine.json merges.txt README.md", [("mine.json", "mine.json merges.txt")], "README.md"),
    (
        "a.json vocab.json merges.txt",
        [("a.json", "a.json"), ("vocab.json", "vocab.json merges.txt")],
        "",
    ),
    (
        "tokenizer.json vocab.txt",
        [("tokenizer.json", "tokenizer.json"), ("vocab.txt", "vocab.txt")],
        "",
    ),
    (
        "m/vocab.json m/merges.txt m/tokenizer.json m/tokenizer.model m/tokenizer_config.json "
        "m/additional_chat_templates/rag.jinja m/model.safetensors m/preprocessor_config.json",
        [
            (
                "m",
                "m/tokenizer.json m/tokenizer_config.json m/additional_chat_templates/rag.jinja "
                "m/tokenizer.model",
            )
        ],
        "m/vocab.json m/merges.txt m/model.safetensors m/preprocessor_config.json",
    ),
    ("m/vocab.txt tokenizer_config.json", [("m", "m/vocab.txt tokenizer_config.json")], ""),
    ("m/vocab.json merges.txt", [("m", "m/vocab.json merges.txt")], ""),
    ("a.json b.json config.json", [("a.json", "a.json"), ("b.json", "b.json")], "config.json"),
    (
        "vocab.txt config.json config(1).json",
        [("vocab.txt", "vocab.txt config(1).json")],
        "config.json",
    ),
    ("tokenizer_config.json", [], "tokenizer_config.json"),
    (
        "a-vocab.json b-vocab.json merges.txt",
        [(name, name) for name in ("a-vocab.json", "b-vocab.json", "merges.txt")],
        "",
    ),
    (
        "source.spm target.spm vocab.json config.json",
        [("vocab.json", "vocab.json config.json")],
        "source.spm target.spm",
    ),
]


@pytest.mark.parametrize(
    ("names", "expected", "unused"), CASES, ids=[case[0][:40] for case in CASES]
)
def test_files_that_come_together(names, expected, unused):
    sources, left_out = gather([File(name, b"") for name in names.split()])
    assert [(s.name, " ".join(file.name for file in s.files)) for s in sources] == expected
    assert [sentence.split()[2].rstrip(":") for sentence in left_out] == unused.split()
    for source in sources:
        assert gather(source.files) == ([source], [])


def test_a_stray_file_is_known_by_its_bytes():
    sources, [sentence] = gather([File("shot", b"\x89PNG"), File("a.json", b'["a"]')])
    assert sentence.startswith("Left out shot: this is a picture")
    assert ids(read(sources[0], ""), "a") == [0]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('\n## Shakespeare  characters\nby me\n```json\n{"a": 0}\n```', "Shakespeare characters"),
        ('```json\n{"a": 0}\n```', "pasted tokenizer"),
        ('{\n"a": 0}', "pasted tokenizer"),
    ],
)
def test_a_paste_is_named_by_its_title(text, name):
    [source] = gather([File("", text)]).sources
    assert source.name == name
    assert ids(read(source, name), "a") == [0]


@pytest.mark.parametrize(
    "marks", [{}, {"end_of_word_suffix": "</w>"}, {"continuing_subword_prefix": "##"}]
)
def test_either_half_of_a_character_bpe_waits_for_the_other(marks, tmp_path):
    reference = Tokenizer(models.BPE(**marks))
    reference.pre_tokenizer = pre_tokenizers.Whitespace()
    reference.train_from_iterator(TEXTS, trainers.BpeTrainer(show_progress=False, **marks))
    reference.model.save(str(tmp_path))
    vocab, merges = (File(n, (tmp_path / n).read_bytes()) for n in ("vocab.json", "merges.txt"))
    with pytest.raises(HalfMissing, match="with its merges"):
        read(gather([vocab]).sources[0], "")
    for files in ([vocab, merges], [merges, vocab]):
        [whole] = gather(files).sources
        assert ids(read(whole, ""), TEXTS[0]) == reference.encode(TEXTS[0]).ids
    assert "bring its merges.txt too" in loads(vocab.data).notes[0]


def test_a_word_list_named_vocab_json_still_opens(tmp_path):
    (path := tmp_path / "vocab.json").write_text('{"a": 0, "t": 1, "at": 2, "the": 3, "cat": 4}')
    assert ids(load(path), "the cat") == [3, 4]


@pytest.mark.parametrize(
    ("files", "family"),
    [
        ({"vocab.json": {"▁a": 0}, "config.json": {"model_type": "marian"}}, "a Marian"),
        ({"vocab.json": {"a": 0}, "config.json": {"model_type": "m2m_100"}}, "M2M100"),
        ({"vocab.json": {"<unk>": 0, "▁the": 1, "▁of": 2, "s": 3}}, "Marian and M2M100"),
        ({"tokenizer_config.json": {"tokenizer_class": "XLMRobertaTokenizer"}}, "XLM-R"),
    ],
)
def test_a_sentencepiece_model_with_other_ids_is_refused_by_name(files, family, tmp_path):
    (tmp_path / "sentencepiece.bpe.model").write_bytes(b"\n\x0e\n\x05<unk>\x15\0\0\0\0\x18\x02")
    for name, value in files.items():
        (tmp_path / name).write_text(json.dumps(value))
    assert family in refusal(load, tmp_path)


def test_a_stray_file_is_told_what_to_bring():
    [message] = gather([File("params.json", '{"dim": 4096}')]).left_out
    assert "not a tokenizer; bring" in message
