"""A text on which two versions of one tokenizer differ."""

from collections.abc import Iterator, Sequence
from itertools import islice

from viz.core.errors import TokenizerError, quote
from viz.core.pipeline import Pipeline

# The plainest first, as the first that differs becomes the example.
TEXTS = (
    "Hello world",
    " Hello",
    "Steps:\n\n1. Mix",
    "Hello  world \n",
    "test . I do n't",
    "In 2024 it cost $1234567.",
    "IT'S camelCase, isn't it?!",
    "def f(x):\n\treturn {x: 'a/b'}\r\n",
    "Déjà cafe\u0301 ² ﬁ",
    "你好，世界 Привет नमस्ते مرحبا 👍",
    "a\x00\x04\x1d b\u200bc",
)
_MOST_ADDED_TOKENS = 5
_MOST_SHOWN = 6


def texts_for(one: Pipeline, other: Pipeline) -> Iterator[str]:
    """The fixed texts, and texts round the added tokens, first those that the two treat apart."""
    yield from TEXTS
    ours, theirs = (
        {t.content: (t.id, t.spec.data | {"id": 0}) for t in each.added_tokens}
        for each in (one, other)
    )
    contents = sorted(ours | theirs, key=lambda token: ours.get(token) == theirs.get(token))
    for token in islice(contents, _MOST_ADDED_TOKENS):
        yield from (f"a{token}b", f"a {token} b", f"{token}Hello", token.upper())
    if truncation := one.truncation or other.truncation:
        yield "a " * min(truncation.max_length + 1, 10_000)


def difference(file: Pipeline, other: Pipeline) -> str | None:
    """A sentence on what `other` gives and what `file` gives. Ids matter more than decoding."""
    in_decoding = None
    for text in texts_for(file, other):
        try:
            ours, theirs = file.trace(text), other.trace(text)
        except TokenizerError:
            continue
        if ours.ids != theirs.ids:
            by_id = ours.tokens == theirs.tokens
            sides = (theirs.ids, ours.ids) if by_id else (theirs.tokens, ours.tokens)
            mine, files = _differing_parts(*sides)
            return f"For {quote(text)} it gives {mine}, where the files give {files}."
        if ours.decoded != theirs.decoded and not in_decoding:
            in_decoding = (
                f"It decodes the ids of {quote(text)} as {quote(theirs.decoded)}, "
                f"where the files give {quote(ours.decoded)}."
            )
    return in_decoding


def _differing_parts(one: Sequence[object], other: Sequence[object]) -> tuple[str, str]:
    """Two lists without the start and the end that they share. Long ones are counted."""
    start = end = 0
    shortest = min(len(one), len(other))
    while start < shortest - 1 and one[start] == other[start]:
        start += 1
    while start + end < shortest - 1 and one[-1 - end] == other[-1 - end]:
        end += 1
    parts = [each[start : len(each) - end] for each in (one, other)]
    if max(map(len, parts)) > _MOST_SHOWN and len(one) != len(other):
        return f"{len(one):,} ids", f"{len(other):,}"
    first, second = (" ".join(map(quote, part[:_MOST_SHOWN])) or "nothing" for part in parts)
    return first, second
