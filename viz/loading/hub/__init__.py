"""A tokenizer's files from the Hugging Face Hub.

Only tokenizer and settings files are downloaded, and nothing from a repository is ever run.
"""

from collections.abc import Callable
from dataclasses import replace
from queue import Empty, SimpleQueue
from threading import Event, Thread

from viz.core.errors import TokenizerError
from viz.loading.files import Source
from viz.loading.hub import download
from viz.loading.hub.cache import last_download
from viz.loading.hub.failures import explain
from viz.loading.hub_address import HubAddress, Progress
from viz.loading.well_known import WELL_KNOWN


def fetch(address: HubAddress, public: bool, show: Callable[[Progress], None] | None) -> Source:
    """On a `public` server, nothing is opened that needs, or once needed, the host's token."""
    outcome = _download_in_thread(address, public, show)
    if isinstance(outcome, Exception):
        failure = explain(outcome, public)
        may_use_copy = failure.copy_will_do and (not public or address.repo in WELL_KNOWN)
        if not may_use_copy or not (copy := last_download(address)):
            raise TokenizerError(f"{address}: {failure.problem}")
        outcome = copy
    main = replace(outcome.main, name=f"{address.repo}/{outcome.main.name}")
    return replace(outcome, main=main)


def _download_in_thread(
    address: HubAddress, public: bool, show: Callable[[Progress], None] | None
) -> Source | Exception:
    """A thread can be left waiting, where no time limit stops a name look-up."""
    news: SimpleQueue[Progress | Source | Exception] = SimpleQueue()
    given_up = Event()

    def report(progress: Progress) -> None:
        if given_up.is_set():
            raise TokenizerError("the download was given up")
        news.put(progress)

    def run() -> None:
        try:
            news.put(download.Download(address, public, report).source())
        except Exception as error:
            news.put(error)

    Thread(target=run, daemon=True).start()
    latest = Progress()
    try:
        while True:
            patience = download.STALL_SECONDS if latest.file else download.ANSWER_SECONDS
            if not isinstance(item := news.get(timeout=patience), Progress):
                return item
            latest = item
            if show:
                show(latest)
    except Empty:
        return download.Stalled(latest.file) if latest.file else TimeoutError()
    finally:
        given_up.set()
