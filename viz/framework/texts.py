"""The limit on the text that a page takes."""

from viz.core.errors import TokenizerError

MAX_TEXT = 200_000


def check_length(*texts: str) -> None:
    length = sum(map(len, texts))
    if length > MAX_TEXT:
        raise TokenizerError(
            f"The text has {length:,} characters; a page takes up to {MAX_TEXT:,}."
        )
