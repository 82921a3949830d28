"""A training run as view data, for `train-scene.js` to replay.

Words are sent as their final tokens. The browser gets any earlier step by undoing the later merges.
"""

from collections.abc import Iterator
from typing import NamedTuple

from viz.analysis.training import Training
from viz.analysis.training.pairs import Candidate
from viz.render.tokens import TokenViews, View

MOST_SYMBOLS_SHOWN_WHOLE = 300
# A larger corpus is sent as excerpts: its most frequent words, and then one for each other token.
FREQUENT_TOKENS = 20_000
LONGEST_EXCERPT = 24
LONGEST_TOKEN = 32
_DRAWN = ("text", "spelling", "markers", "kind")


class Excerpt(NamedTuple):
    """A word, or part of a long one."""

    ids: list[int]
    occurrences: int
    cut_before: bool = False
    cut_after: bool = False


def training_view(training: Training) -> View:
    pipeline = training.loaded.pipeline
    vocab, views = pipeline.model.vocab, TokenViews(pipeline)

    def bars(candidates: list[Candidate]) -> list[tuple[int, int, int]]:
        return [(vocab[left], vocab[right], count) for left, right, count in candidates]

    words = [Excerpt([vocab[token] for token in word], count) for word, count in training.words]
    symbols = sum(
        len(token.removesuffix(views.spelling.suffix)) for w, _ in training.words for token in w
    )
    whole = symbols <= MOST_SYMBOLS_SHOWN_WHOLE
    tokens = (_token(views, token, token_id) for token, token_id in vocab.items())
    return {
        "tokens": [{key: token[key] for key in _DRAWN if key in token} for token in tokens],
        # By step, from 0. A step's winner is the first of its bars.
        "bars": [*(bars(step.candidates) for step in training.steps), bars(training.remaining)],
        "lengths": [training.length, *(step.length for step in training.steps)],
        "tied": [step.tied for step in training.steps],
        "words": words if whole else list(_excerpts(words)),
        "whole": whole,
        "distinctWords": len(words),
        "notes": training.loaded.notes,
    }


def _token(views: TokenViews, token: str, token_id: int) -> View:
    """Long tokens often differ only at their ends, so it is the middle that is left out."""
    if len(token) <= LONGEST_TOKEN + len(views.spelling.suffix):
        return views.token(token, token_id)
    half = LONGEST_TOKEN // 2
    head = views.token(token[:half])
    tail = views.token(token[-half - len(views.spelling.suffix) :])
    return tail | {key: f"{head[key]}…{tail[key]}" for key in ("text", "spelling")}


def _excerpts(words: list[Excerpt]) -> Iterator[Excerpt]:
    """Every merge is inside some final token, so every step has an example among these."""
    sent = 0
    seen: set[int] = set()
    for word in sorted(words, key=lambda word: -word.occurrences):
        for start in range(0, len(word.ids), LONGEST_EXCERPT):
            end = start + LONGEST_EXCERPT
            ids = word.ids[start:end]
            if sent < FREQUENT_TOKENS or not seen.issuperset(ids):
                sent += len(ids)
                seen.update(ids)
                yield Excerpt(ids, word.occurrences, start > 0, end < len(word.ids))
