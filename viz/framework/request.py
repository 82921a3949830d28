"""What a browser asks. `web/shell/server.js` writes it: a line of JSON, then any files' bytes."""

import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from viz.framework.options import State
from viz.loading.files import MAX_FILE_BYTES

MAX_REQUEST_BYTES = 2 * MAX_FILE_BYTES + 2**20
OWN_PREFIX = "own:"  # of the key of a visitor's own tokenizer. No Hub id starts so


class BadRequest(Exception):
    """The request is not one that our pages write."""


class FileKey(NamedTuple):
    name: str
    key: str


class Recipe(NamedTuple):
    """One of a visitor's own tokenizers: files, or a shared one as `base`, and what to assume."""

    files: tuple[FileKey, ...] = ()
    base: str | None = None
    assume: tuple[tuple[str, str], ...] = ()
    name: str = ""  # for people


@dataclass(frozen=True)
class Request:
    page: str
    state: State = field(default_factory=dict)
    action: str | None = None  # None asks for the view
    arguments: State = field(default_factory=dict)
    own: dict[str, Recipe] = field(default_factory=dict)  # those that the request names
    visitor: str = ""  # a secret that the browser keeps, and that its files belong to
    waiter: str = ""  # one tab's view, or one action
    held: tuple[str, ...] = ()  # the stamps of the parts that the browser has
    lost: tuple[str, ...] = ()  # the keys of files that the browser was asked for, and lacks
    retry: bool = False  # start failed jobs again
    cancel: bool = False  # start no job, and wait for none
    stopped: tuple[str, ...] = ()  # the marks of jobs that were cancelled, and are to stay so


def _text(value: object) -> str:
    """A browser's string may hold half of a surrogate pair, which is no character."""
    if not isinstance(value, str):
        raise TypeError
    return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _state(value: Any) -> State:
    return {name: [_text(text) for text in texts] for name, texts in value.items()}


def _recipe(value: Any) -> Recipe:
    return Recipe(
        tuple(FileKey(_text(file["name"]), _text(file["key"])) for file in value["files"]),
        _text(value["base"]) if value.get("base") else None,
        tuple(sorted((key, _text(answer)) for key, answer in value["assume"].items())),
        _text(value.get("name", "")),
    )


def read_request(body: bytes) -> tuple[Request, dict[str, bytes]]:
    """The request, and the files that came with it by their keys."""
    start = body.find(b"\n") + 1
    try:
        sent = json.loads(body[:start])
        files = {}
        for key, size in sent.get("files", []):
            if not 0 <= size <= min(MAX_FILE_BYTES, len(body) - start):
                raise ValueError
            files[_text(key)] = body[start : start + size]
            start += size
        request = Request(
            page=_text(sent["page"]),
            state=_state(sent.get("state", {})),
            action=_text(sent["action"]) if sent.get("action") else None,
            arguments=_state(sent.get("arguments", {})),
            own={_text(name): _recipe(each) for name, each in sent.get("own", {}).items()},
            visitor=_text(sent["visitor"]),
            waiter=_text(sent["waiter"]),
            held=tuple(map(_text, sent.get("held", []))),
            lost=tuple(map(_text, sent.get("lost", []))),
            retry=bool(sent.get("retry")),
            cancel=bool(sent.get("cancel")),
            stopped=tuple(map(_text, sent.get("stopped", []))),
        )
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise BadRequest from None
    return request, files
