"""What every model has: a vocabulary, a result for each word, and a cache of those results."""

import copy
import sys
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

from viz.core.aligned import Span
from viz.core.component import Component
from viz.core.errors import quote
from viz.core.models.steps import Lookup, Step, Symbol
from viz.core.spec import MAX_ID, Spec, describe, is_id

# The cache is measured in characters, with a fixed charge for each word's own objects.
_CACHE_SIZE = 250_000
_CHARGE_PER_WORD = 6
_LONGEST_CACHED_WORD = 256

Method = Literal["lookups", "merges", "longest_match", "lattice"]


class Encoded(NamedTuple):
    """A model's result for one word. Ranges count the word's characters.

    Thousands are cached, so tuples serve best: the garbage collector stops looking through those.
    """

    ids: Sequence[int]
    tokens: Sequence[str]
    ranges: Sequence[Span]
    lost: Sequence[tuple[int, int, str]] = ()  # start, end, and "dropped" or "unknown"
    log: Any = None  # what the model's loop recorded; only the model itself reads it


class MergeRule(NamedTuple):
    """The tokens with the ids `left` and `right` merge into the one with the id `made`."""

    rank: int
    left: int
    right: int
    made: int


class Model(Component):
    """Code outside the core asks a model for these members, and not for its class."""

    kind = "model"
    vocab: dict[str, int]
    unk_token: str | None

    # How its steps read. With "lookups", each step stands alone.
    method: Method = "lookups"
    prefix = ""  # on tokens that continue a word, such as ##
    suffix = ""  # on tokens that end a word, such as </w>
    byte_fallback = False  # an unlisted character becomes tokens such as <0xE2>
    byte_level = False  # version 2.0: the model itself spells the text in bytes
    ignore_merges = False  # a word that is listed is taken whole, before any merge
    loses_whole_word = False  # one unlisted character makes the whole word unknown
    whole_words_only = False  # a word is never cut into several tokens
    uses_context = False  # a word's tokens may depend on the words before it
    max_length = sys.maxsize  # a longer word is unknown
    dropout: float = 0  # as the file sets it; it is never applied
    scores: Sequence[float] = ()  # by id, if the model has scores
    merge_count = 0  # every rank is below this; 0 if the model does not merge

    def __init__(self, spec: Spec, name: str) -> None:
        super().__init__(spec, name)
        self.token_of = self._tokens_by_id()
        self.longest = max(map(len, self.vocab), default=0)
        self._unknown_id = None if self.unk_token is None else self.vocab.get(self.unk_token)
        self._forget()

    def encode(self, word: str) -> Encoded:
        raise NotImplementedError

    def in_context(self, words: Sequence[str | None], results: list[Encoded]) -> list[Encoded]:
        """With `uses_context`, correct the results of a text's words. None is an added token."""
        return results

    def own_ranges(self, word: str, encoded: Encoded) -> Sequence[Span]:
        """The characters that each token holds. `encoded.ranges` are the library's offsets."""
        return encoded.ranges

    def steps(self, word: str, encoded: Encoded) -> Sequence[Step]:
        """The log that `encode` kept, as objects to read."""
        raise NotImplementedError

    def steps_within(self, word: str, encoded: Encoded, within: Span) -> Sequence[Step]:
        """The steps for a range of the word's characters that starts and ends between tokens.

        A merge's position then counts from the first symbol of that range.
        """
        steps = self.steps(word, encoded)
        if within == (0, len(word)):
            return steps
        start, end = within
        return [step for step in steps if isinstance(step, Lookup) and start <= step.start < end]

    def symbols(self, word: str, encoded: Encoded, within: Span | None = None) -> Sequence[Symbol]:
        """What the word's merges start from. Empty if the word did not go through merging."""
        return ()

    def spell(self, word: str) -> Sequence[str]:
        """Each character as the model first looks it up, with any prefix or suffix."""
        return word

    def rank_of(self, left: str, right: str) -> int | None:
        """The rank at which two neighbouring tokens merge, if they do. Ranks may tie."""
        return None

    @cached_property
    def merges(self) -> list[MergeRule]:
        """In order of rank. For a large model the first look takes a moment."""
        return list(self._merge_rules())

    def _merge_rules(self) -> Iterable[MergeRule]:
        return ()

    def with_first_merges(self, count: int) -> Self:
        """This model with only the ranks below `count`. It merges even a word that is listed."""
        return self

    @property
    def size(self) -> int:
        """The number of entries in the vocabulary."""
        return len(self.vocab)

    def entries(self) -> Iterable[tuple[int, str]]:
        """Each id with its token. A file may list a token twice, or give two the same id."""
        return zip(self.vocab.values(), self.vocab, strict=True)

    def _tokens_by_id(self) -> dict[int, str]:
        """Where two tokens share an id, it is the later one's."""
        return dict(self.entries())

    def encode_all(self, words: Iterable[str]) -> dict[str, Encoded]:
        """The result for each distinct word."""
        return {
            word: self._cache.get(word) or self._remember(word) for word in dict.fromkeys(words)
        }

    def encode_cached(self, word: str) -> Encoded:
        return self._cache.get(word) or self._remember(word)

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

    def _copy(self) -> Self:
        """A copy to change, with nothing cached."""
        model = copy.copy(self)
        model._forget()
        return model

    def unknown_id(self, text: str) -> int:
        """The unknown token's id. A file may lack it, which is an error only once it is needed."""
        if self._unknown_id is None:
            raise self.spec.refuse(
                f"{quote(text)} needs the unknown token, "
                f"but {quote(self.unk_token)} is not in the vocabulary",
                "unk_token",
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
