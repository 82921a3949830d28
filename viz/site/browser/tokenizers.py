"""The tokenizers that a static site can open: those that were prepared for it, and the Hub's."""

import json
import pickle
import sys
import zlib
from dataclasses import replace
from typing import cast
from urllib.parse import quote

from viz.core.errors import TokenizerError
from viz.framework.shared import SharedTokenizers
from viz.loading import Loaded
from viz.loading.files import MAX_FILE_BYTES, File, check_size
from viz.loading.hub_address import HubAddress, hub_address
from viz.loading.hub_files import gguf_header, wanted_files
from viz.loading.paths import source_of
from viz.loading.reading import read
from viz.progress import Progress
from viz.site.browser import bridge
from viz.site.browser.waiting import result_of
from viz.site.contents import Contents


class SiteTokenizers(SharedTokenizers):
    def __init__(self, contents: Contents) -> None:
        super().__init__()
        self._contents = contents

    @property
    def first_name(self) -> str:
        return self._contents.first_name

    def offers(self, name: str) -> bool:
        return name in self._contents.prepared

    def at_hand(self, name: str) -> None:
        """Each is fetched when it is first picked."""

    def remote_name(self, typed: str) -> str | None:
        if self.offers(typed):
            return typed
        if (model := typed.strip().lower()) in self._contents.openai_names:
            if self.offers(model):
                return model
            raise TokenizerError(
                f"{model} is not part of this site. Whoever builds the site can add it, and the "
                "installed app has it."
            )
        address = hub_address(typed)
        return str(address) if address else None

    def fetch(self, name: str, progress: Progress) -> Loaded:
        if self.offers(name):
            return _open_prepared(name, self._contents.prepared[name], progress)
        address = hub_address(name)
        assert address
        try:
            main, *others = _Hub(self._contents.hub, address, progress).files()
        except TokenizerError as error:
            raise TokenizerError(f"{name}: {error}") from None
        source = source_of([main, *others])
        return read(replace(source, main=replace(main, name=f"{address.repo}/{main.name}")), name)


def _get(url: str, progress: Progress, most_bytes: int) -> bridge.Downloaded:
    return result_of((url, most_bytes), lambda: bridge.download(url, progress, most_bytes))


def _open_prepared(name: str, path: str, progress: Progress) -> Loaded:
    """The pickle is the site's own, as this code is."""
    downloaded = _get(path, progress, sys.maxsize)
    if downloaded.status == 404:
        raise TokenizerError(f"{name} has changed since you opened this site. Reload the page.")
    try:
        return cast(Loaded, pickle.loads(zlib.decompress(downloaded.data)))
    except zlib.error:
        raise TokenizerError(f"{name} could not be fetched; you may be offline") from None


class _Hub:
    """One public repository, over the Hub's HTTP interface."""

    def __init__(self, endpoint: str, address: HubAddress, progress: Progress) -> None:
        self._endpoint, self._address, self._progress = endpoint, address, progress
        self._revision = quote(address.revision, safe="")

    def files(self) -> list[File]:
        """The tokenizer's files, the main one first."""
        listing = self._get(f"api/models/{self._address.repo}/revision/{self._revision}")
        try:
            paths = [str(each["rfilename"]) for each in json.loads(listing)["siblings"]]
        except (ValueError, KeyError, TypeError):
            raise TokenizerError("no list of files came; a proxy may be in the way") from None
        return [File(name, self._file(name)) for name in wanted_files(self._address, paths)]

    def _file(self, name: str) -> bytes:
        path = f"{self._address.repo}/resolve/{self._revision}/{quote(self._address.path_of(name))}"
        if name.endswith(".gguf"):
            return gguf_header(name, lambda size: self._get(path, size))
        data = self._get(path)
        check_size(len(data))
        return data

    def _get(self, path: str, most_bytes: int = MAX_FILE_BYTES + 1) -> bytes:
        downloaded = _get(f"{self._endpoint}/{path}", self._progress, most_bytes)
        if downloaded.status != 200:
            raise TokenizerError(_explain(downloaded))
        return downloaded.data


def _explain(refusal: bridge.Downloaded) -> str:
    if not refusal.status:
        return "cannot reach the Hugging Face Hub; you may be offline"
    if refusal.code == "GatedRepo":
        return "this repository is gated; accept its terms on the Hub, then add its files here"
    if refusal.code == "RevisionNotFound":
        return "this repository has no such branch, tag or commit"
    if refusal.status in (401, 403, 404):
        return "not found on the Hugging Face Hub; it may be misspelt, private or gated"
    return f"the Hugging Face Hub is busy or down (status {refusal.status}); try again later"
