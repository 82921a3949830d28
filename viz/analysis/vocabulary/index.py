"""Every entry of a vocabulary, with what it stands for, its kinds and its script."""

import re
from bisect import bisect_left
from collections import Counter
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from viz.analysis.spelling import spelling_of
from viz.core.characters import script_of
from viz.core.decoders import BYTE_TOKEN
from viz.core.models.unigram import Unigram
from viz.core.pipeline import Pipeline

KINDS = {
    "special": "Special",
    "added": "Added, not special",
    "byte": "Single byte",
    "partial": "Part of a character",
    "start": "Word start",
    "number": "Number",
}
# In place of a script's name, for tokens that have no one script.
NO_LETTERS, MIXED, PARTIAL, ADDED = "No letters", "Mixed", "Partial bytes", "Added tokens"

_ID = attrgetter("id")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_SHARED_SCRIPTS = frozenset(("Common", "Inherited", "Unknown"))


class Entry(NamedTuple):
    id: int
    token: str  # as the file spells it
    text: str  # what it stands for; a byte that is only part of a character is a surrogate
    kinds: tuple[str, ...]
    script: str


class Vocabulary:
    def __init__(self, pipeline: Pipeline) -> None:
        self.pipeline = pipeline
        self.model = model = pipeline.model
        self.spelling = spelling_of(pipeline)
        self.added = {token.content: token for token in pipeline.added_tokens}
        # A Unigram model may list a piece twice, and its `vocab` keeps only the last.
        listed = (
            enumerate(model.pieces)
            if isinstance(model, Unigram)
            else zip(model.vocab.values(), model.vocab, strict=True)
        )
        self.entries = [self._entry(at, token) for at, token in listed if token not in self.added]
        self.entries += [
            Entry(token.id, content, content, ("special" if token.special else "added",), ADDED)
            for content, token in self.added.items()
        ]
        self.entries.sort(key=_ID)

    def _entry(self, token_id: int, token: str) -> Entry:
        spelling = self.spelling
        prefix, data, _ = spelling.parts(token)
        text = data.decode(errors="surrogateescape")
        partial = not text.isascii() and _STRAY_BYTE.search(text) is not None
        kinds: tuple[str, ...] = ()
        if len(data) == 1 and (spelling.byte_level or BYTE_TOKEN.fullmatch(token)):
            kinds += ("byte",)
        if partial:
            kinds += ("partial",)
        # A file marks either the pieces that go on with a word, or the space that starts one.
        if (not prefix) if spelling.prefix else (text[:1] == " " and not text.isspace()):
            kinds += ("start",)
        if text.lstrip(" ").isdecimal():
            kinds += ("number",)
        return Entry(token_id, token, text, kinds, _script(text, partial))

    def between(self, first: int, last: int) -> list[Entry]:
        """The entries whose ids are from `first` to `last`, both included."""
        start, end = (bisect_left(self.entries, at, key=_ID) for at in (first, last + 1))
        return self.entries[start:end]

    def with_id(self, token_id: int) -> Entry | None:
        """The entry that has this id. Where several share it, the last, which it decodes to."""
        return next(reversed(self.between(token_id, token_id)), None)

    @cached_property
    def folded(self) -> list[str]:
        """Each entry's text without its case, for searching."""
        return [entry.text.casefold() for entry in self.entries]

    @cached_property
    def kind_counts(self) -> Counter[str]:
        return Counter(kind for entry in self.entries for kind in entry.kinds)

    @cached_property
    def script_counts(self) -> Counter[str]:
        return Counter(entry.script for entry in self.entries)

    @cached_property
    def length_counts(self) -> Counter[int]:
        """Tokens by their length in characters. A stray byte counts as one; added tokens don't."""
        return Counter(len(entry.text) for entry in self.entries if entry.script != ADDED)


def _script(text: str, partial: bool) -> str:
    if text.isascii():
        return NO_LETTERS if text.lower() == text.upper() else "Latin"
    scripts = set(map(script_of, text)) - _SHARED_SCRIPTS
    if len(scripts) == 1:
        return scripts.pop()
    return MIXED if scripts else PARTIAL if partial else NO_LETTERS
