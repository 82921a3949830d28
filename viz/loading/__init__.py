"""From a bundled name, a file, pasted text or a Hub id to a checked tokenizer."""

import json
from os import PathLike
from pathlib import Path

from viz.core.pipeline import Pipeline
from viz.loading.bundled import BUNDLED, bundled_path
from viz.loading.loaded import Loaded

__all__ = ["Loaded", "load", "loads"]


def loads(data: str | bytes, name: str = "tokenizer") -> Loaded:
    document = json.loads(data)
    notes: tuple[str, ...] = ()
    if "char_to_idx" in document:
        model = {"type": "BPE", "vocab": document["char_to_idx"], "merges": []}
        document = {"version": "1.0", "model": model, "decoder": {"type": "Fuse"}}
        notes = (
            "The file does not say how text is split. Assumed: one token per character.",
            "The file names no unknown token. Assumed: a character that is not listed is dropped.",
        )
    return Loaded(name, Pipeline(document), notes)


def load(source: str | PathLike[str]) -> Loaded:
    if isinstance(source, str) and source in BUNDLED:
        return loads(bundled_path(source).read_bytes(), source)
    if isinstance(source, str) and not Path(source).exists():
        from huggingface_hub import hf_hub_download

        return loads(Path(hf_hub_download(source, "tokenizer.json")).read_bytes(), source)
    return loads(Path(source).read_bytes(), Path(source).name)
