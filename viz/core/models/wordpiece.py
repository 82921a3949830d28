"""WordPiece: take the longest listed piece from the front of the word, and repeat."""

import sys
from collections.abc import Iterator

from viz.core.aligned import Span
from viz.core.lexicon import Lexicon
from viz.core.models.base import Encoded, Method, Model, read_vocab
from viz.core.models.steps import Lookup, Step
from viz.core.spec import Spec


class WordPiece(Model):
    about = "Takes the longest listed piece from the front of each word, again and again."
    telltale_keys = ("unk_token", "continuing_subword_prefix", "max_input_chars_per_word")
    method: Method = "longest_match"
    loses_whole_word = True
    unk_token: str

    def configure(self, spec: Spec) -> None:
        self.vocab = read_vocab(spec)
        self.unk_token = spec.get("unk_token", str)
        self.prefix = spec.affix("continuing_subword_prefix")
        self.max_length = spec.count("max_input_chars_per_word", sys.maxsize)
        self._lexicon = Lexicon([*self.vocab, *(t.removeprefix(self.prefix) for t in self.vocab)])

    def encode(self, word: str) -> Encoded:
        if len(word) > self.max_length:
            return self._unknown(word, [])
        hits: list[Span] = []
        start = 0
        while start < len(word):
            for end in self._ends(word, start):
                if self._piece(word, start, end) in self.vocab:
                    break
            else:
                return self._unknown(word, hits)  # greedy: it never goes back to try a shorter hit
            hits.append((start, end))
            start = end
        tokens = [self._piece(word, start, end) for start, end in hits]
        return Encoded([self.vocab[token] for token in tokens], tokens, hits, (), hits)

    def _ends(self, word: str, start: int) -> Iterator[int]:
        """Where a piece may end, longest first. Lengths that no token could have are not tried."""
        return reversed(self._lexicon.ends(word, start))

    def _piece(self, word: str, start: int, end: int) -> str:
        return self.prefix + word[start:end] if start else word[:end]

    def _unknown(self, word: str, hits: list[Span]) -> Encoded:
        whole = (0, len(word))
        lost = [(*whole, "unknown")]
        return Encoded([self.unknown_id(word)], [self.unk_token], [whole], lost, hits)

    def steps(self, word: str, encoded: Encoded) -> list[Step]:
        if len(word) > self.max_length:
            return [Lookup("too_long", word, 0, len(word), (self.unk_token,))]
        # The log holds the hits. Every longer try from the same start was a miss.
        hits = dict(encoded.log)
        steps: list[Step] = []
        start = 0
        while start < len(word):
            for end in self._ends(word, start):
                piece = self._piece(word, start, end)
                if end == hits.get(start):
                    steps.append(Lookup("hit", piece, start, end, (piece,)))
                    break
                steps.append(Lookup("miss", piece, start, end, ()))
            else:
                return [*steps, Lookup("unknown", word, 0, len(word), (self.unk_token,))]
            start = end
        return steps
