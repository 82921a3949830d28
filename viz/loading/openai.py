"""OpenAI's encodings, by their own names or their models'.

tiktoken knows the names, and downloads, checks and caches the ranks. It encodes nothing here.
"""

import re
from concurrent.futures import Future
from threading import Lock, Thread
from typing import Any

from viz.core.byte_alphabet import spell
from viz.core.errors import TokenizerError
from viz.loading.byte_splits import byte_level_from_tiktoken
from viz.loading.loaded import Loaded
from viz.loading.model_settings import ModelSettings
from viz.loading.ranks import MERGES_NOTE, rank_document

WAIT_SECONDS = 10.0

# tiktoken matches a model by the start of its name, which a path or a Hub id could share.
_NAME = re.compile(r"(?!.*\.(json|txt|tiktoken|model|gguf)$)[a-z0-9][a-z0-9_.:-]{0,119}")
_downloads: dict[str, Future[dict[str, Any]]] = {}  # those under way, by encoding
_lock = Lock()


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
    definition = _definition(name, encoding)
    listed = definition["mergeable_ranks"]
    ranks = {spell(token): listed[token] for token in sorted(listed, key=listed.get)}
    special = definition["special_tokens"]
    document = rank_document(ranks, special, byte_level_from_tiktoken(definition["pat_str"]))
    notes = [f"This is OpenAI's {encoding}, with every special token allowed in the text."]
    settings = ModelSettings({"eos": "<|endoftext|>"})
    return Loaded.from_document(name, document, [*notes, MERGES_NOTE], settings)


def _definition(name: str, encoding: str) -> dict[str, Any]:
    """tiktoken sets no time limit on a download, so it runs in a thread that we can leave."""
    from requests import RequestException

    with _lock:
        if not (download := _downloads.get(encoding)):
            download = _downloads[encoding] = Future()
            Thread(target=_download, args=(encoding, download), daemon=True).start()
    try:
        return download.result(WAIT_SECONDS)
    except TimeoutError:
        problem = (
            f"{encoding} did not arrive from OpenAI in {WAIT_SECONDS:g} s; you may be offline. "
            f"On a slow line, try again, or first run tiktoken.get_encoding('{encoding}')"
        )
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


def _download(encoding: str, download: Future[dict[str, Any]]) -> None:
    from tiktoken_ext.openai_public import ENCODING_CONSTRUCTORS

    try:
        try:
            definition = ENCODING_CONSTRUCTORS[encoding]()
        finally:
            with _lock:
                del _downloads[encoding]
    except Exception as error:
        download.set_exception(error)
    else:
        download.set_result(definition)
