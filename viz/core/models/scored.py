"""A vocabulary that is a list of pieces with scores, as in Unigram and all of SentencePiece."""

import sys
from collections.abc import Iterable

from viz.core.errors import quote
from viz.core.models.base import Model
from viz.core.models.steps import Lookup
from viz.core.spec import Spec, describe

_LARGEST_SCORE = sys.float_info.max


class ScoredModel(Model):
    def configure(self, spec: Spec) -> None:
        self.pieces, self.scores = _read_pieces(spec)
        spec.check_text(self.pieces, "vocab")
        self.vocab = dict(zip(self.pieces, range(len(self.pieces)), strict=True))
        self.byte_fallback = spec.get("byte_fallback", bool, False)
        self.unk_id = spec.optional("unk_id", int)
        if self.unk_id is not None and not 0 <= self.unk_id < len(self.pieces):
            raise spec.refuse(f"the vocabulary has no entry {quote(self.unk_id)}", "unk_id")
        self.unk_token = None if self.unk_id is None else self.pieces[self.unk_id]
        self.matchable = self.vocab  # the pieces that a text can be cut into

    @property
    def size(self) -> int:
        return len(self.pieces)  # a piece may be listed twice

    def entries(self) -> Iterable[tuple[int, str]]:
        return enumerate(self.pieces)

    def score_of(self, token: str) -> float | None:
        return self.scores[self.vocab[token]] if token in self.vocab else None

    def _listed(self, key: str) -> set[str]:
        """The pieces whose ids stand in the setting `key`."""
        ids = self.spec.ids(key) if self.spec.data.get(key) else []
        if ids and max(ids) >= len(self.pieces):
            raise self.spec.refuse(f"the vocabulary has no entry {max(ids)}", key)
        return {self.pieces[piece_id] for piece_id in ids}

    def _vocab_without(self, pieces: set[str]) -> dict[str, int]:
        if not pieces:
            return self.vocab
        rest = self.vocab.copy()
        for piece in pieces:
            del rest[piece]
        return rest

    def _fall_back(self, word: str, start: int, end: int) -> Lookup:
        """What becomes of text that is no piece."""
        text = word[start:end]
        if self.byte_fallback and (tokens := self.byte_tokens(text)):
            return Lookup("byte_fallback", text, start, end, tokens)
        if self.unk_token is None:
            raise self.spec.refuse(
                f"{quote(text)} needs the unknown token, but there is none", "unk_id"
            )
        return Lookup("unknown", text, start, end, (self.unk_token,))


def _read_pieces(spec: Spec) -> tuple[list[str], list[float]]:
    entries = spec.get("vocab", list)
    for index, entry in enumerate(entries):
        if not (
            type(entry) is list
            and len(entry) == 2
            and type(entry[0]) is str
            and type(entry[1]) in (float, int)
            and abs(entry[1]) < _LARGEST_SCORE
        ):
            found = quote(entry) if type(entry) is list else describe(entry)
            raise spec.refuse(f"expected [piece, score], found {found}", f"vocab[{index}]")
    return [entry[0] for entry in entries], [float(entry[1]) for entry in entries]
