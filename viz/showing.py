"""`viz.show`: a result's view, wherever the program is running."""

import sys
import tempfile
import webbrowser
from collections.abc import Mapping, Sequence
from pathlib import Path

from viz.analysis.finding import Finding
from viz.api import Findings, SelectedToken, Trace
from viz.core.errors import TokenizerError
from viz.render.assets import element_html, offline_page
from viz.render.embedded import Opening, Part, Showable, View, comparison_view


def show(
    result: Showable | Sequence[Finding] | Sequence[Trace] | Mapping[str, Trace],
    *,
    only: Part | None = None,
    word: int | None = None,
    step: int | None = None,
    key: str | None = None,
) -> SelectedToken | None:
    """Show a result: as a component in a Streamlit script, an output in a notebook, or else a tab.

    It takes a trace, a chat, a training run, a review or findings. Several traces of one text, in a
    list or by name, show side by side. `only`, `word` and `step` are those of `to_html`.

    In Streamlit it returns the token that was last clicked, and `key` tells views apart, as it does
    for Streamlit's own widgets.
    """
    view = _view_of(result, Opening(only, word, step))
    if _in_streamlit():
        from viz.ui.component import mount

        caller = sys._getframe(1)
        return mount(view, key, place=f"{caller.f_code.co_filename}:{caller.f_lineno}")
    if _in_notebook():
        sys.modules["IPython"].display.display_html(element_html(*view), raw=True)
    else:
        _open_in_browser(view)
    return None


def _view_of(result: object, opening: Opening) -> View:
    if isinstance(result, Finding):
        result = [result]
    if isinstance(result, Showable):
        return result._view(opening)
    if isinstance(result, list | tuple) and all(isinstance(each, Finding) for each in result):
        return Findings(result)._view(opening)
    traces = _named_traces(result)
    texts = {tuple(each.text for each in trace._trace.sequences) for trace in traces.values()}
    text, *pair = texts.pop()
    if texts or pair:
        raise TokenizerError("traces that show side by side must all be of one text, with no pair")
    pipelines = {name: trace._loaded.pipeline for name, trace in traces.items()}
    return comparison_view(pipelines, text, opening)


def _named_traces(result: object) -> dict[str, Trace]:
    values = list(result.values()) if isinstance(result, Mapping) else result
    if not (
        isinstance(values, list | tuple)
        and values
        and all(isinstance(each, Trace) for each in values)
    ):
        raise TokenizerError(
            "show takes a trace, a chat, a training run, a review, findings, or a list of traces "
            f"of one text, not {type(result).__name__}"
        )
    if isinstance(result, Mapping):
        return {str(name): trace for name, trace in result.items()}
    named: dict[str, Trace] = {}
    for number, trace in enumerate(values, 1):
        name = trace._loaded.name
        named[f"{name} ({number})" if name in named else name] = trace
    return named


def _in_streamlit() -> bool:
    if "streamlit" not in sys.modules:
        return False
    from viz.ui.component import is_running

    return is_running()


def _in_notebook() -> bool:
    """IPython in a terminal has no kernel, and cannot draw HTML."""
    return "IPython" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")


def _open_in_browser(view: View) -> None:
    with tempfile.NamedTemporaryFile(prefix="tokentrace-", suffix=".html", delete=False) as file:
        file.write(offline_page(view.entry, "A result", view.data).encode())
    address = Path(file.name).as_uri()
    if not webbrowser.open(address):
        print(f"No browser could be opened. The view is at {address}", file=sys.stderr)
