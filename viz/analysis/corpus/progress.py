"""Progress through a corpus, for someone who waits at a terminal."""

import sys
import time
from collections.abc import Iterator

from viz.analysis.corpus.lines import Corpus, Line

QUIET_SECONDS = 1.0  # a short run shows nothing
REDRAW_SECONDS = 0.2


def with_progress(corpus: Corpus, label: str) -> Iterator[Line]:
    """The corpus's lines. If standard error is a terminal, one line there says how far they are."""
    terminal = sys.stderr
    if not (terminal and terminal.isatty()):
        yield from corpus
        return
    due = time.monotonic() + QUIET_SECONDS
    shown = ""
    try:
        for count, line in enumerate(corpus, 1):
            if time.monotonic() >= due:
                share = corpus.share_read()
                percent = "" if share is None else f"{share:.0%}, "
                shown = f"{label}: {percent}{count:,} lines"
                print(f"\r{shown}", end="", file=terminal, flush=True)
                due = time.monotonic() + REDRAW_SECONDS
            yield line
    finally:
        if shown:
            print("\r" + " " * len(shown) + "\r", end="", file=terminal, flush=True)
