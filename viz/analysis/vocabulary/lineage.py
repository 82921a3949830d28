"""Where a token comes from, what is built from it, and a text in which to see it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from viz.analysis.spelling import Spelling
from viz.analysis.vocabulary.index import Entry, Vocabulary
from viz.core.errors import TokenizerError
from viz.core.pipeline import Pipeline

# For private use, so no vocabulary has it and no merge crosses it.
EDGE = "\U0010fffd"

# What may come before and after a token that is part of a character, to complete that, in hex.
_BYTES_BEFORE = ("d0", "c3", "e4b8", "e280", "f09f98", "e5", "e2", "eb", "f09f", "f0", "f3")
_BYTES_AFTER = ("", "a0", "80", "9c", "a080", "9880", "9f9880", "808080")
_TEXT_BEFORE = ("", "q", "x", "z", "1", "a ")
_TEXT_AFTER = ("", "q", " a")
_LONGEST_TRIED = 1_000


class Example(NamedTuple):
    text: str | None  # None if no text can hold the token's bytes
    gives_token: bool


def bare(spelling: Spelling, token: str) -> tuple[str, str, str]:
    """A token's prefix marker, the part of a word that it covers, and its suffix marker."""
    prefix, _, suffix = spelling.parts(token)
    return prefix, token[len(prefix) : len(token) - len(suffix)], suffix


def own_word(spelling: Spelling, token: str) -> str:
    """The word in which BPE builds a token, if it ever does.

    No merge crosses the edge of a token that comes out, so its neighbours make no difference. It
    needs some only where the file marks the inside of a word.
    """
    prefix, body, suffix = bare(spelling, token)
    before = EDGE if prefix else ""
    after = EDGE if spelling.suffix and not suffix else ""
    return before + body + after


def built_from(vocabulary: Vocabulary, entry: Entry) -> list[int]:
    """With merges, the ids of the tokens that this one is half of. Or else, that hold its text."""
    if merges := vocabulary.merges:
        rows = sorted([*_rows_with(merges.lefts, entry.id), *_rows_with(merges.rights, entry.id)])
        return list(dict.fromkeys(merges.made[row] for row in rows))
    text = entry.text
    others = zip(vocabulary.ids, vocabulary.texts, strict=True)
    return [token_id for token_id, other in others if text in other and other != text]


def _rows_with(column: Sequence[int], token_id: int) -> Iterator[int]:
    row = -1
    with suppress(ValueError):  # there are no more
        while True:
            row = column.index(token_id, row + 1)
            yield row


def example_of(pipeline: Pipeline, entry: Entry) -> Example:
    """A short text that gives the token, or failing that the token's own text."""
    texts = list(_completions(entry.text.encode(errors="surrogateescape")))
    if len(entry.text) <= _LONGEST_TRIED:
        starts = [text.lstrip(" ") or text for text in texts[:1]]
        placed = (a + text + b for text in texts[:1] for b in _TEXT_AFTER for a in _TEXT_BEFORE)
        unlisted = ["☃", EDGE] if entry.token == pipeline.model.unk_token else []
        # One refusal is enough: a file's regex may take its whole time limit over each text.
        with suppress(TokenizerError):
            for text in (*unlisted, *starts, *texts, *placed):
                if entry.id in pipeline.trace(text).sequences[0].run.ids:
                    return Example(text, True)
    return Example(texts[0] if texts else None, False)


def _completions(data: bytes) -> Iterator[str]:
    """Texts that hold these bytes, and no whole character besides."""
    needs_start = b"\x80" <= data[:1] < b"\xc0"
    for before, after in product(_BYTES_BEFORE if needs_start else [""], _BYTES_AFTER):
        with suppress(UnicodeDecodeError):
            yield (bytes.fromhex(before) + data + bytes.fromhex(after)).decode()
