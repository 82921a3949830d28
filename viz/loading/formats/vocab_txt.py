"""BERT's vocab.txt: a token on each line."""

from viz.core.spec import Document
from viz.loading import vocab_files
from viz.loading.content import Content
from viz.loading.formats.vocab_pair import with_old_keys
from viz.loading.loaded import Record


def recognises(content: Content) -> bool:
    return not content.opens_with_brace and vocab_files.is_vocab_txt(content.name, content.text)


def convert(content: Content, record: Record) -> Document:
    return vocab_files.convert_vocab_txt(content.text, with_old_keys(content), record)
