"""A class typing at once, and one visitor typing while another runs a heavy job."""

import random
import statistics
import time
from concurrent.futures import ThreadPoolExecutor

from tokenizers import Tokenizer

from benchmarks.report import Row, percentile
from benchmarks.texts import docstrings, prose
from benchmarks.visitors import GPT2, KEYS_PER_SECOND, Typist, Visitor, megabytes
from tests.hub import hub_file
from tests.serving import Server

XLMR = "FacebookAI/xlm-roberta-base"
VISITORS = 60
KEYS = 60 * KEYS_PER_SECOND


def whole_class(server: Server):
    typists = [Typist(server.port, number) for number in range(VISITORS)]
    began = time.monotonic() + 1

    def type_all(number):
        start = began + number / VISITORS / KEYS_PER_SECOND
        return typists[number].type(start, lambda keys: keys < KEYS)

    with ThreadPoolExecutor(VISITORS) as pool:
        waits = [wait for each in pool.map(type_all, range(VISITORS)) for wait in each]
    reference = Tokenizer.from_file(hub_file(GPT2))
    right = sum(
        typist.parts["view.trace"][1]["summary"]["ids"] == reference.encode(typist.text).ids
        for typist in typists
    )
    name = f"{VISITORS} visitors typing"
    yield Row(f"{name}: key to result, p95", f"{percentile(waits, 95):.2f} s")
    yield Row(f"{name}: final results right", f"{right} of {VISITORS}")
    yield Row(f"{name}: memory after a minute", f"{sum(megabytes(server.process.pid)):.0f} MB")


def heavy_jobs(visitor: Visitor):
    long_text = (prose() + prose()[::-1])[:200_000]
    corpus = docstrings()
    words = corpus.split()
    pick = random.Random(0).choices
    lines = "\n".join(" ".join(pick(words, k=16)) for _ in range(110_000)).encode()[:10_000_000]
    small, large = visitor.keep(corpus.encode()), visitor.keep(lines)
    ask = visitor.ask
    return {
        "a regex search": lambda: ask(
            "vocabulary", tokenizer=XLMR, by="regex", search=r"(\w)\1{9}"
        ),
        "a large export": lambda: ask(
            "explore", "export", {"format": "json"}, tokenizer=XLMR, text=long_text
        ),
        "a training": lambda: ask("train", file=small, form="text", merges="10000"),
        "a 10 MB comparison": lambda: ask(
            "compare", tokenizers=GPT2, view="corpus", upload=large, upload_name="corpus.txt"
        ),
        "a check-up": lambda: ask("checkup", tokenizer=XLMR),
        "a 200,000-character paste": lambda: ask("explore", tokenizer=XLMR, text=long_text),
    }


def neighbours(server: Server):
    other = Visitor(server.port)
    other.ask("explore", tokenizer=XLMR)
    for number, (name, job) in enumerate(heavy_jobs(other).items()):
        typist = Typist(server.port, VISITORS + number)
        alone = statistics.median(typist.type(time.monotonic(), lambda keys: keys < 25))
        typist.source = typist.source[500:]
        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(job)
            waits = typist.type(time.monotonic(), lambda _, running=running: not running.done())
            running.result()
        median = statistics.median(waits)
        yield Row(
            f"Another visitor's key during {name}: median (worst)",
            f"{median * 1000:.0f} ms ({max(waits) * 1000:.0f} ms)",
            f"{alone * 1000:.0f} ms (alone)",
            median / alone,
        )


def measure():
    with Server() as server:
        yield from whole_class(server)
        yield from neighbours(server)
