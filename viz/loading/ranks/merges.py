"""The list of merges that does what tiktoken does with ranks.

tiktoken merges whichever neighbours join into the token of lowest rank. Wherever a token comes
about, its bytes have merged just as they do on their own. So each token has at most one merge:
the last, when its own bytes are encoded.
"""

import sys
from importlib.util import find_spec
from itertools import pairwise

from viz.core.byte_alphabet import ALPHABET

_NO_RANK = sys.maxsize
_MANY_TOKENS = 5_000  # from here on, arrays repay the time that numpy takes to import
_LONGEST_IN_ARRAYS = 32  # longer tokens are too few of each length


def find_merges(ranks: dict[str, int]) -> list[list[str]]:
    """For tokens in order of rank, their merges in that order."""
    tokens = list(ranks)
    pairs: list[list[str] | None] = [None] * len(tokens)
    done = 0  # the length up to which tokens have their pairs
    has_every_byte = all(byte in ranks for byte in ALPHABET)
    if len(tokens) >= _MANY_TOKENS and has_every_byte and find_spec("numpy"):  # a browser has none
        from viz.loading.ranks.merge_arrays import last_merges

        pairs, done = last_merges(tokens, _LONGEST_IN_ARRAYS), _LONGEST_IN_ARRAYS
    for place, token in enumerate(tokens):
        if len(token) > done:
            pairs[place] = last_merge(token, ranks)
    return list(filter(None, pairs))


def last_merge(token: str, ranks: dict[str, int]) -> list[str] | None:
    """The one pair from which tiktoken can make this token, if there is one."""
    symbols = list(token)
    joined = [ranks.get(left + right, _NO_RANK) for left, right in pairwise(symbols)]
    while len(joined) > 1 and (best := min(joined)) != _NO_RANK:
        at = joined.index(best)
        symbols[at] += symbols.pop(at + 1)
        del joined[at]
        if at:
            joined[at - 1] = ranks.get(symbols[at - 1] + symbols[at], _NO_RANK)
        if at < len(joined):
            joined[at] = ranks.get(symbols[at] + symbols[at + 1], _NO_RANK)
    return symbols if len(symbols) == 2 and all(symbol in ranks for symbol in symbols) else None
