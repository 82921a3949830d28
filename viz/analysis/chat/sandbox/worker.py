"""The worker process: it reads a job, renders it, and writes the answer."""

import contextlib
import pickle
import signal
import sys

from viz.analysis.chat.sandbox import limits
from viz.analysis.chat.sandbox.rendering import answer


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the caller, who then ends this
    limits.limit_memory()
    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            pickle.dump(answer(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
            sys.stdout.buffer.flush()
