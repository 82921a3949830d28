"""Progress through a run, for someone who waits at a terminal."""

import sys
import time
from collections.abc import Callable

from viz.analysis.corpus.progress import QUIET_SECONDS, REDRAW_SECONDS


def terminal_progress() -> Callable[[int, int], None] | None:
    """If standard error is a terminal, a callback that keeps one line there up to date."""
    terminal = sys.stderr
    if not (terminal and terminal.isatty()):
        return None
    due = time.monotonic() + QUIET_SECONDS

    def show(done: int, wanted: int) -> None:
        nonlocal due
        line = f"Training: {done:,} of {wanted:,}"
        # The cursor goes back to the start, so whatever is printed next writes over the line.
        if done >= wanted:
            print(" " * len(line), end="\r", file=terminal, flush=True)
        elif time.monotonic() >= due:
            print(line, end="\r", file=terminal, flush=True)
            due = time.monotonic() + REDRAW_SECONDS

    return show
