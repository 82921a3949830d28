"""Files that a visitor brings, sorted into tokenizers. `web/shell/adding.js` is the dialog."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypedDict, cast

from viz.core.errors import TokenizerError
from viz.framework import Context, Upload
from viz.framework.cache import Cache
from viz.framework.request import FileKey, Recipe
from viz.framework.runner import Job, Kept
from viz.framework.tokenizers import as_file, keep_own, memory_to_read
from viz.framework.uploads import OWN_IDLE_SECONDS
from viz.loading import Loaded
from viz.loading.file_names import TEMPLATES_FOLDER, choose, is_weights, role_of
from viz.loading.files import MAX_FILE_MEGABYTES, File, HalfMissing, Source, one_line
from viz.loading.folder.mismatch import mismatches
from viz.loading.gathering import gather
from viz.loading.wrong_files import WEIGHTS

_PAIR_FORMATS = ("vocab_pair", "course_merges")


@dataclass(frozen=True)
class Arguments:
    files: str = ""  # the recipe in the request that lists what was brought
    onto: str | None = None  # the recipe that a second half or a settings file may complete
    oversized: tuple[str, ...] = ()  # the names of files that were too large to send


@dataclass(frozen=True)
class Folder:
    paths: tuple[str, ...] = ()  # of every file, each starting with the folder's own name


class StoredFile(TypedDict):
    name: str
    key: str


class Found(TypedDict):
    name: str
    files: list[StoredFile]


class Joined(TypedDict):
    """What the new files make together with those of `onto`."""

    found: Found | None  # None if they do not load together
    isSettings: bool  # or else they are the other half of a pair
    replaced: list[str]  # the names of the settings files that the new ones take the place of
    mismatches: list[str]  # signs that they belong to another tokenizer


class Added(TypedDict):
    found: list[Found]  # the tokenizers that the new files make by themselves
    waiting: list[StoredFile]  # half of a pair
    messages: list[str]  # on each file that is in none of `found`
    joined: Joined | None


@dataclass
class _Sorted:
    """Files are given by their places, as the result is shared between visitors."""

    found: list[tuple[str, list[int]]] = field(default_factory=list)
    waiting: list[int] = field(default_factory=list)
    messages: list[str] = field(default_factory=list)
    joined: tuple[str, list[int]] | None = None
    is_settings: bool = False
    mismatches: list[str] = field(default_factory=list)


def needed(options: object, context: Context, folder: Folder) -> list[str]:
    """The files that `viz.load` would read, so that weights and checkpoints stay where they are.

    A folder with no tokenizer of its own gives those of the nearest folders inside it.
    """
    listings = defaultdict(list)
    for path in folder.paths:
        parent = path.rpartition("/")[0].removesuffix(f"/{TEMPLATES_FOLDER}")
        listings[parent].append(path.removeprefix(f"{parent}/"))
    by_depth = defaultdict(list)
    for parent, names in sorted(listings.items()):
        for name in choose(names):
            by_depth[parent.count("/")].append(f"{parent}/{name}")
    if not by_depth:
        raise TokenizerError(
            "This folder has no tokenizer.json, tokenizer.model, .gguf file or vocabulary. "
            "If its tokenizer has another name, choose that file."
        )
    return by_depth[min(by_depth)]


def add(options: object, context: Context, arguments: Arguments) -> Added:
    new = (context.recipe(arguments.files) or Recipe()).files
    old = (context.recipe(arguments.onto or "") or Recipe()).files if new else ()
    files = [*old, *new]
    result = _sorted(context, files, len(old))

    def stored(places: list[int]) -> list[StoredFile]:
        return [StoredFile(name=files[at].name, key=files[at].key) for at in places]

    joined = None
    if result.joined or result.mismatches:
        name, places = result.joined or ("", [])
        joined = Joined(
            found=Found(name=name, files=stored(places)) if places else None,
            isSettings=result.is_settings,
            replaced=[file.name for at, file in enumerate(old) if places and at not in places],
            mismatches=result.mismatches,
        )
    return Added(
        found=[Found(name=name, files=stored(places)) for name, places in result.found],
        waiting=stored(result.waiting),
        messages=[*map(_why_oversized, arguments.oversized), *result.messages],
        joined=joined,
    )


def _why_oversized(name: str) -> str:
    why = WEIGHTS if is_weights(name) else f"it is over the limit of {MAX_FILE_MEGABYTES} MB"
    return f"Left out {one_line(name)}: {why}."


def _sorted(context: Context, keys: list[FileKey], old_count: int) -> _Sorted:
    names = tuple(file.name for file in keys)
    uploads = context.uploads.find([file.key for file in keys])
    cache = context.host.cache

    def work(job: Job) -> Kept:
        files = [as_file(name, upload.read()) for name, upload in zip(names, uploads, strict=True)]
        return Kept(_Sorter(files, uploads, cache).sort(old_count), 0, OWN_IDLE_SECONDS)

    key = ("sorted", names, tuple(upload.digest for upload in uploads), old_count)
    needs = memory_to_read(uploads[old_count:])
    result = context.wait_for(key, "Reading your files", lambda: work, "reading", needs)
    return cast(_Sorted, result)


class _Sorter:
    """Each tokenizer that loads goes into the cache, where the page is about to look for it."""

    def __init__(self, files: list[File], uploads: Sequence[Upload], cache: Cache) -> None:
        self._files, self._uploads, self._cache = files, uploads, cache
        self._place_of = {id(file): place for place, file in enumerate(files)}
        self._result = _Sorted()

    def sort(self, old_count: int) -> _Sorted:
        """The first `old_count` files are those of `onto`."""
        old, new = self._files[:old_count], self._files[old_count:]
        gathered, result = gather(new), self._result
        result.messages += gathered.left_out
        for source in gathered.sources:
            try:
                self._read(source)
            except TokenizerError as error:
                result.messages.append(str(error))
                if isinstance(error, HalfMissing):
                    result.waiting += self._places(source)
            else:
                result.found.append((source.name, self._places(source)))
        if old:
            self._join(old)
        return result

    def _join(self, old: list[File]) -> None:
        sources, result = gather(self._files).sources, self._result
        if len(sources) != 1:
            return
        source, places = sources[0], self._places(sources[0])
        joining = [self._files[at] for at in places if at >= len(old)]
        dropped = [file for at, file in enumerate(old) if at not in places]
        # A second vocabulary or list of merges is another tokenizer's.
        if not joining or not all(map(_is_settings, dropped)):
            return
        result.is_settings = all(map(_is_settings, joining))
        try:
            loaded = self._read(source)
            if result.is_settings:
                kept = [self._files[at] for at in places if at < len(old)]
                result.mismatches = mismatches(self._read(gather(kept).sources[0]), joining)
        except TokenizerError as error:
            result.mismatches = [str(error)]
            return
        if result.is_settings or loaded.origin.format in _PAIR_FORMATS:
            result.joined = (source.name, places)

    def _places(self, source: Source) -> list[int]:
        return [self._place_of[id(file)] for file in source.files]

    def _read(self, source: Source) -> Loaded:
        return keep_own(self._cache, source, [self._uploads[at] for at in self._places(source)])


def _is_settings(file: File) -> bool:
    return role_of(file.name) not in (None, "merges")
