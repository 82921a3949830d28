import json
import random
from collections import Counter
from itertools import pairwise, product

import pytest
from pandas import DataFrame
from tokenizers import Tokenizer, pre_tokenizers

from tests.training import train_preset
from viz import textbook
from viz.analysis.training import train
from viz.analysis.training.bpe.trainer import CANDIDATES_KEPT
from viz.analysis.training.scheme import SPLITS, SYMBOLS
from viz.core.errors import TokenizerError
from viz.saving.export import to_json

SCHEMES = list(product([*SPLITS, r"a+b|\s?\S\S"], SYMBOLS, [None, "</w>", "▁"]))
HUG = {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}


def learned(run):
    return [(step.left, step.right, step.count) for step in run.steps]


def test_the_hugging_face_course():
    assert learned(train_preset("hug"))[:3] == [("u", "g", 20), ("u", "n", 16), ("h", "ug", 15)]


def test_sennrichs_corpus():
    run = train_preset("sennrich")
    assert run.loaded.pipeline.trace("lowest").tokens == ["low", "est</w>"]
    assert learned(run)[:7] == [
        ("e", "s", 9),
        ("es", "t</w>", 9),
        ("l", "o", 7),
        ("n", "e", 6),
        ("ne", "w", 6),
        ("new", "est</w>", 6),
        ("lo", "w</w>", 5),
    ]


def test_aaabdaaabac_is_five_tokens_after_three_merges():
    run = train_preset("overlap")
    assert run.loaded.pipeline.trace("aaabdaaabac").tokens == ["aaab", "d", "aaab", "a", "c"]
    assert [step.length for step in run.steps] == [9, 7, 5]


def test_overlapping_pairs_count_at_each_position_and_merge_from_the_left():
    assert learned(train("aaa")) == [("a", "a", 2), ("aa", "a", 1)]


def test_a_tie_goes_by_the_corpus_as_it_now_stands():
    # `b c` comes before `x y` at first, but the first merge takes that `b`.
    run = train({"abc": 1, "xy": 2, "bc": 2, "ab": 5}, merges=2)
    assert learned(run) == [("a", "b", 6), ("x", "y", 2)]
    assert run.steps[1].tied == 2


def test_training_stops_early_and_says_so():
    run = train("abc", merges=5, split="none")
    assert run.loaded.notes == ("Training stopped after 2 of 5 merges: no pair was left.",)
    assert train("abc", merges=2, split="none").loaded.notes == ()


@pytest.mark.parametrize(("corpus", "merges"), [("", 5), (" \n", 5), ({}, 5), ("abc", 0)])
def test_nothing_to_learn_still_gives_a_tokenizer(corpus, merges):
    run = train(corpus, merges)
    assert run.steps == []
    assert Tokenizer.from_str(to_json(run.loaded.pipeline)).encode("z").tokens == ["<unk>"]


def test_progress_is_told_of_each_merge():
    calls = []
    train(HUG, merges=3, progress=calls.append)
    assert calls == [1 / 3, 2 / 3, 1]


def recount(words, merges):
    """What each of these merges finds, with everything counted afresh, and the final symbols."""
    steps = []
    for pair in merges:
        counts = Counter(each for word in words for each in pairwise(word))
        top = [(*each, count) for each, count in counts.most_common(CANDIDATES_KEPT)]
        words = [textbook.merge(word, pair) for word in words]
        steps.append((top, list(counts.values()).count(counts[pair]), sum(map(len, words))))
    return steps, words


@pytest.mark.parametrize(("split", "symbols", "suffix"), SCHEMES)
def test_random_corpora_match_the_textbook_and_the_library(split, symbols, suffix):
    rng = random.Random(f"{split} {symbols} {suffix}")
    for _ in range(20):
        letters = rng.choice(
            ["a", "ab", "aab ", "abc  \n", "aé😀 's1\x1c\xa0", ["<unk>", "a", " "]]
        )
        text = "".join(rng.choices(letters, k=rng.randint(1, 120)))
        merges = rng.randint(1, 60)
        run = train(text, merges, split, symbols, suffix)
        library = Tokenizer.from_str(to_json(run.loaded.pipeline))

        cutter = library.pre_tokenizer or pre_tokenizers.Sequence([])
        words = [(*w[:-1], w[-1] + (suffix or "")) for w, _ in cutter.pre_tokenize_str(text)]
        steps, words = recount(words, textbook.train_bpe(Counter(words), merges))
        assert [(step.candidates, step.tied, step.length) for step in run.steps] == steps
        assert learned(run) == [top[0] for top, _, _ in steps]
        assert [(tuple(w), n) for w, n in run.words] == list(Counter(words).items())
        assert library.encode(text).tokens == [token for word in words for token in word]
        # No two entries share a spelling, so the ids have no gaps.
        assert sorted(library.get_vocab().values()) == list(range(library.get_vocab_size()))

        for sample in (text, "ba <unk> é?\n" + text[::-1]):
            ids = run.loaded.pipeline.trace(sample).ids
            assert ids == library.encode(sample).ids
            assert run.loaded.pipeline.decode(ids) == library.decode(ids)


