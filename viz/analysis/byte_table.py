"""The 256 bytes, and how a tokenizer that works in bytes spells each."""

from viz.analysis.spelling import Spelling
from viz.core.byte_alphabet import ALPHABET

# UTF-8 never uses 0xC0, 0xC1 or 0xF5 to 0xFF, so no text needs a token for those.
UTF8_BYTES = tuple(byte for byte in range(0xF5) if byte not in (0xC0, 0xC1))


def byte_token(spelling: Spelling, byte: int) -> str:
    return ALPHABET[byte] if spelling.byte_level else f"<0x{byte:02X}>"
