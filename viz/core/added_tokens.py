"""Added tokens are found in the text as they stand, and skip the model."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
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
_NEVER = "(?!)"  # a regex that matches nothing
_BLANK = "\ud800"  # no token holds it
_SEARCHED_PER_UNIT = 256  # searching so many characters takes as long as one passing a stage

# How a token is sought. `match` is tokentrace's own key, for the formats that it converts.
MATCHES = (
    "leftmost",  # as in tokenizer.json: the leftmost token first, and of those the longest
    "longest",  # as in llama.cpp: the longest token first, wherever it stands
    "verbatim",  # as it is written, but in the normalized text: SentencePiece's user-defined pieces
    "never",  # it has an id, but the same letters in a text are text: its control pieces
)
Found = tuple[int, int, "AddedToken"]  # start and end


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
    match: str = "leftmost"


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
        match = spec.choice("match", MATCHES, "leftmost")
        decodes_normalized = normalized and match != "verbatim"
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
            match,
        )
    return list(tokens.values())


class AddedTokenFinder(Component):
    """Finds one group of added tokens: those sought before the normalizer, or those after it."""

    kind = "added_tokens"
    about = "Finds the tokens that are matched whole, such as special tokens, and sets them aside."

    def __init__(self, tokens: Mapping[str, AddedToken], version: str) -> None:
        tokens = {sought: token for sought, token in tokens.items() if token.match != "never"}
        entries: list[Any] = [token.spec.data for token in tokens.values()]
        super().__init__(Spec({"added_tokens": entries}, "added_tokens", version), "AddedTokens")
        self.tokens = {sought: token for sought, token in tokens.items() if sought}
        self._lexicon = Lexicon(self.tokens)
        self._lengths = set(map(len, self.tokens))
        # Two characters rule out most places, even where a token starts with a space.
        single = _any_of(sought for sought in self.tokens if len(sought) == 1)
        first, second = (_any_of(s[at] for s in self.tokens if len(s) > 1) for at in (0, 1))
        opening = first + second if single == _NEVER else f"{first}{second}|{single}"
        self._opening = re.compile(opening)
        self._longest_first = any(token.match == "longest" for token in self.tokens.values())
        # llama.cpp strips only ASCII whitespace beside a token.
        self._whitespace = " \t\n\v\f\r" if self._longest_first else WHITESPACE
        self._spaces = re.compile(f"[{self._whitespace}]*")

    @cached_property
    def _by_opening(self) -> dict[str, list[tuple[int, int, str]]]:
        """The tokens by their first two characters, each as a key that sorts the longest first."""
        groups: dict[str, list[tuple[int, int, str]]] = {}
        for sought, token in self.tokens.items():
            groups.setdefault(sought[:2], []).append((-len(sought.encode()), token.id, sought))
        return groups

    def _next(self, text: str, position: int) -> Found | None:
        """The leftmost token from `position` on, and of those the longest."""
        while opening := self._opening.search(text, position):
            start = opening.start()
            for end in reversed(self._lexicon.ends(text, start)):
                if end - start in self._lengths and (token := self.tokens.get(text[start:end])):
                    return start, end, token
            position = start + 1
        return None

    def _with_whitespace(self, text: str, found: Found, done: int) -> Found:
        """The token with the whitespace that its flags take. The last one ended at `done`."""
        start, end, token = found
        if token.lstrip:
            start = done + len(text[done:start].rstrip(self._whitespace))
        if token.rstrip and (spaces := self._spaces.match(text, max(end, done))):
            end = spaces.end()
        return start, end, token

    def _find_leftmost(self, text: str) -> Iterator[Found]:
        # Version 1.0 searches on from the end of the token's own text, whatever became of it.
        old = self.spec.version == "1.0"
        done = position = 0
        while found := self._next(text, position):
            start, position, token = found
            if token.single_word and _touches_word(text, start, position):
                position = position if old else start + 1
                continue
            start, end, _ = self._with_whitespace(text, found, done)
            if start < done:  # it lies in whitespace that the last token took, which now repeats
                current_budget().grow(min(end, done) - start)
            yield start, end, token
            done = end
            position = position if old else end

    def _find_longest(self, text: str) -> Iterator[Found]:
        if not self._opening.search(text):
            return
        budget = current_budget()
        groups = (group for opening, group in self._by_opening.items() if opening in text)
        chosen = []
        rest = text  # with what has been found blanked out
        for _, _, sought in sorted(entry for group in groups for entry in group):
            budget.spend(1 + len(text) // _SEARCHED_PER_UNIT)
            if sought in rest:
                for match in re.finditer(re.escape(sought), rest):
                    chosen.append((*match.span(), self.tokens[sought]))
                rest = rest.replace(sought, _BLANK * len(sought))
        done = 0
        for found in sorted(chosen, key=lambda found: found[0]):
            if found[0] >= done:  # or else it is whitespace that the last token took
                start, done, token = self._with_whitespace(text, found, done)
                yield start, done, token

    def split(self, piece: Aligned) -> list[Aligned]:
        find = self._find_longest if self._longest_first else self._find_leftmost
        pieces: list[Aligned] = []
        done = 0
        for start, end, token in find(piece.text) if self.tokens else ():
            if done < start:
                pieces += piece.cut([(done, start)])
            for found in piece.cut([(start, end)]):
                pieces.append(Aligned(found.text, found.start, found.sources, token.id))
            done = end
        return pieces + piece.cut([(done, len(piece.text))])


def _any_of(characters: Iterable[str]) -> str:
    members = re.escape("".join(sorted(set(characters))))
    return f"[{members}]" if members else _NEVER


def _touches_word(text: str, start: int, end: int) -> bool:
    neighbours = text[max(start - 1, 0) : start] + text[end : end + 1]
    return bool(_WORD_CHARACTER.search(neighbours, concurrent=False))
