"""The source of `viz/textbook.py` for `code-panel.js`, with the lines that each step is at."""

import inspect
from collections.abc import Callable
from typing import Literal, NotRequired, TypedDict

from viz import textbook

# What a step of the player does.
Mark = Literal["start", "count", "choose", "merge", "hit", "miss", "unknown", "done"]


class CodeLine(TypedDict):
    text: str
    inDocstring: bool
    mark: NotRequired[Mark]


class Listings(TypedDict):
    train_bpe: list[CodeLine]
    encode_bpe: list[CodeLine]
    encode_wordpiece: list[CodeLine]
    encode_unigram: list[CodeLine]


def listings() -> Listings:
    trainer = _listing(
        textbook.train_bpe,
        {
            "count": ("for word, count in", "counts[pair] +="),
            "merge": ("most =", "words ="),
            "done": ("return merges",),
        },
    )
    blank = CodeLine(text="", inDocstring=False)
    return {
        "train_bpe": [
            *trainer,
            blank,
            *_listing(textbook.break_tie, {}),
            blank,
            *_listing(textbook.merge, {}),
        ],
        "encode_bpe": _listing(
            textbook.encode_bpe,
            {
                "choose": ("candidates =",),
                "merge": ("best =", "symbols[at"),
                "done": ("if not candidates", "return symbols"),
            },
        ),
        "encode_wordpiece": _listing(
            textbook.encode_wordpiece,
            {
                "choose": ("piece =",),
                "hit": ("if piece in", "start, end = end"),
                "miss": ("else:", "end -="),
                "unknown": ("if end == start", "return ["),
                "done": ("return tokens",),
            },
        ),
        "encode_unigram": _listing(
            textbook.encode_unigram,
            {
                "start": ("totals =", "starts ="),
                "choose": ("for start in", "totals[end], starts[end] ="),
                "done": ("while end", "return tokens"),
            },
        ),
    }


def _listing(function: Callable[..., object], marks: dict[Mark, tuple[str, ...]]) -> list[CodeLine]:
    """A mark covers one line, or those from a first to a last. Each is named by how it starts."""
    lines: list[CodeLine] = []
    quotes = 0
    for text in inspect.getsource(function).splitlines():
        lines.append({"text": text, "inDocstring": quotes == 1 or '"""' in text})
        quotes += text.count('"""')

    def find(start: str) -> int:
        [number] = [
            number
            for number, line in enumerate(lines)
            if line["text"].lstrip().startswith(start) and not line["inDocstring"]
        ]
        return number

    for mark, starts in marks.items():
        for line in lines[find(starts[0]) : find(starts[-1]) + 1]:
            line["mark"] = mark
    return lines
