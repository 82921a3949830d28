"""The ids of many lines, with each distinct word traced once where the tokenizer allows it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain

from viz.analysis.compare.spaces import SpaceRule
from viz.analysis.compare.word_batches import Encoding, WordBatches
from viz.core.errors import TokenizerError
from viz.core.pipeline import Pipeline
from viz.core.totals import Totals

_WORD_BREAK = re.compile(r"(?<=\S) ")
_CACHE_SIZE = 2_000_000  # characters, with a fixed charge for each word's own objects
_CHARGE_PER_WORD = 12

_Known = dict[str, Encoding | None]  # None for a word whose lines must be encoded whole


def without_limits(pipeline: Pipeline) -> Pipeline:
    """With a file's truncation and padding, every line could cost the same."""
    if pipeline.truncation or pipeline.padding:
        return pipeline.modified(leave_out={"truncation", "padding"})
    return pipeline


class LineEncoder:
    """Gives what tracing each line would give. Not for sharing between threads."""

    def __init__(self, pipeline: Pipeline) -> None:
        self.pipeline = without_limits(pipeline)
        self._totals = Totals(pipeline)
        self._rule = SpaceRule(self.pipeline)
        self._batches: WordBatches | None = None
        with suppress(TokenizerError):
            if self._rule.holds() and (batches := WordBatches(self.pipeline)).usable:
                self._batches = batches
        self._forget()

    @property
    def by_word(self) -> bool:
        return self._batches is not None

    def encode(self, lines: Sequence[str]) -> Iterator[Encoding]:
        """A refusal is raised when its line's turn comes."""
        if self._batches is None:
            yield from map(self._whole, lines)
            return
        if self._cached_size > _CACHE_SIZE:
            self._forget()
        split = list(map(_words, lines))
        # A lone word may be a whole line of Chinese, which would only fill the cache.
        first = (words[0] for words in split if len(words) > 1 or len(words[0]) < _CHARGE_PER_WORD)
        self._learn(self._first, first, self._batches.at_start)
        later = chain.from_iterable([words[1:] for words in split])
        self._learn(self._later, later, self._batches.after_space)

        for line, words in zip(lines, split, strict=True):
            parts = list(map(self._later.get, words))
            parts[0] = self._first.get(words[0])
            if parts[-1] is None and len(words) > 1:
                parts[-1] = self._at_end(words[-1], self._batches)
            if None in parts:
                yield self._whole(line)
            else:
                ids, lost, exact = zip(*filter(None, parts), strict=True)
                yield Encoding(list(chain.from_iterable(ids)), sum(lost), all(exact))

    def _whole(self, line: str) -> Encoding:
        ids, lost, decoded = self._totals.of(line)
        return Encoding(ids, lost, decoded == line)

    def _learn(
        self, known: _Known, words: Iterable[str], encode: Callable[[list[str]], _Known]
    ) -> None:
        # After a refusal the words stay unknown, and tracing finds the line that causes it.
        with suppress(TokenizerError):
            new = list(filter(self._rule.ends_plainly, set(words).difference(known)))
            if new:
                known |= encode(new)
                self._cached_size += sum(map(len, new)) + _CHARGE_PER_WORD * len(new)

    def _at_end(self, word: str, batches: WordBatches) -> Encoding | None:
        """Nothing follows a line's last word, so it may end in any way, such as in a newline."""
        if word not in self._last:
            with suppress(TokenizerError):
                self._last |= batches.after_space([word])
            self._cached_size += len(word) + _CHARGE_PER_WORD
        return self._last.get(word)

    def _forget(self) -> None:
        self._first: _Known = {}
        self._later: _Known = {}
        self._last: _Known = {}
        self._cached_size = 0


def _words(line: str) -> list[str]:
    """The line cut at each space that follows other text. More spaces stay with the next word."""
    return _WORD_BREAK.split(line) if "  " in line or line[0] == " " else line.split(" ")
