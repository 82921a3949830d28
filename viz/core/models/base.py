"""What every model has: a vocabulary, a result for each word, and a cache of those results."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from viz.core.aligned import Span
from viz.core.component import Component
from viz.core.errors import TokenizerError, quote
from viz.core.spec import MAX_ID, Spec, describe, is_id

# The cache is measured in characters, with a fixed charge for each word's own objects.
_CACHE_SIZE = 250_000
_CHARGE_PER_WORD = 6
_LONGEST_CACHED_WORD = 256


class Encoded(NamedTuple):
    """A model's result for one word. Ranges count the word's characters."""

    ids: Sequence[int]
    tokens: Sequence[str]
    ranges: Sequence[Span]
    lost: Sequence[tuple[int, int, str]] = ()  # start, end, and "dropped" or "unknown"
    log: Any = None  # what the model's loop recorded; only its `steps` method reads it


@dataclass(frozen=True, slots=True)
class Step:
    """One decision of a model."""

    kind: str


@dataclass(frozen=True, slots=True)
class Lookup(Step):
    """`text`, the word's characters `[start:end]` as the file spells them, became `tokens`.

    The kind says how: "hit", "miss", "whole_word", "byte_fallback", "unknown", "too_long" or
    "drop". A miss and a drop have no tokens.
    """

    text: str
    start: int
    end: int
    tokens: tuple[str, ...]


class Model(Component):
    kind = "model"
    vocab: dict[str, int]
    unk_token: str | None

    def __init__(self, spec: Spec, name: str) -> None:
        super().__init__(spec, name)
        self.token_of = self._tokens_by_id()
        self.longest = max(map(len, self.vocab), default=0)
        self._unknown_id = None if self.unk_token is None else self.vocab.get(self.unk_token)
        self._forget()

    def encode(self, word: str) -> Encoded:
        raise NotImplementedError

    def steps(self, word: str, encoded: Encoded) -> Sequence[Step]:
        """The log that `encode` kept, as objects to read."""
        raise NotImplementedError

    @property
    def size(self) -> int:
        """The number of entries in the vocabulary."""
        return len(self.vocab)

    def _tokens_by_id(self) -> dict[int, str]:
        """Where two tokens share an id, it is the later one's."""
        return dict(zip(self.vocab.values(), self.vocab, strict=True))

    def encode_all(self, words: Iterable[str]) -> dict[str, Encoded]:
        """The result for each distinct word."""
        return {
            word: self._cache.get(word) or self._remember(word) for word in dict.fromkeys(words)
        }

    def _remember(self, word: str) -> Encoded:
        # No lock: a race between threads costs a repeated word or a slightly late clear-out.
        encoded = self.encode(word)
        if len(word) <= _LONGEST_CACHED_WORD:
            if self._cached_size > _CACHE_SIZE:
                self._forget()
            self._cached_size += len(word) + _CHARGE_PER_WORD
            self._cache[word] = encoded
        return encoded

    def _forget(self) -> None:
        self._cache: dict[str, Encoded] = {}
        self._cached_size = 0

    def unknown_id(self, text: str) -> int:
        """The unknown token's id. A file may lack it, which is an error only once it is needed."""
        if self._unknown_id is None:
            raise TokenizerError(
                f"{self.spec.place('unk_token')}: {quote(text)} needs the unknown token, "
                f"but {quote(self.unk_token)} is not in the vocabulary"
            )
        return self._unknown_id

    def byte_tokens(self, text: str) -> tuple[str, ...] | None:
        """The text as tokens like `<0xE2>`, if the vocabulary has all that it needs."""
        tokens = tuple(f"<0x{byte:02X}>" for byte in text.encode())
        return tokens if all(token in self.vocab for token in tokens) else None


def read_vocab(spec: Spec) -> dict[str, int]:
    vocab = spec.get("vocab", dict)
    ids = vocab.values()
    if ids and not (set(map(type, ids)) == {int} and min(ids) >= 0 and max(ids) <= MAX_ID):
        token, value = next(entry for entry in vocab.items() if not is_id(entry[1]))
        raise spec.refuse(f"expected an id, found {describe(value)}", f"vocab[{quote(token)}]")
    spec.check_text(vocab, "vocab")
    return vocab
