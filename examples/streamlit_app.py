"""A tokenizer explorer in plain Streamlit: `streamlit run examples/streamlit_app.py`."""

import streamlit as st

import viz

st.set_page_config(page_title="Tokens", layout="wide")
st.title("What does a tokenizer do to your text?")

load = st.cache_resource(viz.load, show_spinner="Loading the tokenizer")

name = st.selectbox(
    "Tokenizer",
    ["quark-0.5m", "small-wordpiece", "gpt2", "google-bert/bert-base-uncased"],
)
text = st.text_area("Text", "The other thing", max_chars=20_000)

try:
    trace = load(name).trace(text)
except viz.TokenizerError as error:
    st.text(str(error))
    st.stop()

selected = viz.show(trace)

if selected:
    uses = trace.ids.count(selected.id)
    st.text(f"{selected.token!r} has the id {selected.id}. Times in this text: {uses}.")
