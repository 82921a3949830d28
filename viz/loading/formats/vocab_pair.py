"""GPT-2's pair of files: vocab.json with merges.txt."""

from viz.core.spec import Document
from viz.loading import vocab_files, wrong_files
from viz.loading.content import Content
from viz.loading.files import File
from viz.loading.loaded import Record

_OLD_KEYS = {
    "tokenizer_config.json": "config",
    "special_tokens_map.json": "special_tokens",
    "added_tokens.json": "added_tokens",
}


def recognises(content: Content) -> bool:
    return "merges" in content.companions


def convert(content: Content, record: Record) -> Document:
    wrong_files.refuse_unread_json(content.json, content.name)
    return vocab_files.convert_pair(content.json, with_old_keys(content), record)


def with_old_keys(content: Content) -> dict[str, File]:
    old = {_OLD_KEYS.get(role, role): file for role, file in content.companions.items()}
    return old | content.companions
