"""The dialog in which a visitor brings a tokenizer: as files, as pasted text, or from the Hub."""

from collections.abc import Callable

import streamlit as st

from viz.core.errors import TokenizerError
from viz.loading import loads
from viz.loading.files import MAX_FILE_MEGABYTES, File
from viz.loading.gathering import gather
from viz.loading.reading import read
from viz.ui import literal, shelf
from viz.ui.fetching import fetch


def add_button(use: Callable[[list[str]], None]) -> None:
    """`use` is given the names of what was added, and then the page runs again."""
    if st.button("Add your own", icon=":material/add:"):
        # A new key empties the upload box, which would otherwise add its files again.
        st.session_state["add-count"] = st.session_state.get("add-count", 0) + 1
        _dialog(use, f"add-{st.session_state['add-count']}")


@st.dialog("Add your own tokenizer", width="medium")
def _dialog(use: Callable[[list[str]], None], key: str) -> None:
    ways = {"Upload": _upload, "Paste": _paste, "Hugging Face Hub": _from_hub}
    for tab, way in zip(st.tabs(list(ways)), ways.values(), strict=True):
        with tab:
            try:
                names = way(key)
            except TokenizerError as error:
                literal.notice(str(error))
                continue
        if names:
            use(names)
            st.rerun()
    literal.caption("It joins the picker on every page, for you only, until you reload the page.")


def _upload(key: str) -> list[str]:
    uploads = st.file_uploader(
        "A tokenizer.json, a vocab.json with its merges.txt, a vocab.txt, a .tiktoken file, "
        "or your own JSON vocabulary",
        accept_multiple_files=True,
        max_upload_size=MAX_FILE_MEGABYTES,
        key=f"{key}-files",
    )
    sources = gather([File(upload.name, upload.getvalue()) for upload in uploads]).sources
    if len(sources) > shelf.MOST_OWN or sum(u.size for u in uploads) > shelf.MOST_OWN_BYTES:
        raise TokenizerError(
            f"Add up to {shelf.MOST_OWN} tokenizers at once, of {MAX_FILE_MEGABYTES} MB in all"
        )
    with st.spinner("Reading…"):
        tokenizers = [read(source, source.main.name) for source in sources]
    return [shelf.add(loaded) for loaded in tokenizers]


def _paste(key: str) -> list[str]:
    with st.form(f"{key}-paste", border=False):
        text = st.text_area(
            "The file's content. A title or table pipes from a web page do no harm.",
            placeholder='{"char_to_idx": {"a": 0, "b": 1}}',
            height=220,
            key=f"{key}-text",
        )
        sent = st.form_submit_button("Add", type="primary")
    return [shelf.add(loads(text, "pasted tokenizer"))] if sent else []


def _from_hub(key: str) -> list[str]:
    with st.form(f"{key}-hub", border=False):
        address = st.text_input(
            "A model's id, or the address of its page. Only tokenizer files are downloaded.",
            placeholder="google-bert/bert-base-cased",
            key=f"{key}-address",
        )
        sent = st.form_submit_button("Open", type="primary")
    return [fetch(address.strip()).name] if sent and address.strip() else []
