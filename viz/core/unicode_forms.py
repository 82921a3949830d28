"""Unicode's four normal forms, as edits that say where each new character came from.

`unicodedata.normalize` gives only the resulting text, so its three passes are repeated here with
each character's history attached: decompose, put the marks in order, compose.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from viz.core.aligned import Aligned, Edit, Origin

Form = Literal["NFC", "NFD", "NFKC", "NFKD"]

# Nothing combines with the character before an ASCII one, so these stretches are independent.
_STRETCH = re.compile(r"[\x00-\x7f]?[^\x00-\x7f]+")


class _Character(NamedTuple):
    text: str
    mark_class: int  # the canonical combining class; 0 for a base character
    consumes: int  # how many of the old characters it stands in for
    start: int
    end: int


def normalize(form: Form, piece: Aligned) -> Aligned:
    if unicodedata.is_normalized(form, piece.text):
        return piece
    return piece.rewrite(_edits(form, piece.text))


def _edits(form: Form, text: str) -> Iterator[Edit]:
    for stretch in _STRETCH.finditer(text):
        if unicodedata.is_normalized(form, stretch.group()):
            continue
        start, end = stretch.span()
        characters = _order(_decompose("NFKD" if "K" in form else "NFD", stretch.group(), start))
        if form.endswith("C"):
            characters = _compose(characters)
        origins: list[Origin] = []
        position = start
        for character in characters:
            stand_in = position if character.consumes else position - 1
            origins.append((stand_in, character.start, character.end))
            position += character.consumes
        yield Edit(start, end, "".join(character.text for character in characters), origins)


def _decompose(form: Form, text: str, start: int) -> list[_Character]:
    return [
        _Character(part, unicodedata.combining(part), int(index == 0), position, position + 1)
        for position, character in enumerate(text, start)
        for index, part in enumerate(unicodedata.normalize(form, character))
    ]


def _order(characters: list[_Character]) -> list[_Character]:
    runs = groupby(characters, key=lambda character: character.mark_class > 0)
    return [c for _, run in runs for c in sorted(run, key=lambda c: c.mark_class)]


def _compose(characters: list[_Character]) -> list[_Character]:
    result: list[_Character] = []
    base_index = None
    for character in characters:
        if base_index is not None:
            base = result[base_index]
            blocked = base is not result[-1] and result[-1].mark_class >= character.mark_class
            joined = "" if blocked else unicodedata.normalize("NFC", base.text + character.text)
            if len(joined) == 1:
                result[base_index] = _Character(
                    joined,
                    0,
                    base.consumes + character.consumes,
                    base.start,
                    max(base.end, character.end),
                )
                continue
        if character.mark_class == 0:
            base_index = len(result)
        result.append(character)
    return result
