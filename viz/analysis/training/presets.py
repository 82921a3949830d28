"""Corpora to start from: the textbooks' examples, and a model-written story."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Preset:
    label: str
    corpus: str
    sentence: str  # to test the tokenizer on
    merges: int
    counts: bool = False  # whether the corpus lists word counts
    split: str = "whitespace"
    symbols: str = "characters"
    suffix: str = ""


_STORY = (
    "The baker and the teacher walked to the station in the rain. The teacher was thinking about "
    "the morning, and the baker was thinking about nothing. Then the train came in, and they "
    "stopped thinking and started running."
)

DEFAULT = "hug"

PRESETS = {
    "hug": Preset(
        "Hugging Face course: hug, pug, pun",
        "hug 10\npug 5\npun 12\nbun 4\nhugs 5",
        "bug hugs mug",
        merges=7,
        counts=True,
    ),
    "sennrich": Preset(
        "Sennrich et al.: low, lower, newest",
        "low 5\nlower 2\nnewest 6\nwidest 3",
        "lowest newer",
        merges=10,
        counts=True,
        suffix="</w>",
    ),
    "overlap": Preset(
        "Overlapping pairs: aaabdaaabac", "aaabdaaabac", "aaaaab", merges=3, split="none"
    ),
    "story": Preset(
        "A story, in bytes as GPT-2 does it",
        _STORY,
        "The other thing at the café",
        merges=40,
        split="gpt2",
        symbols="bytes",
    ),
}
