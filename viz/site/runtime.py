"""Pyodide, the Python that runs in a browser: which of its files a site needs, and where from."""

import hashlib
import json
from pathlib import Path

import requests

from viz.core.errors import TokenizerError

VERSION = "0.29.5"
DISTRIBUTION = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
REGEX_WHEEL = "regex-2024.11.6-cp313-cp313-pyemscripten_2025_0_wasm32.whl"
# SHA-256. The wheel's is from the release's pyodide-lock.json.
HASHES = {
    "pyodide.mjs": "510ca14305230018f50c40fb81be673afd68080e70ce7733fcce6600dd6a1714",
    "pyodide.asm.js": "356c42f69e1695397e9d8670bd3c2e678248cde76e18bdae1731e848537b47d7",
    "pyodide.asm.wasm": "54309a5a2cfd757b1f0fdbc9093c92503f7b341500110329d932487183912718",
    "python_stdlib.zip": "831fd1e535084b972f87c6a35275de3d236efd5166f5e77ce89497710635e73c",
    REGEX_WHEEL: "bd05caf01bfb89d74aa3db160ebae3ae343a35540c98657f08167ba4c4ce325d",
}
_TIMEOUT_SECONDS = 30


def download(earlier: Path) -> dict[str, bytes]:
    """The files by name. Those that an earlier build left in the folder `earlier` are reused."""
    files = {}
    for name, pinned in HASHES.items():
        data = (earlier / name).read_bytes() if (earlier / name).is_file() else b""
        if _sha256(data) != pinned:
            data = _get(name)
        if _sha256(data) != pinned:
            raise TokenizerError(
                f"the download of {name} does not have the hash of Pyodide {VERSION}'s file; "
                "a proxy or a sign-in page may have answered in its place"
            )
        files[name] = data
    return files


def copy(folder: Path) -> dict[str, bytes]:
    """The files by name. The wheel may be another build, if the folder's lock file has its hash."""
    hashes = HASHES | {REGEX_WHEEL: _locked_hash(folder)}
    files = {name: _read(folder, name) for name in hashes}
    for name, data in files.items():
        if _sha256(data) != hashes[name]:
            raise TokenizerError(f"{folder / name} is damaged, or is not from Pyodide {VERSION}")
    return files


def _locked_hash(folder: Path) -> str:
    lock = _read(folder, "pyodide-lock.json")
    try:
        return str(json.loads(lock)["packages"]["regex"]["sha256"])
    except (ValueError, KeyError, TypeError):
        raise TokenizerError(f"{folder / 'pyodide-lock.json'} lists no regex package") from None


def _read(folder: Path, name: str) -> bytes:
    try:
        return (folder / name).read_bytes()
    except OSError as error:
        raise TokenizerError(
            f"{folder / name}: {error.strerror}. --pyodide takes the folder of Pyodide "
            f"{VERSION}'s full distribution"
        ) from None


def _get(name: str) -> bytes:
    try:
        response = requests.get(DISTRIBUTION + name, timeout=_TIMEOUT_SECONDS)
        response.raise_for_status()
    except requests.RequestException as error:
        cause = "no answer" if error.response is None else f"status {error.response.status_code}"
        raise TokenizerError(
            f"cannot download {DISTRIBUTION}{name} ({cause}). Try again, or give a copy of "
            f"Pyodide {VERSION} with --pyodide FOLDER"
        ) from None
    return response.content


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
