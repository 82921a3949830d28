"""Finding entries by text, regex or id."""

import re
import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import regex

from viz.analysis.vocabulary.index import Entry, Vocabulary
from viz.core.errors import TokenizerError, quote
from viz.core.limits import MAX_REGEX_SIZE, OverBudget
from viz.core.regexes.source import BadRegex, Dialect
from viz.core.regexes.translate import compile_regex

WAYS = ("text", "regex", "id")
LONGEST_SEARCH = 8_000
REGEX_SECONDS = 3.0

_ID_RANGE = re.compile(r"([0-9]{1,10})(?:[-–]([0-9]{1,10}))?")


@dataclass(frozen=True)
class Query:
    search: str = ""
    by: str = "text"  # one of WAYS
    kind: str = ""  # empty for any
    script: str = ""


class Found(NamedTuple):
    entries: list[Entry]
    by_spelling: bool = False  # no token's text matched, but its spelling in the file did


def search(vocabulary: Vocabulary, query: Query) -> Found:
    """The entries that match: those that are exactly the text first, then in the order of ids."""
    if len(query.search) > LONGEST_SEARCH:
        raise TokenizerError(f"A search takes up to {LONGEST_SEARCH:,} characters.")
    if not query.search:
        found = Found(vocabulary.entries)
    elif query.by == "id":
        found = Found(_by_id(vocabulary, query.search))
    elif query.by == "regex":
        found = _by_regex(vocabulary, query.search)
    else:
        found = _by_text(vocabulary, query.search)
    entries = found.entries
    if query.kind:
        entries = [entry for entry in entries if query.kind in entry.kinds]
    if query.script:
        entries = [entry for entry in entries if entry.script == query.script]
    return found._replace(entries=entries)


def _by_text(vocabulary: Vocabulary, text: str) -> Found:
    folded = text.casefold()
    pairs = zip(vocabulary.entries, vocabulary.folded, strict=True)
    entries = [entry for entry, own in pairs if folded in own or entry.token == text]
    by_spelling = not any(folded in entry.text.casefold() for entry in entries)
    if by_spelling:
        entries = [entry for entry in vocabulary.entries if text in entry.token]

    def distance(entry: Entry) -> int:
        own = entry.token if by_spelling else entry.text
        if own.strip() == text.strip():
            return 0 if own == text else 1
        return 2 if own.strip().casefold() == folded.strip() else 3

    return Found(sorted(entries, key=distance), by_spelling and bool(entries))


def _by_id(vocabulary: Vocabulary, text: str) -> list[Entry]:
    """Ids and ranges of them, as people type or paste them: `7`, `0-99`, `[464, 3290]`."""
    ranges = []
    for part in re.findall(r"[^\s,;\[\]()]+", re.sub(r"\s*([-–])\s*", r"\1", text)):
        if not (match := _ID_RANGE.fullmatch(part)):
            raise TokenizerError(f"{quote(part)} is not an id. Try 42, or a range such as 0-99.")
        first, last = sorted((int(match[1]), int(match[2] or match[1])))
        ranges.append((first, last))
    if all(first == last for first, last in ranges):
        # A pasted list keeps its order, so that it reads as the text that it came from.
        return [entry for ends in dict.fromkeys(ranges) for entry in vocabulary.between(*ends)]
    entries: list[Entry] = []
    for first, last in sorted(ranges):  # they may overlap
        entries += vocabulary.between(max(first, entries[-1].id + 1) if entries else first, last)
    return entries


def _by_regex(vocabulary: Vocabulary, source: str) -> Found:
    try:
        pattern, _ = compile_regex(source, Dialect.FANCY)
    except BadRegex as error:
        raise TokenizerError(f"The regex is not valid: {error}.") from None
    except OverBudget:
        problem = f"is past the limit of {MAX_REGEX_SIZE:,} characters with its repeats written out"
        raise TokenizerError(f"The regex {problem}.") from None
    deadline = time.thread_time() + REGEX_SECONDS
    entries = vocabulary.entries
    if hits := _matching(pattern, ((entry, entry.text) for entry in entries), deadline):
        return Found(hits)
    respelled = ((entry, entry.token) for entry in entries if entry.token != entry.text)
    hits = _matching(pattern, respelled, deadline)
    return Found(hits, bool(hits))


def _matching(
    pattern: "regex.Pattern[str]", texts: Iterable[tuple[Entry, str]], deadline: float
) -> list[Entry]:
    hits = []
    try:
        for entry, text in texts:
            if (seconds := deadline - time.thread_time()) <= 0:
                raise TimeoutError
            # No bounds, keep the GIL, whole matches, the timeout. Keywords cost half as much again.
            if pattern.search(text, None, None, False, False, seconds):
                hits.append(entry)
    except (TimeoutError, MemoryError):
        raise TokenizerError(
            f"The regex ran past the limit of {REGEX_SECONDS:g} seconds. "
            "A repeat inside a repeat is the usual cause."
        ) from None
    return hits
