"""The corpus to compare on, and the run over it, with its progress and its Cancel button."""

from dataclasses import dataclass, field
from threading import Lock

import streamlit as st

from viz.analysis.compare import Cells, CorpusRun
from viz.analysis.corpus import MAX_BYTES, Corpus, group_table, sample_corpus, usual_columns
from viz.analysis.corpus_table import Table, read_table
from viz.core.errors import TokenizerError
from viz.core.pipeline import Pipeline
from viz.ui import literal
from viz.ui.pages.compare_state import CompareState

_SLICE_SECONDS = 0.25


def choose_corpus(state: CompareState) -> Corpus:
    """Draw the upload box and the choice of columns, and return the corpus that they give."""
    key = f"compare-upload-{state.upload_box}"

    def receive() -> None:
        file = st.session_state[key]
        state.set_upload(None)
        if file:
            try:
                state.set_upload(read_table(file.getvalue(), file.name))
            except TokenizerError as error:
                state.refusal = str(error)

    def forget() -> None:
        state.set_upload(None)
        state.upload_box += 1  # a new key is the only way to empty the box

    st.file_uploader(
        "Your own corpus: text (a line each), CSV, TSV or JSON Lines",
        key=key,
        on_change=receive,
        max_upload_size=MAX_BYTES // 2**20,
        width=400,
    )
    table = state.upload
    if table or state.refusal:
        st.button("Back to the sample", on_click=forget)
    if state.refusal:
        raise TokenizerError(state.refusal)
    if table is None:
        return sample_corpus()
    if len(table.columns) > 1:
        _choose_columns(state, table)
    return state.kept("corpus", (table, state.columns), lambda: group_table(table, *state.columns))


def _choose_columns(state: CompareState, table: Table) -> None:
    keys = ("compare-text-column", "compare-group-column")

    def choose() -> None:
        text, group = (st.session_state.get(key) or None for key in keys)
        state.columns = text, group if text and group != text else None

    def select(label: str, key: str, columns: list[str], chosen: str | None, none: str) -> None:
        st.session_state[key] = chosen or ""
        st.selectbox(
            label,
            columns,
            format_func=lambda name: name or none,
            key=key,
            on_change=choose,
            width=210,
        )

    text, group = state.columns
    # A table with a column called `text` is never read as a column for each group.
    each = [] if usual_columns(table)[0] else [""]
    select("Text", keys[0], [*each, *table.columns], text, "Each column is a group")
    if text:
        others = [column for column in table.columns if column != text]
        select("Grouped by", keys[1], ["", *others], group, "Nothing")


@dataclass
class _Work:
    """A run for each tokenizer, so that adding one does not repeat the others."""

    runs: dict[tuple[str, Pipeline], CorpusRun] = field(default_factory=dict)
    cancelled: bool = False
    # Streamlit starts the next script before the one that it interrupts has stopped.
    _turn: Lock = field(default_factory=Lock)

    def advance(self, run: CorpusRun) -> None:
        with self._turn:
            run.advance(_SLICE_SECONDS)


def measure(state: CompareState, pipelines: dict[str, Pipeline], corpus: Corpus) -> Cells | None:
    """The totals, or None while the run stands cancelled.

    Any click stops the script at its next update of the bar. The runs are then between two lines,
    and the next script takes them up from there.
    """
    work = state.kept("work", corpus, _Work)
    work.runs = {
        entry: work.runs.get(entry) or CorpusRun(dict([entry]), corpus.groups)
        for entry in pipelines.items()
    }
    runs = list(work.runs.values())
    size = sum(len(line) for lines in corpus.groups.values() for line in lines) * len(runs)

    def share_done() -> float:
        return sum(run.characters_read for run in runs) / size

    def cancel(cancelled: bool) -> None:
        work.cancelled = cancelled

    status = st.empty()
    if work.cancelled and not all(run.done for run in runs):
        with status.container(horizontal=True, vertical_alignment="center"):
            literal.notice(f"Cancelled at {share_done():.0%}.", "note")
            st.button("Carry on", on_click=cancel, args=(False,))
        return None
    work.cancelled = False
    bar = None
    for run in runs:
        work.advance(run)  # a small corpus is done before any bar is drawn
        while not run.done:
            if bar is None:
                row = status.container(
                    key="compare-progress", horizontal=True, vertical_alignment="bottom"
                )
                bar = row.empty()
                row.button("Cancel", on_click=cancel, args=(True,))
            bar.progress(share_done(), f"Comparing: {share_done():.0%}")
            work.advance(run)
    status.empty()
    return {name: cells for run in runs for name, cells in run.cells.items()}
