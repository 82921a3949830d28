"""GPT-2's way to write any byte as one printable character: a space is `Ġ`, a newline `Ċ`."""

from viz.core.aligned import Aligned, Span
from viz.core.limits import current_budget

# These bytes are printable in Latin-1 and stand for themselves. The rest count up from U+0100.
_PRINTABLE = {*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)}
_MOVED = [byte for byte in range(256) if byte not in _PRINTABLE]

ALPHABET = "".join(chr(b if b in _PRINTABLE else 0x100 + _MOVED.index(b)) for b in range(256))
BYTE_OF = {character: byte for byte, character in enumerate(ALPHABET)}


def spell(data: bytes) -> str:
    return data.decode("latin-1").translate(ALPHABET)


def unspell(token: str) -> bytes | None:
    """The bytes that a token spells, or None if it has a character from outside the alphabet."""
    try:
        return bytes([BYTE_OF[character] for character in token])
    except KeyError:
        return None


def spell_piece(piece: Aligned) -> Aligned:
    """The piece's UTF-8 bytes in the alphabet. Every byte has its whole character's source."""
    if piece.text.isascii():
        return piece.respell(piece.text.translate(ALPHABET))
    text = spell(piece.text.encode())
    current_budget().grow(len(text) - len(piece.text))
    pairs = zip(piece.text, piece.all_sources(), strict=True)
    return Aligned(text, piece.start, [source for char, source in pairs for _ in char.encode()])


def spell_words(piece: Aligned, ranges: list[Span]) -> list[Aligned]:
    """Cut a piece into words and spell each. ASCII, a byte to a character, is done all at once."""
    words = piece.respell(piece.text.translate(ALPHABET)).cut(ranges)
    if not piece.text.isascii():
        for index, (start, end) in enumerate(ranges):
            if not (text := piece.text[start:end]).isascii():
                words[index] = spell_piece(words[index].respell(text))
    return words
