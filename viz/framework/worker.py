"""The program in a worker process: read a call from standard input, run it, write what came of it.

`workers.py` is the other half. Each message is a pickle, and only the server writes to this input.
"""

import inspect
import os
import pickle
import signal
import sys
import time
import traceback
from collections.abc import Callable
from typing import BinaryIO

from viz.core.errors import TokenizerError
from viz.framework.workers import held_pipelines

_PROGRESS_SECONDS = 0.1
_NICENESS = 10  # the server's answers to typing come first


def _send(output: BinaryIO, kind: str, value: object) -> None:
    data = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    pickle.dump((kind, data), output, pickle.HIGHEST_PROTOCOL)
    output.flush()


def _run(function: Callable[..., object], arguments: tuple[object, ...], output: BinaryIO) -> None:
    reported = 0.0

    def progress(share: float, partial: object = None) -> None:
        nonlocal reported
        if partial is not None or time.monotonic() - reported > _PROGRESS_SECONDS:
            reported = time.monotonic()
            _send(output, "progress", (share, partial))

    extra = {"progress": progress} if "progress" in inspect.signature(function).parameters else {}
    try:
        _send(output, "result", function(*arguments, **extra))
    except TokenizerError as error:
        _send(output, "refusal", error)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server ends its workers
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    output, sys.stdout = sys.stdout.buffer, sys.stderr
    while True:
        try:
            if pickle.load(sys.stdin.buffer) == "forget":
                held_pipelines.clear()
            function, arguments = pickle.load(sys.stdin.buffer)
            _run(function, arguments, output)
        except (EOFError, BrokenPipeError):  # the server has gone
            os._exit(0)
        except Exception:
            traceback.print_exc()
            os._exit(1)


if __name__ == "__main__":
    main()
