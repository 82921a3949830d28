"""The run over a corpus, with its progress and its Cancel button."""

from dataclasses import dataclass, field
from threading import Lock

import streamlit as st

from viz.core.pipeline import Pipeline
from viz.ui import literal
from viz.ui.pages.compare_old_corpus import Corpus
from viz.ui.pages.compare_old_run import Cells, CorpusRun
from viz.ui.pages.compare_state import CompareState

_SLICE_SECONDS = 0.25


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
