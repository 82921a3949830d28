"""Every entry of a vocabulary, with what it stands for, its kinds and its script."""

import re
from array import array
from bisect import bisect_left
from collections import Counter
from operator import attrgetter
from typing import NamedTuple

from viz.analysis.spelling import Spelling, spelling_of
from viz.core.characters import script_of
from viz.core.decoders import BYTE_TOKEN
from viz.core.models.base import MergeRule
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

_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_SHARED_SCRIPTS = frozenset(("Common", "Inherited", "Unknown"))


class Entry(NamedTuple):
    id: int
    token: str  # as the file spells it
    text: str  # what it stands for; a byte that is only part of a character is a surrogate
    kinds: tuple[str, ...]
    script: str


class Merges:
    """A model's merges in order of rank, as a column for each part."""

    def __init__(self, rules: list[MergeRule]) -> None:
        self.ranks = array("I", [rule.rank for rule in rules])
        self.lefts = array("I", [rule.left for rule in rules])
        self.rights = array("I", [rule.right for rule in rules])
        self.made = array("I", [rule.made for rule in rules])
        self.first_rank = {rule.made: rule.rank for rule in reversed(rules)}  # by the id it makes

    def __len__(self) -> int:
        return len(self.ranks)

    def __getitem__(self, row: int) -> MergeRule:
        return MergeRule(self.ranks[row], self.lefts[row], self.rights[row], self.made[row])


class Vocabulary:
    """A table with a row for each entry, in order of id.

    It is kept as columns, and without its tokenizer, so that a worker process can build it and
    hand it over quickly.
    """

    def __init__(self, pipeline: Pipeline) -> None:
        entries = _entries(pipeline)
        self.ids = array("q", [entry.id for entry in entries])
        self.tokens = [entry.token for entry in entries]
        self.texts = [entry.text for entry in entries]
        self.lower_texts = list(map(without_case, self.texts))
        shared = {entry.kinds: entry.kinds for entry in entries}
        self.kinds = [shared[entry.kinds] for entry in entries]
        self.scripts = [entry.script for entry in entries]
        self.merges = Merges(pipeline.model.merges)

        self.kind_counts = Counter(kind for kinds in self.kinds for kind in kinds)
        self.script_counts = Counter(self.scripts)
        # In characters. A stray byte counts as one; added tokens are left out.
        self.length_counts = Counter(len(entry.text) for entry in entries if entry.script != ADDED)

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, row: int) -> Entry:
        return Entry(
            self.ids[row], self.tokens[row], self.texts[row], self.kinds[row], self.scripts[row]
        )

    def rows_between(self, first: int, last: int) -> range:
        """The rows whose ids are from `first` to `last`, both included."""
        return range(bisect_left(self.ids, first), bisect_left(self.ids, last + 1))

    def with_id(self, token_id: int) -> Entry | None:
        """The entry that has this id. Where several share it, the last, which it decodes to."""
        rows = self.rows_between(token_id, token_id)
        return self[rows[-1]] if rows else None


def without_case(text: str) -> str:
    """Unlike `casefold`, this keeps `ß` apart from `ss`, and `ﬁ` from `fi`."""
    lower = text.lower().replace("\u03c2", "\u03c3")  # the two small sigmas
    return text if lower == text else lower  # one string in memory, not two


def _entries(pipeline: Pipeline) -> list[Entry]:
    spelling = spelling_of(pipeline)
    added = {token.content: token for token in pipeline.added_tokens}
    entries = [
        _entry(spelling, token_id, token)
        for token_id, token in pipeline.model.entries()
        if token not in added
    ]
    entries += [
        Entry(token.id, content, content, ("special" if token.special else "added",), ADDED)
        for content, token in added.items()
    ]
    return sorted(entries, key=attrgetter("id"))


def _entry(spelling: Spelling, token_id: int, token: str) -> Entry:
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


def _script(text: str, partial: bool) -> str:
    if text.isascii():
        return NO_LETTERS if text.lower() == text.upper() else "Latin"
    scripts = set(map(script_of, text)) - _SHARED_SCRIPTS
    if len(scripts) == 1:
        return scripts.pop()
    return MIXED if scripts else PARTIAL if partial else NO_LETTERS