@pytest.mark.parametrize(("split", "symbols", "suffix"), SCHEMES)
def test_decoding_gives_back_all_that_the_split_kept(split, symbols, suffix):
    text = "café  déjà\nvu 👍"
    pipeline = train(text, 6, split, symbols, suffix).loaded.pipeline
    expected = (" " if suffix else "").join(text.split()) if split == "whitespace" else text
    assert pipeline.decode(pipeline.trace(text).ids) == expected


def test_word_counts_train_like_the_text_that_they_stand_for():
    counts = {"it's a": 3, "never": 0, "sit": 2}
    assert learned(train(counts, 20)) == learned(train("it's a " * 3 + "sit " * 2, 20))
    assert learned(train({"it's": 3}, split="gpt2")) == [("i", "t", 3), ("'", "s", 3)]


def test_the_base_vocabulary():
    def base(**options):
        return list(
            json.loads(to_json(train("ba", 0, **options).loaded.pipeline))["model"]["vocab"]
        )

    assert base() == ["<unk>", "a", "b"]
    assert base(end_of_word="_") == ["<unk>", "a", "b", "a_", "b_"]
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    assert sorted(base(symbols="bytes")) == sorted(alphabet)
    assert set(base(symbols="bytes", end_of_word="_")) == {*alphabet, *(b + "_" for b in alphabet)}


def test_the_unknown_token_is_never_a_learned_token():
    trace = train("<unk> <unk>").loaded.pipeline.trace("<unk> z")
    assert trace.tokens == ["<unk>", "<unk1>"]
    assert [loss.span for loss in trace.losses] == [(6, 7)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"merges": -1}, "0 or more"),
        ({"merges": 2.5}, "whole number"),
        ({"merges": True}, "whole number"),
        ({"split": "words"}, "'whitespace', 'gpt2', 'none'"),
        ({"symbols": ["bytes"]}, "'characters', 'bytes'"),
        ({"end_of_word": True}, "printable characters"),
        ({"end_of_word": "\ud800"}, "printable characters"),
        ({"corpus": "a a_b", "end_of_word": "_"}, "part of the word 'a_b'"),
        ({"corpus": "a@", "end_of_word": "@@"}, "part of the word 'a@'"),
        ({"corpus": 5}, "not int"),
        ({"corpus": ["hug", 5]}, "line 2 .* must be a string"),
        ({"split": "(a"}, "split: bad regex"),
        ({"special_tokens": "<s>"}, "a list of strings"),
        ({"special_tokens": [""]}, "some text"),
        ({"corpus": {1: 1}}, "must be a string"),
        ({"corpus": {"hug": -1}}, "the count of 'hug'"),
        ({"corpus": {"hug": "10"}}, "the count of 'hug'"),
        ({"corpus": "a\ud800"}, r"surrogate, U\+D800"),
    ],
)
def test_refusals(arguments, message):
    with pytest.raises(TokenizerError, match=message):
        train(**{"corpus": HUG} | arguments)


def test_training_stops_before_the_vocabulary_outgrows_its_limit():
    run = train("abcdefgh", most_characters=2 + 3 + 4)
    assert [step.token for step in run.steps] == ["ab", "abc", "abcd"]
    assert "after 3 of 10 merges: the new tokens would hold over 9" in run.loaded.notes[0]


def test_lines_from_any_source_train_like_their_text(tmp_path):
    lines = ["hug hug pug", "", "pun bun", "hugs pun"]
    (tmp_path / "a.txt").write_text("\n".join(lines))
    expected = learned(train("\n".join(lines), 8))
    sources = [iter(lines), {"x": lines[:2], "y": lines[2:]}, DataFrame({"text": lines})]
    for source in (*sources, tmp_path, tmp_path / "a.txt"):
        assert learned(train(source, 8)) == expected


def test_a_regex_cuts_the_words_and_keeps_what_is_between_them():
    run = train(["ACGTTTACG", "ACGNTTT"], 9, split="[ACGT]{3}")
    assert run.loaded.pipeline.trace("TTTACGNACG").tokens == ["TTT", "ACG", "N", "ACG"]


@pytest.mark.parametrize("symbols", SYMBOLS)
def test_special_tokens_are_set_aside_and_get_their_usual_roles(symbols):
    special = ["<s>", "</s>", "[UNK]", "<s>x"]
    run = train("<s>ab</s><s>xab</s>", 9, "gpt2", symbols, special_tokens=special)
    assert learned(run) == [("a", "b", 2)]
    assert run.loaded.settings.roles == {"bos": "<s>", "eos": "</s>", "unk": "[UNK]"}
    trace = run.loaded.pipeline.trace("<s>ab?</s>")
    assert trace.tokens == ["<s>", "ab", "?" if symbols == "bytes" else "[UNK]", "</s>"]
    library = Tokenizer.from_str(to_json(run.loaded.pipeline))
    assert library.encode("<s>ab?</s>").ids == trace.ids
    written = json.loads(to_json(run.loaded.pipeline))["added_tokens"]
    assert [token["id"] for token in written] == [library.token_to_id(t) for t in special]
