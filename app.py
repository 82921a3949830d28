"""For `streamlit run app.py`. The `tokentrace` command starts the same app."""

from viz.ui.app import main

main()
