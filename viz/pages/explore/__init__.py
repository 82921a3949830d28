"""Explore: type a text, and watch every stage and every step."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal, NotRequired, TypedDict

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
    optional_stages,
)
from viz.render.decoded_ids import CheckedIds, DecodedIds, checked_ids, decoded_ids
from viz.render.page_words import Selection, read_selection
from viz.render.trace_view import TraceData, TracePage, TraceView

__all__ = ["ACTIONS", "Options", "view"]

_REAL_MODELS = {"GPT-4o": "gpt-4o", "GPT-2": "openai-community/gpt2"}
_DECODED_BYTES_PER_CHARACTER = 300
# Beside a whole trace of the same text. A long one is sent as its tokens alone.
_COST_OF_TOKENS = 0.5
_COST_OF_STEPS = 2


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


class PromptEndView(TypedDict):
    kind: Literal["space", "prefix"]
    message: str


class CurvePoint(TypedDict):
    merges: int
    tokens: int


class Traced(TypedDict, total=False):
    """Missing while a job works on it, or when there is an error."""

    trace: TraceData
    promptEnd: PromptEndView | None
    curve: list[CurvePoint]  # while What if is open
    checkedIds: CheckedIds


class ExploreView(Traced):
    examples: dict[str, str]
    realModels: dict[str, str]  # by title, to try in place of a bundled tokenizer
    whatIf: WhatIf
    decodedIds: NotRequired[DecodedIds]
    error: NotRequired[str]


def view(options: Options, context: Context) -> ExploreView:
    loaded = context.tokenizer(options.tokenizer)
    key = context.key_of(loaded)
    options = fitted(options, loaded, key)
    what_if = _what_if(loaded.pipeline, options)
    result: ExploreView = {
        "examples": examples_for(key),
        "realModels": {
            title: name
            for title, name in _REAL_MODELS.items()
            if key in BUNDLED and context.host.shared.offers(name)
        },
        "whatIf": what_if,
    }
    experiment = Experiment.of(options)
    ids = "" if options.ids_open is False else options.ids.strip()
    # The editor stays in use whatever becomes of the text.
    try:
        check_length(experiment.text, experiment.pair or "")
        check_length(ids)
        with suppress(Pending):
            arguments = (loaded, experiment, read_selection(options.word), what_if["open"], ids)
            characters = int(experiment.characters * _COST_OF_TOKENS) + len(ids)
            traced = context.run("Tracing", _traced, *arguments, characters=characters)
            result = {**result, **traced}
            if experiment.text in result["examples"].values():
                result["promptEnd"] = None
            options = replace(options, page=min(options.page, len(traced["trace"]["pageStarts"])))
        if ids:
            with suppress(Pending):
                result["decodedIds"] = _decoded(loaded.pipeline, ids, context)
    except TokenizerError as error:
        result["error"] = str(error)
    context.show(options)
    return result


@dataclass(frozen=True)
class WantedPage:
    number: int = 0


def _page(options: Options, context: Context, wanted: WantedPage) -> TracePage:
    """The stages and the steps of one page of a long text."""
    loaded = context.tokenizer(options.tokenizer)
    experiment = Experiment.of(fitted(options, loaded, context.key_of(loaded)))
    check_length(experiment.text, experiment.pair or "")
    cost = experiment.characters * _COST_OF_STEPS
    return context.run("Tracing", _traced_page, loaded, experiment, wanted.number, characters=cost)


ACTIONS = {"export": export, "page": _page}


def _traced(
    loaded: Loaded, experiment: Experiment, word: Selection | None, with_curve: bool, ids: str
) -> Traced:
    pipeline = experiment.pipeline(loaded.pipeline)
    trace = experiment.trace(pipeline)
    shown = TraceView(pipeline, trace, loaded.settings.roles, experiment.caveat(loaded.pipeline))
    ending = prompt_end(pipeline, trace)
    traced: Traced = {
        "trace": shown.data(word),
        "promptEnd": {"kind": ending.kind, "message": ending.message} if ending else None,
    }
    if with_curve and loaded.pipeline.model.merge_count:
        curve = merge_curve(loaded.pipeline.model, trace)
        traced["curve"] = [{"merges": merges, "tokens": tokens} for merges, tokens in curve]
    if ids:
        traced["checkedIds"] = checked_ids(pipeline, loaded.settings.roles, ids, trace)
    return traced


def _traced_page(loaded: Loaded, experiment: Experiment, number: int) -> TracePage:
    pipeline = experiment.pipeline(loaded.pipeline)
    return TraceView(pipeline, experiment.trace(pipeline), loaded.settings.roles).page(number)


def _decoded(pipeline: Pipeline, ids: str, context: Context) -> DecodedIds:
    memory = len(ids) * _DECODED_BYTES_PER_CHARACTER
    return context.run("Decoding", decoded_ids, pipeline, ids, characters=len(ids), memory=memory)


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
