"""GPT-2's way to write any byte as one printable character: a space is `Ġ`, a newline `Ċ`."""

import codecs

from viz.core.aligned import Aligned
from viz.core.limits import current_budget
from viz.core.pieces import Pieces

# These bytes are printable in Latin-1 and stand for themselves. The rest count up from U+0100.
_PRINTABLE = {*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)}
_MOVED = [byte for byte in range(256) if byte not in _PRINTABLE]

ALPHABET = "".join(chr(b if b in _PRINTABLE else 0x100 + _MOVED.index(b)) for b in range(256))
BYTE_OF = {character: byte for byte, character in enumerate(ALPHABET)}
_BYTE_OF_CODE = {ord(character): byte for character, byte in BYTE_OF.items()}


def spell(data: bytes) -> str:
    return codecs.charmap_decode(data, "strict", ALPHABET)[0]


def unspell(token: str) -> bytes | None:
    """The bytes that a token spells, or None if it has a character from outside the alphabet."""
    try:
        return codecs.charmap_encode(token, "strict", _BYTE_OF_CODE)[0]
    except UnicodeEncodeError:
        return None


def spell_piece(piece: Aligned) -> Aligned:
    """The piece's UTF-8 bytes in the alphabet. Every byte has its whole character's source."""
    text = spell(piece.text.encode())
    if len(text) == len(piece.text):
        return piece.respell(text)
    current_budget().grow(len(text) - len(piece.text))
    pairs = zip(piece.text, piece.all_sources(), strict=True)
    sources = [source for character, source in pairs for _ in character.encode()]
    return Aligned(text, piece.start, tuple(sources))


def spell_pieces(pieces: Pieces) -> Pieces:
    """Spell each piece but the added tokens. In ASCII a byte is a character, so nothing moves."""
    words = pieces.words()
    in_ascii = list(filter(str.isascii, words))
    # One call spells them all, with a byte between them that ASCII lacks.
    spellings = spell("\xff".join(in_ascii).encode("latin-1")).split(spell(b"\xff"))
    spelled = pieces.respell(dict(zip(in_ascii, spellings, strict=False)))
    if len(in_ascii) == len(words):
        return spelled
    return spelled.rewrite(spell_piece, pieces.where(lambda text: not text.isascii()))
