"""The one error that tokentrace raises on purpose."""

import reprlib


class TokenizerError(Exception):
    """A refusal. The message is one line that names the cause and, for a file, the place."""


def quote(value: object, limit: int = 60) -> str:
    """A value from a user's file or text, made short and safe for a one-line message."""
    if isinstance(value, str):
        return repr(value if len(value) <= limit else value[:limit] + "…")
    shown = reprlib.repr(value)  # it stops short in a long or deeply nested list
    return shown if len(shown) <= limit else shown[:limit] + "…"
