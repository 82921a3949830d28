"""A word's steps as a script: the view data that the player plays in the browser."""

import sys
from collections.abc import Sequence
from typing import Literal, TypedDict, cast

from viz.core.aligned import Span
from viz.core.models.base import Encoded
from viz.core.models.steps import Lookup
from viz.core.models.unigram import Choice
from viz.render.merge_script import (
    LookupKind,
    LookupsScript,
    MergesScript,
    ScriptHeading,
    heading,
    lookups_script,
    merges_script,
)
from viz.render.tokens import TokenView, TokenViews, clip

TryKind = Literal["hit", "miss", "unknown", "too_long"]


class Try(TypedDict):
    kind: TryKind
    start: int
    end: int
    token: TokenView
    shorter: list[TokenView]  # for a hit, the other tokens that would have fitted there


class WordPieceScript(ScriptHeading):
    type: Literal["wordpiece"]
    characters: list[TokenView]
    tries: list[Try]
    length: int
    maxLength: int
    prefix: str


class LatticePiece(TypedDict):
    start: int
    token: TokenView
    score: float
    total: float
    known: bool


class Outcome(TypedDict):
    """What a piece of the best path became."""

    kind: LookupKind
    token: TokenView
    tokens: list[TokenView]


class UnigramScript(ScriptHeading):
    type: Literal["unigram"]
    first: int  # where in the word this part starts
    characters: list[TokenView]
    choices: list[list[LatticePiece]]  # for each position, the pieces that end there, best first
    result: list[Outcome]


Script = MergesScript | LookupsScript | WordPieceScript | UnigramScript


def word_script(
    views: TokenViews, word: str, encoded: Encoded, within: Span | None = None
) -> Script:
    """How the model built a word, or a range of it that starts and ends between tokens."""
    model = views.model
    within = within or (0, len(word))
    if model.method == "merges" and encoded.log is not None:  # a word taken whole has no log
        return merges_script(views, word, encoded, within)
    steps = model.steps_within(word, encoded, within)
    lookups = [step for step in steps if isinstance(step, Lookup)]
    if model.method == "longest_match":
        return _wordpiece(views, word, lookups, within)
    if model.method == "lattice":
        choices = [step for step in steps if isinstance(step, Choice)]
        return _unigram(views, word, choices, lookups, within)
    return lookups_script(views, word, lookups, within)


def _wordpiece(
    views: TokenViews, word: str, steps: Sequence[Lookup], within: Span
) -> WordPieceScript:
    model = views.model
    start, end = within
    shown = clip(word) if len(word) > model.max_length else word[start:end]
    return {
        **heading(views, word, within),
        "type": "wordpiece",
        "characters": [views.token(character) for character in shown],
        "tries": [
            {
                "kind": cast(TryKind, step.kind),
                "start": step.start - start,
                "end": step.end - start,
                "token": views.listed(step.tokens[0] if step.tokens else step.text),
                "shorter": _shorter(views, step) if step.kind == "hit" else [],
            }
            for step in steps
        ],
        "length": len(word),
        "maxLength": model.max_length,
        "prefix": model.prefix,
    }


def _shorter(views: TokenViews, hit: Lookup) -> list[TokenView]:
    pieces = (hit.text[:-cut] for cut in range(1, hit.end - hit.start))
    return [views.listed(piece) for piece in pieces if piece in views.model.vocab]


def _unigram(
    views: TokenViews, word: str, choices: Sequence[Choice], lookups: Sequence[Lookup], within: Span
) -> UnigramScript:
    start, end = within
    unknown = (views.model.unk_token or "",)
    return {
        **heading(views, word, within),
        "type": "unigram",
        "first": start,
        "characters": [views.token(character) for character in word[start:end]],
        "choices": [
            [
                {
                    "start": candidate.start - start,
                    "token": views.listed(candidate.text),
                    "score": candidate.score,
                    "total": max(-sys.float_info.max, min(candidate.total, sys.float_info.max)),
                    "known": candidate.known,
                }
                for candidate in choice.candidates
            ]
            for choice in choices
        ],
        "result": [
            {
                "kind": cast(LookupKind, step.kind),
                "token": views.token(step.text),
                "tokens": [*map(views.listed, unknown if step.kind == "unknown" else step.tokens)],
            }
            for step in lookups
        ],
    }
