"""Writing a site into a folder that may hold an earlier build, and other people's files."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from viz.core.errors import TokenizerError

# The hash of each file that the last build wrote, by its path in the folder.
MANIFEST = "tokentrace/files.json"


def check(folder: Path, files: Mapping[str, bytes]) -> None:
    """Refuse if writing these would replace a file that is not as a build left it."""
    written = _read_manifest(folder)
    for name, data in files.items():
        path = folder / name
        if path.exists() and _hash_of(path) not in (written.get(name), _hash(data)):
            why = "has been edited" if name in written else "was not written by tokentrace"
            raise TokenizerError(
                f"{path} {why}, and the site would replace it. Move it, or choose another folder"
            )


def write(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write `files` in their order, then remove what only the last build needed."""
    try:
        check(folder, files)
        earlier = _read_manifest(folder)
        written = dict(earlier)
        try:
            for name, data in files.items():
                _write_file(folder / name, data)
                written[name] = _hash(data)
            for name in earlier.keys() - files.keys():
                if _hash_of(folder / name) == written[name]:
                    _remove(folder, folder / name)
                del written[name]
        finally:  # so that a build that was interrupted can be run again
            _write_file(folder / MANIFEST, json.dumps(written, indent=0, sort_keys=True).encode())
    except OSError as error:
        raise TokenizerError(f"cannot write {error.filename or folder}: {error.strerror}") from None


def _read_manifest(folder: Path) -> dict[str, str]:
    path = folder / MANIFEST
    if not path.is_file():
        return {}
    try:
        written = dict(json.loads(path.read_bytes()))
        inside = folder.resolve()
        return {
            name: written[name] for name in written if inside in (inside / name).resolve().parents
        }
    except (ValueError, TypeError):
        raise TokenizerError(f"{path} is damaged. Restore it, or choose another folder") from None


def _hash(data: bytes) -> str:
    """Git may change a file's line endings, which is no edit."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()


def _hash_of(path: Path) -> str:
    return _hash(path.read_bytes()) if path.is_file() else ""


def _write_file(path: Path, data: bytes) -> None:
    """A visitor gets the old file or the new. One that has not changed stays in their cache."""
    if path.is_file() and path.read_bytes() == data:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f"{path.name}.{_hash(data)[:12]}.unfinished")
    try:
        unfinished.write_bytes(data)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def _remove(folder: Path, path: Path) -> None:
    """Remove a file, and the folders that it leaves empty."""
    path.unlink()
    with suppress(OSError):
        while (path := path.parent) != folder:
            path.rmdir()
