"""The fast code gives what the textbook's does, on random vocabularies and corpora."""

import doctest
import random
from collections import Counter
from itertools import product
from pathlib import Path

import pytest

import viz
from tests.core.reference import bpe, build
from viz import textbook
from viz.core.models import merge_loop, viterbi
from viz.render.listings import listings

LETTERS = "abc"
PIECES = ["".join(each) for size in (2, 3, 4) for each in product(LETTERS, repeat=size)]


def words(rng):
    """Short and long, since the fast code finds the pieces of a long word another way."""
    return ["".join(rng.choices("aabbc", k=rng.randint(1, most))) for most in (4, 8, 8, 15, 50)]


@pytest.mark.parametrize("module", [textbook, merge_loop, viterbi])
def test_the_worked_examples(module):
    failed, attempted = doctest.testmod(module)
    assert attempted
    assert not failed


@pytest.mark.parametrize("ties", ["first", "greatest", "lowest_ids"])
def test_bpe_training(ties):
    rng = random.Random(ties)
    for _ in range(60):
        counts = {word: rng.randint(1, 3) for word in words(rng)}
        run = viz.train_bpe(counts, merges=25, ties=ties)
        symbols = Counter({tuple(word): count for word, count in counts.items()})
        expected = textbook.train_bpe(symbols, 25, ties)
        assert [(step.left, step.right) for step in run.steps] == expected


def test_bpe_encoding():
    rng = random.Random("bpe")
    for _ in range(100):
        vocab, merges = list(LETTERS), {}
        for _ in range(rng.randint(1, 15)):
            left, right = rng.choices(vocab[:9], k=2)
            merges[left, right] = None
            vocab = list(dict.fromkeys([*vocab, left + right]))
        pairs = rng.sample(list(merges), len(merges))  # a file need not list them as learned
        model = build(bpe(vocab, [" ".join(pair) for pair in pairs])).model
        ranks = {pair: rank for rank, pair in enumerate(pairs)}
        for word in words(rng):
            assert list(model.encode(word).tokens) == textbook.encode_bpe(word, ranks)


def test_wordpiece_encoding():
    rng = random.Random("wordpiece")
    for _ in range(100):
        plain = [*LETTERS, *rng.sample(PIECES, 20)]
        tokens = ["[UNK]", *rng.sample([*plain, *(f"##{piece}" for piece in plain)], 42)]
        spec = {
            "type": "WordPiece",
            "vocab": {token: token_id for token_id, token in enumerate(tokens)},
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
        }
        model = build(spec).model
        for word in words(rng):
            assert list(model.encode(word).tokens) == textbook.encode_wordpiece(word, tokens)


def test_unigram_encoding():
    rng = random.Random("unigram")
    for _ in range(100):
        pieces = [*LETTERS, *rng.sample(PIECES, 25)]
        scores = {piece: -rng.randint(1, 4) for piece in pieces}  # whole numbers often tie
        model = build({"type": "Unigram", "vocab": [*map(list, scores.items())]}).model
        for word in words(rng):
            assert list(model.encode(word).tokens) == textbook.encode_unigram(word, scores)


def test_the_player_shows_this_very_source():
    source = Path(textbook.__file__).read_text("utf-8")
    for name, lines in listings().items():
        assert lines[0]["text"].startswith(f"def {name}(")
        shown = "\n".join(line["text"] for line in lines)
        assert all(function in source for function in shown.split("\n\ndef "))
