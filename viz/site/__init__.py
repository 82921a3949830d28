"""The app as static files: `build.py` makes them, and `browser/` is the Python that runs there."""
