"""The ids and losses of many lines, with each distinct word encoded once."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from viz.core.errors import TokenizerError
from viz.core.limits import budget_for
from viz.core.pipeline import Pipeline
from viz.core.runs import Run, concatenate
from viz.core.text_stages import check_text

# Measured as the model's own cache is. It holds only ids, so can hold more words.
_CACHE_SIZE = 1_000_000
_CHARGE_PER_WORD = 6


class Encoding(NamedTuple):
    """What a line became."""

    ids: list[int]
    lost_characters: int
    decoded: str


def without_limits(pipeline: Pipeline) -> Pipeline:
    """With a file's truncation and padding, every line could cost the same."""
    if pipeline.truncation or pipeline.padding:
        return pipeline.modified(leave_out=("truncation", "padding"))
    return pipeline


class Totals:
    """For one thread. Truncation and padding are ignored, and no special token is inserted.

    With `cached`, words go through the model's own cache, which outlasts this object. A corpus
    would only flush that cache, and is quicker without it.
    """

    def __init__(self, pipeline: Pipeline, *, cached: bool = False) -> None:
        self.pipeline = without_limits(pipeline)
        self._word_by_word = not pipeline.model.uses_context and _keeps_the_text(pipeline)
        self._ids = _PartIds(self.pipeline, cached)

    def ids(self, text: str) -> list[int]:
        return self._lossless_ids(text) or self.pipeline.encode(text, add_special_tokens=False)

    def of(self, text: str) -> Encoding:
        ids = self._lossless_ids(text)
        if ids is not None:
            return Encoding(ids, 0, self.pipeline.decode(ids))
        trace = self.pipeline.trace(text, add_special_tokens=False)
        return Encoding(trace.ids, trace.lost_characters, trace.decoded)

    def _lossless_ids(self, text: str) -> list[int] | None:
        if not self._word_by_word:
            return None
        check_text(text)
        ids: list[int] = []
        with budget_for(len(text)), self.pipeline.model.running():
            for run in self.pipeline.text_stages.parts(text):
                if isinstance(run, int):
                    ids.append(run)
                    continue
                of_parts = list(map(self._ids.__getitem__, run))
                if None in of_parts:
                    return None  # only a trace can tell which of the user's characters were lost
                ids += concatenate(cast("list[Sequence[int]]", of_parts))
        return ids


class _PartIds(dict[str, Sequence[int] | None]):
    """The ids of each part of a text, worked out when first asked for.

    A part that loses something has None.
    """

    def __init__(self, pipeline: Pipeline, cached: bool) -> None:
        self._words_of = pipeline.text_stages.words_of
        self._encode_word = pipeline.model.encode_cached if cached else pipeline.model.encode
        self._size = 0

    def __missing__(self, part: str) -> Sequence[int] | None:
        if self._size > _CACHE_SIZE:
            self.clear()
            self._size = 0
        self._size += len(part) + _CHARGE_PER_WORD
        ids = self[part] = self._encode(part)
        return ids

    def _encode(self, part: str) -> tuple[int, ...] | None:
        ids: list[int] = []
        for word in self._words_of(part):
            encoded = self._encode_word(word)
            if encoded.lost:
                return None
            ids += encoded.ids
        return tuple(ids)


def _keeps_the_text(pipeline: Pipeline) -> bool:
    """A template could leave the text out, or repeat it."""
    parts = [[Run.inserted([0], [""], 0)]]
    try:
        for processor in pipeline.post_processors:
            parts = processor.process(parts, add_special_tokens=False)
            if sum(len(run.ids) for part in parts for run in part) != 1:
                return False
    except TokenizerError:
        return False
    return True
