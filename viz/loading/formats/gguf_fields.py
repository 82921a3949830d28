"""Checked reading of a GGUF file's `tokenizer.ggml.*` keys."""

from typing import TypeVar

from viz.core.errors import TokenizerError, quote
from viz.loading.formats.gguf_header import read_metadata
from viz.loading.formats.pieces import Pieces, PieceType

T = TypeVar("T")

_NAMES = {str: "a string", int: "a whole number", bool: "true or false", float: "a number"}
_OTHER_KEYS = ("general.name", "general.architecture", "tokenizer.chat_template")


class Fields:
    """A key is given without `tokenizer.ggml.`, unless it is one of the others."""

    def __init__(self, data: bytes) -> None:
        values = read_metadata(data, lambda key: key.startswith(("tokenizer.ggml.", *_OTHER_KEYS)))
        self.values = {key.removeprefix("tokenizer.ggml."): value for key, value in values.items()}

    def refuse(self, key: str, problem: str) -> TokenizerError:
        return TokenizerError(
            problem, key if key.startswith(_OTHER_KEYS) else f"tokenizer.ggml.{key}"
        )

    def get(self, key: str, default: T) -> T:
        """The value, which must have the default's type."""
        value = self.values.get(key, default)
        if not isinstance(value, type(default)):
            raise self.refuse(key, f"expected {_NAMES[type(default)]}, found {quote(value)}")
        return value

    def items(self, key: str, kind: type[T], required: bool = False) -> list[T]:
        items = self.values.get(key, [])
        if not isinstance(items, list) or (items and type(items[0]) is not kind):
            raise self.refuse(key, f"expected a list with {_NAMES[kind]} for each item")
        if required and not items:
            raise self.refuse(key, "missing or empty")
        return items

    def pieces(self) -> Pieces:
        tokens = self.items("tokens", str, required=True)
        if "" in tokens:
            tokens = [token or f"[EMPTY_{token_id}]" for token_id, token in enumerate(tokens)]
        listed = self.values.get("scores")
        whole = isinstance(listed, list) and listed and type(listed[0]) is int
        scores = self.items("scores", int if whole else float) or [0.0] * len(tokens)
        types = self.items("token_type", int) or [PieceType.NORMAL] * len(tokens)
        for key, count in (("scores", len(scores)), ("token_type", len(types))):
            if count < len(tokens):
                raise self.refuse(key, f"it has {count:,} items for {len(tokens):,} tokens")
        # Adding 0.0 makes a float of a whole number, and 0.0 of -0.0, which llama.cpp takes alike.
        scores = [score + 0.0 for score in scores[: len(tokens)]]
        return Pieces(tokens, scores, types[: len(tokens)])
