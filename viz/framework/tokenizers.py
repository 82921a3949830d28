"""From an option's value to a tokenizer: one of the visitor's own, or a shared one."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import cast

from viz.core.errors import TokenizerError, quote
from viz.framework.cache import Cache
from viz.framework.host import Host
from viz.framework.memory import BYTES_PER_TOKEN
from viz.framework.request import OWN_PREFIX, Recipe
from viz.framework.runner import Job, Kept, Kind, Work
from viz.framework.uploads import OWN_IDLE_SECONDS, Upload, Uploads
from viz.loading import Loaded
from viz.loading.file_names import role_of
from viz.loading.files import File, Source, one_line
from viz.loading.gathering import gather
from viz.loading.reading import read

WaitFor = Callable[[Hashable, str, Callable[[], Work], Kind, int], object]

_SHARED_IDLE_SECONDS = 3600.0
_MEMORY_OF_CACHES = 2**20
_MEMORY_PER_FILE_BYTE = 20
_MEMORY_OF_A_DOWNLOAD = 2**26  # a guess, as its size is not known beforehand
_GONE = "is no longer in this browser. Add it again, or choose another."


def memory_of(loaded: Loaded) -> int:
    files = sum(len(file.data) for file in loaded.source.files) if loaded.source else 0
    model = loaded.pipeline.model
    spelled = 4 * sum(map(len, model.vocab))
    return files + spelled + BYTES_PER_TOKEN * model.size + _MEMORY_OF_CACHES


def memory_to_read(uploads: Sequence[Upload]) -> int:
    """A guess at the memory of the tokenizers in these files."""
    return _MEMORY_PER_FILE_BYTE * sum(upload.size for upload in uploads)


def as_file(name: str, data: bytes) -> File:
    """A file without a name is pasted text, which the browser sends as UTF-8."""
    return File(name, data if name else data.decode(errors="replace"))


def own_key(names: Sequence[str], uploads: Sequence[Upload], recipe: Recipe) -> Hashable:
    """Equal files in equal roles are one tokenizer, whoever brought them, under whatever names."""
    pairs = zip(names, uploads, strict=True)
    files = tuple((name and role_of(name), upload.digest) for name, upload in pairs)
    return ("own", files, recipe.base, recipe.assume)


def read_own(source: Source, recipe: Recipe) -> Kept:
    """Its files are not kept with it: they are read again if an assumption changes."""
    loaded = replace(read(source, source.name, dict(recipe.assume)), source=None)
    return Kept(loaded, memory_of(loaded), OWN_IDLE_SECONDS)


def keep_own(cache: Cache, source: Source, uploads: Sequence[Upload]) -> Loaded:
    """Read a source's files, unless someone has, and keep it where a page will look for it."""
    key = own_key([file.name for file in source.files], uploads, Recipe())
    with suppress(KeyError):
        if isinstance(known := cache.get(key), Loaded):
            return known
    kept = read_own(source, Recipe())
    cache.put(key, *kept)
    return cast(Loaded, kept.value)


class TokenizerLoader:
    def __init__(self, host: Host, uploads: Uploads, wait_for: WaitFor) -> None:
        self._shared, self._uploads, self._wait_for = host.shared, uploads, wait_for

    def load(self, key: str, recipe: Recipe | None) -> Loaded:
        if recipe:
            name = one_line(recipe.name or key)
            return replace(self._own(name, recipe), name=name)
        if key.startswith(OWN_PREFIX):
            raise TokenizerError(f"A tokenizer that you added {_GONE}")
        return self._shared.at_hand(key) or self._remote(key)

    def _remote(self, typed: str) -> Loaded:
        name = self._shared.remote_name(typed)
        if name is None:
            raise TokenizerError(
                f"{quote(typed)} is not a tokenizer on this server or in this browser, an OpenAI "
                "model or a Hugging Face Hub id. To use a file, choose Add your own."
            )

        def work(job: Job) -> Kept:
            loaded = self._shared.fetch(name, job.report)
            return Kept(loaded, memory_of(loaded), _SHARED_IDLE_SECONDS)

        key, label = ("shared", name), f"Opening {name}"
        loaded = self._wait_for(key, label, lambda: work, "download", _MEMORY_OF_A_DOWNLOAD)
        return cast(Loaded, loaded)

    def _own(self, name: str, recipe: Recipe) -> Loaded:
        if not recipe.files and not recipe.base:
            raise TokenizerError(f"{quote(name)} {_GONE}")
        names = [file.name for file in recipe.files]
        uploads = self._uploads.find([file.key for file in recipe.files])
        base = self.load(recipe.base, None) if recipe.base else None

        def work(job: Job) -> Kept:
            if base:
                return read_own(_source_of(base), recipe)
            files = [as_file(each, up.read()) for each, up in zip(names, uploads, strict=True)]
            return read_own(_only_source(name, files), recipe)

        key = own_key(names, uploads, recipe)
        needs = memory_of(base) if base else memory_to_read(uploads)
        loaded = self._wait_for(key, "Reading your tokenizer", lambda: work, "reading", needs)
        return cast(Loaded, loaded)


def _source_of(base: Loaded) -> Source:
    if base.source is None:
        raise TokenizerError(f"{base.name} no longer leaves anything to assume.")
    return base.source


def _only_source(name: str, files: list[File]) -> Source:
    sources = gather(files).sources
    if not sources:
        raise TokenizerError(f"The files kept for {quote(name)} hold no tokenizer.")
    return sources[0]
