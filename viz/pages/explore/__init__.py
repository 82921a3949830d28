"""Explore: type a text, and watch every stage and every step."""

from contextlib import suppress
from dataclasses import replace
from typing import TypedDict

from viz.analysis.merge_curve import merge_curve
from viz.analysis.prompt_end import prompt_end
from viz.analysis.wording import STAGE_TITLES
from viz.core.errors import TokenizerError
from viz.core.pipeline import Pipeline
from viz.framework import Context, Pending, check_length
from viz.loading import Loaded
from viz.loading.bundled import BUNDLED
from viz.pages.explore.downloads import export
from viz.pages.explore.options import (
    Experiment,
    Options,
    examples_for,
    fitted,
    modified,
    optional_stages,
)
from viz.render.decoded_ids import DecodedIds, decoded_ids
from viz.render.page_words import Selection, read_selection
from viz.render.trace_view import TracePage, TraceSummary, TraceView

__all__ = ["ACTIONS", "Options", "view"]

ACTIONS = {"export": export}

# A longer text would hold other visitors up, so it goes to a worker process.
_LONGEST_QUICK_TEXT = 10_000
_WORD_CACHE_SIZE = 2**24
_DECODED_BYTES_PER_CHARACTER = 300


class StageSwitch(TypedDict):
    path: str
    label: str
    used: bool


class WhatIf(TypedDict):
    open: bool
    changes: list[str]
    merges: int | None
    mergeCount: int
    stages: list[StageSwitch]


class Traced(TypedDict, total=False):
    """Missing while a job works on it, or when there is an error."""

    summary: TraceSummary
    page: TracePage
    promptEnd: str | None
    curve: list[tuple[int, int]]  # the tokens by number of merges, while What if is open


class ExploreView(Traced, total=False):
    examples: dict[str, str]
    isBundled: bool
    whatIf: WhatIf
    decodedIds: DecodedIds
    error: str


def view(options: Options, context: Context) -> ExploreView:
    loaded = context.tokenizer(options.tokenizer)
    options = fitted(options, loaded)
    what_if = _what_if(loaded.pipeline, options)
    result: ExploreView = {
        "examples": examples_for(loaded),
        "isBundled": loaded.name in BUNDLED,
        "whatIf": what_if,
    }
    # The editor stays in use whatever becomes of the text.
    try:
        check_length(options.text or "", options.pair or "", options.ids)
        pipeline = _pipeline(loaded, options, context)
        with suppress(Pending):
            traced = _traced(loaded, pipeline, options, what_if["open"], context)
            options = replace(options, page=traced["page"]["number"] + 1)
            result = {**result, **traced}
        if options.ids.strip():
            with suppress(Pending):
                result["decodedIds"] = _decoded(pipeline, options.ids, context)
    except TokenizerError as error:
        result["error"] = str(error)
    context.show(options)
    return result


def _pipeline(loaded: Loaded, options: Options, context: Context) -> Pipeline:
    """A modified one is kept between keys, for its cache of words."""
    if options.merges is None and not options.without:
        return loaded.pipeline
    changes = (options.merges, options.without)
    return context.cached(modified, loaded.pipeline, *changes, size=_WORD_CACHE_SIZE)


def _traced(
    loaded: Loaded, pipeline: Pipeline, options: Options, with_curve: bool, context: Context
) -> Traced:
    experiment = Experiment.of(options)
    if len(experiment.text) + len(experiment.pair or "") <= _LONGEST_QUICK_TEXT:
        word = read_selection(options.word)
        return _page_view(loaded, experiment, options.page, with_curve, word, pipeline)
    return context.job("Tracing", _page_view, loaded, experiment, options.page, with_curve)


def _page_view(
    loaded: Loaded,
    experiment: Experiment,
    page: int,
    with_curve: bool,
    word: Selection | None = "all",  # so that a click on a long text does not trace it again
    pipeline: Pipeline | None = None,
) -> Traced:
    pipeline = pipeline or modified(loaded.pipeline, experiment.merges, experiment.without)
    trace = experiment.trace(pipeline)
    shown = TraceView(pipeline, trace, loaded.settings.roles)
    is_example = experiment.text in examples_for(loaded).values()
    ending = None if is_example else prompt_end(pipeline, trace)
    traced: Traced = {
        "summary": shown.summary(),
        "page": shown.page(min(page, len(shown.pages)) - 1, word),
        "promptEnd": ending.message if ending else None,
    }
    if with_curve and loaded.pipeline.model.merge_count:
        traced["curve"] = merge_curve(loaded.pipeline.model, trace)
    return traced


def _decoded(pipeline: Pipeline, ids: str, context: Context) -> DecodedIds:
    if len(ids) > _LONGEST_QUICK_TEXT:
        return context.job("Decoding", decoded_ids, pipeline, ids)
    return context.cached(decoded_ids, pipeline, ids, size=len(ids) * _DECODED_BYTES_PER_CHARACTER)


def _what_if(original: Pipeline, options: Options) -> WhatIf:
    changes = Experiment.of(options).changes(original)
    return {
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
            for stage in optional_stages(original)
        ],
    }
