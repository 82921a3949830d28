"""The loop of byte-pair encoding, which every model that merges pairs runs.

The textbook (`encode_bpe` in `viz/textbook.py`) looks at all neighbours, merges the pair of lowest
rank, and looks again. That takes time in the square of the word's length, and a word can be a whole
page. `merge_pairs` takes the same steps, but keeps the pairs in a queue and looks again only beside
each merge:

>>> ranks = {("u", "g"): 0, ("u", "n"): 1, ("h", "ug"): 2}
>>> merge_pairs(list("hugs"), ranks.get, lambda left, right, rank: left + right)
(['hug', None, None, 's'], [(0, 1, 2), (2, 0, 1)])
"""

from collections.abc import Callable, Sequence
from heapq import heapify, heappop, heappush
from itertools import pairwise
from typing import Any, TypeVar

S = TypeVar("S")  # a symbol: its id or its text

# A merge that took place: its rank, then the slots of its left and right symbols.
Applied = tuple[int, int, int]


def merge_pairs(
    symbols: Sequence[S],
    rank_of: Callable[[tuple[S, S]], int | None],
    join: Callable[[S, S, int], S],
) -> tuple[list[S | None], list[Applied]]:
    """Merge until no pair has a rank. `join` gives the symbol for a pair and their rank.

    Each symbol starts in a slot of its own. A merge puts the new symbol in its left symbol's slot,
    and None in the other. The result is the slots, and the merges in order.
    """
    count = len(symbols)
    slots: list[Any] = list(symbols)
    # The slots in use form a linked list.
    before = [*range(-1, count)]
    after = [*range(1, count + 1)]
    # The rank of the pair that starts at each slot, and those pairs as candidates for a merge.
    ranks = [*map(rank_of, pairwise(slots)), None]
    candidates = [(rank, left) for left, rank in enumerate(ranks) if rank is not None]
    heapify(candidates)

    merges = []
    while candidates:
        rank, left = heappop(candidates)  # the lowest rank; on a tie, the first
        if ranks[left] != rank:
            continue  # one of the two has merged with another neighbour since
        right = after[left]
        merges.append((rank, left, right))
        slots[left] = merged = join(slots[left], slots[right], rank)
        slots[right] = ranks[left] = ranks[right] = None

        previous, following = before[left], after[right]
        after[left], before[following] = following, left
        # The new symbol forms a new pair with each of its neighbours.
        if previous >= 0:
            ranks[previous] = new_rank = rank_of((slots[previous], merged))
            if new_rank is not None:
                heappush(candidates, (new_rank, previous))
        if following < count:
            ranks[left] = new_rank = rank_of((merged, slots[following]))
            if new_rank is not None:
                heappush(candidates, (new_rank, left))
    return slots, merges
