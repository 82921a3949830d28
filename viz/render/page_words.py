"""The words on one page of a trace, with the scripts that the player needs first."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypedDict

from viz.analysis.changes import pieces_within
from viz.core.aligned import Span
from viz.core.models.base import Encoded, Model
from viz.render.paging import Page
from viz.render.scripts import Script, word_script
from viz.render.tokens import TokenViews

# A word by its index on the page, or the whole text.
Selection = int | Literal["all"]

# With so few characters in its words, a page brings every script, and a click needs no server.
_FEW_CHARACTERS = 80


class WordView(TypedDict):
    span: Span
    sequence: int
    script: int  # its index in `scripts`; equal words share one


class PageWords(TypedDict):
    words: list[WordView]
    scripts: list[Script | None]  # None until the browser asks for that word
    opening: Selection  # what the player shows until the user chooses


class _Word(NamedTuple):
    text: str
    within: Span  # the range of it that is on the page
    encoded: Encoded
    span: Span
    sequence: int


def read_selection(parameter: str | None) -> Selection | None:
    """From a link's `word`."""
    if parameter == "all":
        return "all"
    return int(parameter) if parameter and re.fullmatch("[0-9]{1,9}", parameter) else None


def page_words(views: TokenViews, page: Page, selected: Selection | None) -> PageWords:
    """Scripts are most of a page's size, so only the opening and selected words get theirs."""
    words = list(_words_on(page, views.model))
    opening = _opening(words, views.model)
    few = sum(word.within[1] - word.within[0] for word in words) <= _FEW_CHARACTERS
    wants_all = few or "all" in (opening, selected)

    numbers: dict[object, int] = {}
    scripts: list[Script | None] = []
    listed: list[WordView] = []
    for index, word in enumerate(words):
        # In SentencePiece, the words before one may change its tokens.
        number = numbers.setdefault((word.text, word.within, id(word.encoded)), len(numbers))
        if number == len(scripts):
            scripts.append(None)
        if not scripts[number] and (wants_all or index in (opening, selected)):
            scripts[number] = word_script(views, word.text, word.encoded, word.within)
        listed.append({"span": word.span, "sequence": word.sequence, "script": number})
    return {"words": listed, "scripts": scripts, "opening": opening}


def _opening(words: list[_Word], model: Model) -> Selection:
    """The first word that loses something, or else the last of those that shrink most.

    One look-up is not much to watch, so a model that only looks up opens on the whole text.
    """
    if model.method == "lookups":
        return "all"
    lossy = next((index for index, word in enumerate(words) if word.encoded.lost), None)
    if lossy is not None:
        return lossy
    saved = [(len(word.text) - len(word.encoded.ids), index) for index, word in enumerate(words)]
    return max(saved, default=(0, 0))[1]


def _words_on(page: Page, model: Model) -> Iterator[_Word]:
    for sequence, window, (first, last) in page:
        for index, within in pieces_within(sequence.pieces, window):
            piece, encoded = sequence.pieces[index], sequence.results[index]
            if piece.token_id is not None:
                continue
            if within != (0, len(piece.text)):
                base, size = sequence.first_tokens[index], len(encoded.ids)
                tokens = (min(max(first - base, 0), size), min(max(last - base, 0), size))
                if tokens[0] == tokens[1] and not (encoded.lost and model.method == "merges"):
                    continue
                within = _between_tokens(within, tokens, sequence.ranges[index], model)
            if within[0] < within[1]:
                yield _Word(piece.text, within, encoded, piece.span(*within), sequence.index)


def _between_tokens(within: Span, tokens: Span, ranges: Sequence[Span], model: Model) -> Span:
    """A token belongs to the page on which it starts. Only a long unknown one stays cut."""

    def edge(position: int, tokens_before: int) -> int:
        start, end = ranges[tokens_before - 1] if tokens_before else (0, 0)
        if end - start <= model.longest:
            position = max(position, end)
        # In BPE, byte tokens may overtake an unknown one.
        return min([position, *(start for start, _ in ranges[tokens_before:])])

    return edge(within[0], tokens[0]), edge(within[1], tokens[1])
