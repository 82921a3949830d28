"""Reading word counts as people type them, or paste them from a book, a spreadsheet or Python."""

import json
import re
from collections import Counter
from collections.abc import Iterator

from viz.core.errors import TokenizerError, quote

_COUNT = r"\d{1,3}(?:,\d{3}){1,5}|\d{1,18}"
_QUOTED = r""""(?:[^"\\]|\\.|"")*+"|'(?:[^'\\]|\\.)*+'"""
# `hug 10`, `hug: 10`, `hug,10` or `("hug", 10)`, with perhaps more entries on the same line.
_ENTRY = re.compile(
    rf"""(?: [{{\[(]*+ \s*+ (?P<quoted>{_QUOTED}) | (?P<word>[^\s,;]+?) ) (?:\s*+[:=,;]\s*+|\s++)
    (?P<q>"?) (?P<count>{_COUNT}) (?:\.0)? (?P=q) [)\]}}]*+ (?:\s*+[,;]++\s*+|\s++|$)""",
    re.VERBOSE,
)
# A line that needs no more than that: anything without spaces, and a count.
_PLAIN = re.compile(rf"(\S++)\s++({_COUNT})(?:\.0)?")
_NOTHING = re.compile(r"[\s,;{}\[\]]*")
# How Python prints its kinds of dict: `Counter({...})`, `defaultdict(<class 'int'>, {...})`.
_PRINTED_DICT = re.compile(
    r"\s*+(?:\w++\s*+=\s*+)?[\w.]++\((?:<class 'int'>,|int,)?\s*+([{\[].*[}\]])\s*+\)\s*+",
    re.DOTALL,
)
_HEADER = re.compile(
    r"""[\s"',;]*+ [^\d,;\t]*? (?: [,;\t] [^\d,;\t]*? | \s )
    (?:counts?|freq|frequency|frequencies|occurrences|n|total) [\s"',;]*+""",
    re.IGNORECASE | re.VERBOSE,
)
_LONGEST_HEADER = 80


class NotWordCounts(TokenizerError):
    """A line is not a word and its count."""


def read_word_counts(text: str) -> dict[str, int]:
    """The counts in order. A word that is listed twice gets the sum.

    Each line may have its own style. So a word that ends in `:`, `=`, `,` or `;` needs quotes, or
    a tab before its count.
    """
    if printed := _PRINTED_DICT.fullmatch(text):
        text = "\n" * text.count("\n", 0, printed.start(1)) + printed[1]
    counts: Counter[str] = Counter()
    may_be_header = True
    for number, line in enumerate(map(str.strip, re.split(r"\r\n?|\n", text)), 1):
        if _NOTHING.fullmatch(line):
            continue
        if not (may_be_header and len(line) <= _LONGEST_HEADER and _HEADER.fullmatch(line)):
            for word, count in _entries(line, number):
                counts[word] += int(count.replace(",", ""))
        may_be_header = False
    return counts


def _entries(line: str, number: int) -> Iterator[tuple[str, str]]:
    plain = _PLAIN.fullmatch(line)
    if plain and _is_bare_word(plain[1], before_tab="\t" in line):
        yield plain[1], plain[2]
        return
    position = 0
    while position < len(line):
        entry = _ENTRY.match(line, position)
        if not entry and plain and not position:  # punctuation alone, such as `, 3`
            yield plain[1], plain[2]
            return
        if not entry:
            raise NotWordCounts(
                f"line {number}: expected a word and a whole number, such as 'hug 10', "
                f"found {quote(line[position:])}"
            )
        yield entry["word"] or _unquote(entry["quoted"]), entry["count"]
        position = entry.end()


def _is_bare_word(text: str, before_tab: bool) -> bool:
    """Whether all that stands before a line's count is the word, as in `1,000 7` or `12:30 8`."""
    if re.match(rf"[{{\[(]*+(?:{_QUOTED})[:=,;]?$", text):
        return False
    if before_tab:
        return True
    is_an_entry_itself = re.fullmatch(r"[^\d,;:=]+[,;:=]\d+", text)  # `pug;1 200`
    return not (text.endswith(tuple(":=,;")) or is_an_entry_itself)


def _unquote(quoted: str) -> str:
    """A spreadsheet doubles the quotes inside a word; Python and JSON use backslashes."""
    try:
        return str(json.loads(quoted))
    except ValueError:
        inner = quoted[1:-1]
        return inner.replace('""', '"') if quoted[0] == '"' else re.sub(r"\\(['\\])", r"\1", inner)
