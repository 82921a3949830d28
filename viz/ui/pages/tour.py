"""The guided tour: each lesson is a question, with a button that sets the app up to answer it."""

import streamlit as st

from viz.analysis.tour import LESSONS, Experiment, Lesson
from viz.analysis.training.presets import DEFAULT
from viz.core.errors import TokenizerError
from viz.ui import links, literal, shelf, widgets

_COLUMNS = 2


def show() -> None:
    links.take_link()  # or else the next page would take it for its own
    literal.caption(
        "Each lesson sets the app up to answer one question. Guess first, try it, then come back "
        "for the answer. All work offline; GPT-2 comes from the Hugging Face Hub."
    )
    for index, (name, lesson) in enumerate(LESSONS.items()):
        if index % _COLUMNS == 0:
            row = st.columns(_COLUMNS, gap="xsmall")
        with row[index % _COLUMNS].container(key=f"lesson-{name}", gap="xsmall", height="stretch"):
            st.markdown(f"#### {index + 1}. {lesson.question}", anchors=False)
            _lesson(name, lesson)


def _lesson(name: str, lesson: Lesson) -> None:
    st.markdown(lesson.task)
    with widgets.row():
        offline = st.button("Try it", key=f"try-{name}", type="primary")
        on_gpt2 = st.button("Try it on GPT-2", key=f"gpt2-{name}")
    if offline:
        _open(lesson.offline)
    if on_gpt2:
        try:
            with st.spinner("Loading GPT-2"):
                shelf.get(lesson.on_gpt2.tokenizer)
        except TokenizerError as error:
            literal.notice(f"GPT-2 is not available, but “Try it” works without it. {error}")
        else:
            _open(lesson.on_gpt2)
    with st.expander("The answer", type="compact"):
        st.markdown(f"{lesson.reason}\n\n- {lesson.offline.result}\n- {lesson.on_gpt2.result}")


def _open(experiment: Experiment) -> None:
    params: dict[str, links.Params] = {
        "train": {"preset": DEFAULT, "predict": 1},
        "explore": {
            "tokenizer": experiment.tokenizer,
            "text": experiment.text,
            "word": experiment.word,
        },
        "compare": {"tokenizers": [experiment.tokenizer], "view": "corpus"},
    }
    links.open_page(experiment.page, params[experiment.page])
