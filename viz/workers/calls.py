"""A call and its outcome as bytes: what passes between a worker and whoever started it."""

import io
import pickle
import time
from collections.abc import Callable
from itertools import count
from typing import BinaryIO, Literal
from weakref import WeakKeyDictionary

from viz.core.errors import TokenizerError
from viz.core.pipeline import Pipeline
from viz.progress import call_with_progress

# A "result" may be the TokenizerError that the function raised.
Message = Literal["progress", "result"]

MOST_HELD_TOKENS = 600_000
MEMORY_PER_PICKLED_BYTE = 8
_PROGRESS_SECONDS = 0.1

_numbers: WeakKeyDictionary[Pipeline, int] = WeakKeyDictionary()
_next_number = count()

# In a worker: the pipelines that it has been sent, so that the next call need not bring them.
_held_pipelines: dict[int, Pipeline] = {}


def number_of(pipeline: Pipeline) -> int:
    """A number that stands for this pipeline alone, and does not keep it alive."""
    return _numbers.setdefault(pipeline, next(_next_number))


def _held(number: int, pickled: bytes | None) -> Pipeline:
    if pickled:
        _held_pipelines[number] = pickle.loads(pickled)
    return _held_pipelines[number]


class CallWriter:
    """Writes the calls for one worker, which is sent each pipeline once."""

    def __init__(self, most_held_tokens: int = MOST_HELD_TOKENS) -> None:
        self._held: dict[int, int] = {}  # the size of each pipeline's vocabulary, by its number
        self._most_held_tokens = most_held_tokens

    def write(self, function: Callable[..., object], arguments: tuple[object, ...]) -> bytes:
        def by_number(pipeline: Pipeline) -> tuple[Callable[..., Pipeline], tuple[object, ...]]:
            number = number_of(pipeline)
            pickled = None if number in self._held else _pickled(pipeline)
            self._held[number] = pipeline.model.size
            return _held, (number, pickled)

        # One pipeline stays whatever its size, or it would be sent again for each key.
        forget = len(self._held) > 1 and sum(self._held.values()) > self._most_held_tokens
        if forget:
            self._held.clear()
        message = io.BytesIO()
        pickle.dump("forget" if forget else "keep", message)
        pickler = pickle.Pickler(message, pickle.HIGHEST_PROTOCOL)
        pickler.dispatch_table = {Pipeline: by_number}
        pickler.dump((function, arguments))
        return message.getvalue()


def run_call(call: BinaryIO, send: Callable[[Message, bytes], object]) -> None:
    """In the worker: read one call, and send its progress and its result, each as a pickle."""
    if pickle.load(call) == "forget":
        _held_pipelines.clear()
    function, arguments = pickle.load(call)
    reported = 0.0

    def progress(share: float | None, partial: object = None) -> None:
        nonlocal reported
        if partial is not None or time.monotonic() - reported > _PROGRESS_SECONDS:
            reported = time.monotonic()
            send("progress", pickle.dumps((share, partial), pickle.HIGHEST_PROTOCOL))

    try:
        result = call_with_progress(function, arguments, progress)
    except TokenizerError as error:
        result = error
    send("result", pickle.dumps(result, pickle.HIGHEST_PROTOCOL))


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


def unpickled(data: bytes) -> object:
    return pickle.load(_Frames(data))
