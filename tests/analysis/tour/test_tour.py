"""Each claim in the tour, checked on the lesson's own tokenizer and text."""

import json
from collections import Counter
from functools import cache
from itertools import pairwise

import pytest

import viz
from tests.hub import hub_file
from viz.analysis.corpus import sample_corpus
from viz.analysis.tour import LESSONS
from viz.analysis.training.presets import PRESETS
from viz.analysis.training.word_counts import read_word_counts
from viz.core.byte_alphabet import ALPHABET, unspell
from viz.loading import load
from viz.loading.bundled import BUNDLED
from viz.loading.well_known import WELL_KNOWN


@cache
def pipeline(name):
    return load(name if name in BUNDLED else hub_file(name)).pipeline


def model(experiment):
    return pipeline(experiment.link["tokenizer"]).model


def trace(experiment):
    return pipeline(experiment.link["tokenizer"]).trace(experiment.link["text"])


def played(experiment):
    """The word that the experiment opens in the player."""
    return trace(experiment).words[experiment.link["word"]]


def quoted(tokens):
    """The tokens as a lesson writes them."""
    return " ".join(f"`{token}`" for token in tokens).replace("Ġ", "·").replace("▁", "·")


def words(experiment):
    """Each word's tokens, as a lesson writes them."""
    return [quoted(model(experiment).encode(word.text).tokens) for word in trace(experiment).words]


def corpus(experiment):
    return read_word_counts(PRESETS[experiment.link["preset"]].corpus)


def on(lesson, page=None):
    """Run a test on each of a lesson's experiments, or on those of one page."""
    experiments = [it for it in LESSONS[lesson].experiments if page in (None, it.page)]
    return pytest.mark.parametrize("it", experiments, ids=[it.label for it in experiments])


def test_every_lesson_starts_offline_and_offers_a_real_model():
    for lesson in LESSONS.values():
        first, *_, last = (
            it.link.get("tokenizers") or [it.link.get("tokenizer")] for it in lesson.experiments
        )
        assert set(first) <= {*BUNDLED, None}
        assert set(last) <= set(WELL_KNOWN) or lesson.experiments[-1].link.get("view") == "check"


def test_tokens():
    it = LESSONS["tokens"].experiments[0]
    assert f"only {model(it).size} tokens" in it.result
    assert f"cuts {len(words(it))} words into {quoted(trace(it).tokens)}." in it.result
    assert f"gets {', '.join(map(str, trace(it).ids))}." in it.result


def test_tokens_on_gpt2():
    it = LESSONS["tokens"].experiments[1]
    *common, rare = words(it)
    assert f"has {model(it).size:,} tokens" in it.result
    assert not any(" " in word for word in common)
    assert f"still cut: {rare}." in it.result


@on("merges", "train")
def test_merges(it):
    step = viz.train_bpe(corpus(it)).steps[0]
    pairs = Counter()
    for word, count in corpus(it).items():
        for pair in pairwise(word):
            pairs[pair] += count
    assert list(pairs.values()).count(step.count) == 1
    assert f"`{step.left}` + `{step.right}` occurs {step.count} times" in it.result


@on("merges", "explore")
def test_merges_on_gpt2(it):
    ranks = [step.rank for step in played(it).steps]
    assert "{} with the merges of ranks {}, {} and {}".format(words(it)[1], *ranks) in it.result
    assert f"out of {model(it).merge_count:,}" in it.result


@on("order")
def test_the_contest_is_on_screen_at_the_first_step(it):
    word = played(it)
    won = word.steps[0]
    rival = word.text[won.position - 1]
    lost = model(it).rank_of(rival, won.left)
    assert f"want the letter `{won.left}`" in it.task
    assert it.result.startswith(
        f"`{won.left}` + `{won.right}` (rank {won.rank}) beats `{rival}` + `{won.left}` "
        f"(rank {lost}). So {quoted([word.text])} becomes {words(it)[1]},"
    )
    missed = word.text[: won.position + 1]
    assert missed in model(it).vocab
    assert it.result.endswith(f"has {quoted([missed])}.")


