"""Explore's exports. Each is written in a worker process."""

from dataclasses import dataclass

from viz.framework import Context, Download, check_length, download, option
from viz.loading import Loaded
from viz.pages.explore.options import Experiment, Options, fitted
from viz.render.exports import TraceState, stored_html, stored_trace, tokens_csv
from viz.render.trace_json import trace_json_chunks


@dataclass(frozen=True)
class Export:
    format: str = option("html", choices=("html", "csv", "json"))


def export(options: Options, context: Context, wanted: Export) -> Download:
    loaded = context.tokenizer(options.tokenizer)
    check_length(options.text or "", options.pair or "")
    options = fitted(options, loaded, context.key_of(loaded))
    return context.run("Writing the file", _write, loaded, options, wanted.format)


def _write(loaded: Loaded, options: Options, kind: str) -> Download:
    experiment = Experiment.of(options)
    pipeline = experiment.pipeline(loaded.pipeline)
    trace = experiment.trace(pipeline)
    name = ", ".join([loaded.name, *experiment.changes(loaded.pipeline)])
    if kind == "json":
        return download("trace.json", "application/json", trace_json_chunks(name, trace))
    if kind == "csv":
        return download("tokens.csv", "text/csv", tokens_csv(pipeline, trace))
    state: TraceState = {
        "page": options.page,
        "word": options.word,
        "step": options.step,
        "show": options.show,
        "predict": options.predict,
        "by_merges": options.by_merges,
    }
    caveat = experiment.caveat(loaded.pipeline)
    stored = stored_trace(
        name, pipeline, trace, state, roles=loaded.settings.roles, modified=caveat
    )
    return download("trace.html", "text/html", stored_html(stored))
