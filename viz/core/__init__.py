"""The traced pipeline. Start at `pipeline.py`."""
