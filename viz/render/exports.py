"""A trace as a file: a page that works offline, JSON, or CSV."""

from collections.abc import Mapping
from typing import TypedDict

from viz.analysis.summary import summary
from viz.core.pipeline import Pipeline
from viz.core.trace import Trace
from viz.render.assets import offline_page
from viz.render.packing import packed
from viz.render.spreadsheet import to_csv
from viz.render.tokens import TokenViews
from viz.render.trace_view import TraceView


class TraceState(TypedDict, total=False):
    """Where the view opens, in the values of a link's parameters."""

    page: int
    word: str | None
    step: int
    show: str
    predict: bool
    by_merges: bool


class StoredTrace(TypedDict):
    """For `stored-trace.js`."""

    name: str
    about: str
    trace: str  # the TraceData, compressed
    pages: list[str]  # a long text's TracePages, each compressed
    state: TraceState


def stored_trace(
    name: str,
    pipeline: Pipeline,
    trace: Trace,
    state: TraceState | None = None,
    pages: int | None = None,
    roles: Mapping[str, str] | None = None,
    folded: bool = False,
    modified: str | None = None,
) -> StoredTrace:
    """The data of an offline page. It has every token, and the steps of up to `pages`."""
    view = TraceView(pipeline, trace, roles, modified)
    data = view.data("all", folded)
    numbers = range(len(view.pages))[:pages] if data["running"] else []
    return {
        "name": name,
        "about": summary(pipeline),
        "trace": packed(data),
        "pages": [packed(view.page(number)) for number in numbers],
        "state": state or {},
    }


def stored_html(stored: StoredTrace) -> str:
    """One file with the stages and the player."""
    return offline_page("pages/explore/standalone.js", stored["name"], stored)


def trace_html(
    name: str, pipeline: Pipeline, trace: Trace, roles: Mapping[str, str] | None = None
) -> str:
    return stored_html(stored_trace(name, pipeline, trace, roles=roles))


def tokens_csv(pipeline: Pipeline, trace: Trace) -> str:
    """A row for each token. `source` is the text that it came from."""
    views = TokenViews(pipeline)
    rows: list[list[object]] = [
        ["id", "token", "bytes", "sequence", "start", "end", "source", "kind"]
    ]
    for run in trace.runs:
        for index, (token_id, token) in enumerate(zip(run.ids, run.tokens, strict=True), run.first):
            if run.sequence is None:
                place: list[object] = [None] * 4
                kind: str | None = "special" if run.attention else "padding"
            else:
                sequence = trace.sequences[run.sequence]
                start, end = sequence.spans[index]
                place = [run.sequence, start, end, sequence.text[start:end]]
                kind = views.token(token, token_id).get("kind")
            if kind == "unknown":  # Unigram gives the text that it did not know
                token = pipeline.model.unk_token or token
            # With `0x`, a spreadsheet cannot take bytes such as `20` for a number.
            data = " ".join(f"0x{byte:02X}" for byte in views.bytes_of(token, token_id))
            rows.append([token_id, token, data, *place, kind])
    return to_csv(rows)
