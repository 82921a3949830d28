"""What `web/site/worker.js` offers Python, with types."""

import gc
import signal
import time
from collections.abc import Callable
from typing import NamedTuple, Protocol
from urllib.parse import urljoin

import browser  # type: ignore[import-not-found]
from pyodide.ffi import JsException, create_proxy, to_js  # type: ignore[import-not-found]

from viz.progress import Progress
from viz.workers import Failed

CONTENTS: str = browser.contents  # a `Contents`, as JSON

# The limits on a template are for native Python's processor time. This Python is slower, and can
# only look at the clock.
_SLOWER = 3


class Buffer(Protocol):
    """JavaScript's bytes."""

    def to_bytes(self) -> bytes: ...


class Downloaded(NamedTuple):
    status: int  # 0 if there was no answer, or if it broke off
    code: str  # the Hub's name for a refusal
    data: bytes


def for_js(*values: str | bytes) -> object:
    """An array that can be posted to another thread."""
    return to_js(values, create_pyproxies=False)


def tell(*values: str | bytes) -> None:
    """Send news to whoever started this worker, even while it is busy."""
    browser.tell(for_js(*values))


async def download(address: str, progress: Progress, most_bytes: int) -> Downloaded:
    """A file of the site by its path, or any other by its full address."""
    on_bytes = create_proxy(lambda done, total: progress(done / total if total else None))
    transfer = browser.download(urljoin(browser.home, address), on_bytes, most_bytes)
    try:
        result = await transfer.finished
    finally:
        transfer.abort()
        on_bytes.destroy()
    return Downloaded(result.status, result.code, result.data.to_bytes())


class Python:
    """Another worker, which runs the functions of `module`. `on_news` hears what it tells."""

    def __init__(self, module: str, on_news: Callable[[str, bytes], None]) -> None:
        hear = create_proxy(lambda news: on_news(news[0], news[1].to_bytes()))
        self._python = browser.start_python(module, hear)

    @property
    def has_ended(self) -> bool:
        return bool(self._python.hasEnded)

    async def call(self, name: str, data: bytes) -> None:
        try:
            await self._python.call(name, to_js(data))
        except JsException as error:
            if self.has_ended:
                raise Failed(error.message) from None
            raise

    def end(self) -> None:
        self._python.end("cancelled")


def set_up() -> None:
    """Supply the clocks that Pyodide lacks, by which slow work keeps to its limits."""
    gc.set_threshold(50_000, 20, 20)  # a trace makes many small objects and no cycles
    time.thread_time = time.perf_counter
    signal.setitimer = _set_timer  # type: ignore[assignment]


def _set_timer(which: int, seconds: float) -> None:
    """The two timers of a template's sandbox. Pyodide's own cannot interrupt busy code."""
    if which == signal.ITIMER_VIRTUAL:
        browser.signal_after(_SLOWER * seconds, int(signal.SIGVTALRM))
    else:
        browser.end_after(_SLOWER * seconds)
