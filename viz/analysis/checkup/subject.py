"""The tokenizer under examination, and the one way in which rules try a text on it."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple, TypeVar

from viz.analysis.checkup.repairs import token_ids
from viz.analysis.spelling import spelling_of
from viz.core.byte_alphabet import ALPHABET
from viz.core.errors import TokenizerError
from viz.core.pipeline import Pipeline
from viz.core.trace import Trace
from viz.loading import Loaded
from viz.loading.files import Source
from viz.loading.reading import read
from viz.progress import Progress, no_progress

T = TypeVar("T")

# A file's regex may take a second over every text, and the rules try thousands. Time beyond
# what an ordinary tokenizer needs is counted, and past this much no more texts are tried.
SPARE_SECONDS = 10.0
_SECONDS_PER_TEXT = 0.002
_SECONDS_PER_CHARACTER = 50e-6
_BATCH = 200
_BYTES = {ord(letter): byte for byte, letter in enumerate(ALPHABET)}
_EMPTY_MODEL = {"type": "WordLevel", "vocab": {"": 0}, "unk_token": ""}


class OutOfTime(Exception):
    """The tokenizer is too slow to try any more texts on."""


class Refusal(NamedTuple):
    text: str
    pair: str | None
    problem: str


class Subject:
    def __init__(self, loaded: Loaded, progress: Progress | None = None) -> None:
        self.loaded = loaded
        self.pipeline = pipeline = loaded.pipeline
        self.settings = loaded.settings
        self.model = pipeline.model
        self.vocab = pipeline.model.vocab
        self.spelling = spelling_of(pipeline)
        self.added = {token.content: token for token in pipeline.added_tokens}
        self._progress = progress or no_progress
        self._done = 0.0
        self.found: set[str] = set()  # the rules that have reported so far
        self.refusals: dict[str, Refusal] = {}  # the first for each place in the file
        self.out_of_time = False
        self._spare_seconds = SPARE_SECONDS

        # Without the stages after the model, so that their faults do not hide the model's.
        self.bare = pipeline.replace(truncation=None, padding=None, post_processor=None)

    def progress(self, share: float) -> None:
        """It never goes back, though the search for a cause tries some tokens again."""
        self._done = max(self._done, share)
        self._progress(self._done)

    @cached_property
    def other_form(self) -> Loaded | None:
        """The same tokenizer from another file of its folder, if there is one that can be read."""
        file = self.loaded.origin.other_form
        try:
            return read(Source(file), file.base_name) if file else None
        except TokenizerError:
            return None

    def run(self, text: str, pipeline: Pipeline | None = None) -> Trace | None:
        """The model's own tokens for a text. None if it is refused, which is put on record."""
        return self._try(lambda: (pipeline or self.bare).trace(text), text, None)

    def run_whole(self, text: str, pair: str | None = None) -> Trace | None:
        """As `run`, but with the template, the truncation and the padding."""
        return self._try(lambda: self.pipeline.trace(text, pair), text, pair)

    def words(self, text: str, pipeline: Pipeline | None = None) -> list[str] | None:
        """What the model would be handed."""
        return self._try(lambda: (pipeline or self.bare).words(text), text, None)

    def split(self, text: str) -> Trace | None:
        """A trace that is good only up to the words, and that the model cannot refuse."""
        return self.run(text, self._splitter)

    @cached_property
    def _splitter(self) -> Pipeline:
        return self.bare.replace(model=_EMPTY_MODEL, decoder=None)

    def _try(self, attempt: Callable[[], T], text: str, pair: str | None) -> T | None:
        if self._spare_seconds < 0:
            self.out_of_time = True
            raise OutOfTime
        began = time.thread_time()
        try:
            return attempt()
        except TokenizerError as error:
            self.refusals.setdefault(error.place or "the file", Refusal(text, pair, error.problem))
            return None
        finally:
            allowed = _SECONDS_PER_TEXT + _SECONDS_PER_CHARACTER * len(text)
            self._spare_seconds -= max(time.thread_time() - began - allowed, 0)

    def batches(self, tokens: Sequence[str], first: float, last: float) -> Iterator[Sequence[str]]:
        """The tokens a few at a time, while the progress goes from `first` to `last`."""
        for start in range(0, len(tokens), _BATCH):
            self.progress(first + (last - first) * start / len(tokens))
            yield tokens[start : start + _BATCH]

    def ids(self, text: str) -> list[int]:
        trace = self.run(text)
        return trace.ids if trace else []

    def keeps(self, text: str) -> bool:
        """Whether the text gives tokens, and none of it is lost."""
        trace = self.run(text)
        return bool(trace and trace.ids and not trace.losses)

    def text_of(self, token: str) -> str | None:
        """The text that a token stands for. None if it holds only part of a character."""
        if token in self.added:
            return token
        try:
            return self.spelling.bytes_of(token).decode()
        except UnicodeError:
            return None

    def run_together(self, tokens: Iterable[str]) -> str:
        """The text of many tokens, with nothing between them and without any stray bytes."""
        text = "".join(tokens)
        if self.spelling.byte_level:
            text = text.translate(_BYTES).encode("latin-1", "ignore").decode(errors="ignore")
        return text.replace(self.spelling.space_marker or " ", " ")

    @cached_property
    def token_ids(self) -> dict[str, int]:
        return token_ids(self.pipeline)

    def id_of(self, token: str) -> int | None:
        return self.added[token].id if token in self.added else self.vocab.get(token)

    def shown_missing(self, tokens: Iterable[str]) -> str | None:
        """The text of one of these tokens, which was run and did not give that token."""
        for token in islice(filter(self.text_of, tokens), 20):
            text = self.text_of(token) or ""
            if (trace := self.run(text)) and self.id_of(token) not in trace.ids:
                return text
        return None

    @cached_property
    def characters(self) -> list[str]:
        """Some characters that the tokenizer knows on their own, letters first."""
        markers = len(self.spelling.prefix + self.spelling.suffix)
        texts = (self.text_of(token) for token in self.vocab if len(token) <= 1 + markers)
        single = dict.fromkeys(t for t in texts if t and len(t) == 1 and t not in self.added)
        ordered = sorted(single, key=lambda c: (not c.isalpha(), c.isupper(), c))
        letters = [c for c in ordered if c.isalpha()][:100]
        rest = [c for c in ordered if not c.isalpha()][:100]
        return [c for c in letters + rest if self.keeps(c)]

    @cached_property
    def plain_text(self) -> str:
        """A short text that loses nothing, for faults that any text shows."""
        words = (self.text_of(token) for token in self.vocab if token not in self.added)
        tries = ["hello", *self.characters[:1], *islice(filter(None, words), 20)]
        return next(filter(self.keeps, tries), "hello")
