"""A student's merges, in each shape that a course leaves them in."""

import json
import pickle
from base64 import b64encode
from collections import OrderedDict
from pprint import pformat
from types import SimpleNamespace

import pytest

from tests.loading.helpers import ids, reference_ids, refusal
from viz.core.byte_alphabet import spell
from viz.loading import load, loads
from viz.loading.coursework import read_merges
from viz.loading.files import File
from viz.loading.gathering import gather
from viz.loading.reading import read

MERGES = [(b" ", b"t"), (b"h", b"e"), (b" t", b"he"), (b"\xc3", b"\xa9"), (b"'", b"s")]
BY_ID = {(32, 116): 256, (104, 101): 257, (256, 257): 258, (195, 169): 259, (39, 115): 260}
TOKENS = [*(bytes([byte]) for byte in range(256)), *(left + right for left, right in MERGES)]
VOCAB = dict(enumerate([b"<|endoftext|>", *TOKENS]))
TEXT, IDS = "he's the é", [257, 260, 258, 32, 259]
MINBPE = "minbpe v1\n{}\n1\n<|end|> 300\n" + "".join(f"{a} {b}\n" for a, b in BY_ID)


def as_json(write):
    vocab = {token_id: write(token) for token_id, token in VOCAB.items()}
    return json.dumps({"vocab": vocab, "merges": [list(map(write, pair)) for pair in MERGES]})


WITH_VOCABULARY = [
    (VOCAB, MERGES),
    [MERGES, VOCAB],
    {"vocab": {token: at for at, token in VOCAB.items()}, "merges": MERGES},
    (VOCAB, [(left + 1, right + 1) for left, right in BY_ID]),
    str((VOCAB, MERGES)),
    f"{VOCAB} {MERGES}",
    f"Vocab: {VOCAB}\r\nMerges: {MERGES}\r\n",
    f"```python\nvocab = {pformat(VOCAB)}\nmerges = {pformat(MERGES, width=20)}\n```",
    str({"vocab": VOCAB, "merges": MERGES}),
    as_json(list),
    as_json(repr),
    as_json(bytes.hex),
    as_json(lambda token: b64encode(token).decode()),
    as_json(lambda token: token.decode("latin-1")),
]
ALONE = [
    MERGES,
    BY_ID,
    list(BY_ID),
    list(BY_ID.items()),
    str(MERGES),
    pformat(dict(sorted(BY_ID.items()))),
    str(OrderedDict(BY_ID)),
    "\n".join(map(str, MERGES)),
    "\n".join(f"{left} {right}" for left, right in MERGES),
    "\n".join(f"{left} {right}" for left, right in BY_ID),
    json.dumps(list(BY_ID)),
    json.dumps({str(pair): made for pair, made in BY_ID.items()}),
    json.dumps({"merges": [[*pair, made] for pair, made in BY_ID.items()]}),
    MINBPE.format(""),
    SimpleNamespace(merges=BY_ID, vocab=dict(enumerate(TOKENS)), pattern="", special_tokens={}),
]


def opened(source, **assume):
    return (loads if isinstance(source, str) else load)(source, assume=assume)


@pytest.mark.parametrize("source", WITH_VOCABULARY, ids=lambda source: str(source)[:30])
def test_a_vocabulary_with_merges_keeps_its_ids(source):
    assert read_merges(source) == MERGES
    loaded = opened(source)
    expected = [*(token_id + 1 for token_id in IDS), 0]
    assert ids(loaded, f"{TEXT}<|endoftext|>") == expected
    assert loaded.warnings == ()


@pytest.mark.parametrize("source", ALONE, ids=lambda source: str(source)[:30])
def test_merges_alone_are_numbered_after_the_bytes(source):
    assert read_merges(source) == MERGES
    assert ids(opened(source), TEXT) == IDS


def test_assumed_ids_are_noted_and_can_be_gpt2s():
    text = "".join(f"{spell(left)} {spell(right)}\n" for left, right in MERGES)
    loaded = loads(text)
    assert read_merges(text)[0] == ("Ġ", "t")
    assert ids(loaded, TEXT) == reference_ids(loaded, TEXT) == IDS
    assert "which id each token has. Assumed: each byte's own value" in " ".join(loaded.notes)
    assert "vocab.json" in loaded.warnings[0]
    assert ids(opened(text, ids="gpt2"), "! the") == ids(loads(f"#version: 0.2\n{text}"), "! the")
    assert ids(opened(text, ids="gpt2"), "! the") == [0, 258]


def test_minbpes_model_gives_its_split_and_special_tokens():
    across = MINBPE + "257 32\n"
    assert ids(loads(across.format("")), "he x<|end|>") == [261, 120, 300]
    assert ids(loads(across.format(r" ?\p{L}+")), "he x") == [257, 32, 120]
    assert ids(load([*MERGES, (b"he", b" ")]), "he x") == [261, 120]  # the split is guessed


@pytest.mark.parametrize(
    ("codes", "tokens"),
    [
        ("#version: 0.2\nl o\nlo w</w>\ne r</w>\n", ["low</w>", "lo", "w", "er</w>", "x</w>"]),
        ("l o\nlo w\nlow </w>\ne r\ner </w>\n", ["low▁", "low", "er▁", "x", "▁"]),
    ],
)
def test_subword_nmts_codes(codes, tokens):
    trace = loads(codes).pipeline.trace("low lower x")
    assert (trace.tokens, trace.decoded) == (tokens, "low lower x")


def test_the_hugging_face_courses_shapes():
    vocab = ["<|endoftext|>", "e", "h", "t", "Ġ", "Ġt", "he"]
    merges = {("Ġ", "t"): "Ġt", ("h", "e"): "he"}
    assert read_merges(str(merges)) == list(merges)
    assert ids(load((vocab, merges)), "t the<|endoftext|>") == [3, 5, 6, 0]


def test_wrong_merges_are_read_as_they_are():
    assert read_merges("[('ab', 'c'), ('ab', 'c')]") == [("ab", "c")] * 2
    assert read_merges("th e\na b\n") == [("th", "e"), ("a", "b")]


def test_pasted_files_pair_up_and_the_later_merges_are_used():
    vocab = File("", json.dumps({"a": 0, "b": 1, "Ġ": 2, "ab": 3}))
    [source], [left_out] = gather([vocab, File("", "x y\n"), File("", "#version: 0.2\na b\n")])
    assert ids(read(source, "pasted"), "ab a") == [3, 2, 0]
    assert "takes its place" in left_out


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (pickle.dumps(MERGES), "print(pickle.load(open('merges.pkl', 'rb')))"),
        (str(VOCAB), "a vocabulary with no merges"),
        (str(MERGES)[:-9], "line 1, column"),
        (str(MERGES)[:-1], "cut off"),
        ("[(b'a', b'b'),\n ...]", "line 2, column 2: the rest was left out"),
        ("[(b'a', b'b'), __import__('os').getcwd()]", "expected tokens, ids and brackets"),
        ("[(97, 98), (300, 97)]", "merge 2 uses the id 300, which no earlier merge makes"),
        (str((dict(enumerate(TOKENS[:-1])), MERGES)), "merge 5, of \"'\" and 's', needs"),
        (as_json(lambda token: token.decode(errors="replace")), "cannot be told apart"),
        (str([(97, 97), *((at, at) for at in range(256, 320))]), "spell more than"),
        ("minbpe v1\n\n0\n97 x\n", "line 4: expected two ids"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals(source, said):
    assert said in refusal(loads, source)
