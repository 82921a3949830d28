"""`merges.last_merge` for a large vocabulary, with all tokens of one length as rows of an array.

On the way to a token, only shorter tokens are made. So lengths are taken in rising order, and
each is encoded with the merges found so far. A token is known here by its place in order of rank.
"""

import secrets

import numpy as np
from numpy.typing import NDArray

Ranks = NDArray[np.int64]
_NONE = np.iinfo(np.int64).max
_FREE = -1


class _MergeTable:
    """The token that each pair makes: a hash table that takes whole arrays of pairs at once.

    A pair whose slot is taken goes in the next free one.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._bits = size.bit_length() + 2  # so that most slots stay free
        self._multiplier = secrets.randbits(63) | 1  # which no file can be made to defeat
        self._pairs = np.full(2**self._bits + size, _FREE)
        self._made = np.full(len(self._pairs), _NONE)

    def add(self, left: Ranks, right: Ranks, made: Ranks) -> None:
        pairs, slots = self._hash(left, right)
        while len(pairs):
            is_free = self._pairs[slots] == _FREE
            self._pairs[slots[is_free]] = pairs[is_free]  # of two that want one slot, one gets it
            placed = self._pairs[slots] == pairs
            self._made[slots[placed]] = made[placed]
            pairs, slots, made = pairs[~placed], slots[~placed] + 1, made[~placed]

    def made_by(self, left: Ranks, right: Ranks) -> Ranks:
        pairs, slots = self._hash(left.ravel(), right.ravel())
        seeking = np.flatnonzero(self._holds_another(slots, pairs))
        while len(seeking):
            slots[seeking] += 1
            seeking = seeking[self._holds_another(slots[seeking], pairs[seeking])]
        return self._made[slots].reshape(left.shape)

    def _holds_another(self, slots: Ranks, pairs: Ranks) -> NDArray[np.bool_]:
        held = self._pairs[slots]
        is_other: NDArray[np.bool_] = (held != pairs) & (held != _FREE)
        return is_other

    def _hash(self, left: Ranks, right: Ranks) -> tuple[Ranks, Ranks]:
        """Each pair as one number, and its first slot."""
        pairs = left * self._size + right
        return pairs, (pairs * self._multiplier >> (64 - self._bits)) & (2**self._bits - 1)


def last_merges(tokens: list[str], longest: int) -> list[list[str] | None]:
    """Each token's pair; None if it has none or is too long. Every byte must be a token."""
    lengths = np.fromiter(map(len, tokens), np.int64, len(tokens))
    starts = lengths.cumsum() - lengths
    characters = np.frombuffer("".join(tokens).encode("utf-32-le"), "<u4")
    singles = np.flatnonzero(lengths == 1)
    token_of_character = np.zeros(characters.max() + 1, np.int64)
    token_of_character[characters[starts[singles]]] = singles

    table = _MergeTable(len(tokens))
    pair_ids = np.full((len(tokens), 2), -1)
    for length in range(2, longest + 1):
        made = np.flatnonzero(lengths == length)
        symbols = token_of_character[characters[starts[made, None] + np.arange(length)]]
        made, symbols = _merge_down_to_two(made, symbols, table)
        table.add(symbols[:, 0], symbols[:, 1], made)
        pair_ids[made] = symbols
    pairs: list[list[str] | None] = np.array(tokens, object)[pair_ids].tolist()
    for without_pair in np.flatnonzero(pair_ids[:, 0] < 0).tolist():
        pairs[without_pair] = None
    return pairs


def _merge_down_to_two(made: Ranks, symbols: Ranks, table: _MergeTable) -> tuple[Ranks, Ranks]:
    """In each round every row merges its best pair. A row that has none is dropped."""
    joined = table.made_by(symbols[:, :-1], symbols[:, 1:])
    for width in range(symbols.shape[1] - 1, 1, -1):  # of the symbols after this round
        at = joined.argmin(axis=1)
        best = joined[np.arange(len(at)), at]
        if not (can_merge := best != _NONE).all():
            made, symbols, joined = made[can_merge], symbols[can_merge], joined[can_merge]
            at, best = at[can_merge], best[can_merge]
        symbols, joined = _without(symbols, at), _without(joined, at)
        symbols[np.arange(len(at)), at] = best
        # The new symbol forms a new pair with each of its neighbours.
        for left in (at - 1, at):
            rows = np.flatnonzero((left >= 0) & (left < width - 1))
            column = left[rows]
            joined[rows, column] = table.made_by(symbols[rows, column], symbols[rows, column + 1])
    return made, symbols


def _without(array: Ranks, columns: Ranks) -> Ranks:
    """The array with one column taken out of each row."""
    height, width = array.shape
    return np.delete(array, np.arange(height) * width + columns).reshape(height, width - 1)
