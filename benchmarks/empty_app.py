import streamlit as st

st.text("ready")
