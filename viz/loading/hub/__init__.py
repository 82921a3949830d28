"""A tokenizer's files from the Hugging Face Hub.

Only tokenizer and settings files are downloaded, and nothing from a repository is ever run.
"""

from dataclasses import replace
from queue import Empty, SimpleQueue
from threading import Event, Thread

from viz.core.errors import TokenizerError
from viz.loading.files import Source
from viz.loading.hub import download
from viz.loading.hub.cache import last_download
from viz.loading.hub.failures import explain
from viz.loading.hub_address import HubAddress
from viz.loading.well_known import WELL_KNOWN
from viz.progress import Progress, no_progress


def fetch(address: HubAddress, public: bool, progress: Progress = no_progress) -> Source:
    """On a `public` server, nothing is opened that needs, or once needed, the host's token."""
    outcome = _download_in_thread(address, public, progress)
    if isinstance(outcome, Exception):
        failure = explain(outcome, public)
        may_use_copy = failure.copy_will_do and (not public or address.repo in WELL_KNOWN)
        if not may_use_copy or not (copy := last_download(address)):
            raise TokenizerError(f"{address}: {failure.problem}")
        outcome = copy
    main = replace(outcome.main, name=f"{address.repo}/{outcome.main.name}")
    return replace(outcome, main=main)


def _download_in_thread(
    address: HubAddress, public: bool, progress: Progress
) -> Source | Exception:
    """A thread can be left waiting, where no time limit stops a name look-up."""
    news: SimpleQueue[tuple[str, float | None] | Source | Exception] = SimpleQueue()
    given_up = Event()

    def report(file: str, share: float | None) -> None:
        if given_up.is_set():
            raise TokenizerError("the download was given up")
        news.put((file, share))

    def run() -> None:
        try:
            news.put(download.Download(address, public, report).source())
        except Exception as error:
            news.put(error)

    Thread(target=run, daemon=True).start()
    file = ""
    try:
        while True:
            patience = download.stall_seconds() if file else download.answer_seconds()
            if not isinstance(item := news.get(timeout=patience), tuple):
                return item
            file, share = item
            progress(share)
    except Empty:
        return download.Stalled(file) if file else TimeoutError()
    finally:
        given_up.set()
