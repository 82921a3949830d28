"""Downloaded files, in huggingface_hub's cache, where other programs find them too."""

import re
from pathlib import Path

from huggingface_hub import constants
from huggingface_hub.file_download import repo_folder_name

from viz.core.errors import TokenizerError
from viz.loading.files import File, Source
from viz.loading.hub_address import HubAddress
from viz.loading.hub_files import wanted_files
from viz.loading.paths import read_file, source_of
from viz.loading.replacing import replace_files


class Snapshot:
    """An address's folder at one commit."""

    def __init__(self, address: HubAddress, commit: str) -> None:
        if not re.fullmatch(r"[0-9a-f]{40}", commit):
            raise TokenizerError("the answer names no commit; a proxy may stand in for the Hub")
        self._address, self._commit = address, commit
        self._files = _repository(address) / "snapshots" / commit / address.folder
        # Kept apart, where no other program takes a GGUF file's header for the whole model.
        self._headers = _repository(address) / "gguf-headers" / commit / address.folder

    def paths(self) -> list[str]:
        """Of the files that are here, as the repository has them."""
        return [
            self._address.path_of(path.relative_to(folder).as_posix().removesuffix(".header"))
            for folder in (self._headers, self._files)
            for path in folder.rglob("*")
            if path.is_file()
        ]

    def read(self, name: str) -> File | None:
        paths = (self._files / name, self._place_for(name))
        return next((read_file(path, name) for path in paths if path.is_file()), None)

    def write(self, name: str, data: bytes) -> None:
        _save(self._place_for(name), data)
        self._files.mkdir(parents=True, exist_ok=True)  # a commit must have it, even if empty

    def mark_as_latest(self) -> None:
        if self._address.revision != self._commit and _latest(self._address) != self._commit:
            _save(_reference(self._address), self._commit.encode())

    def _place_for(self, name: str) -> Path:
        return self._headers / f"{name}.header" if name.endswith(".gguf") else self._files / name


class NotSaved(Exception):
    """The cache could not be written. The argument is the system's reason."""


def last_download(address: HubAddress) -> Source | None:
    try:
        snapshot = Snapshot(address, _latest(address))
        main, *others = map(snapshot.read, wanted_files(address, snapshot.paths()))
    except (OSError, TokenizerError):
        return None
    return source_of([main, *filter(None, others)]) if main else None


def _repository(address: HubAddress) -> Path:
    return Path(constants.HF_HUB_CACHE, repo_folder_name(repo_id=address.repo, repo_type="model"))


def _reference(address: HubAddress) -> Path:
    return _repository(address) / "refs" / address.revision


def _latest(address: HubAddress) -> str:
    reference = _reference(address)
    return reference.read_text().strip() if reference.is_file() else address.revision


def _save(path: Path, data: bytes) -> None:
    try:
        replace_files({path: data})
    except OSError as error:
        raise NotSaved(error.strerror) from None
