"""Added tokens are found in the text as they stand, and skip the model."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import regex

from viz.core.aligned import Aligned
from viz.core.characters import WHITESPACE
from viz.core.component import Component
from viz.core.spec import Spec

_WORD_CHARACTER = regex.compile(r"\w")
_SPACES = re.compile(f"[{WHITESPACE}]*")


@dataclass(frozen=True, slots=True)
class AddedToken:
    id: int  # the id it gets, which may not be the one in the file
    content: str
    special: bool
    normalized: bool
    single_word: bool
    lstrip: bool
    rstrip: bool
    spec: Spec


def read_added_tokens(document: Spec, vocab: Mapping[str, int]) -> list[AddedToken]:
    """A token in the vocabulary takes its id there. The rest count up from its size."""
    tokens: dict[str, AddedToken] = {}
    next_id = len(vocab)
    for spec in document.children("added_tokens", []):
        content = spec.get("content", str)
        flags = [
            spec.get(flag, bool)
            for flag in ("special", "normalized", "single_word", "lstrip", "rstrip")
        ]
        if not content:
            continue
        if content in tokens:
            token_id = tokens[content].id
            flags[0] |= tokens[content].special
        elif content in vocab:
            token_id = vocab[content]
        else:
            token_id = next_id
            next_id += 1
        special, normalized, single_word, lstrip, rstrip = flags
        tokens[content] = AddedToken(
            token_id, content, special, normalized, single_word, lstrip, rstrip, spec
        )
    return list(tokens.values())


class AddedTokenFinder(Component):
    """Finds one group of added tokens: those sought before the normalizer, or those after it."""

    kind = "added_tokens"
    about = "Finds the tokens that are matched whole, such as special tokens, and sets them aside."

    def __init__(self, tokens: Mapping[str, AddedToken]) -> None:
        entries: list[Any] = [token.spec.data for token in tokens.values()]
        super().__init__(Spec({"added_tokens": entries}, "added_tokens"), "AddedTokens")
        self.tokens = {sought: token for sought, token in tokens.items() if sought}
        lengths: dict[str, set[int]] = {}
        for sought in self.tokens:
            lengths.setdefault(sought[0], set()).add(len(sought))
        self._lengths = {first: sorted(sizes, reverse=True) for first, sizes in lengths.items()}
        self._first = re.compile(f"[{re.escape(''.join(lengths))}]" if lengths else "(?!)")

    def _matches(self, text: str) -> Iterator[tuple[int, int, AddedToken]]:
        """Leftmost first, and of those the longest."""
        position = 0
        while found := self._first.search(text, position):
            start = found.start()
            position = start + 1
            for length in self._lengths[found.group()]:
                sought = text[start : start + length]
                if token := self.tokens.get(sought):
                    position = start + len(sought)
                    yield start, position, token
                    break

    def split(self, piece: Aligned) -> list[Aligned]:
        text = piece.text
        pieces: list[Aligned] = []
        done = 0
        for start, end, token in self._matches(text) if self.tokens else ():
            if token.single_word and _touches_word(text, start, end):
                continue
            if token.lstrip:
                start = done + len(text[done:start].rstrip(WHITESPACE))
            if token.rstrip and (spaces := _SPACES.match(text, end)):
                end = spaces.end()
            pieces += piece.cut([(done, start)])
            for found in piece.cut([(start, end)]):
                pieces.append(Aligned(found.text, found.start, found.sources, token.id))
            done = end
        return pieces + piece.cut([(done, len(text))])


def _touches_word(text: str, start: int, end: int) -> bool:
    return bool(_WORD_CHARACTER.search(text[max(start - 1, 0) : start] + text[end : end + 1]))
