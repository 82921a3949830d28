"""From a name, a file, a folder, pasted text or a Hub id to a checked tokenizer."""

import os
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path

from viz.core.errors import TokenizerError, quote
from viz.loading.bundled import BUNDLED, bundled_path
from viz.loading.coursework import is_coursework
from viz.loading.files import File, Source
from viz.loading.hub_address import HubAddress, hub_address
from viz.loading.loaded import Loaded
from viz.loading.openai import encoding_for, load_encoding
from viz.loading.paths import read_path
from viz.loading.reading import read, read_value
from viz.progress import Progress, no_progress

__all__ = [
    "Loaded",
    "is_coursework",
    "load",
    "load_bundled",
    "load_each",
    "load_from_hub",
    "load_remote",
    "loads",
    "remote_name",
]

Assume = Mapping[str, str]  # what to assume where the files do not say, by each question's key


def loads(
    data: str | bytes,
    name: str = "tokenizer",
    *,
    split: str | None = None,
    assume: Assume | None = None,
) -> Loaded:
    """`split` says how text is split, for a file that does not. `assume` answers anything else."""
    if not isinstance(data, str | bytes | bytearray):
        raise TokenizerError(f"expected a file's content, str or bytes, not {type(data).__name__}")
    assume = _with_split(split, assume)
    source = Source(File("", data if isinstance(data, str) else bytes(data)))
    return _check_asked(read(source, name, assume), assume)


def load(source: object, *, split: str | None = None, assume: Assume | None = None) -> Loaded:
    """A bundled name, a path, an OpenAI model or encoding, or a Hub id, tried in that order.

    It also takes what a student's trainer returned, such as `(vocab, merges)`.
    """
    assume = _with_split(split, assume)
    if is_coursework(source):
        return _check_asked(read_value(source, assume), assume)
    if not isinstance(source, str | os.PathLike):
        raise TokenizerError(f"expected a name, a path or a Hub id, not {type(source).__name__}")
    return _check_asked(_find(source, assume), assume)


def load_each(sources: Sequence[str | os.PathLike[str]], assume: Assume) -> list[Loaded]:
    """Several tokenizers. Each of `assume` goes to those whose files leave it open."""
    found = [_find(source, assume) for source in sources]
    asked = {each.key for loaded in found for each in loaded.assumptions}
    _refuse_unasked(asked, assume)
    return found


def load_bundled(name: str, assume: Assume | None = None) -> Loaded:
    return read(read_path(bundled_path(name)), name, assume)


def remote_name(text: str) -> str | None:
    """The one name that `load_remote` gives a tokenizer, or None if the text names none."""
    if encoding_for(text.strip()):
        return text.strip().lower()
    address = hub_address(text)
    return str(address) if address else None


def load_remote(
    name: str,
    *,
    public: bool = False,
    progress: Progress = no_progress,
    assume: Assume | None = None,
) -> Loaded:
    """An OpenAI model or encoding, or a Hub id or address. Unlike `load`, this never opens a
    path, so a visitor may choose the name."""
    if encoding := encoding_for(name.strip()):
        return load_encoding(name.strip().lower(), encoding)
    if address := hub_address(name):
        return load_from_hub(address, public=public, progress=progress, assume=assume)
    raise TokenizerError(f"{quote(name, 120)} is not an OpenAI model or a Hub id")


def load_from_hub(
    address: HubAddress,
    *,
    public: bool = False,
    progress: Progress = no_progress,
    assume: Assume | None = None,
) -> Loaded:
    from viz.loading.hub import fetch  # huggingface_hub is slow to import

    return read(fetch(address, public, progress), str(address), assume)


def _find(source: str | os.PathLike[str], assume: Assume) -> Loaded:
    if isinstance(source, str) and source in BUNDLED:
        return load_bundled(source, assume)
    path = os.path.expanduser(source)  # noqa: PTH111 (Path's own raises on odd names)
    if os.path.exists(path):  # noqa: PTH110
        return read(read_path(Path(path)), Path(path).absolute().name, assume)
    if not isinstance(source, str) or remote_name(source) is None:
        raise TokenizerError(
            f"{quote(path, 120)}: no such file or folder, and not a bundled name, an OpenAI model "
            "or a Hub id"
        )
    try:
        return load_remote(source, assume=assume)
    except TokenizerError as error:
        if similar := get_close_matches(path, BUNDLED, n=1):
            raise TokenizerError(f"{error}. Did you mean the bundled {similar[0]}?") from None
        raise


def _with_split(split: str | None, assume: Assume | None) -> Assume:
    return dict(assume or {}) | ({} if split is None else {"split": split})


def _check_asked(loaded: Loaded, assume: Assume) -> Loaded:
    _refuse_unasked({each.key for each in loaded.assumptions}, assume)
    return loaded


def _refuse_unasked(asked: set[str], assume: Assume) -> None:
    if unasked := [key for key in assume if key not in asked]:
        raise TokenizerError(f"{unasked[0]} cannot be chosen, because the file settles it")
