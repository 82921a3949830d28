"""Slow work, done once for all who wait for it. A request never blocks on a job: it asks again."""

import logging
import os
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from copy import copy
from dataclasses import dataclass, field
from threading import RLock, Thread
from typing import Literal, NamedTuple

from viz.core.errors import TokenizerError
from viz.framework.cache import IDLE_SECONDS, Cache
from viz.framework.workers import Worker, WorkerDied

# A download or a reading runs in the server's own process, which has to hold the tokenizer.
Kind = Literal["worker", "download", "reading"]

MOST_WORKERS = min(max(os.cpu_count() or 1, 3), 8)
MOST_DOWNLOADS = 6
_MOST_READINGS = 3
_WAITER_SECONDS = 10.0  # a browser that waits asks several times a second
_UNWANTED_SECONDS = 120.0  # time enough to reload, or to look at another page and come back
_WORKER_IDLE_SECONDS = 60.0
_FAILURE_SECONDS = 30.0
_ENTRY_SIZE = 1_000


class Pending(Exception):
    """A job has not finished. A page may catch this to draw the rest, or the `partial` result."""

    def __init__(self, partial: object = None) -> None:
        self.partial = partial


class Failed(TokenizerError):
    """A job ended without a result, and trying again may help."""


class Kept(NamedTuple):
    """A job's result, and how the cache is to count and keep it."""

    value: object
    size: int
    idle_seconds: float = IDLE_SECONDS


Work = Callable[["Job"], Kept]


@dataclass(eq=False)
class Job:
    key: Hashable
    label: str
    work: Work
    kind: Kind
    share: float | None = None
    partial: object = None
    started: bool = False
    stopped: bool = False
    worker: Worker | None = None
    waiters: dict[str, float] = field(default_factory=dict)  # when each last asked
    last_wanted: float = field(default_factory=time.monotonic)
    finished: Future[None] = field(default_factory=Future)

    def report(self, share: float | None, partial: object = None) -> None:
        self.share = share
        if partial is not None:
            self.partial = partial

    def is_wanted(self, now: float) -> bool:
        return any(now - asked < _WAITER_SECONDS for asked in self.waiters.values())


class Jobs:
    """Runs each job in a thread. Each kind has its own queue, in order of arrival."""

    def __init__(self, cache: Cache, most_workers: int = MOST_WORKERS) -> None:
        self._cache = cache
        self._most = {"worker": most_workers, "download": MOST_DOWNLOADS, "reading": _MOST_READINGS}
        self._jobs: dict[Hashable, Job] = {}
        self._idle: list[Worker] = []
        self._lock = RLock()

    def result(self, key: Hashable, retry: bool) -> object:
        """A finished job's result. Raises its refusal, or KeyError if there is neither."""
        value = self._cache.get(key)
        if isinstance(value, Failed) and retry:
            self._cache.discard(key)
            raise KeyError(key)
        if isinstance(value, TokenizerError):
            raise copy(value)  # a traceback would keep the request alive
        return value

    def join(self, key: Hashable, waiter: str, make: Callable[[], Job]) -> Job | None:
        """The job for this key, which `make` gives unless it is under way. None if it is done."""
        with self._lock:
            if key in self._cache:
                return None
            job = self._jobs.get(key) or self._jobs.setdefault(key, make())
            job.last_wanted = job.waiters[waiter] = time.monotonic()
            self._schedule()
            return job

    def leave(self, waiter: str, staying: list[Job], cancel: bool = False) -> None:
        """The waiter now waits only for `staying`. To `cancel` stops what nobody else wants."""
        with self._lock:
            for job in list(self._jobs.values()):
                if job not in staying and waiter in job.waiters:
                    del job.waiters[waiter]
                    if cancel:
                        self._stop_if_unwanted(job)
            self._schedule()

    def tidy(self, now: float) -> None:
        """Stop the jobs that have long been unwanted, and the workers that have long been idle."""
        with self._lock:
            for job in list(self._jobs.values()):
                if now - job.last_wanted > _UNWANTED_SECONDS:
                    self._stop_if_unwanted(job, now)
            for worker in list(self._idle):
                if now - worker.last_used > _WORKER_IDLE_SECONDS:
                    self._idle.remove(worker)
                    worker.close()

    def close(self) -> None:
        self.tidy(float("inf"))

    def _stop_if_unwanted(self, job: Job, now: float | None = None) -> None:
        """A download or a reading that has started cannot be stopped, and is left to finish."""
        if (job.worker or not job.started) and not job.is_wanted(now or time.monotonic()):
            job.stopped = True
            del self._jobs[job.key]
            if job.worker:
                job.worker.kill()

    def _schedule(self) -> None:
        for job in [job for job in self._jobs.values() if not job.started]:
            self._stop_if_unwanted(job)
            if not job.stopped and self._make_room(job.kind):
                job.worker = self._take_worker() if job.kind == "worker" else None
                job.started = True
                Thread(target=self._run, args=(job,), daemon=True).start()

    def _make_room(self, kind: Kind) -> bool:
        """Whether another can start. When all workers are busy, an unwanted job gives way."""
        running = [job for job in self._jobs.values() if job.started and job.kind == kind]
        if len(running) < self._most[kind]:
            return True
        for job in reversed(running):
            self._stop_if_unwanted(job)
            if job.stopped:
                return True
        return False

    def _take_worker(self) -> Worker:
        while self._idle and not self._idle[-1].alive:
            self._idle.pop().close()
        return self._idle.pop() if self._idle else Worker()

    def _run(self, job: Job) -> None:
        try:
            kept = job.work(job)
        except Exception as error:
            kept = Kept(_failure(job, error), 0, _FAILURE_SECONDS)
        if kept.size > self._cache.budget:
            kept = Kept(TokenizerError(f"{job.label} gave more than this server can hold."), 0)
        failed = isinstance(kept.value, Failed)
        with self._lock:
            if not job.stopped:
                self._cache.put(job.key, kept.value, kept.size + _ENTRY_SIZE, kept.idle_seconds)
                del self._jobs[job.key]
            if job.worker and (failed or job.stopped):
                job.worker.close()
            elif job.worker:
                self._idle.append(job.worker)
            self._schedule()
        job.finished.set_result(None)


def _failure(job: Job, error: Exception) -> Failed:
    if isinstance(error, TokenizerError):
        return Failed(str(error))
    if isinstance(error, WorkerDied):
        return Failed(f"{job.label} stopped before it had finished. It may have run out of memory.")
    logging.getLogger(__name__).error("a job failed", exc_info=error)
    return Failed(f"{job.label} met a fault in tokentrace.")
