"""What a page can ask of the server while it answers one request."""

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from typing import Any, TypeVar, cast

from viz.core.errors import TokenizerError, quote
from viz.core.pipeline import Pipeline
from viz.framework.downloads import Download
from viz.framework.host import Host
from viz.framework.jobs import Job, Kept, Kind, Pending, Work
from viz.framework.request import Recipe, Request
from viz.framework.tokenizers import TokenizerLoader
from viz.framework.uploads import Upload, Uploads
from viz.framework.workers import number_of
from viz.loading import Loaded

T = TypeVar("T")

_MEMORY_PER_CHARACTER = 4


class Context:
    def __init__(self, host: Host, request: Request) -> None:
        self.host = host
        self._request = request
        self.uploads = Uploads(host.cache, request.visitor, request.lost)
        self._loader = TokenizerLoader(host, self.uploads, self.wait_for)
        # What the answer reports, besides the view.
        self.shown: object = None
        self.blocked: str | None = None
        self.used: dict[str, Loaded] = {}
        self.problems: list[TokenizerError] = []
        self.waiting: list[Job] = []
        self.cancelled: str | None = None  # the label of a job that was not started

    def tokenizer(self, name: str | None) -> Loaded:
        """The tokenizer that a link or the picker names, or the one that the app opens on.

        Its own `name` is the one to keep: a Hub address becomes an id.
        """
        name = name or self.host.first_name
        loaded = self.load(name, self._request.own.get(name))
        self.used[loaded.name] = loaded
        return loaded

    def tokenizers(self, names: Iterable[str]) -> dict[str, Loaded]:
        """Those of several that load. The others are reported above the page, with a Retry."""
        found: dict[str, Loaded] = {}
        pending = None
        for name in names:
            try:
                loaded = self.tokenizer(name)
                found[loaded.name] = loaded
            except Pending as error:  # the others can load meanwhile
                pending = error
            except TokenizerError as error:
                self.problems.append(error)
        if pending:
            raise pending
        return found

    def load(self, name: str, recipe: Recipe | None) -> Loaded:
        return self._loader.load(name, recipe)

    def recipe(self, name: str) -> Recipe | None:
        """How to build this tokenizer, if it is one of the visitor's own."""
        return self._request.own.get(name)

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
        if characters is None or characters > 10_000 or template:
            return self.job(label, function, *arguments)
        if memory:
            return self.cached(function, *arguments, size=memory)
        return function(*_with_bytes(arguments))

    def cached(self, function: Callable[..., T], *arguments: Any, size: int) -> T:
        """`function(*arguments)`, kept for all visitors. `size` is its memory in bytes, roughly.

        It runs in the server's own process, so it must be quick. Arguments are as for `job`.
        """
        key = (function, _key_of(arguments))
        try:
            return cast(T, self.host.cache.get(key))
        except KeyError:
            value = function(*_with_bytes(arguments))
            self.host.cache.put(key, value, size + _size_of(arguments))
            return value

    def job(self, label: str, function: Callable[..., T], *arguments: Any) -> T:
        """`function(*arguments)` from a worker process, kept for all visitors.

        It raises Pending until the result is there; the browser shows `label` with the progress
        and a Cancel button, and asks again. `function` is a module's own, and gets a `Progress`
        if it has a parameter named `progress`. Arguments are tokenizers, pipelines, uploads (which
        arrive as bytes), hashable values, or tuples of these.
        """

        def prepare() -> Work:
            ready = _with_bytes(arguments)

            def work(job: Job) -> Kept:
                assert job.worker
                value, size = job.worker.call(function, ready, job.report)
                if isinstance(value, Download):
                    size = len(value.gzipped)
                return Kept(value, size + _size_of(arguments))

            return work

        return cast(T, self.wait_for((function, _key_of(arguments)), label, prepare, "worker"))

    def wait_for(
        self, key: Hashable, label: str, prepare: Callable[[], Work], kind: Kind
    ) -> object:
        """The result under `key`. `prepare` gives the work, and is called only to start it."""
        with suppress(KeyError):
            return self.host.jobs.result(key, self._request.retry)
        if self._request.cancel:
            self.cancelled = label
            raise Pending
        job = self.host.jobs.join(
            key, self._request.waiter, lambda: Job(key, label, prepare(), kind)
        )
        if job is None:  # it finished just now
            return self.wait_for(key, label, prepare, kind)
        self.waiting.append(job)
        raise Pending(job.partial)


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
    return len(value) * _MEMORY_PER_CHARACTER if isinstance(value, str | bytes) else 0


def _with_bytes(arguments: tuple[Any, ...]) -> tuple[Any, ...]:
    def ready(value: object) -> object:
        if isinstance(value, Upload):
            return value.read()
        return _with_bytes(value) if type(value) is tuple else value

    return tuple(map(ready, arguments))
