"""Each tie rule against the program that follows it."""

import io
import json
import random
from itertools import pairwise

import pytest
from subword_nmt.learn_bpe import learn_bpe
from tokenizers import Tokenizer, models, pre_tokenizers, trainers

from viz.analysis.training import train
from viz.core.errors import TokenizerError


def random_texts(seed, amount=60):
    rng = random.Random(seed)
    for _ in range(amount):
        letters = rng.choice(["ab ", "aab  ", "abcde  ", "aZé😀1. "])
        yield "ab " + "".join(rng.choices(letters, k=rng.randint(1, 200)))


def merges_of(run):
    return [(step.left, step.right) for step in run.steps]


def test_greatest_equals_subword_nmt():
    for text in random_texts("subword-nmt"):
        ours = merges_of(train(text, 40, end_of_word="</w>", ties="greatest"))
        codes = io.StringIO()
        learn_bpe(io.StringIO(text), codes, len(ours), min_frequency=1)
        assert [tuple(line.split()) for line in codes.getvalue().splitlines()[1:]] == ours


@pytest.mark.parametrize("symbols", ["characters", "bytes"])
def test_lowest_ids_equals_the_librarys_trainer(symbols):
    for text in random_texts(symbols):
        library = Tokenizer(models.BPE())
        if symbols == "bytes":
            library.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
            split, alphabet, special = "gpt2", pre_tokenizers.ByteLevel.alphabet(), []
        else:
            library.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
            split, alphabet, special = "whitespace", list(set(text) - {" "}), ["<unk>"]
        trainer = trainers.BpeTrainer(
            vocab_size=len(alphabet) + len(special) + 40,
            initial_alphabet=alphabet,
            special_tokens=special,
            show_progress=False,
        )
        library.train_from_iterator([text], trainer)
        run = train(text, 40, split, symbols, ties="lowest_ids")
        model = json.loads(library.to_str())["model"]
        assert merges_of(run) == list(map(tuple, model["merges"]))
        assert run.loaded.pipeline.model.vocab == model["vocab"]


def test_greatest_compares_bytes_and_not_their_spellings():
    # A space is below `a`, but its spelling `Ġ` is above.
    assert merges_of(train("ab c", 1, "gpt2", "bytes", ties="greatest")) == [("a", "b")]
    for text in random_texts("bytes", 20):
        run = train(text, 1, "none", "bytes", ties="greatest")
        pairs = list(pairwise(text.encode()))
        left, right = max(pairs, key=lambda pair: (pairs.count(pair), pair))
        vocab = run.loaded.pipeline.model.vocab
        assert [vocab[symbol] for symbol in merges_of(run)[0]] == [left, right]


def test_an_unknown_rule_is_refused():
    with pytest.raises(TokenizerError, match="'first', 'greatest', 'lowest_ids', not 'last'"):
        train("ab", ties="last")
