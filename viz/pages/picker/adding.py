"""Files that a visitor brings, sorted into tokenizers. `web/shell/adding.js` is the dialog."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import TypedDict, cast

from viz.core.errors import TokenizerError
from viz.framework import Context, Upload
from viz.framework.cache import Cache
from viz.framework.jobs import Kept, Work
from viz.framework.request import FileKey, Recipe
from viz.framework.tokenizers import as_file, own_key, read_own
from viz.framework.uploads import OWN_IDLE_SECONDS
from viz.loading.file_names import TEMPLATES_FOLDER, choose
from viz.loading.files import File, HalfMissing
from viz.loading.gathering import gather


@dataclass(frozen=True)
class Arguments:
    """Both name recipes in the request."""

    files: str = ""  # what was brought
    onto: str | None = None  # the tokenizer in use, which a second half or a config may complete


@dataclass(frozen=True)
class Folder:
    paths: tuple[str, ...] = ()  # of every file, each starting with the folder's own name


class StoredFile(TypedDict):
    name: str
    key: str


class Found(TypedDict):
    name: str
    files: list[StoredFile]


class Added(TypedDict):
    found: list[Found]
    completes: bool  # whether the one that was found takes the place of `onto`
    waiting: list[StoredFile]  # to be sent again with the next files
    messages: list[str]  # on each file that is in no tokenizer


@dataclass
class _Sorted:
    """Files are given by their places, as the result is shared between visitors."""

    found: list[tuple[str, list[int]]] = field(default_factory=list)
    waiting: list[int] = field(default_factory=list)
    messages: list[str] = field(default_factory=list)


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
    files = list((context.recipe(arguments.files) or Recipe()).files)
    result, completes = _sorted(context, files), False
    current = context.recipe(arguments.onto or "")
    if not result.found and current and current.files:
        together = [*current.files, *files]
        joined = _sorted(context, together)
        if len(joined.found) == 1 and not joined.messages:
            files, result, completes = together, joined, True

    def stored(places: list[int]) -> list[StoredFile]:
        return [StoredFile(name=files[at].name, key=files[at].key) for at in places]

    return Added(
        found=[Found(name=name, files=stored(places)) for name, places in result.found],
        completes=completes,
        waiting=stored(result.waiting),
        messages=result.messages,
    )


def _sorted(context: Context, files: list[FileKey]) -> _Sorted:
    names = [file.name for file in files]
    uploads = context.uploads.find([file.key for file in files])
    cache = context.host.cache

    def prepare() -> Work:
        contents = list(map(as_file, names, context.uploads.read(uploads)))
        return lambda _: Kept(_sort(contents, uploads, cache), 0, OWN_IDLE_SECONDS)

    key = ("sorted", own_key(names, uploads, Recipe()))
    return cast(_Sorted, context.wait_for(key, "Reading your files", prepare, "reading"))


def _sort(files: list[File], uploads: list[Upload], cache: Cache) -> _Sorted:
    """Each tokenizer that loads goes into the cache, where the page is about to look for it."""
    place_of = {id(file): place for place, file in enumerate(files)}
    gathered = gather(files)
    result = _Sorted(messages=list(gathered.left_out))
    for source in gathered.sources:
        places = [place_of[id(file)] for file in source.files]
        try:
            kept = read_own(source, Recipe())
        except TokenizerError as error:
            result.messages.append(str(error))
            if isinstance(error, HalfMissing):
                result.waiting += places
        else:
            names = [file.name for file in source.files]
            cache.put(own_key(names, [uploads[at] for at in places], Recipe()), *kept)
            result.found.append((source.name, places))
    return result
