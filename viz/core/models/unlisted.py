"""What BPE does with a character that is not in its vocabulary, before it merges anything."""

from collections.abc import Sequence

from viz.core.aligned import Span
from viz.core.models.base import Model
from viz.core.models.steps import Lookup

_LOSSES = {"drop": "dropped", "unknown": "unknown"}


def look_up_each(
    model: Model, spelled: Sequence[str], fuse_unknown: bool
) -> tuple[list[int], list[Span], list[Lookup]]:
    """The first symbols' ids, their ranges in the word, and the fate of each unlisted character."""
    placed: list[tuple[int, Span]] = []
    lookups: list[Lookup] = []
    # As in the library, an unknown token waits to be fused, and byte tokens overtake it.
    waiting: list[tuple[int, Span]] = []
    for start, symbol in enumerate(spelled):
        here = (start, start + 1)
        if symbol in model.vocab:
            placed += [*waiting, (model.vocab[symbol], here)]
            waiting = []
        elif model.byte_fallback and (tokens := model.byte_tokens(symbol)):
            placed += [(model.vocab[token], here) for token in tokens]
            lookups.append(Lookup("byte_fallback", symbol, *here, tokens))
        elif model.unk_token is None:
            lookups.append(Lookup("drop", symbol, *here, ()))
        else:
            lookups.append(Lookup("unknown", symbol, *here, (model.unk_token,)))
            if waiting and fuse_unknown:
                here = (waiting.pop()[1][0], start + 1)
            placed += waiting
            waiting = [(model.unknown_id(symbol), here)]
    placed += waiting
    return [token_id for token_id, _ in placed], [span for _, span in placed], lookups


def losses(lookups: Sequence[Lookup]) -> list[tuple[int, int, str]]:
    return [(step.start, step.end, _LOSSES[step.kind]) for step in lookups if step.kind in _LOSSES]
