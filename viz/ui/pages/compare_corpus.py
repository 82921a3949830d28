"""Compare on a corpus: cost beside loss, and the way from any number to its lines."""

from typing import TYPE_CHECKING, Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from viz.analysis.compare import LOSS_LIMIT, MEASURES, Cells, tabulate
from viz.core.errors import TokenizerError
from viz.core.pipeline import Pipeline
from viz.render import compare_corpus as figures
from viz.render.compare_corpus import Row
from viz.render.spreadsheet import table_csv
from viz.ui import links, literal
from viz.ui.component import mount, take_request
from viz.ui.pages.compare_state import CompareState
from viz.ui.pages.compare_upload import choose_corpus, measure
from viz.ui.state import MAX_TEXT

if TYPE_CHECKING:
    from pandas import DataFrame

_LINES_KEY = "compare-lines"
_NO_TOOLBAR = {"displayModeBar": False}
_FORMATS = {
    "premium": "%.2f",
    "bytes_per_token": "%.2f",
    "tokens_per_word": "%.2f",
    "lost_share": "percent",
    "exact_share": "percent",
}


def show(state: CompareState, pipelines: dict[str, Pipeline], toolbar: DeltaGenerator) -> None:
    request = take_request(_LINES_KEY)
    if "focus" in request:
        state.focus, state.group = request.get("focus", str), request.get("group", str)
    options = {"baseline": state.baseline, "focus": state.focus, "group": state.group}
    blocked = "A link cannot hold a corpus that you uploaded." if state.upload else None
    with toolbar:
        links.share_menu(state.link(options, blocked))

    try:
        with (controls := st.container(horizontal=True, vertical_alignment="bottom")):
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
        _offer_download(table)
    with st.container(key="compare-results"):
        _show_cell(state, pipelines[name], cells, rows, selected, baseline)
        _show_charts(state, cells, rows, list(dict.fromkeys([group, baseline])))
        _show_table(table)


def _choose_baseline(state: CompareState, groups: list[str]) -> str:
    key = "compare-baseline"

    def choose() -> None:
        state.baseline = st.session_state[key]

    st.session_state[key] = state.baseline if state.baseline in groups else groups[0]
    return st.selectbox("Baseline", groups, key=key, on_change=choose, width=210)


def _selected(state: CompareState, rows: list[Row]) -> Row:
    """The chosen cell. What has not been chosen, or is gone, is filled in with the worst."""
    rows = [row for row in rows if row["tokenizer"] == state.focus] or rows
    return figures.worst_row([row for row in rows if row["group"] == state.group] or rows)


def _offer_download(table: "DataFrame") -> None:
    def content() -> bytes:
        return table_csv(table).encode("utf-8-sig")

    st.download_button("Download CSV", content, "comparison.csv", "text/csv", on_click="ignore")


def _selectable(figure: object, key: str, state: CompareState, rows: list[Row], alt: str) -> None:
    def select() -> None:
        for point in st.session_state[key]["selection"]["points"][:1]:
            row = rows[point["customdata"]]
            state.focus, state.group = row["tokenizer"], row["group"]

    st.plotly_chart(
        figure, key=key, on_select=select, selection_mode="points", config=_NO_TOOLBAR, alt=alt
    )


def _show_cell(
    state: CompareState,
    pipeline: Pipeline,
    cells: Cells,
    rows: list[Row],
    selected: Row,
    baseline: str,
) -> None:
    name, group = selected["tokenizer"], selected["group"]
    left, right = st.columns([max(len(cells), 4), 4], gap="medium")
    with left:
        st.markdown("##### Premium", anchors=False)
        literal.caption(
            f"Tokens relative to {baseline}, with their number below. ★ marks a group's fewest; "
            f"⚠ lost more than {LOSS_LIMIT:.0%} of the text, so is never best. Select a cell."
        )
        figure = figures.premium_map(rows, selected)
        _selectable(figure, "compare-map", state, rows, "Premium by group and tokenizer")
    with right:
        st.markdown("##### Worst lines", anchors=False)
        view = {
            "tokenizers": list(cells),
            "groups": list(cells[name]),
            "focus": name,
            "group": group,
            "lines": figures.worst_lines_view(pipeline, cells[name][group]),
        }
        mount("compare-lines", _LINES_KEY, view)


def _show_charts(state: CompareState, cells: Cells, rows: list[Row], groups: list[str]) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        st.markdown("##### Cost against loss", anchors=False)
        literal.caption("A point for each cell. Left is cheap; the higher, the more text was lost.")
        figure = figures.cost_against_loss(rows)
        _selectable(figure, "compare-scatter", state, rows, "Tokens against characters lost")
    with right:
        st.markdown("##### Tokens per line", anchors=False)
        literal.caption("A box holds the middle half of the lines; whiskers reach the extremes.")
        figure = figures.line_spread(cells, rows, groups)
        st.plotly_chart(figure, config=_NO_TOOLBAR, alt="Spread of tokens per line")


def _show_table(table: "DataFrame") -> None:
    st.markdown("##### Every measure", anchors=False)
    columns: dict[str, Any] = {"tokenizer": "Tokenizer", "group": "Group"}
    for column, (heading, definition) in MEASURES.items():
        if table[column].dtype == bool:
            columns[column] = st.column_config.Column(heading, help=definition)
        else:
            shape = _FORMATS.get(column, "localized")
            columns[column] = st.column_config.NumberColumn(heading, help=definition, format=shape)
    st.dataframe(table, hide_index=True, column_config=columns)
    st.markdown("\n".join(f"- **{heading}.** {meaning}" for heading, meaning in MEASURES.values()))
