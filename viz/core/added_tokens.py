"""Added tokens are found in the text as they stand, and skip the model."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import regex

from viz.core.aligned import Aligned
from viz.core.characters import WHITESPACE
from viz.core.component import Component
from viz.core.lexicon import Lexicon
from viz.core.limits import current_budget
from viz.core.models.base import Model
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
    # Listed twice in a 1.0 file, a token keeps its last flags but decodes as any entry normalized.
    decodes_normalized: bool = False


def read_added_tokens(document: Spec, model: Model) -> list[AddedToken]:
    """A token in the vocabulary takes its id there. The rest count up from its size."""
    tokens: dict[str, AddedToken] = {}
    vocab, next_id = model.vocab, model.size
    for spec in document.children("added_tokens", []):
        content = spec.get("content", str)
        flags = [
            spec.get(flag, bool)
            for flag in ("special", "normalized", "single_word", "lstrip", "rstrip")
        ]
        if not content:
            continue
        special, normalized, single_word, lstrip, rstrip = flags
        decodes_normalized = normalized
        if earlier := tokens.get(content):
            token_id = earlier.id
            if document.version == "1.0":
                special |= earlier.special
                decodes_normalized |= earlier.decodes_normalized
        elif content in vocab:
            token_id = vocab[content]
        else:
            token_id = next_id
            next_id += 1
        tokens[content] = AddedToken(
            token_id,
            content,
            special,
            normalized,
            single_word,
            lstrip,
            rstrip,
            spec,
            decodes_normalized,
        )
    return list(tokens.values())


class AddedTokenFinder(Component):
    """Finds one group of added tokens: those sought before the normalizer, or those after it."""

    kind = "added_tokens"
    about = "Finds the tokens that are matched whole, such as special tokens, and sets them aside."

    def __init__(self, tokens: Mapping[str, AddedToken], version: str) -> None:
        entries: list[Any] = [token.spec.data for token in tokens.values()]
        super().__init__(Spec({"added_tokens": entries}, "added_tokens", version), "AddedTokens")
        self.tokens = {sought: token for sought, token in tokens.items() if sought}
        self._lexicon = Lexicon(self.tokens)
        # Two characters rule out most places, even where a token starts with a space.
        single = _any_of(sought for sought in self.tokens if len(sought) == 1)
        first, second = (_any_of(s[at] for s in self.tokens if len(s) > 1) for at in (0, 1))
        self._opening = re.compile(f"{first}{second}|{single}")

    def _next(self, text: str, position: int) -> tuple[int, int, AddedToken] | None:
        """The leftmost token from `position` on, and of those the longest."""
        while found := self._opening.search(text, position):
            start = found.start()
            for end in reversed(self._lexicon.ends(text, start)):
                if token := self.tokens.get(text[start:end]):
                    return start, end, token
            position = start + 1
        return None

    def split(self, piece: Aligned) -> list[Aligned]:
        text = piece.text
        pieces: list[Aligned] = []
        # Version 1.0 searches on from the end of the token's own text, whatever became of it.
        old = self.spec.version == "1.0"
        done = position = 0
        while self.tokens and (match := self._next(text, position)):
            start, end, token = match
            position = end
            if token.single_word and _touches_word(text, start, end):
                position = end if old else start + 1
                continue
            if token.lstrip:
                start = done + len(text[done:start].rstrip(WHITESPACE))
            if token.rstrip and (spaces := _SPACES.match(text, max(end, done))):
                end = spaces.end()
            if start < done:  # it lies in whitespace that the last token took, which now repeats
                current_budget().grow(min(end, done) - start)
            pieces += piece.cut([(done, start)])
            for found in piece.cut([(start, end)]):
                pieces.append(Aligned(found.text, found.start, found.sources, token.id))
            done = end
            position = position if old else end
        return pieces + piece.cut([(done, len(text))])


def _any_of(characters: Iterable[str]) -> str:
    members = re.escape("".join(sorted(set(characters))))
    return f"[{members}]" if members else "(?!)"


def _touches_word(text: str, start: int, end: int) -> bool:
    neighbours = text[max(start - 1, 0) : start] + text[end : end + 1]
    return bool(_WORD_CHARACTER.search(neighbours, concurrent=False))
