"""Writing a tokenizer.json that Hugging Face's library loads, and that gives our ids there.

The core reads a missing or null setting as its default, where the library often refuses the file.
Such gaps are filled here. A file that the library already reads comes out as it went in.
A component that the format lacks is written as the nearest one that it has.
"""

import json
from collections.abc import Callable
from typing import Any

from viz.core.component import Component
from viz.core.pipeline import Pipeline
from viz.core.spec import Document, is_id
from viz.loading.formats.tokenizer_json import TOKENIZER_KEYS
from viz.saving.differences import differences as differences
from viz.saving.nearest import nearest_added_token, nearest_entry

_MEMBERS = {
    "normalizer": "normalizers",
    "pre_tokenizer": "pretokenizers",
    "post_processor": "processors",
    "decoder": "decoders",
}

_BYTE_LEVEL = {"add_prefix_space": True, "trim_offsets": True}
# By component: what the library requires, and then what it defaults but does not take as null.
_REQUIRED: dict[str, Document] = {
    "ByteLevel": _BYTE_LEVEL,
    "Split": {"behavior": "Isolated", "invert": False},
    "WordPiece": {"max_input_chars_per_word": 2**32 - 1},
    "Truncation": {"strategy": "LongestFirst", "stride": 0},
    "Padding": {"direction": "Right", "pad_type_id": 0},
}
_NOT_NULL: dict[str, Document] = {
    "ByteLevel": {"use_regex": True},
    "Punctuation": {"behavior": "Isolated"},
    "FixedLength": {"length": 5},
    "Metaspace": {"prepend_scheme": "always", "split": True},
    "Unigram": {"byte_fallback": False},
    "Truncation": {"direction": "Right"},
}


def to_json(pipeline: Pipeline) -> str:
    document = pipeline.document if pipeline.version != "1.0" else _completed(pipeline)
    return json.dumps(document, ensure_ascii=False, indent=2)


def _completed(pipeline: Pipeline) -> Document:
    length: list[Any] = [pipeline.truncation, pipeline.padding]
    components: list[Component] = [
        *pipeline.normalizers,
        *pipeline.pre_tokenizers,
        *pipeline.post_processors,
        *(pipeline.decoders or ()),
        *filter(None, length),
    ]
    entries = {id(component.spec.data): _entry(component) for component in components}

    def rebuilt(entry: Any, members: str) -> Any:
        if entry is None or id(entry) in entries or members not in entry:
            return entries.get(id(entry), entry)
        listed = [rebuilt(member, members) for member in entry[members]]
        return entry | {"type": "Sequence", members: listed}

    document = {key: value for key, value in pipeline.document.items() if key in TOKENIZER_KEYS}
    for key in document.keys() & {*_MEMBERS, "truncation", "padding"}:
        document[key] = rebuilt(document[key], _MEMBERS.get(key, ""))
    if "version" in document:
        document["version"] = pipeline.version
    if "added_tokens" in document:
        ids = {token.content: token.id for token in pipeline.added_tokens}
        document["added_tokens"] = [
            token if is_id(token.get("id")) else token | {"id": ids.get(token["content"], 0)}
            for token in map(nearest_added_token, document["added_tokens"] or ())
        ]
    document["model"] = _model(pipeline)
    return document


def _entry(component: Component) -> Document:
    if nearest := nearest_entry(component):
        return nearest
    entry = dict(component.spec.data)
    if entry.get("type", "") is None:
        entry["type"] = component.name
    if (component.kind, component.name) in {("normalizer", "ByteLevel"), ("decoder", "WordPiece")}:
        return entry  # they share a name with a component that has other settings
    if component.name == "TemplateProcessing":
        entry["special_tokens"] = _special_tokens(entry.get("special_tokens"))
    for key, default in _REQUIRED.get(component.name, {}).items():
        if type(entry.get(key)) is not type(default):
            entry[key] = default
    for key, default in _NOT_NULL.get(component.name, {}).items():
        if type(entry.get(key, default)) is not type(default):
            entry[key] = default
    return entry


def _special_tokens(listed: object) -> Document:
    """A template's special tokens. The core reads only those in use, and not their own `id`."""

    def is_list_of(items: object, fits: Callable[[object], bool]) -> bool:
        return isinstance(items, list) and all(map(fits, items))

    return {
        name: token if isinstance(token.get("id"), str) else token | {"id": name}
        for name, token in (listed.items() if isinstance(listed, dict) else ())
        if isinstance(token, dict)
        and is_list_of(token.get("ids"), is_id)
        and is_list_of(token.get("tokens"), lambda item: isinstance(item, str))
    }


def _model(pipeline: Pipeline) -> Document:
    entry = _entry(pipeline.model)
    if pipeline.model.name == "BPE":
        if pipeline.model.dropout or type(entry.get("dropout", 0)) not in (int, float):
            entry["dropout"] = None
        if len(set(map(type, entry["merges"]))) > 1:  # the library wants them all in one form
            entry["merges"] = [
                merge.split(" ") if isinstance(merge, str) else merge
                for merge in entry["merges"]
                if not (isinstance(merge, str) and merge.startswith("#version"))
            ]
    return entry
