"""Explore's exports. Each is written in a worker process."""

from dataclasses import dataclass

from viz.framework import Context, Download, check_length, download, option
from viz.loading import Loaded
from viz.pages.explore.options import Experiment, Options, fitted, modified
from viz.render.exports import stored_html, stored_trace, tokens_csv
from viz.render.trace_json import trace_json_chunks


@dataclass(frozen=True)
class Export:
    format: str = option("html", choices=("html", "csv", "json"))


def export(options: Options, context: Context, wanted: Export) -> Download:
    loaded = context.tokenizer(options.tokenizer)
    check_length(options.text or "", options.pair or "")
    return context.job("Writing the file", _write, loaded, fitted(options, loaded), wanted.format)


def _write(loaded: Loaded, options: Options, kind: str) -> Download:
    experiment = Experiment.of(options)
    pipeline = modified(loaded.pipeline, options.merges, options.without)
    trace = experiment.trace(pipeline)
    name = ", ".join([loaded.name, *experiment.changes(loaded.pipeline)])
    if kind == "json":
        return download("trace.json", "application/json", trace_json_chunks(name, trace))
    if kind == "csv":
        return download("tokens.csv", "text/csv", tokens_csv(pipeline, trace))
    state = {
        "page": options.page - 1,
        "word": options.word,
        "step": options.step,
        "show": options.show,
        "predict": options.predict,
    }
    stored = stored_trace(name, pipeline, trace, state, roles=loaded.settings.roles)
    return download("trace.html", "text/html", stored_html(stored))
