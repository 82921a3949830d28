"""The static site's runner. It has one visitor, and one other worker for their slow work."""

import asyncio
import time
from collections.abc import Callable, Collection, Hashable
from contextlib import nullcontext
from typing import cast

from viz.framework.cache import Cache
from viz.framework.memory import MemoryPlan
from viz.framework.runner import Job, Kept, mark_of
from viz.progress import Progress, no_progress
from viz.site.browser import bridge
from viz.site.browser.waiting import result_of, until_done
from viz.workers.calls import MEMORY_PER_PICKLED_BYTE, CallWriter, unpickled

# Work that nobody wants may hold up the next for as long as a new worker would take to start.
_RESTART_SECONDS = 3.0


class JobWorker:
    """The worker that runs `job_worker.py`. It starts when it is needed, and again once ended."""

    def __init__(self, most_held_tokens: int) -> None:
        self._most_held_tokens = most_held_tokens
        self._python: bridge.Python | None = None
        self._writer = CallWriter()
        self._progress: Progress = no_progress
        self._result = b""

    def call(
        self, function: Callable[..., object], arguments: tuple[object, ...], progress: Progress
    ) -> tuple[object, int]:
        result = result_of(function, lambda: self._call(function, arguments, progress))
        return unpickled(result), len(result) * MEMORY_PER_PICKLED_BYTE

    async def _call(
        self, function: Callable[..., object], arguments: tuple[object, ...], progress: Progress
    ) -> bytes:
        if not self._python or self._python.has_ended:
            self._python = bridge.Python("viz.site.browser.job_worker", self._hear)
            self._writer = CallWriter(self._most_held_tokens)
        self._progress = progress
        try:
            await self._python.call("run", self._writer.write(function, arguments))
        except BaseException:  # cancelled, or it may lack a pipeline that it is thought to hold
            self.kill()
            raise
        result, self._result = self._result, b""
        return result

    def _hear(self, kind: str, data: bytes) -> None:
        if kind == "progress":
            self._progress(*cast(tuple[float | None, object], unpickled(data)))
        else:
            self._result = data

    def kill(self) -> None:
        if self._python:
            self._python.end()


class BrowserRunner:
    """Jobs for the other worker take turns. The rest run in this one, between requests."""

    def __init__(self, cache: Cache, memory: MemoryPlan) -> None:
        self._cache = cache
        self._worker = JobWorker(memory.tokens_per_worker)
        self._turn = asyncio.Lock()
        self._jobs: dict[Hashable, Job] = {}
        self._tasks: dict[Job, asyncio.Task[None]] = {}

    def join(self, key: Hashable, waiter: str, make: Callable[[], Job]) -> Job:
        if key not in self._jobs:
            job = self._jobs[key] = make()
            self._tasks[job] = asyncio.create_task(self._run(job))
        job = self._jobs[key]
        job.last_wanted = job.waiters[waiter] = time.monotonic()
        return job

    def leave(self, waiter: str, staying: Collection[Job], cancel: bool = False) -> None:
        is_next = any(job.kind == "worker" and not job.started for job in staying)
        for job in list(self._jobs.values()):
            was_wanted = job not in staying and job.waiters.pop(waiter, None) is not None
            has_had_time = time.monotonic() - job.last_wanted > _RESTART_SECONDS
            gives_way = is_next and job.kind == "worker" and has_had_time
            if not job.waiters and (gives_way or not job.started or (cancel and was_wanted)):
                self._tasks[job].cancel()
                self._forget(job)

    def tidy(self, now: float) -> None:
        """Work goes on while the visitor looks at another page, and ends with the tab."""

    async def _run(self, job: Job) -> None:
        job.worker = self._worker if job.kind == "worker" else None
        async with self._turn if job.worker else nullcontext():
            job.started = True
            job.keep(await until_done(lambda: _run_here(job)), self._cache)
        self._forget(job)

    def _forget(self, job: Job) -> None:
        del self._jobs[job.key], self._tasks[job]
        job.finished.set_result(None)


def _run_here(job: Job) -> Kept:
    """No request is answered meanwhile, so the page is told what it waits for, and may cancel."""
    bridge.tell(job.label, mark_of(job.key))
    try:
        return job.run()
    finally:
        bridge.tell()
