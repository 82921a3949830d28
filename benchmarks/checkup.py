"""How long the check-up takes, and a search of a large vocabulary.

Run it with `python -m benchmarks.checkup`. The times are processor time, best of three.
"""

import time
import timeit
from collections.abc import Callable
from functools import partial

from viz.analysis.checkup import check
from viz.analysis.vocabulary.index import Vocabulary
from viz.analysis.vocabulary.search import Query, search
from viz.loading import load

GPT2, XLMR = "openai-community/gpt2", "FacebookAI/xlm-roberta-base"
SEARCHES = {
    "text `ing`": Query("ing"),
    "text `a`, which most Latin tokens hold": Query("a"),
    "a regex that finds tokens": Query(r"^ ?\d{4}$", "regex"),
    "a regex that finds none": Query(r"\d{40}", "regex"),
    "kind and script": Query(kind="start", script="Arabic"),
    "an id": Query("123456", "id"),
}


def best(run: Callable[[], object]) -> float:
    return min(timeit.repeat(run, "gc.enable()", timer=time.process_time, repeat=3, number=1))


def measure() -> list[dict[str, object]]:
    gpt2, xlmr = load(GPT2), load(XLMR)
    vocabulary = Vocabulary(xlmr.pipeline)
    jobs = {
        "Check-up of GPT-2": partial(check, gpt2),
        "Check-up of XLM-R": partial(check, xlmr),
        "Reading XLM-R's vocabulary, once": partial(Vocabulary, xlmr.pipeline),
        **{
            f"Searching XLM-R by {name}": partial(search, vocabulary, query)
            for name, query in SEARCHES.items()
        },
    }
    return [{"measure": name, "ours": f"{best(job) * 1000:,.0f} ms"} for name, job in jobs.items()]


if __name__ == "__main__":
    for row in measure():
        print(f"{row['measure']}: {row['ours']}")
