"""A BPE or WordPiece run as view data, for `replay.js`.

Words are sent as their final tokens. The browser gets any earlier step by undoing the later merges.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypedDict

from viz.analysis.training.bpe.ties import TieRule
from viz.analysis.training.bpe.trainer import Training
from viz.analysis.training.history import History
from viz.analysis.training.pairs import Candidate
from viz.analysis.training.wordpiece.scores import ScoredPair
from viz.analysis.training.wordpiece.trainer import WordPieceTraining
from viz.render.train.tokens import TokenTable, TrainToken

MOST_SYMBOLS_SHOWN_WHOLE = 300
# A larger corpus is sent as excerpts: its most frequent words, and then one for each other token.
FREQUENT_TOKENS = 20_000
LONGEST_EXCERPT = 24


# A long run has 100,000 bars and excerpts, so these two travel as lists and not as objects.
class Bar(NamedTuple):
    """A pair's tokens, and its score: its count over the product of the other two numbers."""

    left: int
    right: int
    occurrences: int
    left_occurrences: int = 1  # only WordPiece divides
    right_occurrences: int = 1


class Excerpt(NamedTuple):
    """A word, or part of a long one."""

    tokens: list[int]
    occurrences: int
    cut_before: bool = False
    cut_after: bool = False


class MergeRun(TypedDict):
    model: Literal["bpe", "wordpiece"]
    ties: TieRule | None  # None for someone's own merges, which may break ties in any way
    tokens: list[TrainToken]  # the learned ones come first, each at its step
    startSize: int
    bars: list[list[Bar]]  # by step, from 0; a step's winner is its first
    tied: list[int]
    mostFrequent: list[Bar]  # for WordPiece: the pair that BPE would take at each step
    lengths: list[int]
    words: list[Excerpt]
    whole: bool
    distinctWords: int


def merge_view(run: Training | WordPieceTraining, history: History) -> MergeRun:
    table = TokenTable(history)
    for step in run.steps:
        table.index(step.token)

    def bar(pair: Candidate | ScoredPair) -> Bar:
        return Bar(table.index(pair.left), table.index(pair.right), *pair[2:])

    words = [Excerpt(list(map(table.index, word)), count) for word, count in run.words]
    whole = _starting_symbols(run) <= MOST_SYMBOLS_SHOWN_WHOLE
    tops = [*(step.candidates for step in run.steps), run.remaining]
    frequent = [s.most_frequent for s in run.steps] if isinstance(run, WordPieceTraining) else []
    return {
        "model": "wordpiece" if isinstance(run, WordPieceTraining) else "bpe",
        "ties": run.ties if isinstance(run, Training) else "first",
        "tokens": table.tokens,
        "startSize": history.model.size - len(run.steps),
        "bars": [list(map(bar, top)) for top in tops],
        "tied": [step.tied for step in run.steps],
        "mostFrequent": list(map(bar, frequent)),
        "lengths": [run.length, *(step.length for step in run.steps)],
        "words": words if whole else list(_excerpts(words)),
        "whole": whole,
        "distinctWords": len(words),
    }


def _starting_symbols(run: Training | WordPieceTraining) -> int:
    """How many symbols the distinct words have before any merge."""
    widths: dict[str, int] = {}
    for step in run.steps:
        widths[step.token] = widths.get(step.left, 1) + widths.get(step.right, 1)
    return sum(widths.get(token, 1) for word, _ in run.words for token in word)


def _excerpts(words: list[Excerpt]) -> Iterator[Excerpt]:
    """Every merge is inside some final token, so every step has an example among these."""
    sent = 0
    seen: set[int] = set()
    for word in sorted(words, key=lambda word: -word.occurrences):
        for start in range(0, len(word.tokens), LONGEST_EXCERPT):
            end = start + LONGEST_EXCERPT
            tokens = word.tokens[start:end]
            if sent < FREQUENT_TOKENS or not seen.issuperset(tokens):
                sent += len(tokens)
                seen.update(tokens)
                yield Excerpt(tokens, word.occurrences, start > 0, end < len(word.tokens))
