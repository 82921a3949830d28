"""Hugging Face's tokenizer.json, which is the document that the core reads."""

from viz.core.errors import TokenizerError, quote
from viz.core.spec import Document, is_id
from viz.loading import json_text
from viz.loading.content import Content
from viz.loading.files import one_line
from viz.loading.loaded import Record

TOKENIZER_KEYS = (
    "version",
    "truncation",
    "padding",
    "added_tokens",
    "normalizer",
    "pre_tokenizer",
    "post_processor",
    "decoder",
    "model",
)
_TOO_LARGE = 2**64  # for Hugging Face's library


def recognises(content: Content) -> bool:
    """A flat vocabulary may hold the word "model", and a hand-rolled file may name its model."""
    value = content.json
    if not isinstance(value, dict):
        return False
    if isinstance(value.get("model"), dict):
        return True
    own = [key for key in TOKENIZER_KEYS if key in value and not is_id(value[key])]
    return "pre_tokenizer" in own or ("model" in own and len(own) == len(value))


def convert(content: Content, record: Record) -> Document:
    document: Document = content.json
    _check_values(document, "", 1)
    return document


def _check_values(value: object, path: str, depth: int) -> None:
    """Refuse what could not be shown or saved again, even in entries that no stage reads."""
    if depth > json_text.MAX_DEPTH:
        raise TokenizerError(f"{one_line(path.partition('.')[0], 40)}: {json_text.TOO_DEEP}")
    if isinstance(value, int | float) and not abs(value) < _TOO_LARGE:  # true of NaN too
        raise TokenizerError(f"{one_line(path)}: the number {quote(value)} is out of range")
    if isinstance(value, list):
        for index, item in enumerate(value):
            _check_values(item, f"{path}[{index}]", depth + 1)
    elif isinstance(value, dict):
        for key, item in value.items():
            # These two are nearly all of a file, and the model checks each of their entries.
            if not (path == "model" and key in ("vocab", "merges")):
                _check_values(item, f"{path}.{key[:40]}" if path else key[:40], depth + 1)
