"""What a page can ask of the server while it answers one request."""

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from copy import copy
from typing import Any, TypeVar, cast

from viz.core.errors import TokenizerError, quote
from viz.core.pipeline import Pipeline
from viz.framework.downloads import Download
from viz.framework.host import Host
from viz.framework.request import Recipe, Request
from viz.framework.runner import Job, Kept, Kind, Pending, Work, failure_key, mark_of
from viz.framework.tokenizers import TokenizerLoader
from viz.framework.uploads import Missing, Upload, Uploads
from viz.loading import Loaded
from viz.progress import call_with_progress, no_progress
from viz.workers.calls import number_of

T = TypeVar("T")

# More work than tracing this many characters would hold other visitors up.
QUICK_CHARACTERS = 10_000
_BYTES_PER_CHARACTER = 4
_RESULT_BYTES_PER_CHARACTER = 300
_PASSING_SECONDS = 30.0  # for a quick job's result, which the next key makes needless


class Context:
    def __init__(self, host: Host, request: Request) -> None:
        self.host = host
        self._request = request
        self.uploads = Uploads(host.cache, host.disk, request.visitor, request.lost)
        self._loader = TokenizerLoader(host, self.uploads, self.wait_for)
        self._needed: set[Hashable] = set()  # keys in the cache
        # What the answer reports, besides the view.
        self.shown: object = None
        self.blocked: str | None = None
        self.used: dict[str, Loaded] = {}  # by key
        self.problems: list[TokenizerError] = []
        self.waiting: list[Job] = []
        self.cancelled: dict[str, str] = {}  # the label of each job not started, by its mark

    def tokenizer(self, key: str | None) -> Loaded:
        """The tokenizer that an option names, or the one that the app opens on.

        Its `name` is for people. `key_of` gives the value to keep in an option.
        """
        key = key or self.host.first_name
        recipe = self.recipe(key)
        loaded = self.load(key, recipe)
        self.used[key if recipe else loaded.name] = loaded
        return loaded

    def key_of(self, loaded: Loaded) -> str:
        """What an option calls a tokenizer that this request has opened.

        A Hub address becomes an id, and a visitor's own tokenizer has a key apart from its name.
        """
        return next((key for key, each in self.used.items() if each is loaded), loaded.name)

    def tokenizers(self, keys: Iterable[str]) -> dict[str, Loaded]:
        """Those of several that load, by `key_of`. The others are reported above the page."""
        keys = list(keys)
        self._ask_for_files_of(keys)
        found: dict[str, Loaded] = {}
        pending = None
        for key in keys:
            try:
                loaded = self.tokenizer(key)
                found[self.key_of(loaded)] = loaded
            except Pending as error:  # the others can load meanwhile
                pending = error
            except TokenizerError as error:
                self.problems.append(error)
        if pending:
            raise pending
        return found

    def _ask_for_files_of(self, keys: list[str]) -> None:
        """All at once, so that one visitor's tokenizers stand together in the queue."""
        missing = []
        for recipe in filter(None, map(self.recipe, keys)):
            try:
                self.uploads.find([file.key for file in recipe.files])
            except Missing as error:
                missing += error.keys
            except TokenizerError:  # loading it will say so
                continue
        if missing:
            raise Missing(list(dict.fromkeys(missing)))

    def load(self, key: str, recipe: Recipe | None) -> Loaded:
        return self._loader.load(key, recipe)

    def recipe(self, key: str) -> Recipe | None:
        """How to build this tokenizer, if it is one of the visitor's own."""
        return self._request.own.get(key)

    def upload(self, key: str) -> Upload:
        """The file that `page.keep` returned this key for."""
        return self.uploads.find([key])[0]

    def show(self, options: object, blocked: str | None = None) -> None:
        """Say which options the view really shows. The link and the controls follow these.

        `blocked` is the page's own reason why no link can hold the view.
        """
        self.shown, self.blocked = options, blocked

    def run(
        self,
        label: str,
        function: Callable[..., T],
        *arguments: Any,
        characters: int | None = None,
        template: bool = False,
        memory: int = 0,
    ) -> T:
        """`function(*arguments)`, from wherever it holds up nobody else.

        `characters` says how much work it is, as the length of a text that would take as long to
        trace; leave it out if there is no telling. `template` says that it runs a chat template.
        Quick work is done at once, and is kept only if `memory` gives its size in bytes. Other work
        raises Pending until its result is there: the browser shows `label` with the progress and a
        Cancel button, and asks again.

        `function` is a module's own, and gets a `Progress` if it has a parameter named `progress`.
        Arguments are tokenizers, pipelines, uploads (which arrive as bytes), hashable values, or
        tuples of these.
        """
        is_quick = characters is not None and characters <= QUICK_CHARACTERS
        if is_quick and not template:
            return self._run_at_once(function, arguments, memory)

        def work(job: Job) -> Kept:
            value, size = job.call(function, _with_bytes(arguments))
            if isinstance(value, Download):
                size = len(value.gzipped)
            elif size is None:
                size = memory or _RESULT_BYTES_PER_CHARACTER * (characters or QUICK_CHARACTERS)
            kept = Kept(value, size + _size_of(arguments))
            return kept._replace(idle_seconds=_PASSING_SECONDS) if is_quick else kept

        key = (function, _key_of(arguments))
        kind: Kind = "template" if is_quick else "worker"
        return cast(T, self.wait_for(key, label, lambda: work, kind))

    def _run_at_once(
        self, function: Callable[..., T], arguments: tuple[Any, ...], memory: int
    ) -> T:
        if not memory:
            return call_with_progress(function, _with_bytes(arguments), no_progress)
        key = (function, _key_of(arguments))
        self._needed.add(key)
        with suppress(KeyError):
            return cast(T, self.host.cache.get(key))
        value = call_with_progress(function, _with_bytes(arguments), no_progress)
        self.host.cache.put(key, value, memory + _size_of(arguments))
        return value

    def wait_for(
        self, key: Hashable, label: str, prepare: Callable[[], Work], kind: Kind, needs: int = 0
    ) -> object:
        """The result under `key`. `prepare` gives the work, and is called only to start it.

        `needs` is the memory that the result is expected to take.
        """
        waiter, cache = self._request.waiter, self.host.cache
        self._needed.add(key)
        if self._request.retry:
            cache.discard(failure_key(key, waiter))
        while True:
            for place in (key, failure_key(key, waiter)):
                try:
                    value = cache.get(place)
                except KeyError:
                    continue
                if isinstance(value, TokenizerError):
                    raise copy(value)  # a traceback would keep the request alive
                return value
            mark = mark_of(key)
            if self._request.cancel or mark in self._request.stopped:
                self.cancelled[mark] = label
                raise Pending
            job = self.host.runner.join(
                key, waiter, lambda: Job(key, label, prepare(), kind, waiter, needs)
            )
            if job:  # or else it finished just now
                self.waiting.append(job)
                raise Pending(job.partial)

    def hold(self) -> None:
        """Keep what this request has needed for the visitor's next one."""
        self.host.cache.hold(self._request.waiter, self._needed | self.uploads.used)
        self.host.disk.hold(self._request.waiter, self.uploads.used)


def _key_of(value: object) -> Hashable:
    """A key that keeps neither a tokenizer nor a visitor's request alive."""
    if isinstance(value, Loaded):
        return ("tokenizer", value.name, number_of(value.pipeline))
    if isinstance(value, Pipeline):
        return ("pipeline", number_of(value))
    if isinstance(value, Upload):
        return ("upload", value.digest)
    if isinstance(value, tuple):
        return tuple(map(_key_of, value))
    if not isinstance(value, Hashable):
        raise TypeError(f"a job's argument must be hashable, not {quote(value)}")
    return value


def _size_of(value: object) -> int:
    """The memory of the texts in a key."""
    if isinstance(value, tuple):
        return sum(map(_size_of, value))
    return len(value) * _BYTES_PER_CHARACTER if isinstance(value, str | bytes) else 0


def _with_bytes(arguments: tuple[Any, ...]) -> tuple[Any, ...]:
    def ready(value: object) -> object:
        if isinstance(value, Upload):
            return value.read()
        return _with_bytes(value) if type(value) is tuple else value

    return tuple(map(ready, arguments))
