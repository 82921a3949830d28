"""How many tokens a text would take if training had stopped after N merges."""

from collections import Counter

from viz.core.models.base import Model
from viz.core.models.steps import Merge
from viz.core.trace import Trace


def merge_curve(model: Model, trace: Trace) -> list[tuple[int, int]]:
    """(N, the model's tokens from N on), for N = 0 and each N at which the count falls.

    One run with every merge is enough. A run with the first N takes the same steps, and stops where
    the full run first needs a later one.
    """
    pieces = [piece for sequence in trace.sequences for piece in sequence.pieces]
    words = Counter(piece.text for piece in pieces if piece.token_id is None)
    tokens = len(pieces) - words.total()
    if model.ignore_merges:
        model = model.with_first_merges(model.merge_count)
    saved: Counter[int] = Counter()
    for word, encoded in model.encode_all(words).items():
        ranks = [step.rank for step in model.steps(word, encoded) if isinstance(step, Merge)]
        tokens += (len(encoded.ids) + len(ranks)) * words[word]
        needed = 0
        for rank in ranks:
            needed = max(needed, rank + 1)
            saved[needed] += words[word]
    curve = [(0, tokens)]
    for needed in sorted(saved):
        curve.append((needed, curve[-1][1] - saved[needed]))
    return curve
