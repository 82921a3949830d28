"""Someone else's Streamlit app, with a view in each kind of place."""

import streamlit as st

import viz

st.set_page_config(layout="wide")
quark = viz.load("quark-0.5m")
CORPUS = {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}

if st.toggle("Banner"):
    st.text("The views below have moved.")
st.html('<p class="tt tt-card" id="own">Our own text</p><style>.tt-token { color: red }</style>')

for column in st.container(key="twins").columns(2):
    with column:
        viz.show(quark.trace("The other thing"), only="player", word=2)


@st.fragment
def panel(name):
    with st.container(key=name):
        selected = viz.show(viz.load(name).trace("the thing"), only="tokens")
        st.text(f"{name} selected {selected and (selected.index, selected.token, selected.span)}")


panel("tiny-bpe")
panel("small-wordpiece")

results = {
    "Chat": quark.chat([{"role": "user", "content": "Hi"}], template="chatml"),
    "Run": viz.train_bpe(CORPUS, 3),
    "Review": viz.check_merges([("u", "g"), ("h", "ug")], CORPUS),
    "Findings": viz.check("tiny-bpe"),
    "Compared": [quark.trace("the thing"), viz.load("small-unigram").trace("the thing")],
}
for tab, result in zip(st.tabs(list(results)), results.values(), strict=True):
    with tab:
        viz.show(result)
