"""From a name to a tokenizer, for a visitor.

Names come from links and fields, so none is ever opened as a path. A name means one of the
visitor's own tokenizers, a file from the command line, a bundled tokenizer, an OpenAI model or a
Hub id.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import cast

from viz import loading
from viz.core.errors import TokenizerError, quote
from viz.framework.host import Host
from viz.framework.jobs import Job, Kept, Kind, Work
from viz.framework.request import Recipe
from viz.framework.uploads import OWN_IDLE_SECONDS, Upload, Uploads
from viz.loading import Loaded
from viz.loading.bundled import BUNDLED
from viz.loading.files import File, Source, one_line
from viz.loading.gathering import gather
from viz.loading.hub_address import Progress
from viz.loading.reading import read

WaitFor = Callable[[Hashable, str, Callable[[], Work], Kind], object]

_SHARED_IDLE_SECONDS = 3600.0
_MEMORY_PER_TOKEN = 800  # with its merge, its share of the document, and the indexes made from them
_MEMORY_OF_CACHES = 2**20


def memory_of(loaded: Loaded) -> int:
    files = sum(len(file.data) for file in loaded.source.files) if loaded.source else 0
    model = loaded.pipeline.model
    spelled = 4 * sum(map(len, model.vocab))
    return files + spelled + _MEMORY_PER_TOKEN * model.size + _MEMORY_OF_CACHES


def as_file(name: str, data: bytes) -> File:
    """A file without a name is pasted text, which the browser sends as UTF-8."""
    return File(name, data if name else data.decode(errors="replace"))


def own_key(names: Sequence[str], uploads: Sequence[Upload], recipe: Recipe) -> Hashable:
    """Equal files with equal answers are one tokenizer, whoever brought them."""
    files = tuple(zip(names, (upload.digest for upload in uploads), strict=True))
    return ("own", files, recipe.base, recipe.answers)


def read_own(source: Source, recipe: Recipe) -> Kept:
    """Its files are not kept: the browser sends them again if an answer changes."""
    loaded = replace(read(source, source.name, dict(recipe.answers)), source=None)
    return Kept(loaded, memory_of(loaded), OWN_IDLE_SECONDS)


class TokenizerLoader:
    def __init__(self, host: Host, uploads: Uploads, wait_for: WaitFor) -> None:
        self._host, self._uploads, self._wait_for = host, uploads, wait_for

    def load(self, name: str, recipe: Recipe | None) -> Loaded:
        if recipe:
            return replace(self._own(name, recipe), name=one_line(name))
        if name in self._host.files:
            return self._host.files[name]
        if name in BUNDLED:
            return self._shared(name, "reading", lambda _: loading.load_bundled(name))
        remote = loading.remote_name(name)
        if remote is None:
            raise TokenizerError(
                f"{quote(name)} is not a tokenizer on this server or in this browser, an OpenAI "
                "model or a Hugging Face Hub id. To use a file, choose Add your own."
            )
        return self._shared(remote, "download", lambda job: self._fetch(remote, job))

    def _shared(self, name: str, kind: Kind, load: Callable[[Job], Loaded]) -> Loaded:
        def work(job: Job) -> Kept:
            loaded = load(job)
            return Kept(loaded, memory_of(loaded), _SHARED_IDLE_SECONDS)

        return cast(Loaded, self._wait_for(("shared", name), f"Opening {name}", lambda: work, kind))

    def _fetch(self, name: str, job: Job) -> Loaded:
        def show(progress: Progress) -> None:
            if progress.file:
                job.label = f"Downloading {one_line(progress.file)} from {name}"
                job.share = min(progress.done / progress.total, 1.0) if progress.total else None

        return loading.load_remote(name, public=not self._host.private, show=show)

    def _own(self, name: str, recipe: Recipe) -> Loaded:
        if not recipe.files and not recipe.base:
            raise TokenizerError(
                f"{quote(name)} is no longer in this browser. Add it again, or choose another."
            )
        names = [file.name for file in recipe.files]
        uploads = self._uploads.find([file.key for file in recipe.files])
        base = self.load(recipe.base, None) if recipe.base else None

        def prepare() -> Work:
            if base:
                return lambda _: read_own(_source_of(base), recipe)
            files = list(map(as_file, names, self._uploads.read(uploads)))
            return lambda _: read_own(_only_source(name, files), recipe)

        key = own_key(names, uploads, recipe)
        return cast(Loaded, self._wait_for(key, "Reading your tokenizer", prepare, "reading"))


def _source_of(base: Loaded) -> Source:
    if base.source is None:
        raise TokenizerError(f"{base.name} no longer leaves anything to assume.")
    return base.source


def _only_source(name: str, files: list[File]) -> Source:
    sources = gather(files).sources
    if not sources:
        raise TokenizerError(f"The files kept for {quote(name)} hold no tokenizer.")
    return sources[0]
