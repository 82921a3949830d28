"""A worker process, for work that must not hold up this one, or that may have to be stopped.

The pages' jobs and the chat template's sandbox both run in one. `program.py` is its other half.
"""

import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Timer
from typing import cast

from viz.core.errors import TokenizerError
from viz.progress import Progress, no_progress
from viz.workers.calls import MEMORY_PER_PICKLED_BYTE, MOST_HELD_TOKENS, CallWriter, unpickled

# In a browser's Python there is only this process, and the page around it ends and restarts it.
CAN_START_WORKERS = sys.platform != "emscripten"

_START = "import sys; sys.path[:] = sys.argv[1:]; from viz.workers.program import main; main()"


class Failed(TokenizerError):
    """Work ended without a result through no fault of its input, so trying again may help."""


class WorkerDied(Exception):
    """The process ended before its call did. `status` is its exit status."""

    def __init__(self, status: int, timed_out: bool) -> None:
        self.status, self.timed_out = status, timed_out


class Worker:
    """One process, for one call at a time. It runs `set_up`, a module's own function, first.

    It is started as a program of its own. `multiprocessing` would import `__main__` again in it,
    and under Streamlit that is the app.
    """

    def __init__(
        self, set_up: Callable[[], None], most_held_tokens: int = MOST_HELD_TOKENS
    ) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START, *sys.path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self._unsent = pickle.dumps(set_up)
        self._calls = CallWriter(most_held_tokens)
        self._timed_out = False
        self.last_used = time.monotonic()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def call(
        self,
        function: Callable[..., object],
        arguments: tuple[object, ...],
        progress: Progress = no_progress,
        seconds: float | None = None,
    ) -> tuple[object, int]:
        """The result, or the TokenizerError that was raised, with an estimate of its memory.

        After `seconds` the process is ended.
        """
        assert self._process.stdin and self._process.stdout
        timer = Timer(seconds, self._time_out) if seconds else None
        if timer:
            timer.start()
        try:
            self._process.stdin.write(self._unsent + self._calls.write(function, arguments))
            self._process.stdin.flush()
            self._unsent = b""
            while True:
                kind, data = pickle.load(self._process.stdout)
                value = unpickled(data)
                if kind != "progress":
                    return value, len(data) * MEMORY_PER_PICKLED_BYTE
                progress(*cast(tuple[float | None, object], value))
        except (EOFError, OSError, pickle.UnpicklingError):
            self.close()
            raise WorkerDied(self._process.returncode, self._timed_out) from None
        finally:
            if timer:
                timer.cancel()
            self.last_used = time.monotonic()

    def _time_out(self) -> None:
        self._timed_out = True
        self.kill()

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self._process:  # closes its pipes, and waits for it
            pass
