"""Explore: type a text, and watch every stage and every step."""

from dataclasses import dataclass, field
from uuid import uuid4

import streamlit as st

from viz.analysis.merge_curve import merge_curve
from viz.analysis.wording import STAGE_TITLES, counted
from viz.core.errors import TokenizerError
from viz.core.models.bpe import BPE
from viz.core.pipeline import Pipeline
from viz.core.trace import Trace
from viz.loading import Loaded
from viz.render import exports
from viz.render.decoded_ids import decoded_ids
from viz.render.tokens import View
from viz.render.trace_view import Scripts, TraceView
from viz.ui import links
from viz.ui.component import Request, mount, take_request
from viz.ui.picker import pick_one
from viz.ui.state import check_length, examples_for, remembered, visit

_KEY = "explore"


@dataclass
class WhatIf:
    """Changes to one tokenizer. They end when the visitor picks another."""

    tokenizer: str = ""
    merges: int | None = None
    without: list[str] = field(default_factory=list)  # paths in the file
    _made: tuple[object, Pipeline] | None = None

    def changes(self, pipeline: Pipeline) -> list[str]:
        """In words. Anything that a link asked for and this pipeline lacks is ignored."""
        stages = [*pipeline.normalizers, *pipeline.pre_tokenizers]
        changes = [f"without {stage.name}" for stage in stages if stage.spec.path in self.without]
        if self.merges is not None and self.merges < _merge_count(pipeline):
            changes.append(
                f"with {self.merges:,} of its {counted(_merge_count(pipeline), 'merge')}"
            )
        return changes

    def apply(self, pipeline: Pipeline) -> Pipeline:
        if not self.changes(pipeline):
            return pipeline
        merges = (
            self.merges
            if self.merges is not None and self.merges < _merge_count(pipeline)
            else None
        )
        without = [path for path in self.without if path not in ("truncation", "padding")]
        key = (pipeline, merges, without)
        if not self._made or self._made[0] != key:  # kept, for its cache of words
            self._made = (key, pipeline.modified(merges=merges, leave_out=without))
        return self._made[1]


@dataclass
class Options:
    pair: str | None = None
    special: bool = True
    page: int = 0
    what_if: WhatIf = field(default_factory=WhatIf)
    what_if_open: bool = False
    ids: str = ""
    opening: View | None = None  # where a link puts the player; the browser has it from then on
    download: View | None = None  # kept until the next request, as a slow one may be sent again
    scripts: Scripts = field(default_factory=dict)


def _merge_count(pipeline: Pipeline) -> int:
    return len(pipeline.model.pairs) if isinstance(pipeline.model, BPE) else 0


def _follow(link: links.Link) -> Options:
    what_if = WhatIf(visit().tokenizer, link.number("merges"), link.all("without"))
    opening = {name: link.get(name) for name in ("word", "step", "show", "predict")}
    return Options(
        pair=link.get("pair"),
        special=link.get("special") != "0",
        page=max((link.number("page") or 1) - 1, 0),
        what_if=what_if,
        what_if_open=what_if.merges is not None or bool(what_if.without),
        opening=opening if any(opening.values()) else None,
    )


def _store(request: Request, options: Options) -> None:
    if "pair" in request:
        options.pair = request.get("pair", str)
    if "special" in request:
        options.special = bool(request.get("special", bool))
    if "page" in request:
        options.page = max(request.get("page", int) or 0, 0)
    if "whatIf" in request:
        options.what_if_open = bool(request.get("whatIf", bool))
    if "merges" in request:
        options.what_if.merges = request.get("merges", int)
    if "without" in request:
        options.what_if.without = [str(path) for path in request.get("without", list) or []]
    if "ids" in request:
        options.ids = request.get("ids", str) or ""


def _link(options: Options) -> View:
    return links.outgoing(
        {
            "tokenizer": visit().tokenizer,
            "text": visit().text,
            "pair": options.pair,
            "special": None if options.special else 0,
            "merges": options.what_if.merges,
            "without": options.what_if.without,
            "page": options.page + 1 if options.page else None,
        },
        [visit().tokenizer],
    )


def _what_if_view(original: Pipeline, options: Options, trace: Trace | None) -> View:
    what_if, model = options.what_if, original.model
    view: View = {
        "open": options.what_if_open,
        "changes": what_if.changes(original),
        "merges": what_if.merges,
        "mergeCount": _merge_count(original),
        "stages": [
            {
                "path": stage.spec.path,
                "label": f"{STAGE_TITLES[stage.kind]}: {stage.name}",
                "used": stage.spec.path not in what_if.without,
            }
            for stage in (*original.normalizers, *original.pre_tokenizers)
        ],
    }
    if options.what_if_open and trace and isinstance(model, BPE) and model.pairs:
        view["curve"] = merge_curve(model, trace)
    return view


def _export(request: Request, name: str, pipeline: Pipeline, trace: Trace) -> View | None:
    match request.get("export", str):
        case "html":
            file, mime = "trace.html", "text/html"
            content = exports.trace_html(name, pipeline, trace, request.get("state", dict))
        case "json":
            file, mime, content = "trace.json", "application/json", exports.trace_json(name, trace)
        case "csv":
            file, mime = "tokens.csv", "text/csv"
            content = "\ufeff" + exports.tokens_csv(pipeline, trace)
        case _:
            return None
    return {"id": uuid4().hex, "name": file, "type": mime, "content": content}


@st.fragment
def _live(loaded: Loaded, options: Options) -> None:
    request = take_request(_KEY)
    _store(request, options)
    if "checkup" in request:
        links.open_page("checkup", {})
    text, original = visit().text, loaded.pipeline
    view: View = {
        "text": text,
        "pair": options.pair,
        "special": options.special,
        "examples": examples_for(visit().tokenizer),
        "opening": options.opening,
        "ids": options.ids,
    }
    if request.get("opened", bool):
        options.opening = view["opening"] = None
    trace = None
    try:
        check_length(text, options.pair or "", options.ids)
        pipeline = options.what_if.apply(original)
        view["decodedIds"] = decoded_ids(pipeline, options.ids) if options.ids.strip() else None
        trace = pipeline.trace(text, options.pair, options.special)
        traced = TraceView(pipeline, trace, options.scripts)
        options.page = min(options.page, len(traced.pages) - 1)
        name = ", ".join([loaded.name, *options.what_if.changes(original)])
        if request:
            options.download = _export(request, name, pipeline, trace)
        view |= {
            "summary": traced.summary(),
            "page": traced.page(options.page),
            "stamp": str(hash((pipeline, text, options.pair, options.special, options.page))),
            "download": options.download,
        }
    except TokenizerError as error:
        view["error"] = str(error)
    view |= {"link": _link(options), "whatIf": _what_if_view(original, options, trace)}
    mount("explore", _KEY, view)


def show() -> None:
    if link := links.take_link():
        st.session_state["explore-options"] = _follow(link)
    options = remembered("explore-options", Options)
    options.download = None
    loaded = pick_one()
    if options.what_if.tokenizer != visit().tokenizer:
        options.what_if = WhatIf(visit().tokenizer)
    _live(loaded, options)
