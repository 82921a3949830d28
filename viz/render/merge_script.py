"""The script of a word that was merged or looked up, for `merge-steps.js` to play."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import Literal, NotRequired, TypedDict, cast

from viz.analysis.clusters import is_partial
from viz.core.aligned import Span
from viz.core.errors import TokenizerError
from viz.core.models.base import Encoded
from viz.core.models.steps import Lookup, Merge, Symbol
from viz.render.tokens import TokenView, TokenViews, label

LookupKind = Literal["hit", "whole_word", "byte_fallback", "unknown", "drop"]

# A step takes some nodes away and brings others in.
LookupEvent = TypedDict("LookupEvent", {"kind": LookupKind, "from": list[int], "to": list[int]})
MergeEvent = TypedDict(
    "MergeEvent", {"kind": Literal["merge"], "from": list[int], "to": list[int], "rank": int}
)


class ScriptHeading(TypedDict):
    """What every script has."""

    text: str  # the word
    part: bool  # the script covers only part of a long word


class SplitCharacter(TypedDict):
    """A character whose bytes are several of the symbols that the merges start from."""

    text: str
    first: int
    size: int


class MergesScript(ScriptHeading):
    type: Literal["merges"]
    nodes: list[TokenView]  # every symbol that ever exists
    places: list[float]  # to sort the nodes by
    events: list[MergeEvent | LookupEvent]
    leaves: int  # how many of the first nodes the merges start from
    ranks: dict[str, int]  # by "left,right", for nodes that meet and have a merge
    scores: NotRequired[dict[int, float]]  # by rank, if the model goes by scores
    splitCharacters: list[SplitCharacter]
    takenWhole: NotRequired[TokenView]  # the tokenizer looks this up, and skips these merges


class LookupsScript(ScriptHeading):
    type: Literal["lookups"]
    nodes: list[TokenView]
    places: list[float]
    events: list[LookupEvent]
    byMerges: NotRequired[MergesScript]  # how the merges would build a word that is taken whole


def heading(views: TokenViews, word: str, within: Span) -> ScriptHeading:
    text = label(views.spelling.bytes_of(word[slice(*within)]))
    return {"text": text, "part": within != (0, len(word))}


def lookups_script(
    views: TokenViews, word: str, steps: Iterable[Lookup], within: Span
) -> LookupsScript:
    nodes: list[TokenView] = []
    events: list[LookupEvent] = []
    for step in steps:
        sought = len(nodes)
        nodes += [views.token(step.text), *map(views.listed, step.tokens)]
        events.append(_lookup_event(step, [sought], [*range(sought + 1, len(nodes))]))
    head = heading(views, word, within)
    script = LookupsScript(
        text=head["text"],
        part=head["part"],
        type="lookups",
        nodes=nodes,
        places=[*range(len(nodes))],
        events=events,
    )
    is_taken_whole = any(event["kind"] == "whole_word" for event in events)
    if is_taken_whole and (by_merges := _without_the_lookup(views, word)):
        script["byMerges"] = by_merges
    return script


def _without_the_lookup(views: TokenViews, word: str) -> MergesScript | None:
    """Run the model's own merge loop on a word that it would take whole."""
    if views.model.method != "merges" or len(word) < 2:
        return None
    try:
        encoded = views.model.with_first_merges(views.model.merge_count).encode(word)
    except TokenizerError:  # a character needs an unknown token, which the file lacks
        return None
    script = merges_script(views, word, encoded)
    script["takenWhole"] = views.listed(word)
    return script


def merges_script(
    views: TokenViews, word: str, encoded: Encoded, within: Span | None = None
) -> MergesScript:
    """The merges of a word, or of a range of it that starts and ends between tokens."""
    within = within or (0, len(word))
    symbols = views.model.symbols(word, encoded, within)
    replay = _Replay(views, symbols)
    for step in views.model.steps_within(word, encoded, within):
        if isinstance(step, Merge):
            replay.merge(step)
        elif isinstance(step, Lookup):
            replay.look_up(step)
    head = heading(views, word, within)
    script = MergesScript(
        text=head["text"],
        part=head["part"],
        type="merges",
        nodes=replay.nodes,
        places=replay.places,
        events=replay.events,
        leaves=len(symbols),
        ranks=replay.ranks,
        splitCharacters=_split_characters(views, symbols),
    )
    if views.model.scores:
        script["scores"] = replay.scores
    return script


def _lookup_event(step: Lookup, taken: list[int], made: list[int]) -> LookupEvent:
    return {"kind": cast(LookupKind, step.kind), "from": taken, "to": made}


class _Replay:
    """Follows a word's steps, numbering each symbol and noting the pairs that could merge."""

    def __init__(self, views: TokenViews, symbols: Sequence[Symbol]) -> None:
        self._views = views
        self._tokens: list[str] = []  # by node
        self.nodes: list[TokenView] = []
        self.places: list[float] = []
        self.events: list[MergeEvent | LookupEvent] = []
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
        self.events.append(_lookup_event(step, taken, made))


def _split_characters(views: TokenViews, symbols: Sequence[Symbol]) -> list[SplitCharacter]:
    characters: list[SplitCharacter] = []
    first, held = 0, b""
    for index, symbol in enumerate(symbols):
        data = views.bytes_of(symbol.token)
        if not data or not 0x80 <= data[0] < 0xC0:  # not a continuation byte
            first, held = index, b""
        held += data
        if index > first and len(held) <= 4 and not is_partial(held):
            characters.append({"text": held.decode(), "first": first, "size": index + 1 - first})
    return characters
