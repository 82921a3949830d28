"""Explore: type a text, and watch every stage and every step."""

from dataclasses import dataclass, replace

from viz.analysis.merge_curve import merge_curve
from viz.analysis.wording import STAGE_TITLES, counted
from viz.core.errors import TokenizerError
from viz.core.pipeline import Pipeline
from viz.core.trace import Trace
from viz.loading import Loaded
from viz.loading.bundled import BUNDLED, GENERAL_EXAMPLES
from viz.pages.framework import Context, Download, check_length, download, option
from viz.render import exports
from viz.render.decoded_ids import decoded_ids
from viz.render.tokens import View
from viz.render.trace_view import TraceView

_WORD_CACHE_SIZE = 2**24


@dataclass(frozen=True)
class Options:
    tokenizer: str | None = None
    text: str | None = None  # None for an example that suits the tokenizer
    pair: str | None = None
    special: bool = True
    merges: int | None = option(None, resets_with=("tokenizer",))
    without: tuple[str, ...] = option((), resets_with=("tokenizer",))  # paths in the file
    what_if: bool | None = option(None, linked=False)  # whether that panel is open
    ids: str = option("", linked=False)
    page: int = option(1, least=1, resets_with=("text",))
    # Only the browser acts on these.
    word: str | None = option(None, resets_with=("tokenizer", "text", "page"))
    step: int = option(0, resets_with=("tokenizer", "text", "page"))
    show: str = option("text", choices=("text", "spelling", "bytes", "id"))
    predict: bool = False


def _examples(loaded: Loaded) -> dict[str, str]:
    return BUNDLED[loaded.name].examples if loaded.name in BUNDLED else GENERAL_EXAMPLES


def _fitted(options: Options, loaded: Loaded) -> Options:
    """With the text filled in, and without the changes that this tokenizer cannot take."""
    pipeline = loaded.pipeline
    paths = [stage.spec.path for stage in (*pipeline.normalizers, *pipeline.pre_tokenizers)]
    is_limited = options.merges is not None and options.merges < pipeline.model.merge_count
    return replace(
        options,
        tokenizer=loaded.name,
        text=next(iter(_examples(loaded).values())) if options.text is None else options.text,
        merges=options.merges if is_limited else None,
        without=tuple(path for path in paths if path in options.without),
    )


def _changes(options: Options, pipeline: Pipeline) -> list[str]:
    stages = [*pipeline.normalizers, *pipeline.pre_tokenizers]
    changes = [f"without {stage.name}" for stage in stages if stage.spec.path in options.without]
    if options.merges is not None:
        total = counted(pipeline.model.merge_count, "merge")
        changes.append(f"with {options.merges:,} of its {total}")
    return changes


def _modified(pipeline: Pipeline, merges: int | None, without: tuple[str, ...]) -> Pipeline:
    return pipeline.modified(merges=merges, leave_out=without)


def _trace(pipeline: Pipeline, options: Options) -> Trace:
    check_length(options.text or "", options.pair or "", options.ids)
    return pipeline.trace(options.text or "", options.pair, options.special)


def _what_if_view(original: Pipeline, options: Options, trace: Trace | None) -> View:
    changes = _changes(options, original)
    view: View = {
        "open": bool(changes) if options.what_if is None else options.what_if,
        "changes": changes,
        "merges": options.merges,
        "mergeCount": original.model.merge_count,
        "stages": [
            {
                "path": stage.spec.path,
                "label": f"{STAGE_TITLES[stage.kind]}: {stage.name}",
                "used": stage.spec.path not in options.without,
            }
            for stage in (*original.normalizers, *original.pre_tokenizers)
        ],
    }
    if view["open"] and trace and original.model.merge_count:
        view["curve"] = merge_curve(original.model, trace)
    return view


def view(options: Options, context: Context) -> View:
    loaded = context.tokenizer(options.tokenizer)
    options, pipeline = _fitted(options, loaded), loaded.pipeline
    if options.merges is not None or options.without:
        changes = (options.merges, options.without)
        pipeline = context.cached(_modified, pipeline, *changes, size=_WORD_CACHE_SIZE)
    result: View = {"examples": _examples(loaded)}
    trace = None
    try:
        trace = _trace(pipeline, options)
        traced = TraceView(pipeline, trace)
        options = replace(options, page=min(options.page, len(traced.pages)))
        result["summary"] = traced.summary()
        result["page"] = traced.page(options.page - 1)
        result["decodedIds"] = decoded_ids(pipeline, options.ids) if options.ids.strip() else None
    except TokenizerError as error:
        result["error"] = str(error)
    context.show(options)
    return result | {"whatIf": _what_if_view(loaded.pipeline, options, trace)}


@dataclass(frozen=True)
class Export:
    format: str = option("html", choices=("html", "csv", "json"))


def _write_export(loaded: Loaded, options: Options, kind: str) -> Download:
    pipeline = _modified(loaded.pipeline, options.merges, options.without)
    trace = _trace(pipeline, options)
    name = ", ".join([loaded.name, *_changes(options, loaded.pipeline)])
    if kind == "json":
        return download("trace.json", "application/json", exports.trace_json(name, trace))
    if kind == "csv":
        return download("tokens.csv", "text/csv", exports.tokens_csv(pipeline, trace))
    state = {key: getattr(options, key) for key in ("word", "step", "show", "predict")}
    content = exports.stored_html(exports.stored_trace(name, pipeline, trace, state))
    return download("trace.html", "text/html", content)


def _export(options: Options, context: Context, export: Export) -> Download:
    loaded = context.tokenizer(options.tokenizer)
    fitted = _fitted(options, loaded)
    return context.job("Writing the file", _write_export, loaded, fitted, export.format)


ACTIONS = {"export": _export}
