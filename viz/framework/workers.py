"""Worker processes, which keep heavy work away from the threads that answer typing."""

import io
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from weakref import WeakKeyDictionary

from viz.core.errors import TokenizerError
from viz.core.pipeline import Pipeline
from viz.progress import Progress

_MOST_HELD = 6
_MEMORY_PER_PICKLED_BYTE = 8

_numbers: WeakKeyDictionary[Pipeline, int] = WeakKeyDictionary()
_next_number = count()

# In a worker: the pipelines that it has been sent, so that the next call need not bring them.
held_pipelines: dict[int, Pipeline] = {}


class WorkerDied(Exception):
    """The process ended before its call did."""


def number_of(pipeline: Pipeline) -> int:
    """A number that stands for this pipeline alone, and does not keep it alive."""
    return _numbers.setdefault(pipeline, next(_next_number))


def _held(number: int, pickled: bytes | None) -> Pipeline:
    if pickled:
        held_pipelines[number] = pickle.loads(pickled)
    return held_pipelines[number]


class Worker:
    """One process, for one call at a time.

    It is started as a program of its own. `multiprocessing` would import `__main__` again in it,
    and under Streamlit that is the app.
    """

    def __init__(self) -> None:
        paths = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH", "")]
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "viz.framework.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, paths))},
        )
        self.held: set[int] = set()
        self.last_used = time.monotonic()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def call(
        self, function: Callable[..., object], arguments: tuple[object, ...], progress: Progress
    ) -> tuple[object, int]:
        """The result, or the TokenizerError that was raised, with an estimate of its memory."""
        assert self._process.stdin and self._process.stdout
        try:
            self._process.stdin.write(self._pickled_call(function, arguments))
            self._process.stdin.flush()
            while True:
                kind, data = pickle.load(self._process.stdout)
                # From a stream, so that other threads get a turn between the pickle's frames.
                value = pickle.load(_Frames(data))
                if kind != "progress":
                    assert kind == "result" or isinstance(value, TokenizerError)
                    return value, len(data) * _MEMORY_PER_PICKLED_BYTE
                progress(*value)
        except (EOFError, OSError, pickle.UnpicklingError):
            raise WorkerDied from None
        finally:
            self.last_used = time.monotonic()

    def _pickled_call(
        self, function: Callable[..., object], arguments: tuple[object, ...]
    ) -> bytes:
        def by_number(pipeline: Pipeline) -> tuple[Callable[..., Pipeline], tuple[object, ...]]:
            number = number_of(pipeline)
            pickled = None if number in self.held else _pickled(pipeline)
            self.held.add(number)
            return _held, (number, pickled)

        forget = len(self.held) > _MOST_HELD
        if forget:
            self.held.clear()
        message = io.BytesIO()
        pickle.dump("forget" if forget else "keep", message)
        pickler = pickle.Pickler(message, pickle.HIGHEST_PROTOCOL)
        pickler.dispatch_table = {Pipeline: by_number}
        pickler.dump((function, arguments))
        return message.getvalue()

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self._process:  # closes its pipes, and waits for it
            pass


class _Frames:
    """Bytes that pickle reads or writes through Python, which lets other threads run meanwhile."""

    def __init__(self, data: bytes = b"") -> None:
        self.buffer = io.BytesIO(data)

    def read(self, size: int) -> bytes:
        return self.buffer.read(size)

    def readline(self) -> bytes:
        return self.buffer.readline()

    def write(self, data: bytes) -> int:
        return self.buffer.write(data)


def _pickled(value: object) -> bytes:
    frames = _Frames()
    pickle.dump(value, frames, pickle.HIGHEST_PROTOCOL)
    return frames.buffer.getvalue()
