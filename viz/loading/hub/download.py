"""Asking the Hub what a repository has, and downloading it.

huggingface_hub supplies the addresses, the login and the connection. Its own downloader is not
used: it reports progress only every 10 MB, retries for minutes, and cannot fetch part of a file.
"""

from collections.abc import Callable

import httpx2
import huggingface_hub as hf
from huggingface_hub.utils import build_hf_headers, hf_raise_for_status  # type: ignore[attr-defined]

from viz.core.errors import TokenizerError
from viz.loading import files
from viz.loading.file_names import TEMPLATES_FOLDER, choose
from viz.loading.files import File, Source, check_size, one_line
from viz.loading.formats.gguf_header import header_size
from viz.loading.hub.cache import Snapshot
from viz.loading.hub_address import HubAddress, Progress
from viz.loading.paths import FIRST_HEADER_BYTES, source_of

ANSWER_SECONDS = 6.0  # for the Hub to answer a question
STALL_SECONDS = 20.0  # for a download to move
MOST_CUTS = 3  # of the connection, in one file


class Stalled(Exception):
    """Nothing more of the named file arrives."""


class KeepsBreaking(Exception):
    """The connection was cut again and again, in the named file."""


class Download:
    def __init__(
        self, address: HubAddress, public: bool, report: Callable[[Progress], None]
    ) -> None:
        self._address = address
        self._token = False if public else None
        self._report = report

    def source(self) -> Source:
        main, *others = self._wanted()
        # This also shows that we may read the repository, whatever the cache holds.
        self._report(Progress())
        metadata = hf.get_hf_file_metadata(self._url(main), self._token, ANSWER_SECONDS)
        if not main.endswith(".gguf"):
            check_size(metadata.size or 0)
        snapshot = Snapshot(self._address, metadata.commit_hash or "")
        # The main file comes last, so that the cache never holds it without the others.
        companions = [self._file(snapshot, name) for name in others]
        source = source_of([self._file(snapshot, main, metadata.size), *companions])
        snapshot.mark_as_latest()
        return source

    def _wanted(self) -> list[str]:
        """The files to download, the main one first."""
        address = self._address
        info = hf.model_info(
            address.repo, revision=address.revision, timeout=ANSWER_SECONDS, token=self._token
        )
        paths = [sibling.rfilename for sibling in info.siblings or ()]
        inside = [p.removeprefix(address.path_of("")) for p in paths if self._is_inside(p)]
        wanted = choose(inside, address.file)
        if wanted and wanted[0] in inside:
            return wanted
        if address.file:
            raise TokenizerError("this repository has no such file")
        splits = (path.rpartition("/") for path in paths)
        others = (folder for folder, _, name in splits if folder and choose([name]))
        hint = next((f"; try {address._replace(folder=folder)}" for folder in others), "")
        raise TokenizerError(f"there is no tokenizer file in this repository{one_line(hint)}")

    def _is_inside(self, path: str) -> bool:
        folders = (self._address.folder, self._address.path_of(TEMPLATES_FOLDER))
        return path.rpartition("/")[0] in folders and "\\" not in path

    def _url(self, name: str) -> str:
        address = self._address
        return hf.hf_hub_url(address.repo, address.path_of(name), revision=address.revision)

    def _file(self, snapshot: Snapshot, name: str, size: int | None = None) -> File:
        if cached := snapshot.read(name):
            return cached
        data = self._header(name, size) if name.endswith(".gguf") else self._whole(name, size)
        snapshot.write(name, data)
        return File(name, data)

    def _whole(self, name: str, size: int | None) -> bytes:
        data = bytearray()
        self._receive(name, data, files.MAX_FILE_BYTES + 1, size or 0, ranged=False)
        check_size(len(data))  # whatever size was announced
        return bytes(data)

    def _header(self, name: str, size: int | None) -> bytes:
        """The start of a GGUF file, in ever larger ranges. A header does not state its length."""
        data, end = bytearray(), FIRST_HEADER_BYTES
        while True:
            self._receive(name, data, end, 0, ranged=True)
            if length := header_size(bytes(data)):
                return bytes(data[:length])
            if len(data) < end or len(data) == size:
                raise TokenizerError(f"{one_line(name)} ends in the middle of its header")
            check_size(end + 1)
            end *= 2

    def _receive(self, name: str, data: bytearray, end: int, total: int, ranged: bool) -> None:
        """Extend `data` to the end of the file, or at most to `end` bytes."""
        self._report(Progress(name, len(data), total))
        for _ in range(MOST_CUTS + 1):
            headers = build_hf_headers(token=self._token)
            if data or ranged:
                headers |= {"Range": f"bytes={len(data)}-{end - 1}", "Accept-Encoding": "identity"}
            try:
                with hf.get_session().stream(
                    "GET", self._url(name), headers=headers, timeout=STALL_SECONDS
                ) as response:
                    hf_raise_for_status(response)
                    # A server that ignores the range starts again from the first byte.
                    position = len(data) if response.status_code == 206 else 0
                    for chunk in response.iter_bytes():
                        data += chunk[max(len(data) - position, 0) : end - position]
                        position += len(chunk)
                        if len(data) == end:
                            return
                        self._report(Progress(name, len(data), total))
                    return
            except httpx2.ReadTimeout:
                raise Stalled(name) from None
            except (httpx2.RemoteProtocolError, httpx2.ReadError):
                continue
        raise KeepsBreaking(name)
