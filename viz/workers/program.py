"""The program in a worker process: read a call from standard input, run it, write what came of it.

Each message is a pickle, and only the process that started this one writes to its input.
"""

import os
import pickle
import signal
import sys
import traceback

from viz.workers.calls import Message, run_call


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the caller, who then ends this
    output, sys.stdout = sys.stdout.buffer, sys.stderr

    def send(kind: Message, data: bytes) -> None:
        pickle.dump((kind, data), output, pickle.HIGHEST_PROTOCOL)
        output.flush()

    try:
        set_up = pickle.load(sys.stdin.buffer)
        set_up()
        while True:
            run_call(sys.stdin.buffer, send)
    except (EOFError, BrokenPipeError):  # the caller has gone
        os._exit(0)
    except Exception:
        traceback.print_exc()
        os._exit(1)
