"""The script of a word that was merged or looked up, for `merge-steps.js` to play."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import Literal, NotRequired, TypedDict

from viz.analysis.clusters import is_partial
from viz.core.models.steps import Lookup, Merge, Step, Symbol
from viz.render.tokens import TokenView, TokenViews

# A step takes some nodes away and brings others in.
Event = TypedDict(
    "Event", {"kind": str, "from": list[int], "to": list[int], "rank": NotRequired[int]}
)


class Played(TypedDict, total=False):
    """What every script has."""

    text: str  # the word
    part: bool  # it covers only one page of a long word


class SymbolsScript(Played):
    type: Literal["symbols"]
    nodes: list[TokenView]  # every symbol that ever exists
    places: list[float]  # to sort the nodes by
    events: list[Event]
    # The rest is there only for a word that went through merging.
    leaves: NotRequired[int]  # how many of the first nodes the merges start from
    ranks: NotRequired[dict[str, int]]  # by "left,right", for nodes that meet and have a merge
    scores: NotRequired[dict[int, float]]  # by rank, if the model goes by scores
    captions: NotRequired[list[tuple[int, int, str]]]


def lookups_script(views: TokenViews, steps: Iterable[Lookup]) -> SymbolsScript:
    nodes: list[TokenView] = []
    events: list[Event] = []
    for step in steps:
        sought = len(nodes)
        nodes += [views.token(step.text), *map(views.listed, step.tokens)]
        events.append({"kind": step.kind, "from": [sought], "to": [*range(sought + 1, len(nodes))]})
    return {"type": "symbols", "nodes": nodes, "places": [*range(len(nodes))], "events": events}


def merges_script(
    views: TokenViews, symbols: Sequence[Symbol], steps: Iterable[Step]
) -> SymbolsScript:
    replay = _Replay(views, symbols)
    for step in steps:
        if isinstance(step, Merge):
            replay.merge(step)
        elif isinstance(step, Lookup):
            replay.look_up(step)
    script: SymbolsScript = {
        "type": "symbols",
        "nodes": replay.nodes,
        "places": replay.places,
        "events": replay.events,
        "leaves": len(symbols),
        "ranks": replay.ranks,
        "captions": _captions(views, symbols),
    }
    if views.model.scores:
        script["scores"] = replay.scores
    return script


class _Replay:
    """Follows a word's steps, numbering each symbol and noting the pairs that could merge."""

    def __init__(self, views: TokenViews, symbols: Sequence[Symbol]) -> None:
        self._views = views
        self._tokens: list[str] = []  # by node
        self.nodes: list[TokenView] = []
        self.places: list[float] = []
        self.events: list[Event] = []
        self.ranks: dict[str, int] = {}
        self.scores: dict[int, float] = {}
        self._current = [self._add(symbol.token, slot) for slot, symbol in enumerate(symbols)]
        self._starts = [symbol.start for symbol in symbols]
        self._leaves_at: dict[int, list[int]] = {}
        for leaf, start in enumerate(self._starts):
            self._leaves_at.setdefault(start, []).append(leaf)
            self._note_pair(leaf)

    def _add(self, token: str, place: float, listed: bool = True) -> int:
        self._tokens.append(token)
        self.nodes.append(self._views.listed(token) if listed else self._views.token(token))
        self.places.append(place)
        return len(self.nodes) - 1

    def _note_pair(self, position: int) -> None:
        if not 0 <= position < len(self._current) - 1:
            return
        model = self._views.model
        left, right = self._current[position : position + 2]
        rank = model.rank_of(self._tokens[left], self._tokens[right])
        if rank is None:
            return
        self.ranks[f"{left},{right}"] = rank
        if model.scores:
            self.scores[rank] = model.scores[model.vocab[self._tokens[left] + self._tokens[right]]]

    def merge(self, step: Merge) -> None:
        both = slice(step.position, step.position + 2)
        pair = self._current[both]
        made = self._add(step.token, self.places[pair[0]])
        self._current[both] = [made]
        self.events.append({"kind": "merge", "from": pair, "to": [made], "rank": step.rank})
        self._note_pair(step.position - 1)
        self._note_pair(step.position)

    def look_up(self, step: Lookup) -> None:
        """What became of text that the vocabulary lacks, before the merges or after them."""
        leaves = self._leaves_at.get(step.start, [])
        if all(self._tokens[leaf] in step.tokens for leaf in leaves):  # the merges start from these
            slot = leaves[0] if leaves else bisect_left(self._starts, step.start)
            taken, made = [self._add(step.text, slot - 0.5, listed=False)], leaves
        else:
            slots: tuple[float, float] = (leaves[0], bisect_left(self._starts, step.end))
            first, last = (
                bisect_left(self._current, at, key=self.places.__getitem__) for at in slots
            )
            taken = self._current[first:last]
            made = [self._add(token, leaves[0]) for token in step.tokens]
        self.events.append({"kind": step.kind, "from": taken, "to": made})


def _captions(views: TokenViews, symbols: Sequence[Symbol]) -> list[tuple[int, int, str]]:
    """Each character that is spread over several symbols: the first, how many, and its text."""
    captions = []
    first, held = 0, b""
    for index, symbol in enumerate(symbols):
        data = views.bytes_of(symbol.token)
        if not data or not 0x80 <= data[0] < 0xC0:  # not a continuation byte
            first, held = index, b""
        held += data
        if index > first and len(held) <= 4 and not is_partial(held):
            captions.append((first, index + 1 - first, held.decode()))
    return captions
