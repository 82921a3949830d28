"""Tokenizer files from the Hugging Face Hub, through huggingface_hub and its cache.

Only tokenizer files are downloaded, and nothing from a repository is ever run.
"""

import io
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

import huggingface_hub as hf
from huggingface_hub import constants, errors
from huggingface_hub.file_download import repo_folder_name
from huggingface_hub.utils.tqdm import tqdm

from viz.core.errors import TokenizerError
from viz.loading.file_names import choose
from viz.loading.files import Source, check_size, one_line
from viz.loading.hub_address import HubAddress, Progress
from viz.loading.paths import read_path
from viz.loading.well_known import WELL_KNOWN
from viz.loading.wrong_files import GGUF

ANSWER_SECONDS = 6.0  # for the Hub to answer a question
STALL_SECONDS = 20.0  # for a download to move
_CHUNK_BYTES = 2**17


class _Unreachable(Exception):
    """The Hub gave no answer about the repository."""


def fetch(address: HubAddress, public: bool, show: Callable[[Progress], None] | None) -> Source:
    """On a `public` server, nothing is opened that needs, or once needed, the host's token."""
    try:
        path = _Download(address, public).wait(show)
    except _Unreachable as cause:
        copy = _cached(address) if not public or address.repo in WELL_KNOWN else None
        if copy is None:
            raise TokenizerError(f"{address}: {cause}") from None
        path = copy
    source = read_path(path)
    return replace(source, main=replace(source.main, name=f"{address.repo}/{source.main.name}"))


def _cached(address: HubAddress) -> Path | None:
    """The main file, as last downloaded."""
    repo = Path(constants.HF_HUB_CACHE, repo_folder_name(repo_id=address.repo, repo_type="model"))
    try:
        ref = repo / "refs" / address.revision
        commit = ref.read_text().strip() if ref.is_file() else address.revision
        folder = repo / "snapshots" / commit / address.folder
        names = [path.name for path in folder.iterdir()]
    except OSError:
        return None
    chosen = choose(names, address.file)
    return folder / chosen[0] if chosen and chosen[0] in names else None


class _Download:
    """Runs in a thread, so that we can stop waiting: the library's own time limits give way to
    the environment's, it retries for minutes, and nothing limits a name look-up."""

    def __init__(self, address: HubAddress, public: bool) -> None:
        self._address = address
        self._token = False if public else None
        self._news: SimpleQueue[Progress | Path | Exception] = SimpleQueue()
        self._known: dict[str, hf.HfFileMetadata] = {}
        self._abandoned = False

    def wait(self, show: Callable[[Progress], None] | None) -> Path:
        Thread(target=self._run, daemon=True).start()
        patience = ANSWER_SECONDS
        try:
            while not isinstance(news := self._news.get(timeout=patience), Path):
                if isinstance(news, Exception):
                    raise self._explain(news) from None
                patience = STALL_SECONDS if news.file else ANSWER_SECONDS
                if show:
                    show(news)
        except Empty:
            raise self._explain(TimeoutError()) from None
        finally:
            self._abandoned = True
        return news

    def _run(self) -> None:
        try:
            # The main file comes last, so that the cache never holds it without the others.
            paths = [self._get(name) for name in reversed(self._wanted())]
            self._news.put(paths[-1])
        except Exception as error:
            self._news.put(error)

    def _wanted(self) -> list[str]:
        """The files to download, the main one first."""
        address = self._address
        try:
            if not address.file:
                self._look_up("tokenizer.json")
                return ["tokenizer.json"]
        except errors.HfHubHTTPError as error:
            if error.response.status_code != 404:
                raise
        info = hf.model_info(
            address.repo, revision=address.revision, timeout=ANSWER_SECONDS, token=self._token
        )
        paths = [sibling.rfilename.rpartition("/") for sibling in info.siblings or ()]
        names = [name for folder, _, name in paths if folder == address.folder]
        wanted = choose(names, address.file)
        if not wanted or wanted[0] not in names:
            others = (folder for folder, _, name in paths if folder and choose([name]))
            hint = next((f"; try {address._replace(folder=f, file='')}" for f in others), "")
            raise TokenizerError(f"there is no tokenizer file in this repository{one_line(hint)}")
        if wanted[0].endswith(".gguf"):
            raise TokenizerError(GGUF)
        return wanted

    def _look_up(self, name: str) -> hf.HfFileMetadata:
        if name not in self._known:
            address = self._address
            self._news.put(Progress())
            url = hf.hf_hub_url(address.repo, address.path_of(name), revision=address.revision)
            self._known[name] = hf.get_hf_file_metadata(url, self._token, ANSWER_SECONDS)
        return self._known[name]

    def _get(self, name: str) -> Path:
        address, metadata = self._address, self._look_up(name)
        check_size(metadata.size or 0)
        path = address.path_of(name)
        copy = hf.try_to_load_from_cache(address.repo, path, revision=address.revision)
        if isinstance(copy, str) and metadata.commit_hash in Path(copy).parts:
            return Path(copy)

        def report(done: int) -> None:
            check_size(done)  # whatever size was announced
            if self._abandoned:
                raise TokenizerError("the download was given up")
            self._news.put(Progress(name, done, metadata.size or 0))

        report(0)
        # The library reports after each chunk, and its own are larger than most tokenizers.
        constants.DOWNLOAD_CHUNK_SIZE = min(constants.DOWNLOAD_CHUNK_SIZE, _CHUNK_BYTES)
        return Path(
            hf.hf_hub_download(
                address.repo,
                path,
                revision=address.revision,
                token=self._token,
                tqdm_class=_bar_calling(report),
            )
        )

    def _explain(self, error: Exception) -> Exception:
        status = error.response.status_code if isinstance(error, errors.HfHubHTTPError) else 0
        if isinstance(error, TokenizerError):
            problem = str(error)
        elif isinstance(error, errors.GatedRepoError):
            problem = "this repository is gated; accept its terms on the Hub, then " + (
                "download its tokenizer.json and upload it here"
                if self._token is False
                else "log in with hf auth login"
            )
        elif isinstance(error, errors.RevisionNotFoundError):
            problem = "this repository has no such branch, tag or commit"
        elif isinstance(error, errors.RepositoryNotFoundError) or status == 404:
            problem = "not found on the Hugging Face Hub; it may be misspelt, or private"
        elif status in (401, 403):
            problem = f"the Hugging Face Hub refused access (status {status})"
        elif status:
            return _Unreachable(f"the Hugging Face Hub is busy or down (status {status})")
        elif isinstance(error, OSError) and error.filename:
            problem = f"the download could not be saved in the Hub cache: {error.strerror}"
        else:
            return _Unreachable("cannot reach the Hugging Face Hub; you may be offline")
        return TokenizerError(f"{self._address}: {problem}")


def _bar_calling(report: Callable[[int], None]) -> type[tqdm]:
    class Bar(tqdm):
        def __init__(self, **settings: Any) -> None:
            super().__init__(**settings | {"file": io.StringIO(), "disable": False})  # type: ignore[no-untyped-call]

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            report(int(self.n))

    return Bar
