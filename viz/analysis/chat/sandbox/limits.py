"""Holds the worker process to its limits on time, memory and the length of a string."""

import contextlib
import signal
import sys
from collections.abc import Iterator
from contextvars import ContextVar

from viz.analysis.chat.sandbox.protocol import MAX_MEMORY, OUTPUT

_GRACE_SECONDS = 0.1

max_length: ContextVar[int] = ContextVar("max_length", default=OUTPUT)


class PastLimit(BaseException):
    """Not an `Exception`, because Jinja swallows those in places."""


def check_length(length: int) -> None:
    if length > max_length.get():
        raise PastLimit(f"it makes a text past the limit of {max_length.get():,} characters")


def limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(ValueError, OSError):  # a lower limit holds, or macOS refuses
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))


@contextlib.contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Count processor time, so that a busy machine refuses nothing that a quiet one accepts.

    The first timer raises an error, which can name the template's line. Python cannot do that in
    the middle of one long operation, so a second timer ends the process. Windows has
    no such timers, so there the caller keeps the time.
    """
    if sys.platform == "win32":
        yield
        return

    def stop(*_: object) -> None:
        raise PastLimit(f"it runs past the limit of {seconds:.2g} s")

    signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    signal.setitimer(signal.ITIMER_PROF, 1.5 * seconds + _GRACE_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.setitimer(signal.ITIMER_PROF, 0)
