"""A corpus comparison at 1 MB and at 10 MB: time should grow in step, and memory not at all."""

import csv
import io
import random
import time
import tracemalloc

from benchmarks.report import Row
from viz.analysis.compare import CorpusRun
from viz.analysis.corpus import read_corpus, sample_corpus
from viz.loading import load

TOKENIZER = "quark-0.5m"
MB = 2**20


def corpus_file(size: int) -> bytes:
    """A CSV made from the sample's words.

    Half of its words are new. That is the worst case: the bounded cache of words fills up within
    the first megabyte, and both sizes are measured at its ceiling.
    """
    rng = random.Random(0)
    words = {group: " ".join(lines).split() for group, lines in sample_corpus().groups.items()}

    def word(known: list[str]) -> str:
        if rng.random() < 0.5:
            return rng.choice(known)
        return "".join(rng.choice(rng.choice(known)) for _ in range(6))

    data = io.BytesIO()
    writer = csv.writer(io.TextIOWrapper(data, "utf-8", newline="", write_through=True))
    writer.writerow(words)
    while data.tell() < size:
        writer.writerow(" ".join(word(known) for _ in range(12)) for known in words.values())
    return data.getvalue()


def cost(size: int) -> tuple[float, float]:
    """Seconds to read and compare, and the most MB that comparing holds beside the corpus."""
    data = corpus_file(size)
    pipelines = {TOKENIZER: load(TOKENIZER).pipeline}
    start = time.process_time()
    groups = read_corpus(data, "corpus.csv").groups
    CorpusRun(pipelines, groups).advance()
    seconds = time.process_time() - start

    # A second run, with an empty cache, as tracing memory slows everything down.
    pipelines = {TOKENIZER: load(TOKENIZER).pipeline}
    tracemalloc.start()
    CorpusRun(pipelines, groups).advance()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return seconds, peak / MB


def measure() -> list[Row]:
    costs = zip(("time", "memory"), ("s", "MB"), cost(10 * MB), cost(MB), strict=True)
    return [
        Row(
            f"Compare {TOKENIZER} on 10 MB: {what}",
            f"{large:.1f} {unit}",
            f"{small:.1f} {unit} (1 MB)",
            large / small,
        )
        for what, unit, large, small in costs
    ]
