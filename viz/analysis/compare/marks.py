"""Accents, tone marks and vowel signs that a tokenizer removes by design."""

import unicodedata
from functools import lru_cache

from viz.analysis.spelling import spelling_of
from viz.core.errors import TokenizerError
from viz.core.pipeline import Pipeline


class MarkStripping:
    """Finds out from the tokenizer itself, one character at a time, which marks it keeps."""

    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._spelling = spelling_of(pipeline)
        self.strips = lru_cache(maxsize=50_000)(self._strips)

    def count(self, text: str) -> int:
        """The characters of the text that are, or lose, a mark that is removed."""
        if text.isascii() or not self._pipeline.normalizers:
            return 0
        return sum(text.count(character) for character in set(text) if self.strips(character))

    def _strips(self, character: str) -> bool:
        marks = _count_marks(character)
        if not marks:
            return False
        # A mark on its own needs a letter to sit on.
        text = "a" + character if unicodedata.category(character)[0] == "M" else character
        try:
            pieces = self._pipeline.trace(text, add_special_tokens=False).sequences[0].pieces
        except TokenizerError:
            return False
        kept = b"".join(
            self._spelling.bytes_of(piece.text) if piece.token_id is None else piece.text.encode()
            for piece in pieces
        )
        return _count_marks(kept.decode(errors="ignore")) < marks


def _count_marks(text: str) -> int:
    """Variation selectors and keycaps are marks to Unicode, but belong to no letter."""
    return sum(
        unicodedata.category(character) in ("Mn", "Mc")
        and not unicodedata.name(character, "").startswith("VARIATION")
        for character in unicodedata.normalize("NFD", text)
    )
