"""The caller's side of the sandbox: worker processes that are kept for the next job.

Jinja's sandbox keeps a template from Python's insides, but not from looping for ever or filling
the memory. Only a process can be held to limits whatever it runs, and it never holds this process's
interpreter lock, so other visitors do not wait for it.
"""

import atexit
import contextlib
import os
import pickle
import subprocess
import sys
import threading

from viz.analysis.chat.sandbox.protocol import MAX_TEMPLATE, Job, Rendering, TemplateError

MAX_WORKERS = 8
_MAX_IDLE = 3
# The worker times itself where the system lets it. This is for one that is stuck, or cannot.
_PATIENCE = 2 if sys.platform == "win32" else 15  # times the job's own allowance
_START = """
import sys
sys.path[:] = sys.argv[1:]
from viz.analysis.chat.sandbox.worker import main
main()
"""


class _Worker:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def run(self, job: Job) -> Rendering | TemplateError:
        process = self._process
        assert process.stdin and process.stdout
        timer = threading.Timer(_PATIENCE * (job.seconds + job.compile_seconds), process.kill)
        timer.start()
        try:
            pickle.dump(job, process.stdin)
            process.stdin.flush()
            answer: Rendering | TemplateError = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            raise TemplateError(
                f"it was stopped at the limit of {job.seconds:.2g} s, or at that on memory",
                cause="limit",
            ) from None
        finally:
            timer.cancel()
        return answer

    def stop(self) -> None:
        self._process.kill()
        with contextlib.suppress(OSError):
            self._process.communicate()


class _Pool:
    def __init__(self) -> None:
        self._idle: list[_Worker] = []
        self._places = threading.BoundedSemaphore(MAX_WORKERS)
        atexit.register(self._stop_idle)

    def run(self, job: Job) -> Rendering | TemplateError:
        with self._places:
            worker = self._take()
            try:
                answer = worker.run(job)
            except BaseException:  # after an interrupt too, or the next job would get this answer
                worker.stop()
                raise
            if len(self._idle) < _MAX_IDLE:
                self._idle.append(worker)
            else:
                worker.stop()
            return answer

    def _take(self) -> _Worker:
        with contextlib.suppress(IndexError):
            while not (worker := self._idle.pop()).alive:
                worker.stop()
            return worker
        return _Worker()

    def _stop_idle(self) -> None:
        while self._idle and self is _pools.get(os.getpid()):
            self._idle.pop().stop()


_pools: dict[int, _Pool] = {}  # by process id, since a forked process must not share workers


def render(job: Job) -> Rendering:
    if len(job.source) > MAX_TEMPLATE:
        raise TemplateError(
            f"it has {len(job.source):,} characters, past the limit of {MAX_TEMPLATE:,}",
            cause="limit",
        )
    pool = _pools.get(os.getpid()) or _pools.setdefault(os.getpid(), _Pool())
    answer = pool.run(job)
    if isinstance(answer, TemplateError):
        raise answer
    return answer
