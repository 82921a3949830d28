"""How long the check-up takes, how soon its first finding comes, and a vocabulary's search."""

import os
import pickle
from functools import partial

from benchmarks.report import Row
from benchmarks.timing import best_seconds
from tests.real_files import real_file
from viz.analysis.checkup import check, examine
from viz.analysis.vocabulary.index import Vocabulary
from viz.analysis.vocabulary.search import Query, search
from viz.loading import Loaded, load, parts

TOKENIZERS = {
    "GPT-2": "openai-community/gpt2",
    "XLM-R": "FacebookAI/xlm-roberta-base",
    "o200k": "o200k_base",
}
SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"
ADDED_TOKENS = 1_500
SEARCHES = {
    "text `a`, which most Latin tokens hold": Query("a"),
    "a regex that finds none": Query(r"\d{40}", "regex"),
}


def first_finding(loaded: Loaded, _: object) -> object:
    """With the copy that a worker process needs, as on the page."""
    return next(examine(pickle.loads(pickle.dumps(loaded))), None)


def with_added_tokens(loaded: Loaded) -> Loaded:
    """Its own commonest pieces of words as added tokens, which cut into most other tokens."""
    pipeline = loaded.pipeline
    vocab = pipeline.model.vocab
    pieces = [token for token in vocab if len(token) > 1 and token.isascii() and token.isalpha()]
    more = [parts.added_token(piece, vocab[piece], False) for piece in pieces[:ADDED_TOKENS]]
    return Loaded("", pipeline.replace(added_tokens=pipeline.document["added_tokens"] + more))


def searches(xlmr: Loaded) -> list[Row]:
    vocabulary = Vocabulary(xlmr.pipeline)
    jobs = {"Reading XLM-R's vocabulary, once": partial(Vocabulary, xlmr.pipeline)} | {
        f"Searching XLM-R by {name}": partial(search, vocabulary, query)
        for name, query in SEARCHES.items()
    }
    seconds = {
        name: best_seconds(lambda _, job=job: job(), repeats=3) for name, job in jobs.items()
    }
    return [Row(name, f"{taken * 1000:,.0f} ms") for name, taken in seconds.items()]


def measure() -> list[Row]:
    os.environ["TIKTOKEN_CACHE_DIR"] = str(real_file("tiktoken-cache"))
    loaded = {label: load(name) for label, name in TOKENIZERS.items()}
    loaded[f"SmolLM2 with {ADDED_TOKENS:,} added tokens"] = with_added_tokens(load(SMOL))
    rows = []
    for label, each in loaded.items():
        seconds = best_seconds(lambda _, each=each: check(each), repeats=3)
        rows.append(Row(f"Check-up of {label}", f"{seconds:.1f} s"))
    for label in ("XLM-R", "o200k"):
        seconds = best_seconds(partial(first_finding, loaded[label]), repeats=3)
        rows.append(Row(f"First finding for {label}", f"{seconds:.1f} s"))
    return rows + searches(loaded["XLM-R"])
