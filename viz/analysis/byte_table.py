"""The 256 bytes, and what a byte-level tokenizer has for each."""

from collections.abc import Mapping
from typing import NamedTuple

from viz.core.byte_alphabet import ALPHABET

# UTF-8 never uses 0xC0, 0xC1 or 0xF5 to 0xFF, so no text needs a token for those.
UTF8_BYTES = tuple(byte for byte in range(0xF5) if byte not in (0xC0, 0xC1))


class ByteCell(NamedTuple):
    byte: int
    letter: str  # that spells it in the file
    id: int | None
    in_utf8: bool

    @property
    def missing(self) -> bool:
        return self.in_utf8 and self.id is None


def byte_table(vocab: Mapping[str, int]) -> list[ByteCell]:
    return [
        ByteCell(byte, letter, vocab.get(letter), byte in UTF8_BYTES)
        for byte, letter in enumerate(ALPHABET)
    ]
