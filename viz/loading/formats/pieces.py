"""What SentencePiece models and GGUF files share: pieces that have a score and a type."""

import base64
import math
import re
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum

from viz.core.errors import TokenizerError, quote
from viz.core.models.unigram import UNKNOWN_PENALTY
from viz.core.sentencepiece_rules import MARKER
from viz.core.spec import Document


class PieceType(IntEnum):
    NORMAL = 1
    UNKNOWN = 2
    CONTROL = 3
    USER_DEFINED = 4
    UNUSED = 5
    BYTE = 6


@dataclass(frozen=True)
class Pieces:
    """Three lists, by id."""

    texts: list[str]
    scores: list[float]
    types: list[int]

    def ids_of(self, *types: PieceType) -> list[int]:
        return [piece_id for piece_id, kind in enumerate(self.types) if kind in types]

    def texts_of(self, *types: PieceType) -> list[str]:
        return [self.texts[piece_id] for piece_id in self.ids_of(*types)]

    def model(self, name: str, unk_id: int | None, **settings: object) -> Document:
        for text, score in zip(self.texts, self.scores, strict=True):
            if not math.isfinite(score):
                raise TokenizerError(f"the piece {quote(text)} has the score {score}")
        vocab = list(map(list, zip(self.texts, self.scores, strict=True)))
        return {"type": name, "unk_id": unk_id, **settings, "vocab": vocab}

    def unknown_score(self) -> float:
        """What Unigram gives a character that is no piece."""
        normal = (self.scores[piece_id] for piece_id in self.ids_of(PieceType.NORMAL))
        return as_float32(min(normal, default=0.0) - UNKNOWN_PENALTY)


def as_float32(number: float) -> float:
    return array("f", [number])[0]


def marker_split(tokens: Iterable[str], marker: str = MARKER, ends_word: bool = False) -> Document:
    """A pre-tokenizer that cuts at the marker, except where one of these tokens could span it."""
    outer = slice(None, -1) if ends_word else slice(1, None)
    neighbour = re.compile(f"(?<={marker})." if ends_word else f".(?={marker})", re.DOTALL)
    joined = {c for token in tokens if marker in token[outer] for c in neighbour.findall(token)}
    return {
        "type": "MarkerSplit",
        "marker": marker,
        "ends_word": ends_word,
        "joined_to": "".join(sorted(joined)),
    }


def text_rules(
    charsmap: bytes,
    *,
    dummy_space: str,
    remove_extra_whitespaces: bool,
    escape_whitespaces: bool = True,
    keep: Sequence[str] = (),
) -> Document:
    """SentencePiece's normalizer."""
    return {
        "type": "SentencePiece",
        "dummy_space": dummy_space,
        "remove_extra_whitespaces": remove_extra_whitespaces,
        "escape_whitespaces": escape_whitespaces,
        "keep": list(keep),
        "precompiled_charsmap": base64.b64encode(charsmap).decode() or None,
    }
