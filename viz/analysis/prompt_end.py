"""Why a text would complete badly as a prompt.

A model learns from text that was encoded whole. It has seen `·Paris` as one token, and hardly ever
`·` and then `Paris`. A prompt that stops inside a token therefore steers it away from that token.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal
from weakref import WeakKeyDictionary

from viz.analysis.spelling import Spelling, spelling_of
from viz.analysis.wording import listed
from viz.core.aligned import Span
from viz.core.models.base import Model
from viz.core.pipeline import Pipeline
from viz.core.trace import Trace

_EXAMPLES = 3
_CANDIDATES = 300
_FINISHED = ("\n", ".", "?", "!", "。")  # whoever ends a text so means to end it there
_SEPARATOR = "\0"
_VISIBLE = str.maketrans({" ": "·", "\n": "↵", "\t": "→"})

_listings: WeakKeyDictionary[Model, str] = WeakKeyDictionary()


@dataclass(frozen=True)
class PromptEnd:
    kind: Literal["space", "prefix"]
    span: Span  # of the last token
    examples: list[str]  # longer tokens that start with it, as text
    message: str


def prompt_end(pipeline: Pipeline, trace: Trace) -> PromptEnd | None:
    """None unless the text's last token is a space, or the start of longer tokens."""
    sequence = trace.sequences[-1]
    if not sequence.run.ids or sequence.pieces[-1].token_id is not None:
        return None
    last = [run for run in trace.runs if run.ids and run.attention][-1:]
    if not last or last[0].sequence is None:  # an encoder's [SEP] or </s>: nothing is completed
        return None
    token, span = sequence.run.tokens[-1], sequence.spans[-1]
    if span[1] < len(sequence.text):  # the end of the text made no token
        return None
    spelling = spelling_of(pipeline)
    if spelling.prefix:  # WordPiece: its models read whole texts, and complete none
        return None
    text = _text_of(token, spelling)
    if not text or text.endswith(_FINISHED):
        return None
    longer = _longer_texts(pipeline.model, token, spelling)
    if text == " ":
        return _ends_in_space(span, longer, pipeline.model.vocab.get(token + "Paris") is not None)
    examples = list(islice(longer, _EXAMPLES))
    if not examples:
        return None
    message = (
        f"As a prompt, this ends in {_listed([text])}, the start of {_listed(examples)}. "
        "A model has seen such tokens whole, so it will hardly ever complete one from here."
    )
    return PromptEnd("space" if text.isspace() else "prefix", span, examples, message)


def _ends_in_space(span: Span, longer: Iterator[str], has_paris: bool) -> PromptEnd | None:
    # A whole word shows the point better than the first merges do, such as `·t`.
    words = [text for text in longer if text[1:].isalpha()]
    examples = [" Paris"] * has_paris + sorted(words, key=lambda word: len(word) < 4)
    if not examples:
        return None
    examples = list(dict.fromkeys(examples))[:2]
    message = (
        f"As a prompt, this completes badly: it ends in a space, and tokens such as "
        f"{_listed(examples)} already hold theirs. Leave the space off."
    )
    return PromptEnd("space", span, examples, message)


def _longer_texts(model: Model, token: str, spelling: Spelling) -> Iterator[str]:
    """Readable tokens that start with `token`, by id, which puts the common ones first."""
    if model not in _listings:
        # Searching one string takes a millisecond for 200,000 tokens, and needs no sorted index.
        by_id = sorted(model.vocab, key=model.vocab.__getitem__)
        _listings[model] = _SEPARATOR.join(["", *by_id, ""])
    listing = _listings[model]
    shorter = _text_of(token, spelling)
    end = 0
    for _ in range(_CANDIDATES):
        start = listing.find(_SEPARATOR + token, end)
        if start < 0:
            return
        end = listing.index(_SEPARATOR, start + 1)
        longer = listing[start + 1 : end]
        text = _text_of(longer, spelling)
        # `<` is not the start of the byte `<0x41>`.
        if text.startswith(shorter) and text[len(shorter) :].strip() and text.isprintable():
            yield text


def _text_of(token: str, spelling: Spelling) -> str:
    """Empty for a token that is not made of whole characters."""
    try:
        return spelling.bytes_of(token).decode()
    except UnicodeDecodeError:
        return ""


def _listed(texts: list[str]) -> str:
    return listed([f"“{text[:24].translate(_VISIBLE)}”" for text in texts])
