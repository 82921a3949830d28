"""From a corpus to the words that training starts from. Only the distinct words are kept."""

import io
from collections import Counter
from collections.abc import Mapping
from numbers import Integral, Number
from pathlib import PurePath
from typing import Any, TypeAlias, TypeGuard

from viz.analysis.corpus import CorpusSource, texts_of
from viz.analysis.training.scheme import Scheme, WordFinder
from viz.core.errors import TokenizerError, quote

# One text, word counts, or lines from any source.
TrainingCorpus: TypeAlias = "str | Mapping[str, int] | CorpusSource"

MAX_COUNT = 10**12

_TABLES = (".csv", ".tsv", ".tab", ".json", ".jsonl", ".ndjson", ".parquet")


def is_table(file_name: str) -> bool:
    return PurePath(file_name).suffix.lower() in _TABLES


def whole_text(content: bytes, file_name: str) -> str:
    """A text file as Python's `open` reads it, with every line ending as a newline."""
    try:
        return io.TextIOWrapper(io.BytesIO(content), encoding="utf-8-sig").read()
    except UnicodeDecodeError:
        raise TokenizerError(f"{quote(file_name)} is not UTF-8 text: save it as UTF-8") from None


def count_words(corpus: TrainingCorpus, scheme: Scheme) -> Counter[str]:
    """How often each word occurs, in the order in which they are first met."""
    words = count_found(corpus, scheme.word_finder())
    refuse_surrogates("".join(words), "the corpus has")
    if scheme.suffix:
        _check_suffix(words, scheme)
    return words


def refuse_surrogates(text: str, subject: str) -> None:
    try:
        text.encode()
    except UnicodeEncodeError as error:
        code = f"U+{ord(error.object[error.start]):04X}"
        raise TokenizerError(f"{subject} a lone surrogate, {code}") from None


def count_found(corpus: Any, find_words: WordFinder) -> Counter[str]:
    """The keys of word counts are split like any other text."""
    words: Counter[str] = Counter()
    if not is_word_counts(corpus):
        for text in texts_of(corpus, "Counting words"):
            words.update(find_words(text))
        return words
    for text, count in corpus.items():
        _check_entry(text, count)
        for word in find_words(text) if count else ():
            words[word] += int(count)
    return words


def is_word_counts(corpus: object) -> TypeGuard[Mapping[str, int]]:
    """Any other mapping holds groups of lines."""
    if not isinstance(corpus, Mapping):
        return False
    first = next(iter(corpus.values()), 0)
    return isinstance(first, Number) or (isinstance(first, str) and first.isdigit())


def _check_entry(text: object, count: object) -> None:
    if not isinstance(text, str):
        raise TokenizerError(f"each word must be a string, not {quote(text)}")
    if isinstance(count, bool) or not (
        isinstance(count, Integral) and 0 <= int(count) <= MAX_COUNT
    ):
        raise TokenizerError(
            f"the count of {quote(text)} must be a whole number from 0 to {MAX_COUNT:,}, "
            f"not {quote(count)}"
        )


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
