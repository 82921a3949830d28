"""The table of formats. Each is a module that recognises its files and converts them."""

from typing import Protocol

from viz.core.spec import Document
from viz.loading.content import Content
from viz.loading.formats import (
    course_merges,
    ctc_vocabulary,
    gguf,
    id_map,
    plain_vocabulary,
    rank_file,
    sentencepiece_model,
    tekken,
    tokenizer_json,
    vocab_pair,
    vocab_txt,
)
from viz.loading.loaded import Record


class Format(Protocol):
    __name__: str

    def recognises(self, content: Content) -> bool: ...

    def convert(self, content: Content, record: Record) -> Document:
        """The tokenizer.json document. Notes, assumptions and settings go in the record."""


# The first that recognises a file reads it. Asking for a file's text or JSON refuses a file that
# has none, so the binary formats come first, and those in JSON come last.
FORMATS: tuple[Format, ...] = (
    id_map,  # known by its settings files
    # Binary
    gguf,
    sentencepiece_model,
    # Text
    rank_file,
    vocab_txt,
    course_merges,  # or JSON
    # JSON
    tokenizer_json,
    tekken,
    vocab_pair,
    ctc_vocabulary,
    plain_vocabulary,
)


def format_of(content: Content) -> Format:
    return next(entry for entry in FORMATS if entry.recognises(content))
