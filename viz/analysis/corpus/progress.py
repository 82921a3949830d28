"""A corpus's lines, with a report of how far they are."""

from collections.abc import Iterator
from contextlib import nullcontext

from viz.analysis.corpus.lines import Corpus, Line
from viz.progress import Progress, terminal_progress

_REPORT_EVERY = 20_000  # characters


def with_progress(corpus: Corpus, label: str, progress: Progress | None = None) -> Iterator[Line]:
    """The reports go to `progress`, or else to a terminal under `label`."""
    with nullcontext(progress) if progress else terminal_progress(label) as report:
        unreported = 0
        for line in corpus:
            yield line
            unreported += len(line.text)
            if unreported >= _REPORT_EVERY:
                report(corpus.share_read())
                unreported = 0
