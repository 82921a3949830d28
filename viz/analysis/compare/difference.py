"""Whether two tokenizers treat a text alike, and the shortest text on which they do not."""

import unicodedata
from collections.abc import Callable, Iterable
from typing import NamedTuple

from viz.analysis.compare.causes import differ
from viz.core.errors import TokenizerError
from viz.core.pipeline import Pipeline
from viz.core.totals import Encoding, Totals

_SHRINKING_ALLOWANCE = 200_000  # characters that may be encoded to shorten one text


class Pair:
    """Two tokenizers to try texts on. For one thread."""

    def __init__(self, old: Pipeline, new: Pipeline) -> None:
        self.old, self.new = old, new
        self.before, self.after = Totals(old), Totals(new)
        same_model = old.model.merge_count == new.model.merge_count and not differ(
            [old.model], [new.model]
        )
        edited = {
            "added_tokens": added_entries(old) != added_entries(new),
            "normalizer": differ(old.normalizers, new.normalizers),
            "pre_tokenizer": differ(old.pre_tokenizers, new.pre_tokenizers),
            "model": not same_model or old.version != new.version,
            "truncation": differ([old.truncation], [new.truncation]),
            "post_processor": differ(old.post_processors, new.post_processors),
            "padding": differ([old.padding], [new.padding]),
            "decoder": differ(old.decoders or [None], new.decoders or [None])
            or (old.decoders is None) != (new.decoders is None),
        }
        # The stages that the two files write differently. They may still do the same.
        self.edited = [stage for stage, is_edited in edited.items() if is_edited]

    def has_edited(self, *stages: str) -> bool:
        return any(stage in self.edited for stage in stages)

    def encodings(self, text: str) -> tuple[Encoding | None, Encoding | None]:
        """With no special tokens added. None stands for a refusal."""
        return _unless_refused(self.before, text), _unless_refused(self.after, text)

    def other_ids(self, text: str) -> bool:
        """Whether the models give other ids, or only one of them refuses the text."""
        before, after = self.encodings(text)
        return (before and before.ids) != (after and after.ids)

    def other_final_ids(self, text: str) -> bool:
        """The same once the post-processor, truncation and padding have run."""
        try:
            return self.old.encode(text) != self.new.encode(text)
        except TokenizerError:
            return False

    def other_ids_or_text(self, text: str) -> bool:
        before, after = self.encodings(text)
        return before != after


def added_entries(pipeline: Pipeline) -> dict[str, tuple[object, ...]]:
    """All that decides how each added token is found and decoded."""
    return {
        t.content: (t.id, t.special, t.normalized, t.single_word, t.lstrip, t.rstrip, t.match)
        for t in pipeline.added_tokens
    }


def _unless_refused(encoder: Totals, text: str) -> Encoding | None:
    try:
        return encoder.of(text)
    except TokenizerError:
        return None


class Outcome(NamedTuple):
    """What one tokenizer makes of a text, special tokens included."""

    ids: list[int]
    tokens: list[str]
    decoded: str
    refusal: str | None = None


def outcome(pipeline: Pipeline, text: str) -> Outcome:
    try:
        trace = pipeline.trace(text)
    except TokenizerError as error:
        return Outcome([], [], "", str(error))
    return Outcome(trace.ids, trace.tokens, trace.decoded)


def shortest(texts: Iterable[str], shows: Callable[[str], bool]) -> str | None:
    """The shortest part of any of these texts that still `shows`. Of equals, the first."""
    return min(
        (_shrunk(text, shows) for text in texts if shows(text)), key=seen_length, default=None
    )


def seen_length(text: str) -> int:
    """As a reader counts: an accent belongs to its letter."""
    return max(1, sum(not unicodedata.combining(character) for character in text))


def _shrunk(text: str, shows: Callable[[str], bool]) -> str:
    """Take ever smaller stretches out of the text, wherever the rest is enough."""
    allowance = _SHRINKING_ALLOWANCE
    size = len(text) // 2
    while size and allowance > 0:
        end, length = len(text), len(text)
        while end > 0 and allowance > 0:
            rest = text[: max(end - size, 0)] + text[end:]
            allowance -= len(rest)
            if rest and shows(rest):
                text = rest
            end -= size
        if size > 1 or len(text) == length:
            size //= 2
    return text
