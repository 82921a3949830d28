"""Streamlit's settings. `.streamlit/config.toml` repeats them for `streamlit run app.py`."""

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
