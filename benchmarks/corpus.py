"""`viz.compare` beside the reference library, and at 1 MB and 10 MB.

With ten times the corpus, time should grow in step, and memory not at all.
"""

import csv
import os
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

from tokenizers import Tokenizer

import viz
from benchmarks.library import path_of
from benchmarks.report import Row
from benchmarks.texts import paragraphs
from benchmarks.timing import best_seconds, peak_bytes
from viz.analysis.corpus import sample_corpus

NAMES = ("GPT-2", "BERT", "XLM-R")
SMALL_TOKENIZER = "quark-0.5m"
MB = 2**20


def beside_encode_batch(name: str, lines: list[str]) -> Row:
    """Each run starts from a tokenizer that has nothing cached."""
    path = path_of(name)
    ours = best_seconds(lambda ours: viz.compare({name: ours}, lines), lambda: viz.load(path), 3)
    theirs = best_seconds(
        lambda reference: reference.encode_batch(lines, add_special_tokens=False),
        lambda: Tokenizer.from_file(path),
        3,
    )
    return Row(
        f"`viz.compare`, {name}, {len(lines):,} paragraphs of docstrings (1 MB)",
        f"{ours:.2f} s",
        f"{theirs:.2f} s (`encode_batch`, one thread)",
        ours / theirs,
    )


def write_corpus(path: Path, size: int) -> None:
    """A CSV made from the sample's words, half of them shuffled into new ones: the worst case."""
    rng = random.Random(0)
    words = {group: " ".join(lines).split() for group, lines in sample_corpus().groups.items()}

    def word(known: list[str]) -> str:
        if rng.random() < 0.5:
            return rng.choice(known)
        return "".join(rng.choice(rng.choice(known)) for _ in range(6))

    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(words)
        while file.tell() < size:
            writer.writerow(" ".join(word(known) for _ in range(12)) for known in words.values())


def cost(size: int) -> tuple[float, float]:
    """Seconds to read and compare a file, and the most MB that doing so holds."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "corpus.csv")
        write_corpus(path, size)

        def run() -> object:
            return viz.compare({SMALL_TOKENIZER: viz.load(SMALL_TOKENIZER)}, path)

        return best_seconds(lambda _: run(), repeats=1), peak_bytes(run) / MB


def scaling() -> Iterator[Row]:
    costs = zip(("time", "memory"), ("s", "MB"), cost(10 * MB), cost(MB), strict=True)
    for what, unit, large, small in costs:
        yield Row(
            f"Compare {SMALL_TOKENIZER} on 10 MB: {what}",
            f"{large:.1f} {unit}",
            f"{small:.1f} {unit} (1 MB)",
            large / small,
        )


def measure() -> list[Row]:
    os.environ["TOKENIZERS_PARALLELISM"] = "false"
    return [*(beside_encode_batch(name, paragraphs()) for name in NAMES), *scaling()]
