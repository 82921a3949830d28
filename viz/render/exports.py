"""A trace as a file: a page that works offline, JSON, or CSV."""

import base64
import json
import zlib
from dataclasses import fields

from viz.analysis.summary import summary
from viz.core.models.base import Step
from viz.core.pipeline import Pipeline
from viz.core.trace import Trace
from viz.render.assets import notebook_frame, offline_page
from viz.render.spreadsheet import to_csv
from viz.render.tokens import TokenViews, View
from viz.render.trace_view import TraceView

TRACE_FORMAT_VERSION = 1


def _packed(page: View) -> str:
    """Pages repeat themselves so much that this makes a file about ten times smaller."""
    return base64.b64encode(
        zlib.compress(json.dumps(page, separators=(",", ":")).encode())
    ).decode()


def trace_html(
    name: str, pipeline: Pipeline, trace: Trace, state: View | None = None, pages: int | None = None
) -> str:
    """One file with the stages and the player. It opens on `state`, and has up to `pages`."""
    view = TraceView(pipeline, trace)
    data = {
        "name": name,
        "about": summary(pipeline),
        "summary": view.summary(),
        "pages": [_packed(view.page(number)) for number in range(len(view.pages))[:pages]],
        "state": state or {},
    }
    return offline_page("pages/explore/standalone.js", name, data)


def notebook_html(name: str, pipeline: Pipeline, trace: Trace) -> str:
    return notebook_frame(trace_html(name, pipeline, trace, pages=5), "Trace")


def _step(step: Step) -> View:
    view = {field.name: getattr(step, field.name) for field in fields(step)}
    if "candidates" in view:
        view["candidates"] = [candidate._asdict() for candidate in view["candidates"]]
    return view


def trace_json(name: str, trace: Trace) -> str:
    """The format is in docs/reference.md. A change of meaning needs a new version."""
    first, *second = (sequence.text for sequence in trace.sequences)
    document = {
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
        "stages": [
            {"kind": stage.kind, "name": stage.name, "pieces": [p._asdict() for p in stage.pieces]}
            for stage in trace.stages
        ],
        "words": [
            {
                "text": word.text,
                "span": word.span,
                "sequence": word.sequence,
                "steps": [_step(step) for step in word.steps],
            }
            for word in trace.words
        ],
        "losses": [
            {"span": loss.span, "sequence": loss.sequence, "kind": loss.kind, "stage": loss.stage}
            for loss in trace.losses
        ],
    }
    return json.dumps(document)


def tokens_csv(pipeline: Pipeline, trace: Trace) -> str:
    """A row for each token. `source` is the text that it came from."""
    views = TokenViews(pipeline)
    rows: list[list[object]] = [["id", "token", "bytes", "sequence", "start", "end", "source"]]
    for run in trace.runs:
        for index, (token_id, token) in enumerate(zip(run.ids, run.tokens, strict=True), run.first):
            place: list[object] = [None] * 4
            if run.sequence is not None:
                sequence = trace.sequences[run.sequence]
                start, end = sequence.spans[index]
                place = [run.sequence, start, end, sequence.text[start:end]]
            # With `0x`, a spreadsheet cannot take bytes such as `20` for a number.
            data = " ".join(f"0x{byte:02X}" for byte in views.bytes_of(token, token_id))
            rows.append([token_id, token, data, *place])
    return to_csv(rows)
