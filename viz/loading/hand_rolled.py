"""The old name of formats/plain_vocabulary.py."""

from viz.core.spec import Document
from viz.loading.loaded import Record


def build(vocab: dict[str, int], record: Record, named_unknown: str = "") -> Document:
    from viz.loading.formats import plain_vocabulary

    return plain_vocabulary.build(vocab, record, named_unknown=named_unknown)
