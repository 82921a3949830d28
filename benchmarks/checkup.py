"""How long the check-up takes, and a search of a large vocabulary."""

from functools import partial

from benchmarks.report import Row
from benchmarks.timing import best_seconds
from viz.analysis.checkup import check
from viz.analysis.vocabulary.index import Vocabulary
from viz.analysis.vocabulary.search import Query, search
from viz.loading import load

GPT2, XLMR = "openai-community/gpt2", "FacebookAI/xlm-roberta-base"
SEARCHES = {
    "text `a`, which most Latin tokens hold": Query("a"),
    "a regex that finds none": Query(r"\d{40}", "regex"),
}


def measure() -> list[Row]:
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
    seconds = {
        name: best_seconds(lambda _, job=job: job(), repeats=3) for name, job in jobs.items()
    }
    return [Row(name, f"{taken * 1000:,.0f} ms") for name, taken in seconds.items()]
