"""How many tokens a text would take if training had stopped after N merges.

One run with every merge is enough. A run with the first N takes the same steps, and stops where
the full run first needs a later one.
"""

from collections import Counter
from collections.abc import Mapping

from viz.core.models.base import Model
from viz.core.models.steps import Merge
from viz.core.trace import Trace


def merge_curve(model: Model, trace: Trace) -> list[tuple[int, int]]:
    """(N, the model's tokens from N on), for N = 0 and each N at which the count falls."""
    pieces = [piece for sequence in trace.sequences for piece in sequence.pieces]
    words = Counter(piece.text for piece in pieces if piece.token_id is None)
    model = _always_merging(model)
    saved = savings(model, words)
    fewest = sum(len(result.ids) * words[word] for word, result in model.encode_all(words).items())
    curve = [(0, len(pieces) - words.total() + fewest + saved.total())]
    for needed in sorted(saved):
        curve.append((needed, curve[-1][1] - saved[needed]))
    return curve


def savings(model: Model, words: Mapping[str, int]) -> Counter[int]:
    """For each N, how many tokens fewer these words take with N merges than with one less."""
    model = _always_merging(model)
    saved: Counter[int] = Counter()
    for word, encoded in model.encode_all(words).items():
        needed = 0
        for step in model.steps(word, encoded):
            if isinstance(step, Merge):
                needed = max(needed, step.rank + 1)
                saved[needed] += words[word]
    return saved


def _always_merging(model: Model) -> Model:
    return model.with_first_merges(model.merge_count) if model.ignore_merges else model
