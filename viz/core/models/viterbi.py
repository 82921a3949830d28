"""The loop of Unigram: Viterbi's search for the path whose scores add up to the most.

The textbook (`encode_unigram` in `viz/textbook.py`) tries every start for every end. That takes
time in the square of the word's length, and a word can be a whole page. `viterbi` makes the same
choices, but is given only the pieces that exist. Here are those of `hug`:

>>> h, hu, u, ug, g = (0, 1, -3.0), (0, 2, -3.0), (1, 2, -2.0), (1, 3, -2.0), (2, 3, -3.0)
>>> totals, starts = viterbi([h, hu, u, ug, g], 3)
>>> totals, read_back(starts)
((0.0, -3.0, -3.0, -5.0), [(0, 1), (1, 3)])
"""

from collections.abc import Iterable, Sequence

from viz.core.aligned import Span

# A piece in the lattice: its start, its end and its score.
Edge = tuple[int, int, float]

UNREACHED = -1

# For each position in a word, the best path that ends there: its total, and where its last piece
# starts. These are plain tuples, which the garbage collector skips, since the cache keeps many.
BestPaths = tuple[tuple[float, ...], tuple[int, ...]]


def viterbi(lattice: Iterable[Edge], length: int) -> BestPaths:
    """The pieces come in order of start, so the best path to a piece is settled before its turn."""
    totals = [0.0] * (length + 1)
    starts = [UNREACHED] * (length + 1)
    for start, end, score in lattice:
        total = totals[start] + score
        if starts[end] == UNREACHED or total > totals[end]:  # a tie keeps the longer piece
            totals[end] = total
            starts[end] = start
    return tuple(totals), tuple(starts)


def read_back(starts: Sequence[int]) -> list[Span]:
    """The pieces of the best path through the whole word, found from the last to the first."""
    path = []
    end = len(starts) - 1
    while end > 0:
        start = starts[end]
        path.append((start, end))
        end = start
    path.reverse()
    return path
