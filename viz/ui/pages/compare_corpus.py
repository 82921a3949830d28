"""Compare on a corpus: cost beside loss, and the way from any number to its lines."""

from typing import TYPE_CHECKING, Any

import streamlit as st

from viz.core.errors import TokenizerError
from viz.core.pipeline import Pipeline
from viz.render import compare_corpus as figures
from viz.render.compare_corpus import Row
from viz.render.spreadsheet import table_csv
from viz.ui import links, literal, widgets
from viz.ui.component import mount, take_request
from viz.ui.pages.compare_old_run import LOSS_LIMIT, MEASURES, Cells, tabulate
from viz.ui.pages.compare_run import measure
from viz.ui.pages.compare_state import CompareState
from viz.ui.pages.compare_upload import choose_corpus
from viz.ui.state import MAX_TEXT

if TYPE_CHECKING:
    from pandas import DataFrame

_LINES_KEY = "compare-lines"
_FORMATS = {
    "premium": "%.2f",
    "bytes_per_token": "%.2f",
    "tokens_per_word": "%.2f",
    "lost_share": "percent",
    "exact_share": "percent",
}


def show(state: CompareState, pipelines: dict[str, Pipeline]) -> None:
    request = take_request(_LINES_KEY)
    if "focus" in request:
        state.focus, state.group = request.get("focus", str), request.get("group", str)
    options = {"baseline": state.baseline, "focus": state.focus, "group": state.group}
    blocked = "A link cannot hold a corpus that you uploaded." if state.upload else None
    with widgets.row():
        controls = widgets.row()
        links.share_menu(state.link(options, blocked))

    try:
        with controls:
            corpus = choose_corpus(state)
            baseline = _choose_baseline(state, list(corpus.groups))
        source = [f"Corpus: {state.upload.name}."] if state.upload else []
        literal.caption(" ".join([*source, *corpus.notes]))
        cells = measure(state, pipelines, corpus)
    except TokenizerError as error:
        literal.notice(str(error))
        return
    if cells is None:
        return

    table = tabulate(cells, baseline)
    rows: list[Row] = list(table.to_dict("records"))
    selected = _selected(state, rows)
    name, group = selected["tokenizer"], selected["group"]
    for line in cells[name][group].worst_lines:
        if line.number == request.get("open", int):
            params = {"tokenizer": name, "text": line.text[:MAX_TEXT], "special": "0"}
            links.open_page("explore", params)

    with controls:
        widgets.download_csv("Download CSV", "comparison.csv", lambda: table_csv(table))
    with st.container(key="compare-results", gap="xsmall"):
        _show_cell(state, pipelines[name], cells, rows, selected, baseline)
        _show_charts(state, cells, rows, list(dict.fromkeys([group, baseline])))
        _show_table(table)


def _choose_baseline(state: CompareState, groups: list[str]) -> str:
    key = "compare-baseline"

    def choose() -> None:
        state.baseline = st.session_state[key]

    st.session_state[key] = state.baseline if state.baseline in groups else groups[0]
    return st.selectbox(
        "Baseline",
        groups,
        format_func="Baseline: {}".format,
        key=key,
        on_change=choose,
        label_visibility="collapsed",
        width=200,
    )


def _selected(state: CompareState, rows: list[Row]) -> Row:
    """The chosen cell. What has not been chosen, or is gone, is filled in with the worst."""
    rows = [row for row in rows if row["tokenizer"] == state.focus] or rows
    return figures.worst_row([row for row in rows if row["group"] == state.group] or rows)


def _selectable(figure: object, key: str, state: CompareState, rows: list[Row], alt: str) -> None:
    def select() -> None:
        for point in st.session_state[key]["selection"]["points"][:1]:
            row = rows[point["customdata"]]
            state.focus, state.group = row["tokenizer"], row["group"]

    widgets.chart(figure, alt, key=key, on_select=select, selection_mode="points")


def _show_cell(
    state: CompareState,
    pipeline: Pipeline,
    cells: Cells,
    rows: list[Row],
    selected: Row,
    baseline: str,
) -> None:
    name, group = selected["tokenizer"], selected["group"]
    left, right = st.columns([max(len(cells), 4), 4], gap="xsmall")
    about = (
        f"Tokens relative to {baseline}, with their number below. ★ is a group's best, with the "
        f"fewest; ⚠ lost more than {LOSS_LIMIT:.0%} of the text, so is never best. Select a cell."
    )
    with left, widgets.card("Premium", about):
        figure = figures.premium_map(rows, selected)
        with st.container(key="compare-many-columns" if len(cells) > 3 else None):
            _selectable(figure, "compare-map", state, rows, "Premium by group and tokenizer")
    about = "Most lost first, then those that do not decode back exactly, then most tokens."
    with right, widgets.card("Worst lines", about):
        view = {
            "tokenizers": list(cells),
            "groups": list(cells[name]),
            "focus": name,
            "group": group,
            "lines": figures.worst_lines_view(pipeline, cells[name][group]),
        }
        mount("compare-lines", _LINES_KEY, view)


def _show_charts(state: CompareState, cells: Cells, rows: list[Row], groups: list[str]) -> None:
    left, right = st.columns(2, gap="xsmall")
    about = "A point for each cell. Left is cheap; the higher, the more text was lost."
    with left, widgets.card("Cost against loss", about):
        figure = figures.cost_against_loss(rows)
        _selectable(figure, "compare-scatter", state, rows, "Tokens against characters lost")
    about = "A box holds the middle half of the lines; whiskers reach the extremes."
    with right, widgets.card("Tokens per line", about):
        widgets.chart(figures.line_spread(cells, rows, groups), "Spread of tokens per line")


def _show_table(table: "DataFrame") -> None:
    columns: dict[str, Any] = {"tokenizer": "Tokenizer", "group": "Group"}
    for column, (heading, definition) in MEASURES.items():
        if table[column].dtype == bool:
            columns[column] = st.column_config.Column(heading, help=definition)
        else:
            shape = _FORMATS.get(column, "localized")
            columns[column] = st.column_config.NumberColumn(heading, help=definition, format=shape)
    with widgets.card("Every measure"):
        st.dataframe(table, hide_index=True, column_config=columns)
        st.markdown("\n".join(f"- **{name}.** {meaning}" for name, meaning in MEASURES.values()))
