"""Asking the Hub what a repository has, and downloading it.

huggingface_hub supplies the addresses, the login and the connection. Its `hf_hub_download` is not
used, even for whole files. It takes no limit on size, so a file that is larger than announced would
be written out in full. It reports progress only every 10 MB, which is all of most tokenizers, so a
stalled download could not be told from a slow one, or be cancelled. And it retries for minutes.
"""

import os
from collections.abc import Callable

import httpx2
import huggingface_hub as hf
from huggingface_hub.utils import build_hf_headers, hf_raise_for_status  # type: ignore[attr-defined]

from viz.core.errors import TokenizerError
from viz.loading import files
from viz.loading.files import File, Source, check_size, one_line
from viz.loading.hub.cache import Snapshot
from viz.loading.hub_address import HubAddress
from viz.loading.hub_files import gguf_header, wanted_files
from viz.loading.paths import source_of
from viz.loading.wrong_files import is_web_page

MOST_CUTS = 3  # of the connection, in one file
_LONGEST_WAIT = 86_400.0  # a socket cannot take just any number

# Called with the file that is arriving and its share, or with "" while the Hub is being asked.
Report = Callable[[str, float | None], None]


def answer_seconds() -> float:
    """How long the Hub may take to answer a question."""
    return _seconds("HF_HUB_ETAG_TIMEOUT", 6.0)


def stall_seconds() -> float:
    """How long a download may stand still."""
    return _seconds("HF_HUB_DOWNLOAD_TIMEOUT", 20.0)


def _seconds(variable: str, default: float) -> float:
    try:
        seconds = float(os.environ[variable])
    except (KeyError, ValueError):
        return default
    return min(seconds, _LONGEST_WAIT) if seconds > 0 else default


class Stalled(Exception):
    """Nothing more of the named file arrives."""


class KeepsBreaking(Exception):
    """The connection was cut again and again, in the named file."""


class WrongContent(Exception):
    """What arrived is not the file that was announced. The argument says how."""


class Download:
    def __init__(self, address: HubAddress, public: bool, report: Report) -> None:
        self._address = address
        self._token = False if public else None
        self._report = report

    def source(self) -> Source:
        address = self._address
        info = hf.model_info(
            address.repo, revision=address.revision, timeout=answer_seconds(), token=self._token
        )
        main, *others = wanted_files(address, [each.rfilename for each in info.siblings or ()])
        # This also shows that we may read the repository, whatever the cache holds.
        announced = self._ask_about(main)
        snapshot = Snapshot(address, announced.commit_hash or "")
        # The main file comes last, so that the cache never holds it without the others.
        companions = [self._file(snapshot, name) for name in others]
        source = source_of([self._file(snapshot, main, announced.size), *companions])
        snapshot.mark_as_latest()
        return source

    def _ask_about(self, name: str) -> hf.HfFileMetadata:
        self._report("", None)
        announced = hf.get_hf_file_metadata(self._url(name), self._token, answer_seconds())
        if not name.endswith(".gguf"):
            check_size(announced.size or 0)
        return announced

    def _url(self, name: str) -> str:
        address = self._address
        return hf.hf_hub_url(address.repo, address.path_of(name), revision=address.revision)

    def _file(self, snapshot: Snapshot, name: str, size: int | None = None) -> File:
        """`size` is the announced one, if the Hub has been asked already."""
        is_gguf = name.endswith(".gguf")
        cached = snapshot.read(name)
        if cached and (is_gguf or (size in (None, len(cached.data)) and not is_web_page(cached))):
            return cached
        if is_gguf:
            data = self._header(name, size)
        else:
            data = self._whole(name, self._ask_about(name).size if size is None else size)
        snapshot.write(name, data)
        return File(name, data)

    def _whole(self, name: str, size: int | None) -> bytes:
        """It is checked before it is kept, as other programs trust whatever the cache holds."""
        received = bytearray()
        self._receive(name, received, files.MAX_FILE_BYTES + 1, size, ranged=False)
        data = bytes(received)
        check_size(len(data))  # whatever size was announced
        if is_web_page(File(name, data)):
            raise WrongContent(
                f"a web page arrived in place of {one_line(name)}; the network may want you to "
                "sign in"
            )
        if size not in (None, len(data)):
            raise WrongContent(
                f"{len(data):,} bytes of {one_line(name)} arrived, where the Hub announced "
                f"{size:,}; try again"
            )
        return data

    def _header(self, name: str, size: int | None) -> bytes:
        received = bytearray()

        def first_bytes(count: int) -> bytes:
            if len(received) != size:
                self._receive(name, received, count, None, ranged=True)
            return bytes(received)

        try:
            return gguf_header(name, first_bytes)
        except TokenizerError as error:
            raise WrongContent(str(error)) from None

    def _receive(
        self, name: str, data: bytearray, end: int, size: int | None, ranged: bool
    ) -> None:
        """Extend `data` to the end of the file, or at most to `end` bytes."""

        def report() -> None:
            self._report(name, min(len(data) / size, 1.0) if size else None)

        report()
        for _ in range(MOST_CUTS + 1):
            headers = build_hf_headers(token=self._token)
            if data or ranged:
                headers |= {"Range": f"bytes={len(data)}-{end - 1}", "Accept-Encoding": "identity"}
            try:
                with hf.get_session().stream(
                    "GET", self._url(name), headers=headers, timeout=stall_seconds()
                ) as response:
                    hf_raise_for_status(response)
                    # A server that ignores the range starts again from the first byte.
                    position = len(data) if response.status_code == 206 else 0
                    for chunk in response.iter_bytes():
                        data += chunk[max(len(data) - position, 0) : end - position]
                        position += len(chunk)
                        if len(data) == end:
                            return
                        report()
                    return
            except httpx2.ReadTimeout:
                raise Stalled(name) from None
            except (httpx2.RemoteProtocolError, httpx2.ReadError):
                continue
        raise KeepsBreaking(name)
