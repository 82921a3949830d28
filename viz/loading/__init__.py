"""From a bundled name, a file, pasted text or a Hub id to a checked tokenizer."""

import os
from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path

from viz.core.errors import TokenizerError, quote
from viz.loading.bundled import BUNDLED, bundled_path
from viz.loading.files import File, Source
from viz.loading.hub_address import HubAddress, Progress, hub_address
from viz.loading.loaded import Loaded
from viz.loading.paths import read_path
from viz.loading.reading import read

__all__ = ["Loaded", "load", "load_bundled", "load_from_hub", "loads"]


def loads(data: str | bytes, name: str = "tokenizer", *, split: str | None = None) -> Loaded:
    """`split` says how text is split, for a file that does not."""
    if not isinstance(data, str | bytes | bytearray):
        raise TokenizerError(f"expected a file's content, str or bytes, not {type(data).__name__}")
    file = File("", data if isinstance(data, str) else bytes(data))
    return _read(Source(file, {}), name, split)


def load(source: str | os.PathLike[str], *, split: str | None = None) -> Loaded:
    """A bundled name, a path to a file or folder, or a Hub id or address, tried in that order."""
    if not isinstance(source, str | os.PathLike):
        raise TokenizerError(f"expected a name, a path or a Hub id, not {type(source).__name__}")
    if isinstance(source, str) and source in BUNDLED:
        return load_bundled(source, split)
    path = os.path.expanduser(source)  # noqa: PTH111 (Path's own raises on odd names)
    if os.path.exists(path):  # noqa: PTH110
        return _read(read_path(Path(path)), Path(path).absolute().name, split)
    address = hub_address(source) if isinstance(source, str) else None
    if address is None:
        raise TokenizerError(
            f"{quote(path, 120)}: no such file or folder, and not a bundled name or a Hub id"
        )
    try:
        return load_from_hub(address, split=split)
    except TokenizerError as error:
        if similar := get_close_matches(path, BUNDLED, n=1):
            raise TokenizerError(f"{error}. Did you mean the bundled {similar[0]}?") from None
        raise


def load_bundled(name: str, split: str | None = None) -> Loaded:
    return _read(read_path(bundled_path(name)), name, split)


def load_from_hub(
    address: HubAddress,
    *,
    public: bool = False,
    show: Callable[[Progress], None] | None = None,
    split: str | None = None,
) -> Loaded:
    """Unlike `load`, this never opens a path, so a visitor may choose the address."""
    from viz.loading.hub import fetch  # huggingface_hub is slow to import

    return _read(fetch(address, public, show), str(address), split)


def _read(source: Source, name: str, split: str | None) -> Loaded:
    if split is None:
        return read(source, name)
    loaded = read(source, name, {"split": split})
    if not any(assumption.key == "split" for assumption in loaded.assumptions):
        raise TokenizerError("split cannot be chosen, because the file settles it")
    return loaded
