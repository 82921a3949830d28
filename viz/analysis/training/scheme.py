"""How training cuts a text into words, and a word into its first symbols."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import regex

from viz.core.byte_alphabet import spell, unspell
from viz.core.errors import TokenizerError, quote
from viz.core.limits import budget_for
from viz.core.pre_tokenizers import GPT2_WORDS, Split, WhitespaceSplit
from viz.core.spec import Document, Spec

MAX_SUFFIX = 16

SPLITS = {
    "whitespace": WhitespaceSplit.word,
    "gpt2": GPT2_WORDS,
    "none": regex.compile(r".+", regex.DOTALL),
}
SYMBOLS = ("characters", "bytes")

_MISSPELLED_NAME = re.compile(r"[\w-]*", re.ASCII)

WordFinder = Callable[[str], list[str]]


@dataclass(frozen=True)
class Scheme:
    """`split` is a name in `SPLITS`, or a regex: each match is a word, and so is each gap."""

    split: str
    symbols: str = "characters"
    suffix: str = ""
    special_tokens: Sequence[str] = ()

    def __post_init__(self) -> None:
        split, suffix = self.split, self.suffix
        if not isinstance(split, str) or (
            split not in SPLITS and _MISSPELLED_NAME.fullmatch(split)
        ):
            listed = ", ".join(map(repr, SPLITS))
            raise TokenizerError(f"split must be one of {listed}, or a regex, not {quote(split)}")
        if self.symbols not in SYMBOLS:
            listed = ", ".join(map(repr, SYMBOLS))
            raise TokenizerError(f"symbols must be one of {listed}, not {quote(self.symbols)}")
        if not (isinstance(suffix, str) and suffix.isprintable() and len(suffix) <= MAX_SUFFIX):
            raise TokenizerError(
                f"the end-of-word suffix must be up to {MAX_SUFFIX} printable characters, "
                f"not {quote(suffix)}"
            )
        object.__setattr__(self, "special_tokens", _checked_tokens(self.special_tokens))
        self.word_finder()  # so that a bad regex is refused before the corpus is read

    def word_finder(self) -> WordFinder:
        """A function that cuts a text as the finished tokenizer will, less the special tokens."""
        find: WordFinder
        if self.split in SPLITS:
            find = partial(SPLITS[self.split].findall, concurrent=False)
        else:
            find = _regex_finder(self.split)
        if not self.special_tokens:
            return find
        longest_first = sorted(self.special_tokens, key=len, reverse=True)
        between = re.compile("|".join(map(re.escape, longest_first))).split
        return lambda text: [word for part in between(text) for word in find(part)]

    def spell(self, word: str) -> str:
        """The word with one character for each symbol."""
        return spell(word.encode()) if self.symbols == "bytes" else word

    def bytes_of(self, token: str) -> bytes:
        """The UTF-8 or the bytes that a token stands for, with its suffix if it has one."""
        if self.symbols != "bytes":
            return token.encode()
        body = token.removesuffix(self.suffix)
        return (unspell(body) or body.encode()) + token[len(body) :].encode()

    def start(self, word: str) -> list[str]:
        symbols = list(self.spell(word))
        symbols[-1] += self.suffix
        return symbols


def regex_split(pattern: str) -> Document:
    return {"type": "Split", "pattern": {"Regex": pattern}, "behavior": "Isolated", "invert": False}


@lru_cache(maxsize=8)
def _regex_finder(pattern: str) -> WordFinder:
    try:
        splitter = Split(Spec(regex_split(pattern), "split"), "Split")
    except TokenizerError as error:
        raise TokenizerError(f"split: {error.problem}") from None

    def find(text: str) -> list[str]:
        with budget_for(len(text)), splitter.running():
            return splitter.words(text)

    return find


def _checked_tokens(tokens: object) -> tuple[str, ...]:
    if isinstance(tokens, str) or not isinstance(tokens, Iterable):
        raise TokenizerError(f"special_tokens must be a list of strings, not {quote(tokens)}")
    listed = list(tokens)
    for token in listed:
        if not (isinstance(token, str) and token):
            raise TokenizerError(f"each special token must be some text, not {quote(token)}")
    return tuple(dict.fromkeys(listed))
