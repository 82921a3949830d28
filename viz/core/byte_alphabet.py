"""GPT-2's way to write any byte as one printable character: a space is `Ġ`, a newline `Ċ`."""

import codecs
from itertools import accumulate, pairwise

from viz.core.aligned import Aligned
from viz.core.limits import current_budget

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
    return Aligned(text, piece.start, [source for char, source in pairs for _ in char.encode()])


def spell_pieces(pieces: list[Aligned]) -> list[Aligned]:
    """Spell each piece but the added tokens."""
    plain = _plain_spellings([piece.text for piece in pieces])
    spelled = []
    for piece in pieces:
        if piece.token_id is not None:
            spelled.append(piece)
        elif piece.text in plain:
            spelled.append(Aligned(plain[piece.text], piece.start, piece.sources))
        else:
            spelled.append(spell_piece(piece))
    return spelled


def spell_words(piece: Aligned, words: list[str]) -> list[Aligned]:
    """Cut a piece into these words, which make up its text, and spell each."""
    if piece.sources is not None:
        edges = accumulate(map(len, words), initial=0)
        return spell_pieces(piece.cut(pairwise(edges)))
    plain = _plain_spellings(words)
    starts = accumulate(map(len, words), initial=piece.start)
    pieces = list(map(Aligned, map(plain.get, words, words), starts))
    for index, word in enumerate(words):
        if not word.isascii():
            pieces[index] = spell_piece(pieces[index])
    return pieces


def _plain_spellings(words: list[str]) -> dict[str, str]:
    """In ASCII a byte is a character, so nothing moves and repeats can share their spelling."""
    return {word: spell(word.encode()) for word in set(words) if word.isascii()}
