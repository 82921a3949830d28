"""What the Train page trains on, and some setups to start from."""

from dataclasses import dataclass
from importlib.resources import files
from typing import NamedTuple

from viz.loading.byte_splits import PATTERNS

MODEL_NAMES = {"bpe": "BPE", "wordpiece": "WordPiece", "unigram": "Unigram"}
MODELS = tuple(MODEL_NAMES)


@dataclass(frozen=True)
class Setup:
    """How to train. Only BPE reads `symbols`, `suffix` and `ties`, and only Unigram `size`."""

    form: str = "text"  # or "counts", for a corpus that lists words and their counts
    model: str = "bpe"
    merges: int = 10
    size: int | None = None  # None suits the size to the corpus
    split: str = "whitespace"
    symbols: str = "characters"
    suffix: str = ""
    special: tuple[str, ...] = ()
    ties: str | None = None  # None is "first" for training, and any rule for a review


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

# How the usual courses and tools train BPE, to check a student's merges by.
COURSES = {
    "Stanford CS336": Setup(
        split="gpt2", symbols="bytes", special=("<|endoftext|>",), ties="greatest"
    ),
    "minbpe: BasicTokenizer": Setup(split="none", symbols="bytes", ties="first"),
    "minbpe: RegexTokenizer": Setup(split=PATTERNS["cl100k"], symbols="bytes", ties="first"),
    "Hugging Face course": Setup(split="gpt2", symbols="bytes", ties="first"),
    "subword-nmt": Setup(suffix="</w>", ties="greatest"),
}
