"""Decoding ids one at a time, as a server does while a model writes its reply.

An id cannot be decoded alone: it may hold half a character, and a decoder may treat the first token
of a text differently. So each id is decoded together with those before it, and the text that has
been released already is taken off the front. This is `DecodeStream` in Hugging Face's library.
"""

from collections.abc import Iterable

from viz.core.errors import TokenizerError, quote
from viz.core.pipeline import Pipeline

REPLACEMENT = "\ufffd"

# Ids that are held back are decoded again at every step, so the work needs a limit.
MAX_WORK = 1_000_000
MAX_WORK_PER_ID = 100
_LONG_WAIT = 32


class StreamDecoder:
    def __init__(self, pipeline: Pipeline, skip_special_tokens: bool) -> None:
        self._detokenizer = pipeline.detokenizer
        self._skip_special_tokens = skip_special_tokens
        self._context: list[int] = []  # the ids of the last release
        self._context_text = ""
        self._work_left = MAX_WORK
        self.held: list[int] = []  # the ids since then
        self._held_text = REPLACEMENT  # what the context and the held ids decode to

    def step(self, token_id: int) -> str:
        """The text that one more id releases, which may be none."""
        self._work_left += MAX_WORK_PER_ID
        if self._detokenizer.look_up([token_id], self._skip_special_tokens) == [None]:
            return ""
        if not self._context_text and not self._held_text.endswith(REPLACEMENT):
            self._context += self.held
            self._context_text, self.held = self._held_text, []
        self.held.append(token_id)
        if len(self.held) > _LONG_WAIT and self._ends_in_broken_character():
            self._held_text = REPLACEMENT
            return ""
        text = self._held_text = self._decode(self._context + self.held)
        if text.endswith(REPLACEMENT) or len(text.encode()) <= len(self._context_text.encode()):
            return ""
        if not text.startswith(self._context_text):
            raise TokenizerError(
                f"id {token_id} cannot be streamed: it changes text that has been released, "
                f"from {quote(self._context_text)} to {quote(text)}"
            )
        released = text[len(self._context_text) :]
        self._context, self.held = self.held, []
        self._context_text = self._held_text = self._decode(self._context)
        return released

    def _ends_in_broken_character(self) -> bool:
        """Tells from the last few ids. Of four cuts in a row, one falls between two characters."""
        return all(self._decode(self.held[-size:]).endswith(REPLACEMENT) for size in range(8, 12))

    def _decode(self, ids: list[int]) -> str:
        self._work_left -= len(ids)
        if self._work_left < 0:
            raise TokenizerError(
                f"{len(self.held):,} ids in a row release no text, which is past the limit"
            )
        return self._detokenizer.decode(ids, self._skip_special_tokens)


def stream(pipeline: Pipeline, ids: Iterable[int], skip_special_tokens: bool = True) -> list[str]:
    """A string for each id: the text that it releases, or ""."""
    decoder = StreamDecoder(pipeline, skip_special_tokens)
    return [decoder.step(token_id) for token_id in ids]
