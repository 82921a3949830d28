"""Training speed, beside the trainer in Hugging Face's `tokenizers`, which uses every core,
and a review's speed beside training."""

import sysconfig
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from tokenizers import Tokenizer, models, pre_tokenizers, trainers

from benchmarks.report import Row
from benchmarks.texts import docstrings
from viz.analysis.training import train
from viz.analysis.training.bpe.ties import TIE_RULES
from viz.analysis.training.review import check_merges

LARGE = 100_000_000
REVIEWED_BYTES, REVIEWED_MERGES = 5_000_000, 10_000


def write_sources(corpus: Path, size: int) -> None:
    """Real text of this size: the Python files of the installed packages."""
    with corpus.open("wb") as file:
        for path in sorted(Path(sysconfig.get_path("purelib")).rglob("*.py")):
            file.write(path.read_text("utf-8", errors="replace").replace("\0", "").encode())
            if file.tell() >= size:
                return
    raise SystemExit(f"the installed packages have under {size:,} bytes of source")


def with_library(corpus: Path, merges: int, split: str, alphabet: list[str]) -> None:
    tokenizer = Tokenizer(models.BPE())
    if split == "gpt2":
        tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    else:
        tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    size = len(alphabet) + merges
    trainer = trainers.BpeTrainer(vocab_size=size, initial_alphabet=alphabet, show_progress=False)
    tokenizer.train([str(corpus)], trainer)
    assert tokenizer.get_vocab_size() == size


def best(run: Callable[[], None], repeats: int) -> float:
    """By the clock on the wall, as the library works on several threads."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        run()
        times.append(time.perf_counter() - began)
    return min(times)


def compare(corpus: Path, merges: int, split: str, repeats: int) -> Row:
    if split == "gpt2":
        symbols, alphabet = "bytes", pre_tokenizers.ByteLevel.alphabet()
    else:
        symbols, alphabet = "characters", list(set("".join(corpus.read_text("utf-8").split())))

    def with_ours() -> None:
        assert len(train(corpus, merges, split, symbols).steps) == merges

    ours = best(with_ours, repeats)
    beside = best(lambda: with_library(corpus, merges, split, alphabet), repeats)
    name = f"Train {merges:,} merges on {corpus.stat().st_size / 1e6:.0f} MB, {symbols}"
    times = f"{ours:.2f} s", f"{beside:.2f} s (tokenizers 0.23.3)"
    return Row(name, *times, ours / beside)


def review(text: str, ties: str) -> Row:
    """A list that is all right, checked with no rule given, so that every rule is tried."""
    run = train(text, REVIEWED_MERGES, "gpt2", "bytes", ties=ties)
    merges = [(step.left, step.right) for step in run.steps]

    def training() -> None:
        train(text, REVIEWED_MERGES, "gpt2", "bytes", ties=ties)

    def checking() -> None:
        assert ties in check_merges(merges, text, "gpt2", "bytes").ties

    ours, beside = best(checking, 3), best(training, 3)
    name = f"Check {len(merges):,} merges on {len(text.encode()) / 1e6:.0f} MB, ties {ties}"
    return Row(name, f"{ours:.2f} s", f"{beside:.2f} s (training)", ours / beside)


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder) / "corpus.txt"
        corpus.write_text(docstrings(), "utf-8")
        for split in ("whitespace", "gpt2"):
            yield compare(corpus, 1_000, split, repeats=3)
        write_sources(corpus, REVIEWED_BYTES)
        for ties in TIE_RULES:
            yield review(corpus.read_text("utf-8"), ties)
        write_sources(corpus, LARGE)
        for split in ("whitespace", "gpt2"):
            yield compare(corpus, 64_000, split, repeats=1)
