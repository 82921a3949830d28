"""The seam between the pages and wherever their slow work runs.

A page calls `context.run`, which makes a `Job` of anything that is not quick, and gives it to the
host's `Runner`. The server's runner is in `queues.py`. The static site has one of its own.
"""

import logging
import time
from collections.abc import Callable, Collection, Hashable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from viz.core.errors import TokenizerError
from viz.framework.cache import IDLE_SECONDS, Cache
from viz.progress import Progress, call_with_progress
from viz.workers import Failed, WorkerDied

# Only a "worker" job leaves this process. A download or a reading makes a tokenizer, which this
# process has to hold, and a "template" job mostly waits for the template's own sandbox.
Kind = Literal["worker", "template", "download", "reading"]

_FAILURE_SECONDS = 30.0
_ENTRY_SIZE = 1_000


class Pending(Exception):
    """A job has not finished. A page may catch this to draw the rest, or the `partial` result."""

    def __init__(self, partial: object = None) -> None:
        self.partial = partial


class Kept(NamedTuple):
    """A job's result, and how the cache is to count and keep it."""

    value: object
    size: int
    idle_seconds: float = IDLE_SECONDS


Work = Callable[["Job"], Kept]


class Caller(Protocol):
    """Somewhere else to call a function, such as a `Worker`."""

    def call(
        self, function: Callable[..., object], arguments: tuple[object, ...], progress: Progress, /
    ) -> tuple[object, int]: ...

    def kill(self) -> None: ...


@dataclass(eq=False)
class Job:
    key: Hashable
    label: str
    work: Work
    kind: Kind
    starter: str = ""  # the waiter who first asked for it
    needs: int = 0  # the bytes of cache that its result is expected to take
    share: float | None = None
    partial: object = None
    started: bool = False
    stopped: bool = False
    worker: Caller | None = None
    waiters: dict[str, float] = field(default_factory=dict)  # when each last asked
    last_wanted: float = field(default_factory=time.monotonic)
    finished: Future[None] = field(default_factory=Future)

    def report(self, share: float | None, partial: object = None) -> None:
        self.share = share
        if partial is not None:
            self.partial = partial

    def call(
        self, function: Callable[..., object], arguments: tuple[object, ...]
    ) -> tuple[object, int | None]:
        """The result or the refusal. If it comes from a worker, its memory is known too."""
        if self.worker:
            return self.worker.call(function, arguments, self.report)
        try:
            return call_with_progress(function, arguments, self.report), None
        except TokenizerError as error:
            return error.with_traceback(None), 0

    def run(self) -> Kept:
        """Do the work here and now. If it fails, the value is a `Failed`."""
        try:
            return self.work(self)
        except Exception as error:
            return Kept(self._failure(error), 0)

    def keep(self, kept: Kept, cache: Cache) -> None:
        """A result is kept for everyone, and a failure only for those who waited for it."""
        if kept.size > cache.budget:
            kept = Kept(TokenizerError(f"{self.label} gave more than this server can hold."), 0)
        if not isinstance(kept.value, Failed):
            cache.put(self.key, kept.value, kept.size + _ENTRY_SIZE, kept.idle_seconds)
            return
        # A reading's failure names a file as the visitor who started it called it.
        others = () if self.kind == "reading" else self.waiters
        for waiter in {self.starter, *others}:
            cache.put(failure_key(self.key, waiter), kept.value, _ENTRY_SIZE, _FAILURE_SECONDS)

    def _failure(self, error: Exception) -> Failed:
        if isinstance(error, TokenizerError):
            return Failed(str(error))
        if isinstance(error, WorkerDied | MemoryError):
            return Failed(
                f"{self.label} stopped before it had finished. It may have run out of memory."
            )
        logging.getLogger(__name__).error("a job failed", exc_info=error)
        return Failed(f"{self.label} met a fault in tokentrace.")


def mark_of(key: Hashable) -> str:
    """What the browser calls a job that it has cancelled."""
    return str(hash(key))


def failure_key(key: Hashable, waiter: str) -> Hashable:
    return ("failure", key, waiter)


class Runner(Protocol):
    """Sees to it that each job is `run`, and then told to `keep` what came of it."""

    def join(self, key: Hashable, waiter: str, make: Callable[[], Job]) -> Job | None:
        """The job for this key, which `make` gives unless it is under way. None if it is done."""

    def leave(self, waiter: str, staying: Collection[Job], cancel: bool = False) -> None:
        """The waiter now waits only for `staying`. To `cancel` stops what nobody else wants."""

    def tidy(self, now: float) -> None:
        """Stop what has long been unwanted or idle. At an infinite `now`, that is everything."""
