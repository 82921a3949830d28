"""The server's runner. Work is done once for all who wait for it, and no request blocks on it."""

import os
import time
from collections.abc import Callable, Collection, Hashable
from threading import RLock, Thread

from viz.framework.cache import HELD_SECONDS, Cache
from viz.framework.memory import MemoryPlan, collect_seldom
from viz.framework.runner import Job, Kept, failure_key
from viz.workers import Failed, Worker

MOST_DOWNLOADS = 6
FULL = (
    "This server is short of memory for that. Try again in a minute, or use fewer or smaller "
    "tokenizers."
)
# By then, whoever still holds the memory is at work, and has not merely left.
PATIENCE_WHEN_FULL = 2 * HELD_SECONDS
_LARGE_BYTES = 2**23
_KEPT_FOR_SMALL = 0.15  # of the cache, so that large tokenizers never shut out everything else
_WAITER_SECONDS = 10.0  # a browser that waits asks several times a second
_UNWANTED_SECONDS = 120.0  # time enough to reload, or to look at another page and come back
_WORKER_IDLE_SECONDS = 60.0
_NICENESS = 10  # a worker gives way to other visitors' typing


def _set_up_worker() -> None:
    collect_seldom()
    if hasattr(os, "nice"):
        os.nice(_NICENESS)


def _queue_of(job: Job) -> str:
    return "large reading" if job.kind == "reading" and job.needs > _LARGE_BYTES else job.kind


def _is_wanted(job: Job, now: float) -> bool:
    return any(now - asked < _WAITER_SECONDS for asked in job.waiters.values())


class Queues:
    """Runs each job in a thread. Each kind has its own queue, in order of arrival."""

    def __init__(self, cache: Cache, memory: MemoryPlan) -> None:
        self._cache, self._memory = cache, memory
        self._most_running = {
            "worker": memory.workers,
            "template": 2 * memory.workers + 2,
            "download": MOST_DOWNLOADS,
            "reading": 2,
            "large reading": 1,  # they share one interpreter, so more would end no sooner
        }
        self._jobs: dict[Hashable, Job] = {}
        self._idle: list[Worker] = []
        self._full_since: dict[str, float] = {}  # for each queue whose first job finds no room
        self._lock = RLock()

    def join(self, key: Hashable, waiter: str, make: Callable[[], Job]) -> Job | None:
        with self._lock:
            if key in self._cache or failure_key(key, waiter) in self._cache:
                return None
            job = self._jobs.get(key) or self._jobs.setdefault(key, make())
            job.last_wanted = job.waiters[waiter] = time.monotonic()
            self._schedule()
            return job

    def leave(self, waiter: str, staying: Collection[Job], cancel: bool = False) -> None:
        with self._lock:
            for job in list(self._jobs.values()):
                if job not in staying and waiter in job.waiters:
                    del job.waiters[waiter]
                    if cancel:
                        self._stop_if_unwanted(job)
            self._schedule()

    def tidy(self, now: float) -> None:
        with self._lock:
            for job in list(self._jobs.values()):
                if now - job.last_wanted > _UNWANTED_SECONDS:
                    self._stop_if_unwanted(job, now)
            for worker in list(self._idle):
                if now - worker.last_used > _WORKER_IDLE_SECONDS:
                    self._idle.remove(worker)
                    worker.close()

    def _stop_if_unwanted(self, job: Job, now: float | None = None) -> None:
        """A job that has started in this process cannot be stopped, and is left to finish."""
        if (job.worker or not job.started) and not _is_wanted(job, now or time.monotonic()):
            job.stopped = True
            del self._jobs[job.key]
            if job.worker:
                job.worker.kill()

    def _schedule(self) -> None:
        for job in [job for job in self._jobs.values() if not job.started]:
            self._stop_if_unwanted(job)
        for queue in self._most_running:
            if self._start_jobs_of(queue):
                self._full_since.pop(queue, None)
                continue
            since = self._full_since.setdefault(queue, time.monotonic())
            if time.monotonic() - since > PATIENCE_WHEN_FULL:
                self._refuse(queue)

    def _in(self, queue: str, started: bool) -> list[Job]:
        jobs = self._jobs.values()
        return [job for job in jobs if job.started == started and _queue_of(job) == queue]

    def _start_jobs_of(self, queue: str) -> bool:
        """Returns False if the next is short of memory. None behind it may then take any."""
        for job in self._in(queue, started=False):
            running = self._in(queue, started=True)
            # Each key on a slow template would otherwise take another place.
            if queue == "template" and any(each.starter == job.starter for each in running):
                continue
            if len(running) >= self._most_running[queue] and not self._stop_one_of(running):
                break
            if queue != "template" and not self._has_room_for(job):
                return False
            job.worker = self._take_worker() if queue == "worker" else None
            job.started = True
            Thread(target=self._run, args=(job,), daemon=True).start()
        return True

    def _stop_one_of(self, running: list[Job]) -> bool:
        """When all workers are busy, a job that nobody waits for gives way."""
        for job in reversed(running):
            self._stop_if_unwanted(job)
            if job.stopped:
                return True
        return False

    def _has_room_for(self, job: Job) -> bool:
        budget = self._cache.budget
        if job.needs <= _LARGE_BYTES:
            return self._cache.make_room(job.needs)
        # `needs` is a guess, and one that is too high must not refuse what would fit.
        needs = sum(each.needs for each in self._jobs.values() if each.started or each is job)
        return self._cache.make_room(min(needs, budget // 2) + int(budget * _KEPT_FOR_SMALL))

    def _refuse(self, queue: str) -> None:
        del self._full_since[queue]
        for job in self._in(queue, started=False):
            job.keep(Kept(Failed(FULL), 0), self._cache)
            del self._jobs[job.key]
            job.finished.set_result(None)

    def _take_worker(self) -> Worker:
        while self._idle and not self._idle[-1].alive:
            self._idle.pop().close()
        if self._idle:
            return self._idle.pop()
        return Worker(_set_up_worker, self._memory.tokens_per_worker)

    def _run(self, job: Job) -> None:
        kept = job.run()
        with self._lock:
            if not job.stopped:
                job.keep(kept, self._cache)
                del self._jobs[job.key]
            if isinstance(job.worker, Worker):
                if job.stopped or isinstance(kept.value, Failed):
                    job.worker.close()
                else:
                    self._idle.append(job.worker)
            self._schedule()
        job.finished.set_result(None)
