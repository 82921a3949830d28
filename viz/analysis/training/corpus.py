"""From a text or word counts to the words that training starts from."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral

import regex

from viz.core.byte_alphabet import spell
from viz.core.errors import TokenizerError, quote
from viz.core.pre_tokenizers import GPT2_WORDS, WhitespaceSplit

MAX_BYTES = 5 * 2**20
MAX_COUNT = 10**12
MAX_SUFFIX = 16

SPLITS = {
    "whitespace": WhitespaceSplit.words,
    "gpt2": GPT2_WORDS,
    "none": regex.compile(r".+", regex.DOTALL),
}
SYMBOLS = ("characters", "bytes")


@dataclass(frozen=True)
class Scheme:
    """How a text becomes words, and a word its first symbols."""

    split: str
    symbols: str
    suffix: str

    def __post_init__(self) -> None:
        _check_choice("split", self.split, tuple(SPLITS))
        _check_choice("symbols", self.symbols, SYMBOLS)
        suffix = self.suffix
        if not (isinstance(suffix, str) and suffix.isprintable() and len(suffix) <= MAX_SUFFIX):
            raise TokenizerError(
                f"the end-of-word suffix must be up to {MAX_SUFFIX} printable characters, "
                f"not {quote(suffix)}"
            )

    def spell(self, word: str) -> str:
        """The word with one character for each symbol."""
        return spell(word.encode()) if self.symbols == "bytes" else word

    def start(self, word: str) -> list[str]:
        symbols = list(self.spell(word))
        symbols[-1] += self.suffix
        return symbols


def _check_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        listed = ", ".join(map(repr, choices))
        raise TokenizerError(f"{name} must be one of {listed}, not {quote(value)}")


def count_words(corpus: str | Mapping[str, int], scheme: Scheme) -> Counter[str]:
    """How often each word occurs, in the order in which they are first met.

    The keys of word counts are split like any text, as the finished tokenizer will split them.
    """
    texts = {corpus: 1} if isinstance(corpus, str) else corpus
    _check_corpus(texts)
    find_words = SPLITS[scheme.split].findall
    words: Counter[str] = Counter()
    for text, count in texts.items():
        if count:
            for word in find_words(text):
                words[word] += int(count)
    if scheme.suffix:
        _check_suffix(words, scheme)
    return words


def _check_corpus(texts: Mapping[str, int]) -> None:
    if not isinstance(texts, Mapping):
        raise TokenizerError(
            f"the corpus must be a text or a dict of word counts, not {type(texts).__name__}"
        )
    size = 0
    for text, count in texts.items():
        if not isinstance(text, str):
            raise TokenizerError(f"each word must be a string, not {quote(text)}")
        if isinstance(count, bool) or not (isinstance(count, Integral) and 0 <= count <= MAX_COUNT):
            raise TokenizerError(
                f"the count of {quote(text)} must be a whole number from 0 to {MAX_COUNT:,}, "
                f"not {quote(count)}"
            )
        try:
            size += len(text[: MAX_BYTES + 1].encode())
        except UnicodeEncodeError as error:
            code = f"U+{ord(text[error.start]):04X}"
            raise TokenizerError(f"the corpus has a lone surrogate, {code}") from None
        if size > MAX_BYTES:
            raise TokenizerError(f"the corpus is over the limit of {MAX_BYTES // 2**20} MB")


def _check_suffix(words: Counter[str], scheme: Scheme) -> None:
    """Refuse a suffix that the words themselves spell.

    Only then could two merges make the same token: `a` + `_` and an `a` that ends a word are both
    `a_`. A tokenizer.json could not tell them apart, when merging or when decoding. Otherwise a
    stretch of symbols merges the same way wherever it stands, so each token is made just once.
    """
    for word in words:
        spelled = scheme.spell(word)
        if (spelled + scheme.suffix).index(scheme.suffix) < len(spelled):
            raise TokenizerError(
                f"the end-of-word suffix {quote(scheme.suffix)} could be mistaken for part of the "
                f"word {quote(word)}: choose a suffix that the corpus does not use"
            )
