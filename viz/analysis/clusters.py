"""Tokens that only make sense together, because each holds part of a character."""

from collections.abc import Iterator, Sequence

from viz.core.aligned import Span


def is_partial(data: bytes) -> bool:
    """Whether these bytes are not text on their own."""
    return not data.isascii() and data.decode(errors="ignore").encode() != data


def clusters(data: Sequence[bytes], spans: Sequence[Span]) -> Iterator[range]:
    """Group tokens by index. Partial ones that share a character of the text go together."""
    first = 0
    for index in range(1, len(data)):
        shares_character = spans[index][0] < spans[index - 1][1]
        if not (shares_character and is_partial(data[index]) and is_partial(data[index - 1])):
            yield range(first, index)
            first = index
    if data:
        yield range(first, len(data))
