"""The tokenizers that come with tokentrace."""

from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

DEFAULT = "quark-0.5m"


@dataclass(frozen=True)
class Bundled:
    title: str
    description: str
    examples: dict[str, str]  # by label; the page opens on the first


GENERAL_EXAMPLES = {
    "words": "The other thing is unbelievably simple.",
    "emoji": "Nice 👍 café 👩‍🔬",
    "numbers": "In 2024 we sold 1000000 units at $19.99",
    "code": 'def greet(name):\n\treturn f"<b>{name}</b>"',
    "languages": "Hello مرحبا नमस्ते 你好 Привет",
}

BUNDLED = {
    "quark-0.5m": Bundled(
        "Quark, a small BPE",
        "GPT-2's design at a size that you can read through, trained on English.",
        GENERAL_EXAMPLES | {"words": "The other thing"},
    ),
    "small-wordpiece": Bundled(
        "Small WordPiece",
        "BERT's design, trained on a few pages of English. It drops capitals and accents.",
        GENERAL_EXAMPLES | {"words": "Unkindly teachers are tokenizing"},
    ),
    "small-unigram": Bundled(
        "Small Unigram",
        "SentencePiece's design, trained on a few pages of English. Bytes cover the rest.",
        GENERAL_EXAMPLES | {"words": "Unkindly teachers are tokenizing"},
    ),
    "tiny-bpe": Bundled(
        "Tiny BPE",
        "Eight merges that build two words. Two bytes are missing, so some characters break.",
        {
            "merges": "input label",
            "lost byte": "Good 👍",
            "lost letter": "Андрей",
            "special tokens": "label</s><pad>",
        },
    ),
    "tifinagh-letters": Bundled(
        "Tifinagh letters",
        "One token per letter of Tifinagh, the script of the Amazigh languages.",
        {
            "greeting": "ⴰⵣⵓⵍ ⴼⵍⵍⴰⵡⵏ",
            "two-part letter": "ⴰⵣⴳⴳⵯⴰⵖ",
            "unknown": "ⴰⵣⵓⵍ hi",
            "newlines": "ⴰ\nⴱ\n\nⴳ",
        },
    ),
    "letters-and-numbers": Bundled(
        "Letters and numbers",
        "Knows single letters and the numbers 0 to 150. Every other word is unknown.",
        {
            "known": "A b Ç 7 | 42 ?",
            "unknown": "a cat 150 151",
            "underscore": "x_y",
        },
    ),
    "latin1-characters": Bundled(
        "Latin-1 characters",
        "A plain character map with no unknown token: any other character is dropped.",
        {
            "accents": "Déjà vu, señor!",
            "dropped": "OÙ? 5 € 👍",
        },
    ),
}


def bundled_path(name: str) -> Path:
    # A wheel carries the files inside the package; a checkout has them beside it.
    package = Path(str(files("viz")))
    folder = package / "data" if (package / "data").is_dir() else package.parent / "tokenizers"
    return folder / f"{name}.json"
