"""Unigram training beside sentencepiece's trainer: tokens on held-out text, and time."""

import io
import time
from collections.abc import Iterator
from typing import NamedTuple

from sentencepiece import SentencePieceProcessor, SentencePieceTrainer

from benchmarks.report import Row
from benchmarks.texts import docstrings
from viz.analysis.training.unigram.trainer import train_unigram

BLOCK = 200  # words; every sixth block is held out


class Outcome(NamedTuple):
    tokens: int
    seconds: float


def compare(length: int, size: int) -> tuple[Outcome, Outcome]:
    """Ours, then sentencepiece's. Both get the same words, each with `▁` in front."""
    words = docstrings(length * 3 // 2).split()
    blocks = [words[start : start + BLOCK] for start in range(0, len(words), BLOCK)]
    held_out = [" ".join(block) for block in blocks[::6]]
    corpus = "\n".join(" ".join(block) for n, block in enumerate(blocks) if n % 6)[:length]
    assert len(corpus) == length
    return _ours(corpus, held_out, size), _sentencepiece(corpus, held_out, size)


def _marked(text: str) -> str:
    return " ".join(f"▁{word}" for word in text.split())


def _ours(corpus: str, held_out: list[str], size: int) -> Outcome:
    began = time.process_time()
    pipeline = train_unigram(_marked(corpus), size).loaded.pipeline
    seconds = time.process_time() - began
    return Outcome(sum(len(pipeline.encode(_marked(line))) for line in held_out), seconds)


def _sentencepiece(corpus: str, held_out: list[str], size: int) -> Outcome:
    model = io.BytesIO()
    began = time.process_time()
    SentencePieceTrainer.train(
        sentence_iterator=iter(corpus.splitlines()),
        model_writer=model,
        vocab_size=size,
        # Split at whitespace only, keep every character, and reserve only the unknown token.
        split_by_unicode_script=False,
        split_by_number=False,
        character_coverage=1.0,
        normalization_rule_name="identity",
        bos_id=-1,
        eos_id=-1,
        num_threads=1,
        minloglevel=2,
    )
    seconds = time.process_time() - began
    ids = SentencePieceProcessor(model_proto=model.getvalue()).encode(held_out)
    return Outcome(sum(map(len, ids)), seconds)


def measure() -> Iterator[Row]:
    ours, theirs = compare(300_000, 1_000)
    yield Row(
        "Unigram of 1,000 on 300 KB: tokens of held-out text",
        f"{ours.tokens:,}",
        f"{theirs.tokens:,} (sentencepiece)",
        ours.tokens / theirs.tokens,
    )
    yield Row(
        "Unigram of 1,000 on 300 KB: time to train",
        f"{ours.seconds:.2f} s",
        f"{theirs.seconds:.2f} s (sentencepiece, one thread)",
        ours.seconds / theirs.seconds,
    )
