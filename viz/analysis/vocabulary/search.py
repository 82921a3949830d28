"""Finding entries by text, regex or id."""

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import regex

from viz.analysis.vocabulary.index import Vocabulary, without_case
from viz.core.errors import TokenizerError, quote
from viz.core.limits import MAX_REGEX_SIZE, OverBudget
from viz.core.regexes.source import BadRegex, Dialect
from viz.core.regexes.translate import compile_regex

WAYS = ("text", "regex", "id")
LONGEST_SEARCH = 8_000
REGEX_SECONDS = 3.0

_BY_SPELLING = "No token's text matches, so these match as the file spells them."
_AS_AN_ID = "No token's text matches, so this is the token with that id."
_ONE_ID = re.compile(r"[0-9]{1,10}|[0-9]{1,3},[0-9]{3}")
_ID_RANGE = re.compile(r"([0-9]{1,10})(?:[-–]([0-9]{1,10}))?")
# 50,256 is one number. In 464,3290 and in 100,200,300 the commas part ids.
_WITH_THOUSANDS = re.compile(r"(?<![0-9])(?<![0-9],)([0-9]{1,3}),([0-9]{3})(?!,?[0-9])")


@dataclass(frozen=True)
class Query:
    search: str = ""
    by: str = "text"  # one of WAYS
    kind: str = ""  # empty for any
    script: str = ""


class Found(NamedTuple):
    rows: Sequence[int]  # of the vocabulary
    note: str = ""  # how the search was read, where that could surprise


def search(vocabulary: Vocabulary, query: Query) -> Found:
    """The entries that match: those that are exactly the text first, then in the order of ids."""
    if len(query.search) > LONGEST_SEARCH:
        raise TokenizerError(f"A search takes up to {LONGEST_SEARCH:,} characters.")
    if not query.search:
        found = Found(range(len(vocabulary)))
    elif query.by == "id":
        found = _by_id(vocabulary, query.search)
    elif query.by == "regex":
        found = _by_regex(vocabulary, query.search)
    else:
        found = _by_text(vocabulary, query.search)
    rows = found.rows
    if query.kind:
        rows = [row for row in rows if query.kind in vocabulary.kinds[row]]
    if query.script:
        rows = [row for row in rows if vocabulary.scripts[row] == query.script]
    return found._replace(rows=rows)


def merges_making(vocabulary: Vocabulary, rows: Sequence[int]) -> Sequence[int]:
    """The rows of the merges that make any of these entries."""
    if len(rows) == len(vocabulary):
        return range(len(vocabulary.merges))
    ids = {vocabulary.ids[row] for row in rows}
    return [row for row, made in enumerate(vocabulary.merges.made) if made in ids]


def _by_text(vocabulary: Vocabulary, text: str) -> Found:
    sought = without_case(text)
    lower_texts = vocabulary.lower_texts
    rows = [row for row, own in enumerate(lower_texts) if sought in own]
    if not rows:
        rows = [row for row, token in enumerate(vocabulary.tokens) if text in token]
        if not rows and _ONE_ID.fullmatch(text):
            rows = list(_by_id(vocabulary, text).rows)
            return Found(rows, _AS_AN_ID if rows else "")
        rows.sort(key=lambda row: vocabulary.tokens[row] != text)
        return Found(rows, _BY_SPELLING if rows else "")

    def distance(row: int) -> tuple[bool, bool]:
        own = vocabulary.texts[row]
        return own != text, own.strip() != text.strip()

    word = sought.strip()
    first = sorted((row for row in rows if lower_texts[row].strip() == word), key=distance)
    # A token may be spelled like another's text: `é` is also GPT-2's letter for the byte 0xE9.
    if text in vocabulary.tokens:
        first.append(vocabulary.tokens.index(text))
    return Found(list(dict.fromkeys([*first, *rows])))


def _by_id(vocabulary: Vocabulary, text: str) -> Found:
    """Ids and ranges of them, as people type or paste them: `7`, `0-99`, `[464, 3290]`."""
    note = ""
    if "[" not in text and (number := _WITH_THOUSANDS.search(text)):
        note = f"{number[0]} is read as one id. For two, put a space after the comma."
        text = _WITH_THOUSANDS.sub(r"\1\2", text)
    ranges = []
    for part in re.findall(r"[^\s,;\[\]()]+", re.sub(r"\s*([-–])\s*", r"\1", text)):
        if not (match := _ID_RANGE.fullmatch(part)):
            raise TokenizerError(f"{quote(part)} is not an id. Try 42, or a range such as 0-99.")
        first, last = sorted((int(match[1]), int(match[2] or match[1])))
        ranges.append((first, last))
    rows: list[int] = []
    if all(first == last for first, last in ranges):
        # A pasted list keeps its order, so that it reads as the text that it came from.
        for ends in dict.fromkeys(ranges):
            rows += vocabulary.rows_between(*ends)
    else:
        for first, last in sorted(ranges):  # they may overlap
            start = max(first, vocabulary.ids[rows[-1]] + 1) if rows else first
            rows += vocabulary.rows_between(start, last)
    return Found(rows, note)


def _by_regex(vocabulary: Vocabulary, source: str) -> Found:
    try:
        pattern, _ = compile_regex(source, Dialect.FANCY)
    except BadRegex as error:
        raise TokenizerError(f"The regex is not valid: {error}.") from None
    except OverBudget:
        problem = f"is past the limit of {MAX_REGEX_SIZE:,} characters with its repeats written out"
        raise TokenizerError(f"The regex {problem}.") from None
    deadline = time.thread_time() + REGEX_SECONDS
    if rows := _matching(pattern, vocabulary.texts, deadline):
        return Found(rows)
    rows = _matching(pattern, vocabulary.tokens, deadline)
    return Found(rows, _BY_SPELLING if rows else "")


def _matching(pattern: "regex.Pattern[str]", texts: list[str], deadline: float) -> list[int]:
    rows = []
    try:
        for row, text in enumerate(texts):
            if (seconds := deadline - time.thread_time()) <= 0:
                raise TimeoutError
            # No bounds, keep the GIL, whole matches, the timeout. Keywords cost half as much again.
            if pattern.search(text, None, None, False, False, seconds):
                rows.append(row)
    except (TimeoutError, MemoryError):
        raise TokenizerError(
            f"The regex ran past the limit of {REGEX_SECONDS:g} seconds. "
            "A repeat inside a repeat is the usual cause."
        ) from None
    return rows
