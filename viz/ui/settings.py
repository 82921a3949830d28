"""Streamlit's settings. `.streamlit/config.toml` repeats them for `streamlit run app.py`."""

import streamlit as st

SETTINGS: dict[str, str | bool | int] = {
    "server.address": "127.0.0.1",
    "server.headless": True,  # which also stops the e-mail prompt
    "server.fileWatcherType": "none",
    "logger.hideWelcomeMessage": True,  # `address.py` prints ours
    "browser.gatherUsageStats": False,
    "client.toolbarMode": "viewer",
    "client.showErrorDetails": "none",
    # A full collection for each visitor who arrives would hold up the others' typing.
    "runner.postScriptGC": False,
    "theme.baseFontSize": 15,
    "theme.light.primaryColor": "#4338ca",
    "theme.light.backgroundColor": "#fbfaf7",
    "theme.light.secondaryBackgroundColor": "#f0eee7",
    "theme.light.textColor": "#1b2130",
    "theme.light.borderColor": "#dedbd2",
    "theme.dark.primaryColor": "#6d66e8",
    "theme.dark.backgroundColor": "#12151c",
    "theme.dark.secondaryBackgroundColor": "#232836",
    "theme.dark.textColor": "#e8ebf2",
    "theme.dark.borderColor": "#343b4d",
}

# Streamlit hides these from its manual, so a later version may drop them.
HIDDEN = ("logger.hideWelcomeMessage", "runner.postScriptGC")


def known_settings() -> dict[str, str | bool | int]:
    """Streamlit refuses to start on a setting that it does not know."""
    return {key: value for key, value in SETTINGS.items() if key not in HIDDEN or _is_known(key)}


def _is_known(key: str) -> bool:
    try:
        st.get_option(key)
    except RuntimeError:
        return False
    return True
