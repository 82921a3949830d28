"""Checking a training file, beside a loop over Transformers' `apply_chat_template`."""

import json
import tempfile
import time
from itertools import cycle
from pathlib import Path

from transformers import AutoTokenizer

import viz
from benchmarks.chat import MODELS
from benchmarks.report import Row
from benchmarks.texts import paragraphs
from benchmarks.timing import peak_bytes

ROWS = 10_000


def write_rows(path: Path, count: int) -> None:
    texts = cycle(paragraphs())
    with path.open("w", encoding="utf-8") as file:
        for _ in range(count):
            turns = [{"role": role, "content": next(texts)} for role in ("user", "assistant") * 2]
            print(json.dumps({"messages": turns}), file=file)


def with_transformers(reference, path: Path) -> int:
    has_tag = (
        "generation -%}" in reference.chat_template or "generation %}" in reference.chat_template
    )
    tokens = 0
    with path.open(encoding="utf-8") as file:
        for line in file:
            messages = json.loads(line)["messages"]
            encoded = reference.apply_chat_template(messages, return_assistant_tokens_mask=has_tag)
            tokens += len(encoded["input_ids"])
    return tokens


def timed(run, *arguments):
    """By the clock on the wall, as our templates run in another process."""
    began = time.perf_counter()
    return run(*arguments), time.perf_counter() - began


def measure():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rows.jsonl")
        write_rows(path, ROWS)
        for title, name in MODELS.items():
            tokenizer = viz.load(name, assume={"reader": "transformers"} if "LM2" in name else None)
            table, ours = timed(viz.check_chats, tokenizer, path)
            tokens, theirs = timed(with_transformers, AutoTokenizer.from_pretrained(name), path)
            assert table.tokens.sum() == tokens
            yield Row(
                f"Check {ROWS:,} conversations ({path.stat().st_size / 1e6:.0f} MB), {title}",
                f"{ours:.1f} s",
                f"{theirs:.1f} s (Transformers' loop)",
                ours / theirs,
            )
        peaks = []
        for count in (ROWS // 2, ROWS // 10):
            write_rows(path, count)
            peaks.append(peak_bytes(lambda: viz.check_chats(tokenizer, path)) / 1e6)
        large, small = peaks
        measure = f"Check {ROWS // 2:,} conversations: memory"
        yield Row(measure, f"{large:.1f} MB", f"{small:.1f} MB (a fifth of them)", large / small)
