import random
from collections import Counter
from math import log

import pytest
from tokenizers import Tokenizer

from benchmarks import unigram as benchmark
from viz.analysis.training.unigram.substrings import frequent_substrings
from viz.analysis.training.unigram.trainer import train_unigram
from viz.core.errors import TokenizerError
from viz.saving.export import to_json

HUG = {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}


def test_hug_starts_from_its_strict_substrings_at_the_textbook_loss():
    first = train_unigram(HUG, size=10).steps[0]
    assert first.counts == {
        "h": 15,
        "u": 36,
        "g": 20,
        "p": 17,
        "n": 16,
        "b": 4,
        "s": 5,
        "hu": 15,
        "ug": 20,
        "pu": 17,
        "un": 16,
        "bu": 4,
        "gs": 5,
        "hug": 15,
        "ugs": 5,
    }
    assert round(first.loss, 1) == 169.8
    assert round(dict(first.costs)["hug"], 1) == 23.5
    assert dict(first.costs)["pu"] == 0
    assert first.removed == ["bu"]


def cuts(word):
    if not word:
        yield []
    for end in range(1, len(word) + 1):
        for rest in cuts(word[end:]):
            yield [word[:end], *rest]


def naive_loss(words, counts, without=None):
    """Try every way to cut every word."""
    scores = {p: log(n / sum(counts.values())) for p, n in counts.items() if p != without}
    return -sum(
        count * max(sum(map(scores.get, cut)) for cut in cuts(word) if scores.keys() >= set(cut))
        for word, count in words.items()
    )


def test_random_corpora_match_trying_every_cut():
    rng = random.Random(1)
    for _ in range(25):
        words = {
            "".join(rng.choices("abc", k=rng.randint(1, 6))): rng.randint(1, 9) for _ in "1234"
        }
        size = rng.randint(4, 9)
        run = train_unigram(words, size)
        for step, following in zip(run.steps, [*run.steps, run.final][1:], strict=True):
            loss = naive_loss(words, step.counts)
            assert step.loss == pytest.approx(loss)
            costs = {p: naive_loss(words, step.counts, p) - loss for p in step.counts if len(p) > 1}
            assert dict(step.costs) == pytest.approx(costs, abs=1e-5)
            kept = costs.keys() - step.removed
            assert all(costs[a] <= costs[b] + 1e-5 for a in step.removed for b in kept)
            assert following.counts.keys() == step.counts.keys() - step.removed
        assert run.loaded.pipeline.model.size == run.final.size <= size
        assert run.final.size == size or not run.steps


@pytest.mark.parametrize("split", ["whitespace", "gpt2", "none"])
def test_the_result_loads_in_the_library_with_our_ids(split):
    rng = random.Random(split)
    for _ in range(30):
        letters = rng.choice(["a", "aab ", "abcde  \n", "aé😀 's1", ["<unk>", "a", " "]])
        text = "".join(rng.choices(letters, k=rng.randint(1, 120)))
        loaded = train_unigram(text, rng.randint(10, 30), split, ["<s>"]).loaded
        library = Tokenizer.from_str(to_json(loaded.pipeline))
        assert not loaded.pipeline.trace(text).losses
        for sample in (text, "ba <unk> <s>é?\n" + text[::-1]):
            ids = loaded.pipeline.encode(sample)
            assert ids == library.encode(sample).ids
            assert loaded.pipeline.decode(ids) == library.decode(ids)


def test_the_seeds_are_the_most_frequent_substrings_with_whole_words_in_a_larger_corpus():
    rng = random.Random(2)
    words = Counter("".join(rng.choices("abcd", k=rng.randint(2, 7))) for _ in range(200))
    words["zebra"] = 500
    every = Counter()
    for word, count in words.items():
        for start in range(len(word)):
            for end in range(start + 2, len(word) + 1):
                every[word[start:end]] += count
    longer = {piece: n for piece, n in frequent_substrings(words, 10).items() if len(piece) > 1}
    assert longer.items() <= every.items() and "zebra" in longer
    assert list(longer.values()) == [count for _, count in every.most_common(100)]


def test_the_size_counts_every_token_and_must_hold_the_characters():
    loaded = train_unigram(HUG, 12, special_tokens=["<s>", "</s>"]).loaded
    assert Tokenizer.from_str(to_json(loaded.pipeline)).get_vocab_size() == 12
    assert "only 16 of 50" in train_unigram(HUG).loaded.notes[-1]
    assert train_unigram("").loaded.pipeline.encode("z") == [0]
    with pytest.raises(TokenizerError, match="at least 8, to hold the corpus's 7 characters"):
        train_unigram(HUG, 7)


@pytest.mark.parametrize(
    ("length", "size"), [(40_000, 300), pytest.param(300_000, 1_000, marks=pytest.mark.long)]
)
def test_held_out_text_takes_at_most_5_percent_more_tokens_than_with_sentencepiece(length, size):
    ours, theirs = benchmark.compare(length, size)
    assert ours.tokens <= 1.05 * theirs.tokens
