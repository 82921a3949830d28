import random
from collections import Counter
from fractions import Fraction
from itertools import pairwise

import pytest
from tokenizers import Tokenizer

from viz.analysis.training.wordpiece.trainer import train_wordpiece
from viz.core.errors import TokenizerError
from viz.saving.export import to_json

HUG = {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}


def test_on_hug_the_rare_pair_wins_where_bpe_takes_the_frequent_one():
    first = train_wordpiece(HUG).steps[0]
    assert (first.left, first.right, first.count) == ("##g", "##s", 5)
    assert (first.score, first.token) == (Fraction(1, 20), "##gs")
    assert first.most_frequent == ("##u", "##g", 20, 36, 20)


def test_scores_that_are_equal_as_floats_are_told_apart():
    n = 10**11
    counts = {"ab": n, "a": 1, "xb": 1, "x": 9 * n, "cd": n + 2}
    first = train_wordpiece(counts, merges=1).steps[0]
    earlier, later = Fraction(n, (n + 1) ** 2), Fraction(1, n + 2)
    assert float(earlier) == float(later) and earlier < later
    assert (first.token, first.score, first.tied) == ("cd", later, 1)


def naive_training(words, merges):
    """Recount everything at every step. Gives the steps and the words' final symbols."""
    words = [[word[0], *("##" + c for c in word[1:])] for word in words]
    steps = []
    for _ in range(merges):
        symbols = Counter(symbol for word in words for symbol in word)
        pairs = Counter(pair for word in words for pair in pairwise(word))
        scores = {
            (left, right): Fraction(count, symbols[left] * symbols[right])
            for (left, right), count in pairs.items()
            if left.startswith("##") or not (left + right[2:]).startswith("##")
        }
        if not scores:
            break
        top = sorted(scores, key=lambda pair: -scores[pair])[:8]
        left, right = top[0]
        for word in words:
            for index, _ in enumerate(word):
                if word[index : index + 2] == [left, right]:
                    word[index : index + 2] = [left + right[2:]]
        steps.append(
            (
                [(*pair, pairs[pair], symbols[pair[0]], symbols[pair[1]]) for pair in top],
                scores[left, right],
                list(scores.values()).count(scores[left, right]),
                pairs.most_common(1)[0][0],
                sum(map(len, words)),
            )
        )
    return steps, words


@pytest.mark.parametrize("split", ["whitespace", "gpt2", "none"])
def test_random_corpora_match_a_naive_recount_and_the_library(split):
    rng = random.Random(split)
    for _ in range(80):
        letters = rng.choice(["a", "aab ", "abcde  \n", "aé😀 's1", "##a ", ["[UNK]", "a", " "]])
        text = "".join(rng.choices(letters, k=rng.randint(1, 120)))
        merges = rng.randint(1, 50)
        run = train_wordpiece(text, merges, split)
        pipeline, library = run.loaded.pipeline, Tokenizer.from_str(to_json(run.loaded.pipeline))

        steps, words = naive_training([word.text for word in pipeline.trace(text).words], merges)
        assert steps == [
            (step.candidates, step.score, step.tied, step.most_frequent[:2], step.length)
            for step in run.steps
        ]
        assert [(tuple(w), n) for w, n in run.words] == list(Counter(map(tuple, words)).items())
        assert sorted(library.get_vocab().values()) == list(range(library.get_vocab_size()))
        assert not pipeline.trace(text).losses
        for sample in (text, "ba [UNK] é?\n" + text[::-1]):
            ids = pipeline.encode(sample)
            assert ids == library.encode(sample).ids
            assert pipeline.decode(ids) == library.decode(ids)


@pytest.mark.parametrize("split", ["whitespace", "gpt2", "none"])
def test_decoding_gives_the_text_back(split):
    text = "it's a#b##c café , déjà vu"
    pipeline = train_wordpiece(text, 6, split).loaded.pipeline
    assert pipeline.decode(pipeline.encode(text)) == text


def test_special_tokens_follow_the_learned_ones():
    run = train_wordpiece(HUG, merges=1, special_tokens=["[CLS]"])
    library = Tokenizer.from_str(to_json(run.loaded.pipeline))
    assert library.encode("[CLS] hugs").tokens == ["[CLS]", "h", "##u", "##gs"]
    assert library.token_to_id("[CLS]") == 9


def test_an_early_stop_is_noted_and_bad_amounts_are_refused():
    assert "after 2 of 5 merges" in train_wordpiece("abc", 5).loaded.notes[0]
    assert train_wordpiece("").loaded.pipeline.trace("z").tokens == ["[UNK]"]
    for merges in (-1, 2.5, True):
        with pytest.raises(TokenizerError, match="merges must be"):
            train_wordpiece(HUG, merges)
