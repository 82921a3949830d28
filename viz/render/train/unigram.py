"""A Unigram run as view data, for `unigram-scene.js`. It has few steps, so each is sent whole."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal, TypedDict

from viz.analysis.training.bpe.trainer import CANDIDATES_KEPT
from viz.analysis.training.history import History
from viz.analysis.training.unigram.lattice import Lattice
from viz.analysis.training.unigram.trainer import Pruning, UnigramTraining, log_probabilities
from viz.render.train.tokens import TokenTable, TrainToken

MOST_WORDS = 30
MOST_PIECES = 60
_WORDS_SEARCHED = 300  # of a larger corpus, for examples
_DEAREST_SHOWN = 3


class Cost(TypedDict):
    piece: int
    cost: float
    occurrences: int  # of its text in the corpus, which breaks ties
    goes: bool  # it is removed at this step
    instead: list[int]  # the best path through the piece's own text, without it


class Path(TypedDict):
    pieces: list[int]
    occurrences: int
    loss: float  # of one occurrence


class CountedPiece(TypedDict):
    piece: int
    count: int


class PruningView(TypedDict):
    size: int
    loss: float
    removed: int  # how many pieces go
    tied: int  # how many share the least cost
    cheapest: list[int]  # the first of those
    equallyRare: int  # how many of them occur as seldom as the first
    costs: list[Cost]  # the least, then the greatest
    costsLeftOut: int  # between those
    paths: list[Path]
    pieces: list[CountedPiece]  # the most probable
    piecesLeftOut: int
    total: int  # a piece's probability is its count over this


class UnigramRun(TypedDict):
    model: Literal["unigram"]
    tokens: list[TrainToken]
    steps: list[PruningView]  # the last is the finished vocabulary
    distinctWords: int


def unigram_view(run: UnigramTraining, history: History) -> UnigramRun:
    table = TokenTable(history)
    few = len(run.words) <= MOST_WORDS
    words = list(run.words.items()) if few else run.words.most_common(_WORDS_SEARCHED)
    return {
        "model": "unigram",
        "tokens": table.tokens,
        "steps": [
            _step_view(step, words, run.occurrences, table) for step in (*run.steps, run.final)
        ],
        "distinctWords": len(run.words),
    }


def _step_view(
    step: Pruning, words: list[tuple[str, int]], occurrences: Mapping[str, int], table: TokenTable
) -> PruningView:
    scores = log_probabilities(step.counts)
    removed = set(step.removed)

    def cost(piece: str, amount: float) -> Cost:
        others = {other for other in scores if other in piece and other != piece}
        instead, _ = Lattice(piece, others).best_path(scores)
        return Cost(
            piece=table.index(piece),
            cost=amount,
            occurrences=occurrences[piece],
            goes=piece in removed,
            instead=list(map(table.index, instead)),
        )

    paths = [(*Lattice(word, scores).best_path(scores), count) for word, count in words]
    if len(paths) > MOST_WORDS:  # the words that are about to change, then those that are cut up
        paths.sort(key=lambda path: (removed.isdisjoint(path[0]), len(path[0]) == 1))
    shown = step.costs
    if len(shown) > CANDIDATES_KEPT:
        shown = shown[: CANDIDATES_KEPT - _DEAREST_SHOWN] + shown[-_DEAREST_SHOWN:]
    pieces = Counter(step.counts).most_common(MOST_PIECES)
    cheapest = [piece for piece, amount in step.costs if amount == step.costs[0].cost]
    return {
        "size": step.size,
        "loss": step.loss,
        "removed": len(removed),
        "tied": len(cheapest),
        "cheapest": list(map(table.index, cheapest[:MOST_PIECES])),
        "equallyRare": sum(occurrences[piece] == occurrences[cheapest[0]] for piece in cheapest),
        "costs": [cost(*removal) for removal in shown],
        "costsLeftOut": len(step.costs) - len(shown),
        "paths": [
            Path(pieces=list(map(table.index, path)), occurrences=count, loss=-total)
            for path, total, count in paths[:MOST_WORDS]
        ],
        "pieces": [CountedPiece(piece=table.index(piece), count=count) for piece, count in pieces],
        "piecesLeftOut": len(step.counts) - len(pieces),
        "total": sum(step.counts.values()),
    }
