"""Where an entry of a vocabulary could end, if it starts at some place in a text."""

from bisect import bisect
from collections.abc import Collection, Sequence

from viz.core.limits import current_budget

_SHORT = 32
_HASHED_PER_UNIT = 64  # hashing this many characters takes as long as one passing through a stage


class Lexicon:
    """Every short length is worth trying. A long one is, only where the text starts as it does."""

    def __init__(self, entries: Collection[str]) -> None:
        self.longest = max(map(len, entries), default=1)
        self._short = min(self.longest, _SHORT)
        lengths: dict[str, set[int]] = {}
        for entry in entries if self.longest > _SHORT else ():
            if len(entry) > _SHORT:
                lengths.setdefault(entry[:_SHORT], set()).add(len(entry))
        self._long = {opening: sorted(sizes) for opening, sizes in lengths.items()}

    def ends(self, text: str, start: int) -> Sequence[int]:
        """In rising order."""
        short = range(start + 1, min(len(text), start + self._short) + 1)
        if not self._long or not (lengths := self._long.get(text[start : start + _SHORT])):
            return short
        fitting = lengths[: bisect(lengths, len(text) - start)]
        current_budget().spend(sum(fitting) // _HASHED_PER_UNIT, len(fitting))
        return [*short, *(start + length for length in fitting)]
