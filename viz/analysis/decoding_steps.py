"""What happens at each id on the way back to text."""

import codecs
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from viz.analysis.spelling import spelling_of
from viz.analysis.streaming import REPLACEMENT, StreamDecoder
from viz.core.pipeline import Pipeline

Outcome = Literal["released", "completed", "incomplete", "invalid", "nothing", "unknown"]


class DecodingStep(NamedTuple):
    outcome: Outcome
    released: str
    alone: str  # what this id gives when it is decoded on its own
    held: int  # how many ids, up to this one, are still held back
    pending: bytes  # the start of a character that is not yet whole
    needed: int  # the length of that character in bytes


def decoding_steps(pipeline: Pipeline, ids: Sequence[int]) -> Iterator[DecodingStep]:
    """Special tokens are shown, as they are in a server's log."""
    decoder = StreamDecoder(pipeline, skip_special_tokens=False)
    spelling = spelling_of(pipeline)
    added = {token.id for token in pipeline.added_tokens}
    utf8 = codecs.getincrementaldecoder("utf-8")(errors="replace")
    held = 0
    for token_id in ids:
        token = pipeline.detokenizer.token(token_id)
        was_pending = bool(utf8.getstate()[0])
        if token is not None:
            utf8.decode(token.encode() if token_id in added else spelling.bytes_of(token))
        pending = utf8.getstate()[0]
        released = decoder.step(token_id)
        alone = pipeline.decode([token_id], skip_special_tokens=False)
        outcome: Outcome
        if token is None:
            outcome = "unknown"
        elif released:
            outcome = "completed" if was_pending and REPLACEMENT not in released else "released"
        elif pending:
            outcome = "incomplete"
        else:
            outcome = "invalid" if held or alone.endswith(REPLACEMENT) else "nothing"
        held = held + 1 if outcome in ("incomplete", "invalid") or (held and not released) else 0
        yield DecodingStep(outcome, released, alone, held, pending, _length_of(pending))


def _length_of(start: bytes) -> int:
    """A character's first byte says how many it has."""
    return 0 if not start else 2 if start[0] < 0xE0 else 3 if start[0] < 0xF0 else 4
