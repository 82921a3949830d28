"""What the Train page trains on, and some setups to start from."""

from dataclasses import dataclass
from importlib.resources import files
from typing import NamedTuple

MODELS = ("bpe", "wordpiece", "unigram")


@dataclass(frozen=True)
class Setup:
    """How to train. Only BPE reads `symbols` and `suffix`, and only Unigram reads `size`."""

    form: str = "text"  # or "counts", for a corpus that lists words and their counts
    model: str = "bpe"
    merges: int = 10
    size: int | None = None  # None suits the size to the corpus
    split: str = "whitespace"
    symbols: str = "characters"
    suffix: str = ""
    special: tuple[str, ...] = ()


class Preset(NamedTuple):
    label: str
    corpus: str
    setup: Setup
    sentence: str  # to test the tokenizer on
    base: str = ""  # the tokenizer to extend


# Model-written, as is spanish.txt.
_STORY = (
    "The baker and the teacher walked to the station in the rain. The teacher was thinking about "
    "the morning, and the baker was thinking about nothing. Then the train came in, and they "
    "stopped thinking and started running."
)
_SPANISH = (files("viz.analysis.training") / "spanish.txt").read_text("utf-8").strip()

DEFAULT = "hug"

PRESETS = {
    "hug": Preset(
        "Hugging Face course: hug, pug, pun",
        "hug 10, pug 5, pun 12, bun 4, hugs 5",
        Setup("counts", merges=7),
        "bug hugs mug",
    ),
    "sennrich": Preset(
        "Sennrich et al.: low, lower, newest",
        "low 5, lower 2, newest 6, widest 3",
        Setup("counts", merges=11, suffix="</w>"),
        "lowest newer",
    ),
    "overlap": Preset(
        "Overlapping pairs: aaabdaaabac",
        "aaabdaaabac",
        Setup(merges=3, split="none"),
        "aaaaab",
    ),
    "story": Preset(
        "A story, split as GPT-2 does it",
        _STORY,
        Setup(merges=40, split="gpt2", symbols="bytes"),
        "The other thing at the café",
    ),
    "spanish": Preset(
        "Teach an English tokenizer Spanish",
        _SPANISH,
        Setup(merges=120, split="gpt2"),
        "Los niños están en la estación",
        base="quark-0.5m",
    ),
}
