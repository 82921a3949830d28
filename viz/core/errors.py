"""The one error that tokentrace raises on purpose."""

import reprlib


class TokenizerError(Exception):
    """A refusal. The message is one line that names the cause and, for a file, the place.

    `place` is a path in the file, such as `model.merges[3]`, or None. `problem` is the rest.
    """

    def __init__(self, problem: str, place: str | None = None) -> None:
        super().__init__(f"{place}: {problem}" if place else problem)
        self.problem = problem
        self.place = place


def quote(value: object, limit: int = 60) -> str:
    """A value from a user's file or text, made short and safe for a one-line message."""
    if isinstance(value, str):
        return repr(value if len(value) <= limit else value[:limit] + "…")
    shown = reprlib.repr(value)  # it stops short in a long or deeply nested list
    return shown if len(shown) <= limit else shown[:limit] + "…"
