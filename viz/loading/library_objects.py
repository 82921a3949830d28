"""Tokenizers that a program already holds. They are known by their methods, not their classes,
so neither `tokenizers` nor Transformers is imported."""

import copy
import json
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from viz.core.errors import TokenizerError, quote
from viz.core.pipeline import Pipeline
from viz.loading import families
from viz.loading.files import File, Source, one_line
from viz.loading.folder import READER, auto_tokenizer, examples
from viz.loading.loaded import Loaded
from viz.loading.model_settings import ModelSettings
from viz.loading.paths import read_path
from viz.loading.reading import read

_CLEAN_UP_BPE = "clean_up_tokenization_spaces_for_bpe_even_though_it_will_corrupt_output"


def from_object(source: Any) -> Loaded | None:
    """A copy of a `tokenizers.Tokenizer` or a Transformers tokenizer. None for anything else."""
    if isinstance(source, type):  # a class has the methods too
        return None
    if _has(source, "to_str", "encode_batch"):
        return _from_tokenizers(source, type(source).__name__)
    if _has(source, "save_pretrained", "convert_tokens_to_ids"):
        return _from_transformers(source)
    return None


def _has(source: object, *methods: str) -> bool:
    return all(callable(getattr(source, method, None)) for method in methods)


def _from_tokenizers(source: Any, name: str) -> Loaded:
    text = _call(source, source.to_str)
    loaded = read(Source(File("", text)), name)
    if getattr(source, "encode_special_tokens", False):
        return replace(loaded, pipeline=_splitting_special(loaded.pipeline))
    return loaded


def _from_transformers(source: Any) -> Loaded:
    name = one_line(str(getattr(source, "name_or_path", "") or type(source).__name__))
    if backend := getattr(source, "backend_tokenizer", None):
        loaded = _from_backend(source, backend, name)
    else:  # a tokenizer in plain Python, which only its files describe
        with TemporaryDirectory() as folder:
            _call(source, lambda: source.save_pretrained(folder))
            loaded = _read_saved(source, folder, name)
    _check_agreement(source, loaded.pipeline)
    return replace(
        loaded, assumptions=(), source=None, python_advice=(), settings=_settings(source)
    )


def _from_backend(source: Any, backend: Any, name: str) -> Loaded:
    # Transformers sets truncation and padding anew for each call, and they are off by default.
    document = json.loads(_call(source, backend.to_str)) | {"truncation": None, "padding": None}
    pipeline = Pipeline(document)
    if getattr(source, "split_special_tokens", False):
        pipeline = _splitting_special(pipeline)
    decoder = document["decoder"]
    if type(source).__name__.startswith("CLIPTokenizer"):  # it wraps its decoder in Python
        decoder = families.clip()["decoder"]
    # Before it had the second switch, Transformers cleaned up after BPE too.
    if getattr(source, "clean_up_tokenization_spaces", False) and (
        pipeline.model.name != "BPE" or getattr(source, _CLEAN_UP_BPE, True)
    ):
        decoder = auto_tokenizer.cleaning_up(decoder)
    return Loaded(name, pipeline.replace(decoder=decoder))


def _read_saved(source: object, folder: str, name: str) -> Loaded:
    try:
        return read(read_path(Path(folder)), name, {READER: "transformers"})
    except TokenizerError as error:
        raise TokenizerError(f"{type(source).__name__} cannot be traced: {error}") from None


def _splitting_special(pipeline: Pipeline) -> Pipeline:
    entries = pipeline.document.get("added_tokens") or []
    return pipeline.replace(added_tokens=auto_tokenizer.never_sought(entries))


def _call(source: object, method: Callable[[], Any]) -> Any:
    try:
        return method()
    except Exception as error:  # `tokenizers` raises no narrower kind
        problem = one_line(str(error), 200)
        raise TokenizerError(f"{type(source).__name__} cannot be traced: {problem}") from error


def _check_agreement(source: Any, pipeline: Pipeline) -> None:
    """A class may do more in Python than its files say."""
    # Encoding would switch the object's stored truncation and padding off.
    source = _call(source, lambda: copy.deepcopy(source)) if _keeps_lengths(source) else source
    for text in examples.texts_for(pipeline, pipeline) if not pipeline.model.dropout else ():
        try:
            ours = pipeline.encode(text)
        except TokenizerError:
            continue
        if ours != list(_call(source, partial(source.encode, text))):
            raise TokenizerError(
                f"{type(source).__name__} cannot be traced: it runs code of its own, and gives "
                f"other ids than its files for {quote(text)}"
            )


def _keeps_lengths(source: object) -> bool:
    backend = getattr(source, "backend_tokenizer", None)
    return bool(backend and (backend.truncation or backend.padding))


def _settings(source: Any) -> ModelSettings:
    named = getattr(source, "special_tokens_map", {})
    roles = {key.removesuffix("_token"): t for key, t in named.items() if isinstance(t, str)}
    templates = getattr(source, "chat_template", None) or {}
    return ModelSettings(roles, {"default": templates} if isinstance(templates, str) else templates)
