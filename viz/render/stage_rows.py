"""The pipeline as view data: a row for each stage, for `stages.js` to draw."""

import json
from collections.abc import Callable, Iterator, Mapping

from viz.analysis.changes import TextStage, pieces_within, text_stages
from viz.core.component import Component
from viz.core.runs import Run
from viz.core.trace import Trace
from viz.render.paging import Page
from viz.render.segments import Segments
from viz.render.tokens import View, clip, label
from viz.render.words import STAGE_TITLES, count

_ABSENT = {
    "added_tokens": "The file lists none.",
    "normalizer": "The text goes on as it is.",
    "pre_tokenizer": "The model gets the whole text as one word.",
    "post_processor": "No special tokens are added.",
    "decoder": "Tokens are joined with spaces, as they are spelled.",
}
_MOST_ENTRIES = 12


def stage_rows(
    trace: Trace,
    page: Page,
    segments: Mapping[int, Segments],
    tokens_of: Callable[[list[Run]], list[View]],
) -> list[View]:
    """A row has a `note` on what changed, and then `pieces`, `segments`, `tokens` or nothing."""
    rows = [_text_row(trace, stage, page, segments) for stage in text_stages(trace)]
    previous: list[Run] = []
    for component, runs in trace.token_stages:
        note = _token_note(trace, component, previous, runs)
        same = component.kind != "model" and _ids(runs) == _ids(previous)
        rows.append(_row(component, note) | ({} if same else {"tokens": tokens_of(runs)}))
        previous = runs
    rows += _decoder_rows(trace, page)

    order = list(STAGE_TITLES)
    for kind, about in _ABSENT.items():
        if all(row["kind"] != kind for row in rows):
            later = (
                i for i, row in enumerate(rows) if order.index(row["kind"]) > order.index(kind)
            )
            absent = {"kind": kind, "title": STAGE_TITLES[kind], "note": "none", "about": about}
            rows.insert(next(later, len(rows)), absent)
    return rows


def _row(component: Component, note: str) -> View:
    title = STAGE_TITLES[component.kind]
    return {
        "kind": component.kind,
        "title": title,
        "name": None
        if component.kind in ("added_tokens", "truncation", "padding")
        else component.name,
        "about": component.about,
        "note": note,
        "place": component.spec.path,
        "settings": json.dumps(_abridged(component.spec.data), ensure_ascii=False, indent=2),
    }


def _abridged(value: object, depth: int = 0) -> object:
    """Settings without their bulk, such as the vocabulary."""
    if isinstance(value, str):
        return clip(value, 600)
    if isinstance(value, list | dict) and depth and (len(value) > _MOST_ENTRIES or depth > 4):
        return f"… {count(len(value), 'entry', 'entries')} …"
    if isinstance(value, list):
        return [_abridged(item, depth + 1) for item in value]
    if isinstance(value, dict):
        return {key: _abridged(item, depth + 1) for key, item in value.items()}
    return value


def _text_row(trace: Trace, stage: TextStage, page: Page, segments: Mapping[int, Segments]) -> View:
    component = stage.component
    after = [piece for sequence in trace.sequences for piece in stage.after(sequence)]
    if component.kind == "added_tokens":
        earlier = [
            at for other, at in trace.text_stages if other.kind == "added_tokens" and at < stage.at
        ]
        found = sum(piece.token_id is not None for piece in after) - sum(
            piece.token_id is not None
            for s in trace.sequences
            for at in earlier
            for piece in s.history[at]
        )
        if not found:
            return _row(component, "none found")
        return _row(component, f"{found:,} found") | {"pieces": _pieces(stage, page)}

    before = [piece for sequence in trace.sequences for piece in stage.before(sequence)]
    if [piece.text for piece in before] == [piece.text for piece in after]:
        return _row(component, "no change")
    if component.kind == "normalizer":
        parts = [part for window in segments.values() for part in window.normalized(stage)]
        return _row(component, "") | {"segments": parts}
    words = count(sum(piece.token_id is None for piece in after), "word")
    return _row(component, words) | {"pieces": _pieces(stage, page)}


def _pieces(stage: TextStage, page: Page) -> list[View]:
    views = []
    for sequence, span, _ in page:
        pieces = stage.after(sequence)
        before = stage.before(sequence)
        untouched = {(before[i].start, before[i].text) for i, _ in pieces_within(before, span)}
        for index, part in pieces_within(pieces, span):
            piece = pieces[index]
            text = piece.text[slice(*part)]
            data = stage.spelling.bytes_of(text) if piece.token_id is None else text.encode()
            view = {
                "text": label(data),
                "spelling": clip(text),
                "bytes": clip(data.hex(" ").upper()),
                "span": piece.span(*part),
                "sequence": sequence.index,
            }
            if piece.token_id is not None:
                view |= {"kind": "added", "id": piece.token_id}
            elif (piece.start, piece.text) in untouched:
                view["kind"] = "untouched"
            views.append(view)
    return views


def _ids(runs: list[Run]) -> list[int]:
    return [token_id for run in runs for token_id in run.ids]


def _token_note(trace: Trace, component: Component, before: list[Run], after: list[Run]) -> str:
    grown = sum(len(run.ids) for run in after) - sum(len(run.ids) for run in before)
    if component.kind == "model":
        return count(grown, "token")
    if grown:
        return f"{'added' if grown > 0 else 'cut'} {count(abs(grown), 'token')}"
    if _ids(before) != _ids(after):
        return "changed the order"
    for name, field in [("trimmed offsets", "offsets"), ("set type ids", "type_id")]:
        old, new = ([getattr(run, field) for run in runs if run.ids] for runs in (before, after))
        if old != new:
            return name
    return "no change"


def _decoder_rows(trace: Trace, page: Page) -> Iterator[View]:
    """Each decoder's pieces. The page shows the last one's text as the round trip."""
    decoders = trace.detokenizer.decoders
    windows = {window.sequence.index: window.span for window in page}
    previous = None
    for decoder, stage in zip(decoders[:-1], trace.stages[-len(decoders) :], strict=False):
        texts = [piece.text for piece in stage.pieces]
        if texts == previous:
            yield _row(decoder, "no change")
            continue
        previous = texts
        pieces = [
            {"text": clip(text), "span": span, "sequence": sequence}
            for text, span, sequence in stage.pieces
            if span
            and sequence in windows
            and span[0] < windows[sequence][1]
            and span[1] > windows[sequence][0]
        ]
        yield _row(decoder, count(len(texts), "piece")) | {"pieces": pieces}
    if decoders:
        yield _row(decoders[-1], "")
