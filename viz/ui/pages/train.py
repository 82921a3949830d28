"""The Train page: learn BPE merges from a corpus, one step at a time."""

import time
from contextlib import nullcontext

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from viz.analysis.training import MAX_MERGES
from viz.analysis.training.corpus import MAX_BYTES
from viz.analysis.training.presets import PRESETS
from viz.analysis.training.word_counts import NotWordCounts
from viz.analysis.wording import counted
from viz.core.errors import TokenizerError
from viz.loading import Loaded
from viz.loading.bundled import DEFAULT
from viz.render.tokens import View
from viz.render.training import training_view
from viz.ui import links, literal, shelf, widgets
from viz.ui.component import mount, take_request
from viz.ui.pages.train_state import Bench, Result
from viz.ui.state import remembered
from viz.ui.turns import Turns

MAX_SENTENCE = 1_000
_PROGRESS_SECONDS = 0.25

_large_trainings = Turns()


def show() -> None:
    bench = remembered("train-bench", Bench)
    if link := links.take_link():
        try:
            bench.follow(link)
        except TokenizerError as error:
            literal.notice(str(error))
    _live(bench)


@st.fragment
def _live(bench: Bench) -> None:
    request = take_request("train")
    bench.take(request)
    with widgets.row():
        _choose_corpus(bench)
        result = _trained(bench, st.container().empty())
        _offer(result.training.loaded if result.training else None, bench.sentence)

    view = _view(bench, result)
    if result.training and request.get("have", str) != result.key:
        view["run"] = training_view(result.training)
    mount("train", "train", view)


def _choose_corpus(bench: Bench) -> None:
    def choose() -> None:
        if name := st.session_state["train-preset"]:
            bench.use_preset(name)

    st.session_state["train-preset"] = bench.preset
    st.selectbox(
        "Preset",
        PRESETS,
        format_func=lambda name: PRESETS[name].label,
        key="train-preset",
        on_change=choose,
        placeholder="Your own corpus",
        label_visibility="collapsed",
        width=310,
    )
    about = "A UTF-8 text, or word counts as CSV, TSV or JSON"
    widgets.upload_corpus("train", about, MAX_BYTES, bench.use_file)


def _trained(bench: Bench, bar: DeltaGenerator) -> Result:
    """The result for the bench's setup, with progress in `bar` if training takes a while."""
    if bench.result and bench.result.setup == bench.setup:
        return bench.result
    shown = time.monotonic()

    def progress(learned: int, wanted: int) -> None:
        nonlocal shown
        if time.monotonic() - shown > _PROGRESS_SECONDS:
            shown = time.monotonic()
            bar.progress(learned / wanted, f"Merge {learned:,} of {wanted:,}")

    def waiting(ahead: int) -> None:
        bar.progress(0, f"Waiting for {counted(ahead, 'other training')} on this server")

    setup, bench.result = bench.setup, None  # the last result can be as large as the next
    try:
        with _large_trainings.take(waiting) if setup.large else nullcontext():
            if setup.large:
                bar.progress(0, "Counting the pairs")
            bench.result = Result(setup, setup.train(progress))
    except TokenizerError as error:
        hint = " For running text, set Corpus to Text." if isinstance(error, NotWordCounts) else ""
        bench.result = Result(setup, None, f"Cannot train: {error}.{hint}")
    bar.empty()
    return bench.result


def _offer(loaded: Loaded | None, sentence: str) -> None:
    """The ways to take the finished tokenizer elsewhere."""
    if st.button("Open in Explore", disabled=not loaded) and loaded:
        links.open_page("explore", {"tokenizer": shelf.add(loaded), "text": sentence})
    if st.button("Open in Compare", disabled=not loaded) and loaded:
        params = {"tokenizers": [shelf.add(loaded), DEFAULT], "text": sentence, "view": "text"}
        links.open_page("compare", params)
    widgets.download_tokenizer(loaded)


def _view(bench: Bench, result: Result) -> View:
    view: View = {
        "setup": vars(bench.setup) | ({"corpus": ""} if bench.upload else {}),
        "mostMerges": MAX_MERGES,
        "sentence": bench.sentence,
        "sentenceWords": [],
        "key": result.key,
        "error": result.error,
        "opening": bench.opening,
        "start": bench.start,
        "link": bench.link(),
    }
    if bench.upload:
        view["upload"] = (
            f"{bench.upload}: {len(bench.setup.corpus):,} characters. "
            "To type a corpus instead, choose a preset and edit it."
        )
    if len(bench.sentence) > MAX_SENTENCE:
        view["sentenceError"] = (
            f"A test sentence can have up to {MAX_SENTENCE:,} characters. "
            "Open the tokenizer in Explore for a longer text."
        )
    elif result.training:
        pipeline = result.training.loaded.pipeline
        words = pipeline.trace(bench.sentence).words
        view["sentenceWords"] = [pipeline.model.encode(word.text).ids for word in words]
    return view
