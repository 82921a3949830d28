"""The Check-up page: what is wrong with a tokenizer, the proof, and a repaired copy."""

import re
from collections.abc import Container
from dataclasses import dataclass

import streamlit as st

from viz.analysis.checkup import Diagnosis, Progress, diagnose
from viz.analysis.checkup.repair import token_ids
from viz.analysis.checkup.repaired import repair
from viz.core.errors import TokenizerError
from viz.loading import Loaded
from viz.render.checkup import finding_views, id_search, outcome, repair_view
from viz.render.tokens import View
from viz.ui import links, picker, shelf
from viz.ui.component import Request, mount, take_request
from viz.ui.per_tokenizer import PerTokenizer
from viz.ui.state import check_length, visit

_KEY = "checkup"
_TOKENS_BEFORE_PROGRESS = 10_000
_WAITING = "Trying every token in the vocabulary…"


@dataclass(frozen=True)
class _Copy:
    """What some of the repairs make."""

    chosen: list[int]  # the findings, by their places in the list
    loaded: Loaded | None = None
    view: View | None = None


@dataclass(frozen=True)
class _Report:
    diagnoses: list[Diagnosis]
    views: list[View]
    copy: _Copy  # with every repair


_reports = PerTokenizer[_Report]()
_TICKED = "checkup-ticked"  # this visitor's own copy, with the report that it belongs to


def show() -> None:
    links.take_link()  # it holds only the tokenizer and the text, which every page shares
    loaded = picker.pick_one()
    if loaded in _reports or len(loaded.pipeline.model.vocab) < _TOKENS_BEFORE_PROGRESS:
        _findings(loaded, _reports.get(loaded, lambda: _examine(loaded, None)))
        return
    bar = st.container(key="checkup-progress").progress(0, _WAITING)
    shown = 0

    def progress(share: float) -> None:
        nonlocal shown
        if int(share * 100) > shown:
            shown = int(share * 100)
            bar.progress(shown, _WAITING)

    _reports.get(loaded, lambda: _examine(loaded, progress))
    st.rerun()  # to put the findings in the bar's place


def _examine(loaded: Loaded, progress: Progress | None) -> _Report:
    diagnoses = diagnose(loaded, progress)
    copy = _make_copy(loaded, diagnoses, range(len(diagnoses)))
    return _Report(diagnoses, finding_views(loaded.pipeline, diagnoses), copy)


def _make_copy(loaded: Loaded, diagnoses: list[Diagnosis], wanted: Container[object]) -> _Copy:
    chosen = {at: each for at, each in enumerate(diagnoses) if each.repair and at in wanted}
    if not chosen:
        return _Copy([])
    try:
        repaired = repair(loaded, [each.repair for each in chosen.values() if each.repair])
    except TokenizerError as error:
        return _Copy(list(chosen), view={"refusal": f"No copy was made: {error}."})
    return _Copy(list(chosen), repaired.loaded, repair_view(repaired, chosen))


@st.fragment
def _findings(loaded: Loaded, report: _Report) -> None:
    request = take_request(_KEY)
    if (wanted := request.get("repairs", list)) is not None:
        st.session_state[_TICKED] = report, _make_copy(loaded, report.diagnoses, wanted)
    owner, ticked = st.session_state.get(_TICKED, (None, None))
    copy: _Copy = ticked if owner is report else report.copy
    _leave(request, loaded, report, copy.loaded)

    params = {"tokenizer": visit().tokenizer, "text": visit().typed}
    view = {
        "findings": report.views,
        "chosen": copy.chosen,
        "repair": copy.view,
        "text": visit().text,
        "trial": _trial(visit().text, loaded, copy.loaded),
        "file": _file(copy.loaded) if copy.loaded and "download" in request else None,
        "link": links.outgoing(params, [visit().tokenizer]),
    }
    mount("checkup", _KEY, view)


def _trial(text: str, loaded: Loaded, repaired: Loaded | None) -> View:
    """The visitor's own text, before and after the repair."""
    try:
        check_length(text)
    except TokenizerError as error:
        return {"before": {"refusal": str(error)}, "after": None}
    after = outcome(repaired.pipeline, text) if repaired else None
    return {"before": outcome(loaded.pipeline, text), "after": after}


def _file(repaired: Loaded) -> View:
    stem = re.sub(r"[^\w.]+", "-", repaired.name.replace(".json", "")).strip("-.")
    return {"name": f"{stem}.json", "content": repaired.to_json()}


def _leave(request: Request, loaded: Loaded, report: _Report, repaired: Loaded | None) -> None:
    """Go to another page, if the visitor asked to."""
    by_index: dict[int | None, Diagnosis] = dict(enumerate(report.diagnoses))
    if found := by_index.get(request.get("example", int)):
        links.open_page("explore", {"text": found.example, "pair": found.pair})
    if found := by_index.get(request.get("tokens", int)):
        ids, _ = id_search(token_ids(loaded.pipeline), found.tokens)
        links.open_page("vocabulary", {"by": "id", "search": ids})
    if repaired is None or (page := request.get("open", str)) is None:
        return
    # The text is pinned: until one is typed, each tokenizer brings an example of its own.
    original, copy, text = visit().tokenizer, shelf.add(repaired), visit().text
    if page == "compare":
        links.open_page("compare", {"tokenizers": [original, copy], "view": "text", "text": text})
    links.open_page(
        "explore" if page == "explore" else "checkup", {"tokenizer": copy, "text": text}
    )
