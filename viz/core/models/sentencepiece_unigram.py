"""Unigram as SentencePiece runs it: some pieces are never matched, and the sums are rounded.

SentencePiece adds up the scores of a whole text in 32-bit floats. Where two cuts of a word score
the same, such as `..` + `.` and `.` + `..`, the rounding decides, and so do the words before it.
"""

from array import array
from collections.abc import Sequence
from math import isfinite

from viz.core.models.base import Encoded
from viz.core.models.unigram import Unigram
from viz.core.models.viterbi import UNREACHED, Edge
from viz.core.spec import Spec, describe

_RESTART = 100_000.0  # past this, SentencePiece moves its running total back to zero


class SentencePieceUnigram(Unigram):
    telltale_keys = ()

    def configure(self, spec: Spec) -> None:
        super().configure(spec)
        self.matchable = self._vocab_without(self._listed("reserved") | self._listed("unused"))
        score = spec.data.get("unk_score")
        if not (isinstance(score, float) and isfinite(score)):
            raise spec.refuse(f"expected a score, found {describe(score)}", "unk_score")
        self.unknown_score = score
        self.uses_context = spec.get("single_precision", bool)

    def in_context(self, words: Sequence[str | None], results: list[Encoded]) -> list[Encoded]:
        corrected = []
        lattices: dict[str, list[Edge]] = {}
        total = 0.0
        for word, result in zip(words, results, strict=True):
            if word is None:
                total = 0.0  # the text on each side of an added token is encoded on its own
            else:
                if word not in lattices:
                    lattices[word] = self._lattice(word)
                total, starts = _rounded_viterbi(lattices[word], len(word), total)
                totals, exact_starts = result.log
                if starts != exact_starts:
                    result = self._tokens(word, (totals, starts))
            corrected.append(result)
        return corrected


def _rounded_viterbi(
    lattice: list[Edge], length: int, total: float
) -> tuple[float, tuple[int, ...]]:
    """Go on from `total`. Gives the new total, and where each position's last piece starts."""
    totals = array("f", [total] * (length + 1))  # storing a number here rounds it
    rounded = array("f", [0.0])
    starts = [UNREACHED] * (length + 1)
    reached = 0
    for start, end, score in lattice:
        if not -_RESTART <= (so_far := totals[start]) <= _RESTART:
            for position in range(start, reached + 1):
                totals[position] -= so_far
        rounded[0] = totals[start] + score
        if starts[end] == UNREACHED or rounded[0] > totals[end]:
            totals[end], starts[end] = rounded[0], start
            reached = max(reached, end)
    return totals[length], tuple(starts)
