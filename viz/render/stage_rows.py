"""The pipeline as view data: a row for each stage, for `stages.js` to draw."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Literal, NotRequired, TypedDict
from weakref import WeakKeyDictionary

from viz.analysis.changes import TextStage, pieces_within, text_stages
from viz.analysis.wording import STAGE_TITLES, counted
from viz.core.component import Component
from viz.core.runs import Run
from viz.core.trace import Trace
from viz.render.paging import Page, runs_on, spread
from viz.render.segments import Segment, Segments
from viz.render.tokens import TokenView, TokenViews, clip, label


class StageOutput(TypedDict, total=False):
    """A stage that did something has one of these."""

    pieces: list[TokenView]
    segments: list[Segment]
    tokens: list[TokenView] | Literal["final"]  # the final ones are sent only once


class StageView(StageOutput):
    kind: str
    title: str
    name: NotRequired[str | None]  # its type in the file
    about: str
    note: str  # what changed, in the whole text
    place: NotRequired[str]  # its path in the file
    settings: NotRequired[str]


# A row's fixed part, and what makes the rest from a page's number and its segments.
Row = tuple[StageView, Callable[[int, Sequence[Segments]], StageOutput] | None]

_ABSENT = {
    "added_tokens": "The file lists none.",
    "normalizer": "The text goes on as it is.",
    "pre_tokenizer": "The model gets the whole text as one word.",
    "post_processor": "No special tokens are added.",
    "decoder": "Tokens are joined with spaces, as they are spelled.",
}
_MOST_ENTRIES = 12
_SETTINGS: WeakKeyDictionary[Component, str] = WeakKeyDictionary()  # kept between keystrokes


class StageRows:
    """Notes cover the whole text, so they are worked out once. The rest is made for each page."""

    def __init__(self, trace: Trace, pages: list[Page], views: TokenViews) -> None:
        self._trace = trace
        self._pages = pages
        self._views = views
        self._rows = [*self._text_rows(), *self._token_rows(), *self._decoder_rows()]
        order = list(STAGE_TITLES)
        for kind, about in _ABSENT.items():
            places = [order.index(row["kind"]) for row, _ in self._rows]
            if order.index(kind) not in places:
                later = (index for index, place in enumerate(places) if place > order.index(kind))
                absent = StageView(kind=kind, title=STAGE_TITLES[kind], note="none", about=about)
                self._rows.insert(next(later, len(places)), (absent, None))

    def on_page(self, number: int, segments: Sequence[Segments]) -> list[StageView]:
        return [{**row, **body(number, segments)} if body else row for row, body in self._rows]

    def _text_rows(self) -> Iterator[Row]:
        sequences = self._trace.sequences
        found_earlier = 0
        for stage in text_stages(self._trace):
            component = stage.component
            before = [piece.text for sequence in sequences for piece in stage.before(sequence)]
            after = [piece for sequence in sequences for piece in stage.after(sequence)]
            added = sum(piece.token_id is not None for piece in after)
            pieces = partial(self._pieces, stage)
            if component.kind == "added_tokens":
                found, found_earlier = added - found_earlier, added
                yield _row(component, f"{found or 'none'} found"), pieces if found else None
            elif before == [piece.text for piece in after]:
                yield _row(component, "no change"), None
            elif component.kind == "normalizer":
                yield _row(component, ""), partial(_normalized, stage)
            else:
                yield _row(component, counted(len(after) - added, "word")), pieces

    def _pieces(self, stage: TextStage, number: int, _: object) -> StageOutput:
        return {"pieces": _piece_views(stage, self._pages[number])}

    def _token_rows(self) -> Iterator[Row]:
        previous: list[Run] = []
        for component, runs in self._trace.token_stages:
            same = component.kind != "model" and _ids(runs) == _ids(previous)
            body = None if same else partial(self._tokens, runs)
            yield _row(component, _token_note(component, previous, runs)), body
            previous = runs

    def _tokens(self, runs: list[Run], number: int, _: object) -> StageOutput:
        shown = runs_on(self._pages, number, runs)
        return {"tokens": [view for run in shown for view in self._views.of_run(self._trace, run)]}

    def _decoder_rows(self) -> Iterator[Row]:
        """Each decoder's pieces. The page shows the last one's text as the round trip."""
        decoders = self._trace.detokenizer.decoders
        previous = None
        for decoder, stage in zip(
            decoders[:-1], self._trace.stages[-len(decoders) :], strict=False
        ):
            texts = [piece.text for piece in stage.pieces]
            if texts == previous:
                yield _row(decoder, "no change"), None
                continue
            previous = texts
            placed = (
                (sequence, span, TokenView(text=clip(text), span=span, sequence=sequence))
                for text, span, sequence in stage.pieces
                if span and sequence is not None
            )
            body = partial(_decoded_pieces, spread(self._pages, placed))
            yield _row(decoder, counted(len(texts), "piece")), body
        if decoders:
            yield _row(decoders[-1], ""), None


def _normalized(stage: TextStage, _: int, segments: Sequence[Segments]) -> StageOutput:
    return {"segments": [part for window in segments for part in window.normalized(stage)]}


def _decoded_pieces(
    dealt: Mapping[tuple[int, int], list[TokenView]], number: int, _: object
) -> StageOutput:
    return {"pieces": [*dealt[number, 0], *dealt[number, 1]]}


def _row(component: Component, note: str) -> StageView:
    if component not in _SETTINGS:
        _SETTINGS[component] = json.dumps(
            _abridged(component.spec.data), ensure_ascii=False, indent=2
        )
    return {
        "kind": component.kind,
        "title": STAGE_TITLES[component.kind],
        "name": None
        if component.kind in ("added_tokens", "truncation", "padding")
        else component.name,
        "about": component.about,
        "note": note,
        "place": component.spec.path,
        "settings": _SETTINGS[component],
    }


def _abridged(value: object, depth: int = 0) -> object:
    """Settings without their bulk, such as the vocabulary."""
    if isinstance(value, str):
        return clip(value, 600)
    if isinstance(value, list | dict) and depth and (len(value) > _MOST_ENTRIES or depth > 4):
        return f"… {counted(len(value), 'entry', 'entries')} …"
    if isinstance(value, list):
        return [_abridged(item, depth + 1) for item in value]
    if isinstance(value, dict):
        return {key: _abridged(item, depth + 1) for key, item in value.items()}
    return value


def _piece_views(stage: TextStage, page: Page) -> list[TokenView]:
    views = []
    for sequence, span, _ in page:
        pieces = stage.after(sequence)
        before = stage.before(sequence)
        untouched = {(before[i].start, before[i].text) for i, _ in pieces_within(before, span)}
        for index, part in pieces_within(pieces, span):
            piece = pieces[index]
            text = piece.text[slice(*part)]
            data = stage.spelling.bytes_of(text) if piece.token_id is None else text.encode()
            view: TokenView = {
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


def _token_note(component: Component, before: list[Run], after: list[Run]) -> str:
    grown = sum(len(run.ids) for run in after) - sum(len(run.ids) for run in before)
    if component.kind == "model":
        return counted(grown, "token")
    if grown:
        return f"{'added' if grown > 0 else 'cut'} {counted(abs(grown), 'token')}"
    if _ids(before) != _ids(after):
        return "changed the order"
    for name, field in [("trimmed offsets", "offsets"), ("set type ids", "type_id")]:
        old, new = ([getattr(run, field) for run in runs if run.ids] for runs in (before, after))
        if old != new:
            return name
    return "no change"
