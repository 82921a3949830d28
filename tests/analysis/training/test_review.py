"""The review, on the merges of a plain trainer into which each usual mistake is planted."""

import io
import random
import re
from collections import Counter
from itertools import pairwise

import pytest

from viz.analysis.corpus import sample_corpus
from viz.analysis.training import train
from viz.analysis.training.bpe.ties import TIE_RULES
from viz.analysis.training.review import check_merges
from viz.core.byte_alphabet import spell
from viz.core.errors import TokenizerError
from viz.core.pre_tokenizers import GPT2_WORDS
from viz.textbook import merge

END = "<|endoftext|>"
LINES = [*sample_corpus().groups["English"], "Sooooo cooool!!!!!! Hmmmmm... zzzzzz......"]
TEXT = END.join(LINES)
CS336 = {"split": "gpt2", "symbols": "bytes", "special_tokens": [END]}
HUG = {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}
TIE_MISTAKES = {
    "joined": lambda pair: b"".join(pair),
    "spelling": lambda pair: tuple(map(spell, pair)),
}


def student(text, mistake=None, limit=60):
    """CS336's trainer, which recounts at every step."""
    parts = [text] if mistake == "special_token" else text.split(END)
    found = parts if mistake == "split" else [w for p in parts for w in GPT2_WORDS.findall(p)]
    words = Counter(tuple(bytes([byte]) for byte in word.encode()) for word in found)
    merges, counts = [], Counter()
    while len(merges) < limit:
        old, counts = counts, Counter()
        for word, count in words.items():
            skip = None
            for at, pair in enumerate(pairwise(word)):
                if mistake == "overlap" and (at, pair) == skip:
                    continue
                skip = (at + 1, pair)
                counts[pair] += 1 if mistake == "unweighted" else count
        if mistake == "stale_counts":
            counts |= old
        if not counts:
            break
        key = TIE_MISTAKES.get(mistake, tuple)
        best = max(counts, key=lambda pair: (counts[pair], key(pair)))
        words = {merge(word, best): count for word, count in words.items()}
        del counts[best]
        merges.append(best)
    return merges


def test_a_right_solution_gets_a_yes_with_its_rule():
    review = check_merges(student(TEXT), TEXT, **CS336)
    assert (review.step, review.cause, review.ties) == (None, None, ["greatest"])
    assert review.message.startswith("All 60 merges are right.\nTheir ties follow the rule 'great")


@pytest.mark.parametrize(
    "mistake", ["overlap", "unweighted", "split", "special_token", "stale_counts", *TIE_MISTAKES]
)
def test_a_planted_mistake_is_found_named_and_shown_on_a_small_corpus(mistake):
    right, theirs = student(TEXT, limit=150), student(TEXT, mistake, 150)
    review = check_merges(theirs, TEXT, **CS336, ties="greatest")
    cause = "tie" if mistake in TIE_MISTAKES else mistake
    step = next(at for at, pair in enumerate(theirs) if pair != right[at])
    assert (review.step, review.cause, review.ties) == (step, cause, [])
    assert f"Yours: {theirs[step]}" in review.message
    assert f"Expected: {right[step]}" in review.message
    assert len(review.run.steps) == step + 1

    ((_, example),) = review.explanations
    assert len(example.corpus) <= 14
    shared = len(example.shared)
    small_right, small_theirs = (student(example.corpus, each) for each in (None, mistake))
    assert small_right[:shared] == small_theirs[:shared]
    assert small_right[shared : shared + 1] != small_theirs[shared : shared + 1]
    if example.theirs:
        assert example.theirs == tuple(map(spell, small_theirs[shared]))

    assert check_merges(theirs, TEXT, **CS336).cause == (None if cause == "tie" else cause)


