"""Loading today's large vocabularies, beside `tokenizers` on a tokenizer.json of the same."""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from tokenizers import Tokenizer

import viz
from benchmarks.library import row
from benchmarks.report import Row
from benchmarks.timing import best_seconds
from tests.real_files import real_file
from viz import loading

TARGET = 3


def compare(title: str, source: str | Path) -> Row:
    with tempfile.TemporaryDirectory() as folder:
        exported = Path(folder, "tokenizer.json")
        exported.write_text(loading.load(source).to_json(), "utf-8")
        beside = best_seconds(lambda _: Tokenizer.from_file(str(exported)), repeats=3)
    ours = best_seconds(lambda _: viz.load(source).trace("Hello world"), repeats=3)
    return row(f"Load and first trace, {title}", ours, beside, "tokenizers 0.23.3", TARGET)


def measure() -> Iterator[Row]:
    os.environ["TIKTOKEN_CACHE_DIR"] = str(real_file("tiktoken-cache"))
    yield compare("o200k by name", "o200k_base")
    yield compare("Llama 3's rank file", real_file("llama3/tokenizer.model"))
    yield compare("Gemma's GGUF", real_file("gguf/ggml-vocab-gemma-4.gguf"))