@on("space")
def test_space(it):
    bare, spaced = words(it)
    assert f"{bare}, but {spaced} is one" in it.result


@on("capitals")
def test_capitals(it):
    _, small, capitals = words(it)
    assert f"{small} is one token, but {small.upper()} is {capitals}." in it.result


def test_emoji():
    it = LESSONS["emoji"].experiments[0]
    in_hex = quoted(unspell(token).hex().upper() for token in trace(it).tokens)
    assert f"{it.link['text']} is the bytes {in_hex}, and no merge" in it.result


def test_emoji_on_gpt2():
    it = LESSONS["emoji"].experiments[1]
    assert [len(unspell(token)) for token in trace(it).tokens] == [3, 1]


@on("numbers")
def test_numbers(it):
    for number, tokens in zip(it.link["text"].split(), words(it), strict=True):
        assert f"{number} is {tokens if ' ' in tokens else 'one token'}" in it.result


def test_unknown():
    it = LESSONS["unknown"].experiments[0]
    assert trace(it).tokens == ["a", "[UNK]", "a", "[UNK]"]
    assert [it.link["text"][slice(*loss.span)] for loss in trace(it).losses] == ["cat", "dog"]


def test_unknown_on_gpt2():
    it = LESSONS["unknown"].experiments[1]
    letters = it.link["text"].split()[-1]
    assert not {letter.encode() for letter in letters} & set(map(unspell, model(it).vocab))
    assert set(ALPHABET) <= model(it).vocab.keys()
    assert pipeline(it.link["tokenizer"]).decode(trace(it).ids) == it.link["text"]


@on("languages")
def test_languages(it):
    [name] = it.link["tokenizers"]
    tokens = {
        group: sum(len(pipeline(name).encode(line, None, False)) for line in lines)
        for group, lines in sample_corpus().groups.items()
    }
    assert max(tokens, key=tokens.get) == "Hindi"
    assert f"about {round(tokens['Hindi'] / tokens['English'])} times as many" in it.result
    assert [len(letter.encode()) for letter in "дन"] == [2, 3]


@on("wordpiece", "explore")
def test_wordpiece(it):
    [tokens] = words(it)
    assert it.result.endswith(f" {tokens}.")
    assert it.link["text"] not in model(it).vocab


@on("wordpiece", "train")
def test_wordpiece_training(it):
    step = viz.train_wordpiece(corpus(it)).steps[0]
    assert it.result == (
        f"`{step.left}` + `{step.right}` occurs only {step.count} times, "
        f"but has the best score, {step.score}."
    )


@on("unigram", "explore")
def test_unigram(it):
    [tokens] = words(it)
    assert tokens in it.result
    total = sum(model(it).scores[i] for i in model(it).encode(played(it).text).ids)
    assert "total" not in it.result or f"total, −{-total:.1f}." in it.result


@on("unigram", "train")
def test_unigram_training(it):
    step = viz.train_unigram(corpus(it), size=10).steps[0]
    piece, cost = max(dict(step.costs).items(), key=lambda entry: entry[1])
    assert it.result == (
        f"The loss starts at {step.loss:.1f}, and removing `{piece}` would add {cost:.1f}."
    )


@on("chat")
def test_chat(it):
    name = it.link["tokenizer"]
    assert name in BUNDLED or hub_file(name)
    tokenizer = viz.load(name)
    chat = tokenizer.chat(json.loads(it.link["chat"]), template=it.link.get("template"))
    assert it.result.startswith(f"Of {len(chat.ids)} tokens, {len(tokenizer.encode('Hi'))} ")
    assert it.result.split("`")[1] in chat.text
    assert not [finding for finding in chat.findings if finding.severity == "error"]
