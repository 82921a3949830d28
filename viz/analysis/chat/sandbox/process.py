"""The caller's side of the sandbox: worker processes that are kept for the next job.

Jinja's sandbox keeps a template from Python's insides, but not from looping for ever or filling
the memory. Only a process can be held to limits whatever it runs, and it never holds this process's
interpreter lock, so other visitors do not wait for it.
"""

import atexit
import contextlib
import os
import signal
import sys
import threading
from collections.abc import Callable
from typing import TypeVar, cast

from viz.analysis.chat.sandbox.limits import limit_memory
from viz.analysis.chat.sandbox.protocol import MAX_TEMPLATE, Answer, Job, TemplateError
from viz.core.errors import TokenizerError
from viz.workers import CAN_START_WORKERS, Failed, Worker, WorkerDied

T = TypeVar("T")

MAX_WORKERS = 8
_MAX_IDLE = 3
# The worker times itself where the system lets it. This is for one that is stuck, or cannot.
_PATIENCE = 2 if sys.platform == "win32" else 15  # times the job's own allowance
# How a worker ends when the template takes it past a limit. Any other end came from outside.
_LIMIT_SIGNALS = ("SIGPROF", "SIGSEGV", "SIGABRT")


class _Pool:
    def __init__(self) -> None:
        self._idle: list[Worker] = []
        self._places = threading.BoundedSemaphore(MAX_WORKERS)
        atexit.register(self._stop_idle)

    def call(
        self, function: Callable[..., object], arguments: tuple[object, ...], seconds: float
    ) -> object:
        with self._places:
            worker = self._take()
            try:
                answer, _ = worker.call(function, arguments, seconds=seconds)
            except BaseException:  # after an interrupt too, or the next job would get this answer
                worker.close()
                raise
            if len(self._idle) < _MAX_IDLE:
                self._idle.append(worker)
            else:
                worker.close()
            return answer

    def _take(self) -> Worker:
        with contextlib.suppress(IndexError):
            while not (worker := self._idle.pop()).alive:
                worker.close()
            return worker
        return Worker(limit_memory)

    def _stop_idle(self) -> None:
        while self._idle and self is _pools.get(os.getpid()):
            self._idle.pop().close()


_pools: dict[int, _Pool] = {}  # by process id, since a forked process must not share workers


def in_sandbox(function: Callable[..., T], *arguments: object, seconds: float) -> T:
    """`function(*arguments)`, which is a module's own and keeps itself to `seconds` if it can."""
    if not CAN_START_WORKERS:
        return function(*arguments)
    pool = _pools.get(os.getpid()) or _pools.setdefault(os.getpid(), _Pool())
    try:
        answer = pool.call(function, arguments, _PATIENCE * seconds)
    except WorkerDied as death:
        own_ends = [-getattr(signal, name) for name in _LIMIT_SIGNALS if hasattr(signal, name)]
        if death.timed_out or death.status in own_ends:
            reason = "it was stopped at the limit on time, or at that on memory"
            raise TemplateError(reason, cause="limit") from None
        raise Failed("The process that runs chat templates was stopped from outside.") from None
    if isinstance(answer, TokenizerError):
        raise answer
    return cast(T, answer)


def _render(job: Job) -> Answer:
    from viz.analysis.chat.sandbox.rendering import answer  # only the sandbox imports Jinja

    return answer(job)


def render(job: Job) -> Answer:
    if len(job.source) > MAX_TEMPLATE:
        raise TemplateError(
            f"it has {len(job.source):,} characters, past the limit of {MAX_TEMPLATE:,}",
            cause="limit",
        )
    return in_sandbox(_render, job, seconds=job.seconds + job.compile_seconds)
