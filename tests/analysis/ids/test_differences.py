import random
from functools import cache

import pytest

import viz
from tests.hub import hub_file
from viz.analysis.ids import check_ids, read_ids
from viz.core.byte_alphabet import spell

TEXT = "Tokenization of unbelievably long words"


@cache
def hub(repo):
    hub_file(repo)
    return viz.load(repo)


@pytest.fixture
def gpt2():
    return hub("openai-community/gpt2")


@pytest.fixture
def bert():
    return hub("google-bert/bert-base-uncased")


def causes(trace, ids):
    return [each.cause for each in trace.differences(ids)]


def greedy(vocab, word):
    while word:
        token = next(word[:end] for end in range(len(word), 0, -1) if word[:end] in vocab)
        yield vocab[token]
        word = word[len(token) :]


def test_special_tokens_padding_and_truncation(bert):
    trace = bert.trace("the cat sat on the mat")
    cls, *body, sep = ids = trace.ids
    assert trace.differences(ids) == []
    [doubled] = trace.differences([cls, *ids])
    assert (doubled.cause, doubled.span, doubled.expected, doubled.got) == (
        "extra_special", (0, 0), [], [cls],
    )  # fmt: skip
    assert "twice at the start" in doubled.message
    assert causes(trace, body) == ["missing_special"] * 2
    assert causes(trace, [*ids, 0]) == causes(trace, [0, 0, *ids]) == ["padding"]
    assert causes(trace, [cls, *body[2:], sep]) == causes(trace, ids[:4]) == ["truncated"]
    [cut] = trace.differences([cls, *body[:3], sep])
    assert (cut.cause, cut.span, cut.expected) == ("truncated", (12, 22), body[3:])
    assert causes(trace, [cls, *body[:2], *body[3:], sep]) == ["other_text"]
    assert causes(trace, []) == ["truncated"]


def test_an_end_token_is_padding_only_when_it_repeats(gpt2):
    trace = gpt2.trace(TEXT)
    assert causes(trace, [*trace.ids, 50256]) == ["extra_special"]
    assert causes(trace, [50256] * 3 + trace.ids) == ["padding"]


def test_a_special_token_taken_for_text(gpt2, bert):
    plain = gpt2.encode("end.<|") + gpt2.encode("endoftext|>Next")
    [split] = gpt2.trace("end.<|endoftext|>Next").differences(plain)
    assert (split.cause, split.span) == ("split_special", (3, 17))
    assert causes(bert.trace("a [MASK] b"), bert.encode("a [ MASK ] b")) == ["split_special"]


def test_longest_match_in_place_of_ranks(gpt2):
    trace = gpt2.trace("the antidisestablishment tokenizers of Sennrich and Haddow")
    ids = [each for word in trace.words for each in greedy(gpt2.vocab, word.text)]
    assert set(causes(trace, ids)) == {"longest_match"}


def test_a_merge_left_undone_names_its_step(gpt2):
    trace = gpt2.trace("a thing")
    last = trace.words[1].steps[-1]
    [undone] = trace.differences([trace.ids[0], gpt2.vocab[last.left], gpt2.vocab[last.right]])
    assert (undone.cause, undone.span) == ("unmerged", (1, 7))
    assert undone.step == len(trace.words[1].steps) - 1
    assert f"rank {last.rank:,}" in undone.message
    single = [gpt2.vocab[symbol] for symbol in spell(b"a thing")]
    assert [(each.cause, each.step) for each in trace.differences(single)] == [("unmerged", 0)]


def test_cuts_that_no_cause_explains(gpt2):
    trace = gpt2.trace(" thing")
    assert causes(trace, [gpt2.vocab["Ġt"], gpt2.vocab["hi"], gpt2.vocab["ng"]]) == ["other_cuts"]


def test_other_text(gpt2):
    trace = gpt2.trace("Hello there, my dear friend")
    [spaced] = trace.differences(gpt2.encode(" Hello there, my dear friend"))
    assert (spaced.cause, spaced.span) == ("other_text", (0, 5))
    assert "Only the whitespace" in spaced.message
    assert "not in this vocabulary" in trace.differences([*trace.ids, 10**6])[0].message


@pytest.mark.parametrize("name", ["quark-0.5m", "small-wordpiece", "small-unigram", "tiny-bpe"])
def test_the_differences_turn_our_ids_into_theirs(name):
    tokenizer, pick = viz.load(name), random.Random(0)
    every_id = [*tokenizer.vocab.values(), -5, 10**7]
    for _ in range(300):
        text = " ".join(pick.choices(["the", "other", "thing", "é👍", "</s>", "[SEP]", ""], k=6))
        trace = tokenizer.trace(text, pick.choice([None, "a label"]))
        ids = list(trace.ids)
        for _ in range(pick.randrange(4)):
            at = pick.randrange(len(ids) + 1)
            pool = pick.choice([every_id, every_id[:4], trace.ids or [0]])
            ids[at : at + pick.randrange(3)] = pick.choices(pool, k=pick.randrange(3))
        rebuilt = list(trace.ids)
        for each in reversed(trace.differences(ids)):
            assert each.expected != each.got
            rebuilt[each.place.ours.start : each.place.ours.stop] = each.got
        assert rebuilt == ids


def test_labels_are_compared_with_a_mask_on_the_tokens_that_both_have():
    loaded = viz.load("quark-0.5m")._loaded
    trace = loaded.pipeline.trace("The other thing")

    def check(given):
        return check_ids(loaded.pipeline, {}, read_ids(given), trace, [0, 0, 1, 1, 1])

    right = [-100, -100, *trace.ids[2:]]
    assert check(right).equal
    assert "equals this chat's mask." in check(right).labels.message
    shifted = check({"input_ids": [0, *trace.ids], "labels": [0, *right[:-1], -100]})
    assert (shifted.labels.only_theirs, shifted.labels.only_ours) == ([], [5])
    assert "nothing is trained" in check([-100] * 5).labels.message
    with pytest.raises(viz.TokenizerError, match="shifted by one"):
        check([*right[1:], -100])
    with pytest.raises(viz.TokenizerError, match="input_ids too"):
        check([-100, *right])
