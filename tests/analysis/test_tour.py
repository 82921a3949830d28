"""Each claim in the tour, checked on the lesson's own tokenizer and text."""

from functools import cache

import pytest

from tests.hub import hub_file
from viz.analysis.compare import compare
from viz.analysis.corpus import sample_corpus
from viz.analysis.tour import GPT2, LESSONS
from viz.analysis.training.presets import DEFAULT, PRESETS
from viz.core.byte_alphabet import ALPHABET, unspell
from viz.loading import load
from viz.loading.bundled import BUNDLED


@cache
def pipeline(name):
    return load(hub_file(name) if name == GPT2 else name).pipeline


def trace(experiment):
    return pipeline(experiment.tokenizer).trace(experiment.text)


def quoted(tokens):
    """The tokens as a lesson writes them."""
    return " ".join(f"`{token}`" for token in tokens).replace("Ġ", "·")


def words(experiment):
    """Each word's tokens, as a lesson writes them."""
    model = pipeline(experiment.tokenizer).model
    return [quoted(model.encode(word.text).tokens) for word in trace(experiment).words]


def test_every_lesson_works_offline_and_offers_gpt2():
    assert 6 <= len(LESSONS) <= 8
    for lesson in LESSONS.values():
        assert lesson.offline.tokenizer in BUNDLED or lesson.offline.page == "train"
        assert lesson.on_gpt2.tokenizer == GPT2


def test_merges():
    step = PRESETS[DEFAULT].setup.train().steps[0]
    assert step.tied == 1
    claim = f"`{step.left}` + `{step.right}` occurs {step.count} times"
    assert claim in LESSONS["merges"].offline.result


def test_merges_on_gpt2():
    it = LESSONS["merges"].on_gpt2
    ranks = [step.rank for step in trace(it).words[it.word].steps]
    assert "{} with the merges of ranks {}, {} and {}".format(words(it)[1], *ranks) in it.result
    assert f"out of {len(pipeline(GPT2).model.pairs):,}" in it.result


def test_order():
    it = LESSONS["order"].offline
    model = pipeline(it.tokenizer).model
    rank = {model.token_of[made]: rank for rank, made in enumerate(model.made)}
    assert rank["he"] < rank["Ġsh"]
    assert f"`·she` becomes {words(it)[it.word]}:" in it.result


def test_order_on_gpt2():
    it = LESSONS["order"].on_gpt2
    assert {"Ġwith", "er"} <= pipeline(GPT2).model.vocab.keys()
    assert f"`·wither` becomes {words(it)[it.word]}." in it.result


def test_space():
    it = LESSONS["space"].offline
    bare, spaced = words(it)
    assert f"two tokens, {bare}, but {spaced} is one" in it.result


def test_space_on_gpt2():
    it = LESSONS["space"].on_gpt2
    bare, spaced = words(it)
    assert f"is {bare}, but {spaced} is one token" in it.result


@pytest.mark.parametrize("it", [LESSONS["capitals"].offline, LESSONS["capitals"].on_gpt2])
def test_capitals(it):
    _, small, capitals = words(it)
    assert f"{small} is one token, but {small.upper()} is {capitals}." in it.result


def test_emoji():
    it = LESSONS["emoji"].offline
    in_hex = quoted(unspell(token).hex().upper() for token in trace(it).tokens)
    assert f"{it.text} is the bytes {in_hex}, and no merge" in it.result


def test_emoji_on_gpt2():
    assert [len(unspell(token)) for token in trace(LESSONS["emoji"].on_gpt2).tokens] == [3, 1]


def test_numbers():
    it = LESSONS["numbers"].offline
    for number, tokens in zip(it.text.split(), words(it), strict=True):
        assert f"{number} is {tokens}" in it.result


def test_numbers_on_gpt2():
    it = LESSONS["numbers"].on_gpt2
    first, second, third = words(it)
    assert first == "`1000`"
    assert f"1001 is {second}, and 12345 is {third}." in it.result


def test_unknown():
    it = LESSONS["unknown"].offline
    assert trace(it).tokens == ["a", "[UNK]", "a", "[UNK]"]
    assert [it.text[slice(*loss.span)] for loss in trace(it).losses] == ["cat", "dog"]


def test_unknown_on_gpt2():
    it = LESSONS["unknown"].on_gpt2
    assert set(ALPHABET) <= pipeline(GPT2).model.vocab.keys()
    assert pipeline(GPT2).decode(trace(it).ids) == it.text


@pytest.mark.parametrize("it", [LESSONS["languages"].offline, LESSONS["languages"].on_gpt2])
def test_languages(it):
    table = compare({"it": pipeline(it.tokenizer)}, sample_corpus().groups).set_index("group")
    premium = table.tokens["Hindi"] / table.tokens["English"]
    assert f"about {round(premium)} times as many" in it.result
    assert [len(letter.encode()) for letter in "дन"] == [2, 3]
