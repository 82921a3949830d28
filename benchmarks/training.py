"""Training speed, beside the trainer in Hugging Face's `tokenizers`.

Run it with `python -m benchmarks.training`.
"""

import ast
import sysconfig
import timeit
from pathlib import Path

from tokenizers import Tokenizer, models, pre_tokenizers, trainers

from viz.analysis.training import train

SIZE = 1_000_000
MERGES = 1_000
TARGET = 5


def english() -> str:
    """A megabyte of the standard library's docstrings."""
    library = Path(sysconfig.get_path("stdlib"))
    documented = (ast.Module, ast.ClassDef, ast.FunctionDef)
    text = b""
    for path in sorted(library.glob("*.py")) + sorted(library.glob("[a-s]*/*.py")):
        nodes = [n for n in ast.walk(ast.parse(path.read_bytes())) if isinstance(n, documented)]
        text += "".join(f"{doc}\n" for doc in map(ast.get_docstring, nodes) if doc).encode()
        if len(text) >= SIZE:
            return text[:SIZE].decode(errors="ignore")
    raise SystemExit(f"{library} has only {len(text):,} bytes of docstrings")


def compare(text: str, split: str, symbols: str) -> tuple[float, float]:
    """The best of three runs, in seconds: ours, then the library's."""
    lines = text.splitlines(keepends=True)  # so that the library can use every core

    def library() -> None:
        tokenizer = Tokenizer(models.BPE())
        if symbols == "bytes":
            tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
            alphabet = pre_tokenizers.ByteLevel.alphabet()
        else:
            tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
            alphabet = [character for character in set(text) if not character.isspace()]
        size = len(alphabet) + MERGES
        trainer = trainers.BpeTrainer(
            vocab_size=size, initial_alphabet=alphabet, show_progress=False
        )
        tokenizer.train_from_iterator(lines, trainer)
        assert tokenizer.get_vocab_size() == size

    def ours() -> None:
        assert len(train(text, MERGES, split, symbols).steps) == MERGES

    first, second = (
        min(timeit.repeat(run, "gc.enable()", repeat=3, number=1)) for run in (ours, library)
    )
    return first, second


def measure() -> list[dict[str, object]]:
    text = english()
    rows: list[dict[str, object]] = []
    for split, symbols in (("whitespace", "characters"), ("gpt2", "bytes")):
        ours, beside = compare(text, split, symbols)
        rows.append(
            {
                "measure": f"Train {MERGES:,} merges on 1 MB ({symbols}, {split} split)",
                "ours": f"{ours:.2f} s",
                "beside": f"{beside:.2f} s (tokenizers)",
                "ratio": round(ours / beside, 2),
                "target": TARGET,
            }
        )
    return rows


if __name__ == "__main__":
    for row in measure():
        print(", ".join(f"{key}: {value}" for key, value in row.items()))
