"""OpenAI's encodings, by their own names or their models'.

tiktoken knows the names, and downloads and checks the ranks. It encodes nothing here. Unless it is
told where, it keeps them in the temporary folder, so a copy goes into the user's own cache.
"""

import json
import os
import re
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Lock, Thread
from typing import Any, NamedTuple

from viz.core.byte_alphabet import spell
from viz.core.errors import TokenizerError
from viz.loading.byte_splits import byte_level_from_tiktoken
from viz.loading.loaded import Loaded, Origin
from viz.loading.model_settings import ModelSettings
from viz.loading.ranks import MERGES_NOTE, rank_document
from viz.loading.replacing import replace_files

HOST = "https://openaipublic.blob.core.windows.net/"
WAIT_SECONDS = 5.0  # for the download, and then as long for a sign of life from its host
SLOW_SECONDS = 300.0  # for the download, once the host has answered

_STOP_TOKENS = ("<|return|>", "<|call|>")  # with which gpt-oss ends a reply or a tool call
# tiktoken takes a listed word whole. In these encodings, merging builds every token from its
# bytes, so the ids are the same without that shortcut, and the player has merges to show.
_BUILT_BY_MERGING = ("cl100k_base", "o200k_base", "o200k_harmony")
# tiktoken matches a model by the start of its name, which a path or a Hub id could share.
_NAME = re.compile(r"(?!.*\.(json|txt|tiktoken|model|gguf)$)[a-z0-9][a-z0-9_.:-]{0,119}")
_downloads: dict[str, Future[Any]] = {}  # those under way, by encoding
_lock = Lock()


class _Definition(NamedTuple):
    pattern: str
    special: dict[str, int]
    ranks: dict[str, int]  # spelled in the byte alphabet, in order


def encoding_for(name: str) -> str | None:
    """The encoding that a model's or an encoding's name means, in any letter case."""
    name = name.lower()
    if name == "gpt2" or not _NAME.fullmatch(name):  # "gpt2" is a Hub id
        return None
    import tiktoken
    from tiktoken_ext.openai_public import ENCODING_CONSTRUCTORS  # type: ignore[import-untyped]

    try:
        return name if name in ENCODING_CONSTRUCTORS else tiktoken.encoding_name_for_model(name)
    except KeyError:
        return None


def load_encoding(name: str, encoding: str) -> Loaded:
    pattern, special, ranks = _definition(name, encoding)
    document = rank_document(ranks, special, byte_level_from_tiktoken(pattern))
    document["model"]["ignore_merges"] = encoding not in _BUILT_BY_MERGING
    notes = [f"This is OpenAI's {encoding}, with every special token allowed in the text."]
    stops = tuple(token for token in _STOP_TOKENS if token in special)
    settings = ModelSettings({"eos": "<|endoftext|>"}, stop_tokens=stops, openai_encoding=encoding)
    loaded = Loaded.from_document(name, document, [*notes, MERGES_NOTE], settings)
    return replace(loaded, origin=Origin("rank_file"))


def _definition(name: str, encoding: str) -> _Definition:
    copy = _place_of_copy(encoding)
    if copy:
        with suppress(OSError, ValueError, TypeError):  # there is none yet, or it is damaged
            return _Definition(**json.loads(copy.read_bytes()))
    found = _from_tiktoken(name, encoding)
    listed = found["mergeable_ranks"]
    ranks = {spell(token): listed[token] for token in sorted(listed, key=listed.get)}
    definition = _Definition(found["pat_str"], found["special_tokens"], ranks)
    if copy:
        with suppress(OSError):  # it is downloaded again next time
            replace_files({copy: json.dumps(definition._asdict(), ensure_ascii=False).encode()})
    return definition


def _place_of_copy(encoding: str) -> Path | None:
    if os.environ.keys() & {"TIKTOKEN_CACHE_DIR", "DATA_GYM_CACHE_DIR"}:
        return None
    cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    return Path(cache, "tokentrace", f"{encoding}.json")


def _from_tiktoken(name: str, encoding: str) -> dict[str, Any]:
    from requests.exceptions import InvalidSchema, RequestException

    try:
        return _download(encoding)
    except TimeoutError:
        problem = (
            f"{encoding} did not arrive from OpenAI in {SLOW_SECONDS:g} s. "
            f"Try again, or first run tiktoken.get_encoding('{encoding}')"
        )
    except InvalidSchema:  # as requests reports it; the address itself is a plain https one
        problem = "the proxy is a SOCKS one, which needs the Python package PySocks"
    except RequestException as error:
        problem = (
            f"cannot reach OpenAI to download {encoding}; you may be offline"
            if error.response is None
            else f"the download of {encoding} was refused (status {error.response.status_code})"
        )
    except OSError as error:
        problem = f"tiktoken's cache cannot be used: {error.strerror}"
    except ValueError:
        problem = f"the download of {encoding} was damaged; try again"
    raise TokenizerError(f"{name}: {problem}")


def _download(encoding: str) -> dict[str, Any]:
    """tiktoken reports no progress, so a request of our own tells a slow line from a dead one."""
    import requests
    from tiktoken_ext.openai_public import ENCODING_CONSTRUCTORS

    with _lock:
        if encoding not in _downloads:
            _downloads[encoding] = _in_thread(ENCODING_CONSTRUCTORS[encoding])
        download = _downloads[encoding]
    try:
        if not wait([download], WAIT_SECONDS).done:
            answer = _in_thread(partial(requests.head, HOST, timeout=WAIT_SECONDS))
            reached = wait([answer], WAIT_SECONDS).done and not answer.exception()
            if not reached and not download.done():
                raise requests.ConnectionError
        definition: dict[str, Any] = download.result(SLOW_SECONDS)
        return definition
    finally:
        with _lock:  # so that the next try does not wait for a connection that has died
            _downloads.pop(encoding, None)


def _in_thread(function: Callable[[], object]) -> Future[Any]:
    """tiktoken sets no time limit, and an executor's thread would keep Python from exiting."""
    future: Future[Any] = Future()

    def run() -> None:
        try:
            future.set_result(function())
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return future
