"""What the Train page trains on, and some setups to start from."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from viz.analysis.training.loop import Training, train
from viz.analysis.training.word_counts import read_word_counts


@dataclass(frozen=True)
class Setup:
    corpus: str
    merges: int = 10
    form: str = "text"  # or "counts", for a corpus that lists words and their counts
    split: str = "whitespace"
    symbols: str = "characters"
    suffix: str = ""

    @property
    def large(self) -> bool:
        """Whether training may take much memory. A token can grow as long as the corpus."""
        return len(self.corpus) * max(self.merges, 100) > 10_000_000

    def train(self, progress: Callable[[int, int], object] | None = None) -> Training:
        corpus = read_word_counts(self.corpus) if self.form == "counts" else self.corpus
        return train(corpus, self.merges, self.split, self.symbols, self.suffix, progress)


class Preset(NamedTuple):
    label: str
    setup: Setup
    sentence: str  # to test the tokenizer on


# Model-written.
_STORY = (
    "The baker and the teacher walked to the station in the rain. The teacher was thinking about "
    "the morning, and the baker was thinking about nothing. Then the train came in, and they "
    "stopped thinking and started running."
)

DEFAULT = "hug"

PRESETS = {
    "hug": Preset(
        "Hugging Face course: hug, pug, pun",
        Setup("hug 10, pug 5, pun 12, bun 4, hugs 5", merges=7, form="counts"),
        "bug hugs mug",
    ),
    "sennrich": Preset(
        "Sennrich et al.: low, lower, newest",
        Setup("low 5, lower 2, newest 6, widest 3", merges=11, form="counts", suffix="</w>"),
        "lowest newer",
    ),
    "overlap": Preset(
        "Overlapping pairs: aaabdaaabac", Setup("aaabdaaabac", merges=3, split="none"), "aaaaab"
    ),
    "story": Preset(
        "A story, in bytes as GPT-2 does it",
        Setup(_STORY, merges=40, split="gpt2", symbols="bytes"),
        "The other thing at the café",
    ),
}