@pytest.mark.parametrize("rule", TIE_RULES)
def test_our_own_merges_are_right_on_random_corpora(rule):
    rng = random.Random(rule)
    for _ in range(40):
        text = "".join(rng.choices(rng.choice(["aab ", "abcé \n"]), k=rng.randint(0, 80)))
        settings = rng.choice(["whitespace", "gpt2"]), rng.choice(["characters", "bytes"])
        settings += (rng.choice([None, "</w>"]),)
        run = train(text, 20, *settings, ties=rule)
        merges = [(step.left, step.right) for step in run.steps]
        assert rule in check_merges(merges, text, *settings).ties
        review = check_merges(merges, text, *settings, ties=rule)
        assert (review.step, review.run.steps, review.run.words) == (None, run.steps, run.words)


def test_any_list_gets_a_review_that_stops_where_a_recount_does():
    rng = random.Random(1)
    for _ in range(30):
        text = "".join(rng.choices("aab ", k=20))
        merges = [tuple(rng.choices(["a", "b", "aa", "ab", ""], k=2)) for _ in range(3)]
        words, step = [tuple(word) for word in text.split()], None
        for at, pair in reversed(list(enumerate(merges))):
            standing = words
            for earlier in merges[:at]:
                standing = [merge(word, earlier) for word in standing]
            counts = Counter(each for word in standing for each in pairwise(word))
            if counts[pair] < max(counts.values(), default=1):
                step = at
        assert check_merges(merges, text).step == step


def test_the_words_account_for_both_counts():
    review = check_merges([("u", "g"), ("p", "u"), ("u", "n")], HUG)
    assert (review.step, review.cause) == (1, "stale_counts")
    assert "Yours: ('p', 'u'), which occurs 12 times: 12 in 'pun'." in review.message
    assert "Expected: ('u', 'n'), which occurs 16 times: 12 in 'pun', 4 in 'bun'" in review.message


def test_it_does_not_guess_when_none_or_several_mistakes_fit():
    none = check_merges([("b", "u")], HUG)
    assert (none.cause, none.explanations) == ("other", [])
    assert "None of the usual mistakes" in none.message
    several = check_merges([("b", "c")], "aaa aaa bc bcd bce")
    assert several.cause == "other"
    assert {each.variant.cause for each in several.explanations} == {"overlap", "unweighted"}


def test_ties_by_another_rule_or_by_none():
    review = check_merges(student(TEXT), TEXT, **CS336, ties="first")
    assert (review.cause, review.ties) == ("tie", ["greatest"])
    lenient = check_merges(student(TEXT, "spelling"), TEXT, **CS336)
    assert (lenient.step, lenient.ties) == (None, [])
    assert re.search("none of the usual rules.*Ġ for a space", lenient.message)


def test_a_merge_after_the_last_pair_is_wrong():
    review = check_merges([("a", "b"), ("ab", "ab")], "ab", "none")
    assert (review.step, review.wrong.expected) == (1, None)


def test_merges_made_with_other_settings_say_which():
    assert "GPT-2's pattern" in check_merges(student(LINES[0]), LINES[0], symbols="bytes").message
    assert "symbols to bytes" in check_merges([("Ġ", "a")], "b a a", "gpt2").message
    assert "end-of-word suffix" in check_merges([("a", "b</w>")], "ab").message
    with pytest.raises(TokenizerError, match="bytes as the symbols"):
        check_merges([(b"\xc3", b"\xa9")], "é")
    with pytest.raises(TokenizerError, match="a symbol of its own"):
        check_merges([("b", "</w>")], "ab", end_of_word="</w>")
    assert check_merges([(" ", "a")], "b a a", "gpt2", "bytes").step is None


def test_a_file_may_have_been_read_whole_or_by_lines(tmp_path):
    path, text = tmp_path / "corpus.txt", "ab.\ncd.\nab.\n"
    path.write_text(text)
    for merges in ([(".", "\n")], [("a", "b"), ("ab", ".")]):
        for corpus in (path, io.StringIO(text)):
            assert check_merges(merges, corpus, "none").step is None
    assert check_merges([("a", "b")], iter(["xy xy xy", "ab abc"])).cause == "unweighted"
