"""Training speed, beside the trainer in Hugging Face's `tokenizers`."""

import timeit
from collections.abc import Iterator

from tokenizers import Tokenizer, models, pre_tokenizers, trainers

from benchmarks.report import Row
from benchmarks.texts import docstrings
from viz.analysis.training import train

MERGES = 1_000


def compare(text: str, split: str, symbols: str) -> tuple[float, float]:
    """The best of three runs, in seconds: ours, then the library's."""
    lines = text.splitlines(keepends=True)  # so that the library can use every core

    def library() -> None:
        tokenizer = Tokenizer(models.BPE())
        if symbols == "bytes":
            tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
            alphabet = pre_tokenizers.ByteLevel.alphabet()
        else:
            tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
            alphabet = [character for character in set(text) if not character.isspace()]
        size = len(alphabet) + MERGES
        trainer = trainers.BpeTrainer(
            vocab_size=size, initial_alphabet=alphabet, show_progress=False
        )
        tokenizer.train_from_iterator(lines, trainer)
        assert tokenizer.get_vocab_size() == size

    def ours() -> None:
        assert len(train(text, MERGES, split, symbols).steps) == MERGES

    first, second = (
        min(timeit.repeat(run, "gc.enable()", repeat=3, number=1)) for run in (ours, library)
    )
    return first, second


def measure() -> Iterator[Row]:
    text = docstrings()
    for split, symbols in (("whitespace", "characters"), ("gpt2", "bytes")):
        ours, beside = compare(text, split, symbols)
        name = f"Train {MERGES:,} merges on 1 MB, {symbols}"
        yield Row(
            name, f"{ours:.2f} s", f"{beside:.2f} s (tokenizers 0.23.3)", ours / beside, "at most 5"
        )
