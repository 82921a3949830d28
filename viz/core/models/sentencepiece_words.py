"""SentencePiece's word model: a word is a piece, or it falls back to bytes, or it is unknown."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from viz.core.models.base import Encoded
from viz.core.models.scored import ScoredModel
from viz.core.models.steps import Lookup, Step
from viz.core.spec import Spec


class SentencePieceWords(ScoredModel):
    about = "Looks each word up whole. Unknown words that follow each other share one token."
    whole_words_only = True
    uses_context = True

    def configure(self, spec: Spec) -> None:
        super().configure(spec)
        self.matchable = self._vocab_without(self._listed("reserved") | self._listed("unused"))
        self.loses_whole_word = not self.byte_fallback
        if self.byte_fallback:
            self.about = "Looks each word up whole, and spells one that is not listed in bytes."

    def encode(self, word: str) -> Encoded:
        whole = (0, len(word))
        if word in self.matchable:
            step = Lookup("hit", word, *whole, (word,))
        else:
            step = self._fall_back(word, *whole)
        ids = [self.vocab[token] for token in step.tokens]
        lost = [(*whole, "unknown")] if step.kind == "unknown" else []
        return Encoded(ids, step.tokens, [whole] * len(ids), lost, step)

    def in_context(self, words: Sequence[str | None], results: list[Encoded]) -> list[Encoded]:
        corrected = results[:1]
        for previous, result in pairwise(results):
            if previous.lost and result.lost:
                result = Encoded((), (), (), result.lost, replace(result.log, tokens=()))
            corrected.append(result)
        return corrected

    def steps(self, word: str, encoded: Encoded) -> list[Step]:
        return [encoded.log]
