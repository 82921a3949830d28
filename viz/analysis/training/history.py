"""The tokenizer as it stood at each step of its training, for cutting a test sentence."""

from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple, TypeAlias

from viz.analysis.training.bpe.trainer import Training
from viz.analysis.training.unigram.lattice import LONGEST_PIECE
from viz.analysis.training.unigram.trainer import UnigramTraining, log_probabilities, unigram_model
from viz.analysis.training.wordpiece.trainer import WordPieceTraining
from viz.core.errors import TokenizerError
from viz.core.models.base import Model
from viz.core.models.unigram import Unigram
from viz.core.models.wordpiece import WordPiece
from viz.core.spec import Spec

AnyTraining: TypeAlias = Training | WordPieceTraining | UnigramTraining

LONGEST_WORDPIECE_WORD = 200  # it is encoded again for each token that it holds


class Lifetime(NamedTuple):
    """A token of a word, which stands there from step `first` to step `last`."""

    token: str
    first: int
    last: int


class History:
    """A run's tokenizer at any step. It keeps none of the corpus."""

    def __init__(self, run: AnyTraining) -> None:
        self.loaded = run.loaded
        self.steps = len(run.steps)
        self._is_bpe = isinstance(run, Training)
        self.learned_at: dict[str, int] = {}  # the first step at which each merged token exists
        self._parts: dict[str, tuple[str, str]] = {}
        self._scores: list[dict[str, float]] = []
        if isinstance(run, UnigramTraining):
            self._scores = [log_probabilities(step.counts) for step in (*run.steps, run.final)]
        else:
            tokens = [step.token for step in run.steps]
            self.learned_at = {token: number for number, token in enumerate(tokens, 1)}
            self._parts = {step.token: (step.left, step.right) for step in run.steps}

    @property
    def model(self) -> Model:
        return self.loaded.pipeline.model

    def lifetimes(self, word: str) -> list[Lifetime]:
        """Every token that the word ever has. Those of any one step are in their order."""
        if self._is_bpe:
            return list(self._taken_apart(self.model.encode(word).tokens))
        if self._scores:
            pieces = self._pieces_in(word, self._scores[0])
            changes = list(range(self.steps + 1))
        else:
            pieces = self._wordpiece_tokens_in(word)
            changes = sorted({0, *(self.learned_at.get(token, 0) for token in pieces)})
        placed: list[tuple[int, Lifetime]] = []
        standing: dict[tuple[int, str], int] = {}  # each token's start, and its first step
        for step in [*changes, self.steps + 1]:
            now = self._placed_tokens(word, step, pieces) if step <= self.steps else set()
            for start, token in standing.keys() - now:
                placed.append((start, Lifetime(token, standing.pop((start, token)), step - 1)))
            standing |= dict.fromkeys(now - standing.keys(), step)
        return [lifetime for _, lifetime in sorted(placed)]

    def model_at(self, step: int, among: Iterable[str] | None = None) -> Model:
        """WordPiece or Unigram after `step` steps. `among` leaves all other tokens out."""
        final = self.model
        unknown = final.unk_token or ""
        if self._scores:
            scores = self._scores[step]
            if among is not None:
                scores = {piece: scores[piece] for piece in among if piece in scores}
            return Unigram(Spec(unigram_model(scores, unknown), "model"), "Unigram")
        vocab = {
            token: final.vocab[token]
            for token in (final.vocab if among is None else [unknown, *among])
            if self.learned_at.get(token, 0) <= step
        }
        document = self.loaded.pipeline.document["model"] | {"vocab": vocab}
        return WordPiece(Spec(document, "model"), "WordPiece")

    def _placed_tokens(self, word: str, step: int, among: set[str]) -> set[tuple[int, str]]:
        model = self.model_at(step, among)
        encoded = model.encode(word)
        starts = (start for start, _ in encoded.ranges)
        return set(zip(starts, map(model.token_of.__getitem__, encoded.ids), strict=True))

    def _taken_apart(self, tokens: Iterable[str]) -> Iterator[Lifetime]:
        """A BPE token stands from its merge until it is merged itself."""
        stack = [(token, self.steps) for token in tokens][::-1]
        while stack:
            token, last = stack.pop()
            first = self.learned_at.get(token, 0)
            yield Lifetime(token, first, last)
            stack += [(part, first - 1) for part in reversed(self._parts.get(token, ()))]

    def _pieces_in(self, word: str, pieces: Container[str], prefix: str = "") -> set[str]:
        longest = max(self.model.longest, LONGEST_PIECE)
        return {
            piece
            for start in range(len(word))
            for end in range(start + 1, min(start + longest, len(word)) + 1)
            if (piece := (prefix if start else "") + word[start:end]) in pieces
        }

    def _wordpiece_tokens_in(self, word: str) -> set[str]:
        if len(word) > LONGEST_WORDPIECE_WORD:
            raise TokenizerError(
                f"With WordPiece, a word here can have up to {LONGEST_WORDPIECE_WORD} characters."
            )
        return self._pieces_in(word, self.model.vocab, self.model.prefix)
