"""Unigram training: start from many pieces, remove those that matter least, and repeat.

Each piece has a probability, and a word's is the product along its best path. The corpus's loss is
minus the sum of its words' log probabilities. A piece's cost is what removing it adds to the loss.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import log
from numbers import Integral
from typing import NamedTuple

from viz.analysis.training.corpus import TrainingCorpus, count_words
from viz.analysis.training.document import SPACES_DISCARDED, assemble, unknown_token
from viz.analysis.training.scheme import Scheme
from viz.analysis.training.unigram.lattice import Lattice
from viz.analysis.training.unigram.substrings import frequent_substrings
from viz.core.errors import TokenizerError, quote
from viz.core.spec import Document
from viz.loading import Loaded
from viz.progress import Progress

# Finding a word's costs takes time by the square of its length, so a long one is cut in parts.
LONGEST_WORD = 32
_COST_DIGITS = 6  # costs that agree this far are equal but for rounding
_SPACES_DISCARDED = f"{SPACES_DISCARDED} GPT-2's split keeps them apart."


class Removal(NamedTuple):
    piece: str
    cost: float


@dataclass(frozen=True, slots=True)
class Pruning:
    """With `size` pieces the corpus's loss was `loss`, and the pieces in `removed` cost least."""

    size: int
    loss: float
    removed: list[str]
    costs: list[Removal] = field(repr=False)  # of every piece but the characters, the least first
    counts: dict[str, int] = field(repr=False)  # a piece's probability is its share of these


@dataclass(frozen=True, eq=False)
class UnigramTraining:
    steps: list[Pruning]
    loaded: Loaded
    final: Pruning  # the finished vocabulary, from which nothing is removed
    words: Counter[str] = field(repr=False)
    occurrences: dict[str, int] = field(repr=False)  # of each piece in the corpus


def train_unigram(
    corpus: TrainingCorpus,
    size: int = 50,
    split: str = "whitespace",
    special_tokens: Sequence[str] = (),
    progress: Progress | None = None,
) -> UnigramTraining:
    """Learn a vocabulary of `size` tokens, the unknown and special ones included."""
    if isinstance(size, bool) or not isinstance(size, Integral):
        raise TokenizerError(f"size must be a whole number, not {quote(size)}")
    scheme = Scheme(split, "characters", "", special_tokens)
    words = _cut_long_words(count_words(corpus, scheme))
    unknown = unknown_token("\n".join(words))
    reserved = len({unknown, *scheme.special_tokens})
    _check_room(size, reserved, words)
    wanted = size - reserved

    seeds = frequent_substrings(words, wanted)
    lattices = {Lattice(word, seeds): count for word, count in words.items()}
    plan = _removals_by_step(len(seeds), wanted)
    counts = seeds
    steps: list[Pruning] = []
    for amount in plan:
        loss, costs, uses = _assess(lattices, counts, seeds)
        removed = [piece for piece, _ in costs[:amount]]
        steps.append(Pruning(len(counts) + reserved, loss, removed, costs, counts))
        # Estimate again from the best paths. Adding one leaves an unused piece a chance.
        gone = set(removed)
        counts = {piece: uses[piece] + 1 for piece in counts if piece not in gone}
        for lattice in lattices:
            lattice.keep(counts)
        if progress:
            progress(len(steps) / len(plan))

    loss, costs, _ = _assess(lattices, counts, seeds)
    final = Pruning(len(counts) + reserved, loss, [], costs, counts)
    notes = [_SPACES_DISCARDED] if scheme.split == "whitespace" else []
    if final.size < size:
        notes.append(f"The corpus has pieces for only {final.size:,} of {size:,} tokens.")
    model = unigram_model(log_probabilities(counts), unknown)
    loaded = assemble("trained-unigram", model, scheme, notes)
    return UnigramTraining(steps, loaded, final, words, seeds)


def log_probabilities(counts: Mapping[str, int]) -> dict[str, float]:
    total = sum(counts.values())
    return {piece: log(count / total) for piece, count in counts.items()}


def unigram_model(scores: Mapping[str, float], unknown: str) -> Document:
    """The `model` of a tokenizer.json. After the unknown token, ids go by falling probability."""
    pieces = sorted(scores.items(), key=lambda entry: -entry[1])
    vocab = [[unknown, 0.0], *map(list, pieces)]
    return {"type": "Unigram", "unk_id": 0, "vocab": vocab, "byte_fallback": False}


def _assess(
    lattices: Mapping[Lattice, int], counts: Mapping[str, int], seeds: Mapping[str, int]
) -> tuple[float, list[Removal], Counter[str]]:
    """The loss, each piece's cost from the least, and how often the best paths use each piece.

    Characters are never removed, so that every word keeps a path. Of pieces that cost the same,
    the one that is rarer in the corpus comes first.
    """
    scores = log_probabilities(counts)
    loss = 0.0
    costs = {piece: 0.0 for piece in counts if len(piece) > 1}
    uses: Counter[str] = Counter()
    for lattice, count in lattices.items():
        path, total = lattice.best_path(scores)
        loss -= count * total
        for piece in path:
            uses[piece] += count
        for piece in costs.keys() & path:
            costs[piece] += count * (total - lattice.best_total_without(piece, scores))
    removals = [Removal(piece, round(cost, _COST_DIGITS)) for piece, cost in costs.items()]
    removals.sort(key=lambda removal: (removal.cost, seeds[removal.piece]))
    return loss, removals, uses


def _removals_by_step(pieces: int, wanted: int) -> list[int]:
    """A quarter of the excess goes at each step, so a small vocabulary loses one at a time."""
    plan = []
    while (excess := pieces - wanted) > 0:
        plan.append(min(excess, max(excess // 4, wanted // 25, 1)))
        pieces -= plan[-1]
    return plan


def _cut_long_words(words: Counter[str]) -> Counter[str]:
    parts: Counter[str] = Counter()
    for word, count in words.items():
        for start in range(0, len(word), LONGEST_WORD):
            parts[word[start : start + LONGEST_WORD]] += count
    return parts


def _check_room(size: int, reserved: int, words: Iterable[str]) -> None:
    characters = len(set().union(*words))
    if size < characters + reserved:
        others = "the unknown token" if reserved == 1 else "the unknown and special tokens"
        raise TokenizerError(
            f"size must be at least {characters + reserved:,}, to hold the corpus's "
            f"{characters:,} characters and {others}, not {size:,}"
        )
