"""Reading word counts as people type them, or paste them from a book, a spreadsheet or Python."""

import json
import re
from collections import Counter
from collections.abc import Iterator

from viz.core.errors import TokenizerError, quote

_COUNT = r"\d{1,3}(?:,\d{3}){1,5}|\d{1,18}"
_QUOTED = r""""(?:[^"\\]|\\.|"")*+"|'(?:[^'\\]|\\.)*+'"""
_PLAIN = re.compile(rf"(\S++)\s++({_COUNT})(?:\.0)?")
# `hug 10`, `hug: 10`, `hug,10` or `("hug", 10)`, with perhaps more entries on the same line.
_ENTRY = re.compile(
    rf"""(?: [{{\[(]*+ \s*+ (?P<quoted>{_QUOTED}) | (?P<word>[^\s,;]+?) ) (?:\s*+[:=,;]\s*+|\s++)
    (?P<q>"?) (?P<count>{_COUNT}) (?:\.0)? (?P=q) [)\]}}]*+ (?:\s*+[,;]++\s*+|\s++|$)""",
    re.VERBOSE,
)
_SEPARATORS = set(":=,;\"'")
_NOTHING = re.compile(r"[\s,;{}\[\]]*")
_HEADER = re.compile(r"\W*(word|token)s?\W+(count|freq|frequency)s?\W*", re.IGNORECASE)


class NotWordCounts(TokenizerError):
    """A line is not a word and its count."""


def read_word_counts(text: str) -> dict[str, int]:
    """The counts in order. A word that is listed twice gets the sum."""
    lines = [line.strip() for line in text.replace("\r\n", "\n").replace("\r", "\n").split("\n")]
    # In `said, 4` the comma is part of the word if other lines do without one.
    plain = any(_SEPARATORS.isdisjoint(m[1]) for m in map(_PLAIN.fullmatch, lines) if m)
    counts: Counter[str] = Counter()
    for number, line in enumerate(lines, 1):
        if _NOTHING.fullmatch(line) or (not counts and _HEADER.fullmatch(line)):
            continue
        whole = _PLAIN.fullmatch(line) if plain else None
        for word, count in [(whole[1], whole[2])] if whole else _entries(line, number):
            counts[word] += int(count.replace(",", ""))
    return counts


def _entries(line: str, number: int) -> Iterator[tuple[str, str]]:
    position = 0
    while position < len(line):
        entry = _ENTRY.match(line, position)
        if not entry:
            raise NotWordCounts(
                f"line {number}: expected a word and a whole number, such as 'hug 10', "
                f"found {quote(line[position:])}"
            )
        yield entry["word"] or _unquote(entry["quoted"]), entry["count"]
        position = entry.end()


def _unquote(quoted: str) -> str:
    """A spreadsheet doubles the quotes inside a word; Python and JSON use backslashes."""
    try:
        return str(json.loads(quoted))
    except ValueError:
        inner = quoted[1:-1]
        return inner.replace('""', '"') if quoted[0] == '"' else re.sub(r"\\(['\\])", r"\1", inner)
