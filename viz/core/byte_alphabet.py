"""GPT-2's way to write any byte as one printable character: a space is `Ġ`, a newline `Ċ`."""

import codecs
import re
from bisect import bisect

from viz.core.aligned import Aligned, Span
from viz.core.limits import current_budget

# These bytes are printable in Latin-1 and stand for themselves. The rest count up from U+0100.
_PRINTABLE = {*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)}
_MOVED = [byte for byte in range(256) if byte not in _PRINTABLE]

ALPHABET = "".join(chr(b if b in _PRINTABLE else 0x100 + _MOVED.index(b)) for b in range(256))
BYTE_OF = {character: byte for byte, character in enumerate(ALPHABET)}
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")


def spell(data: bytes) -> str:
    return codecs.charmap_decode(data, "strict", ALPHABET)[0]


def unspell(token: str) -> bytes | None:
    """The bytes that a token spells, or None if it has a character from outside the alphabet."""
    try:
        return bytes([BYTE_OF[character] for character in token])
    except KeyError:
        return None


def spell_piece(piece: Aligned) -> Aligned:
    """The piece's UTF-8 bytes in the alphabet. Every byte has its whole character's source."""
    text = spell(piece.text.encode())
    if len(text) == len(piece.text):
        return piece.respell(text)
    current_budget().grow(len(text) - len(piece.text))
    pairs = zip(piece.text, piece.all_sources(), strict=True)
    return Aligned(text, piece.start, [source for char, source in pairs for _ in char.encode()])


def spell_words(piece: Aligned, ranges: list[Span]) -> list[Aligned]:
    """Cut a piece at ranges that cover it, and spell each word. ASCII is done all at once."""
    text = piece.text
    words = piece.respell(spell(text.encode("ascii", "replace"))).cut(ranges)
    end = 0
    while found := _NOT_ASCII.search(text, end):
        index = bisect(ranges, (found.start(), len(text))) - 1
        start, end = ranges[index]
        words[index] = spell_piece(words[index].respell(text[start:end]))
    return words
