"""Tracing and loading, beside Hugging Face's `tokenizers` and tiktoken's educational encoder."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

from huggingface_hub import hf_hub_download
from tiktoken._educational import SimpleBytePairEncoding
from tokenizers import Tokenizer

import viz
from benchmarks.report import Row
from benchmarks.texts import prose
from benchmarks.timing import peak_bytes, side_by_side
from tests.real_files import real_file
from viz.core.byte_alphabet import unspell
from viz.core.pre_tokenizers import GPT2_WORDS

REPOSITORIES = {
    "GPT-2": "openai-community/gpt2",
    "BERT": "google-bert/bert-base-uncased",
    "T5": "google-t5/t5-small",
    "XLM-R": "FacebookAI/xlm-roberta-base",
}
TRACED = ("GPT-2", "GPT-4o", "BERT", "T5")
_SCRATCH = tempfile.TemporaryDirectory()
NEWEST = "tokenizers==1.0.0"
TIME_NEWEST = """
import sys
from tokenizers import Tokenizer
from benchmarks.timing import best_seconds
text = sys.stdin.buffer.read().decode()
for path in sys.argv[1:]:
    print(best_seconds(lambda t: t.encode(text).ids, lambda: Tokenizer.from_file(path).compile()))
"""


@cache
def path_of(name: str) -> str:
    if name == "GPT-4o":  # OpenAI gives only ranks, so both sides read our tokenizer.json for them
        os.environ["TIKTOKEN_CACHE_DIR"] = str(real_file("tiktoken-cache"))
        path = Path(_SCRATCH.name) / "gpt-4o.json"
        path.write_bytes(viz.load("o200k_base").to_json().encode())
        return str(path)
    return hf_hub_download(REPOSITORIES[name], "tokenizer.json")


def trace(text: str, tokenizer: viz.Tokenizer) -> object:
    traced = tokenizer.trace(text)
    return traced, traced.ids, traced.offsets


def encode(text: str, tokenizer: Tokenizer) -> object:
    encoding = tokenizer.encode(text)
    return encoding, encoding.ids, encoding.offsets


def row(measure: str, ours: float, beside: float, other: str) -> Row:
    times = f"{ours * 1000:,.0f} ms", f"{beside * 1000:,.1f} ms ({other})"
    return Row(measure, *times, ours / beside)


def tracing(text: str) -> Iterator[Row]:
    paths = {name: path_of(name) for name in TRACED}
    ours = {}
    for name, path in paths.items():
        assert viz.load(path).trace(text).ids == Tokenizer.from_file(path).encode(text).ids
        ours[name], beside = side_by_side(
            (partial(trace, text), partial(viz.load, path)),
            (partial(encode, text), partial(Tokenizer.from_file, path)),
        )
        yield row(f"Trace 100 KB, {name}", ours[name], beside, "tokenizers 0.23.3")

    vocab = json.loads(Path(paths["GPT-2"]).read_bytes())["model"]["vocab"]
    ranks = {unspell(token): rank for token, rank in vocab.items()}
    teaching = SimpleBytePairEncoding(pat_str=GPT2_WORDS.pattern, mergeable_ranks=ranks)
    assert teaching.encode(text, visualise=None) == viz.load(paths["GPT-2"]).trace(text).ids
    again, beside = side_by_side(
        (partial(trace, text), partial(viz.load, paths["GPT-2"])),
        (partial(teaching.encode, visualise=None), lambda: text),
    )
    yield row("Trace 100 KB, GPT-2", again, beside, "tiktoken, educational")

    for name, beside in zip(paths, newest_seconds(text, list(paths.values())), strict=True):
        yield row(f"Trace 100 KB, {name}", ours[name], beside, "tokenizers 1.0.0, ids only")


def newest_seconds(text: str, paths: list[str]) -> list[float]:
    """It has the same import name as 0.23.3, so it gets a folder and a process of its own."""
    with tempfile.TemporaryDirectory() as folder:
        install = ["pip", "install", "--quiet", "--no-deps", "--target", folder, NEWEST]
        subprocess.run([sys.executable, "-m", *install], check=True)
        output = subprocess.check_output(
            [sys.executable, "-c", TIME_NEWEST, *paths],
            input=text.encode(),
            cwd=Path(__file__).parent.parent,
            env=os.environ | {"PYTHONPATH": folder},
        )
    return [float(line) for line in output.split()]


def loading(name: str) -> Row:
    path, text = partial(path_of, name), "The other thing"
    ours, beside = side_by_side(
        (lambda file: (t := viz.load(file), trace(text, t)), path),
        (lambda file: (t := Tokenizer.from_file(file), encode(text, t)), path),
    )
    return row(f"Load {name}, to the first trace", ours, beside, "tokenizers 0.23.3")


def scaling(name: str, shape: str, text: str) -> Iterator[Row]:
    load = partial(viz.load, path_of(name))
    texts = text, text[: len(text) // 10]
    measure = f"10 × the text, {shape}, {name}"
    long, short = side_by_side(*((partial(trace, part), load) for part in texts))
    yield row(f"{measure}: time", long, short, "a tenth of it")
    long, short = (peak_bytes(partial(trace, part, load())) for part in texts)
    sizes = f"{long / 1e6:.1f} MB", f"{short / 1e6:.1f} MB (a tenth of it)"
    yield Row(f"{measure}: memory", *sizes, long / short)


def measure() -> list[Row]:
    text = prose()
    word = "".join(filter(str.isalpha, text))
    return [
        *tracing(text),
        loading("GPT-2"),
        loading("XLM-R"),
        *scaling("GPT-2", "as prose", text),
        *scaling("GPT-2", "as one word", word),
        *scaling("T5", "as one word", word),
    ]
