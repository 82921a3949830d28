"""Loading today's large vocabularies through to the first trace, beside `tokenizers`."""

import os
import tempfile
from functools import partial
from pathlib import Path

from tokenizers import Tokenizer

import viz
from benchmarks.library import encode, row, trace
from benchmarks.report import Row
from benchmarks.timing import best_seconds
from tests.real_files import real_file
from viz.loading import load
from viz.saving.export import to_json

TEXT = "The other thing"
FILES = {
    "Llama 3's rank file": "llama3/tokenizer.model",
    "Llama 3's GGUF": "gguf/ggml-vocab-llama-bpe.gguf",
    "Gemma 4's GGUF": "gguf/ggml-vocab-gemma-4.gguf",
    "Mistral's SentencePiece model": "sentencepiece/tokenizer.model.v1",
}


def loading(name: str, source: str | Path) -> Row:
    """The library loads the tokenizer.json that we save, which has the same vocabulary."""
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "tokenizer.json")
        saved.write_text(to_json(load(source).pipeline), "utf-8")
        jobs = [
            lambda _: (t := viz.load(source), trace(TEXT, t)),
            lambda _: (t := Tokenizer.from_file(str(saved)), encode(TEXT, t)),
        ]
        rounds = [list(map(partial(best_seconds, repeats=1), jobs)) for _ in range(3)]
    ours, beside = map(min, zip(*rounds, strict=True))
    return row(f"Load {name}, to the first trace", ours, beside, "tokenizers 0.23.3")


def measure() -> list[Row]:
    os.environ["TIKTOKEN_CACHE_DIR"] = str(real_file("tiktoken-cache"))
    files = {name: real_file(path) for name, path in FILES.items()}
    return [loading(name, source) for name, source in {"o200k": "o200k_base", **files}.items()]
