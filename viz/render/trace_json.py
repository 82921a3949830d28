"""A trace as JSON. See docs/reference/saved-data.md; a new meaning needs a new version."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import fields
from itertools import islice

from viz.core.models.steps import Step
from viz.core.models.unigram import Choice
from viz.core.sequence import EncodedSequence
from viz.core.trace import Trace

TRACE_FORMAT_VERSION = 1

_ITEMS_PER_CHUNK = 1_000
_KEPT_CHARACTERS = 8_000_000  # of steps that are written already, for words that come again


def trace_json_chunks(name: str, trace: Trace) -> Iterator[str]:
    """The document in parts. The steps of a long text are far too large to hold all at once."""
    first, *second = (sequence.text for sequence in trace.sequences)
    yield _opened(
        {
            "format": "tokentrace-trace",
            "version": TRACE_FORMAT_VERSION,
            "tokenizer": name,
            "text": first,
            "pair": second[0] if second else None,
            "ids": trace.ids,
            "tokens": trace.tokens,
            "offsets": trace.offsets,
            "type_ids": trace.type_ids,
            "attention_mask": trace.attention_mask,
            "decoded": trace.decoded,
        },
        "stages",
    )
    for index, stage in enumerate(trace.stages):
        yield (", " if index else "") + _opened({"kind": stage.kind, "name": stage.name}, "pieces")
        yield from _items(piece._asdict() for piece in stage.pieces)
        yield "]}"
    yield '], "words": ['
    yield from _words(trace)
    yield '], "losses": ['
    yield from _items(
        {"span": loss.span, "sequence": loss.sequence, "kind": loss.kind, "stage": loss.stage}
        for loss in trace.losses
    )
    yield "]}"


def _opened(members: dict[str, object], last_key: str) -> str:
    """An object whose last member is a list, up to that list's opening bracket."""
    return json.dumps(members | {last_key: []}).removesuffix("]}")


def _items(items: Iterable[object]) -> Iterator[str]:
    """What stands between a list's brackets."""
    remaining = iter(items)
    separator = ""
    while batch := list(islice(remaining, _ITEMS_PER_CHUNK)):
        yield separator + json.dumps(batch)[1:-1]
        separator = ", "


def _words(trace: Trace) -> Iterator[str]:
    separator = ""
    for sequence in trace.sequences:
        for head, steps in _words_of(trace, sequence):
            yield f"{separator}{head}"
            yield from steps
            yield "]}"
            separator = ", "


def _words_of(trace: Trace, sequence: EncodedSequence) -> Iterator[tuple[str, list[str]]]:
    """Each word up to its list of steps, and the steps. Equal words share one result."""
    kept: dict[int, list[str]] = {}
    room = _KEPT_CHARACTERS
    for piece, encoded in zip(sequence.pieces, sequence.results, strict=True):
        if piece.token_id is not None:
            continue
        steps = kept.get(id(encoded))
        if steps is None:
            steps = list(_items(map(_step, trace.model.steps(piece.text, encoded))))
            room -= sum(map(len, steps))
            if room > 0:
                kept[id(encoded)] = steps
        word = {"text": piece.text, "span": piece.span(), "sequence": sequence.index}
        yield _opened(word, "steps"), steps


def _step(step: Step) -> dict[str, object]:
    members = {field.name: getattr(step, field.name) for field in fields(step)}
    if isinstance(step, Choice):
        members["candidates"] = [candidate._asdict() for candidate in step.candidates]
    return members
