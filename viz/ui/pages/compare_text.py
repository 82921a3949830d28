"""Compare on a text, live while typing."""

import streamlit as st

from viz.core.errors import TokenizerError
from viz.core.pipeline import Pipeline
from viz.loading.bundled import GENERAL_EXAMPLES
from viz.render.compare_text import TextComparison
from viz.ui import links
from viz.ui.component import Request, mount, take_request
from viz.ui.pages.compare_state import MODES, CompareState
from viz.ui.state import check_length, visit

_KEY = "compare-text"
_OPENING_TEXT = "The other input label: 42 cafés 👍"


@st.fragment
def show(state: CompareState, pipelines: dict[str, Pipeline]) -> None:
    request = take_request(_KEY)
    _apply(request, state)
    typed = visit().typed
    text = _OPENING_TEXT if typed is None else typed
    if (name := request.get("explore", str)) in pipelines:
        links.open_page("explore", {"tokenizer": name, "text": text, "special": 0})

    try:
        check_length(text)
        inputs = (text, *pipelines.items())
        comparison = state.kept("text", inputs, lambda: TextComparison(pipelines, text))
        view = comparison.view(state.page, state.at)
    except TokenizerError as error:
        view = TextComparison({}, "").view() | {"refusals": [str(error)]}
    options = {
        "text": text,
        "show": None if state.mode == "text" else state.mode,
        "page": view["page"] + 1 if view["page"] else None,
        "at": state.at,
    }
    inputs_view = {"text": text, "mode": state.mode, "examples": GENERAL_EXAMPLES}
    mount("compare-text", _KEY, view | inputs_view | {"link": state.link(options)})


def _apply(request: Request, state: CompareState) -> None:
    if "text" in request:
        state.at = None
    if (page := request.get("page", int)) is not None:
        state.page, state.at = max(page, 0), None
    if (at := request.get("at", int)) is not None:
        state.at = max(at, 0)
    if (mode := request.get("mode", str)) in MODES:
        state.mode = mode
