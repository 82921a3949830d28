"""Which tokens BPE is sure to build, told from the list of merges without running each token.

Suppose that both halves of a merge are built on their own, by merges of lower rank. Side by side
they are built in the same way, unless some merge joins two symbols across the border between them.
The symbols at that border are found by taking the halves apart, latest merge first.
"""

from itertools import chain

from viz.core.models.bpe import BPE

_FIRST_SYMBOL = -1  # in place of a rank: it is there before any merge


def building_ranks(model: BPE) -> dict[int, int]:
    """For each id that is proved, the rank of the merge that builds it.

    An id that is left out may still be built. Only running the model can tell.
    """
    if model.prefix or model.suffix or _merges_a_shared_id(model):
        return {}
    built = {token_id: _FIRST_SYMBOL for token, token_id in model.vocab.items() if len(token) == 1}
    for rank, (pair, made) in enumerate(zip(model.pairs, model.made, strict=True)):
        is_candidate = made not in built and pair[0] in built and pair[1] in built
        if is_candidate and model.ranks[pair] == rank and _border_holds(model, built, *pair):
            built[made] = rank
    return {token_id: rank for token_id, rank in built.items() if rank != _FIRST_SYMBOL}


def _merges_a_shared_id(model: BPE) -> bool:
    if len(model.token_of) == len(model.vocab):
        return False
    shared = {at for token, at in model.vocab.items() if model.token_of[at] != token}
    return not shared.isdisjoint(chain(model.made, *zip(*model.pairs, strict=True)))


def _border_holds(model: BPE, built: dict[int, int], left: int, right: int) -> bool:
    while True:
        # Of two equal merges the left one goes first, so the right one is undone first.
        if built[left] > built[right]:
            until = built[left]
            left = model.pairs[until][1]
        elif built[right] != _FIRST_SYMBOL:
            until = built[right]
            right = model.pairs[until][0]
        else:
            return True
        # These two stand side by side until the merge of rank `until` takes one of them.
        crossing = model.ranks.get((left, right))
        if crossing is not None and crossing <= until:
            return False
