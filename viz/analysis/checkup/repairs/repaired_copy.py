"""A repaired copy of a tokenizer, and how it differs from the original."""

import difflib
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from viz.analysis.checkup.repairs import Draft, Repair, table_size
from viz.analysis.checkup.wording import codes
from viz.core.spec import Document
from viz.loading import Loaded
from viz.loading.files import one_line

_CONTEXT_LINES = 1
_LONGEST_SPELLED = 4


@dataclass(frozen=True)
class Repaired:
    loaded: Loaded
    diff: str
    rows_before: int  # that an embedding table needs
    rows_after: int


def repair(original: Loaded, repairs: Iterable[Repair]) -> Repaired:
    draft = Draft(original.pipeline)
    for chosen in repairs:
        chosen.edit(draft)
    pipeline = draft.finish()
    name = f"{original.name.removesuffix(' (repaired)')} (repaired)"
    return Repaired(
        # Its own tokenizer.json holds the tokens that only the settings listed.
        Loaded(one_line(name), pipeline, settings=replace(original.settings, settings_only=())),
        "\n".join(_diff(original.pipeline.document, pipeline.document)),
        table_size(original.pipeline),
        table_size(pipeline),
    )


def _diff(before: Document, after: Document, path: str = "") -> Iterator[str]:
    """A unified diff of each entry that changed, headed by its place in the file."""
    for key, new in after.items():
        old = before.get(key)
        if old == new:
            continue
        if key == "model":
            yield from _diff(before[key], new, "model.")
            continue
        old_lines, new_lines = _without_shared_ends(_lines(key, old), _lines(key, new))
        _, _, *lines = difflib.unified_diff(old_lines, new_lines, n=_CONTEXT_LINES)
        for line in lines:
            yield f"@@ {path}{key} @@" if line.startswith("@@") else line


def _without_shared_ends(old: list[str], new: list[str]) -> tuple[list[str], list[str]]:
    """difflib is slow on a whole vocabulary, and a repair changes little of it."""
    start = _shared(old, new)
    end = _shared(old[start:][::-1], new[start:][::-1])
    start, end = max(start - _CONTEXT_LINES, 0), max(end - _CONTEXT_LINES, 0)
    return old[start : len(old) - end], new[start : len(new) - end]


def _shared(old: list[str], new: list[str]) -> int:
    """How many lines two lists start with in common."""
    return len(list(takewhile(bool, map(str.__eq__, old, new))))


def _entry(token: str, token_id: int) -> str:
    """With the code points of a short token that is not ASCII, as `Ĳ` looks like `IJ`."""
    line = f"{json.dumps(token, ensure_ascii=False)}: {token_id}"
    return line if token.isascii() or len(token) > _LONGEST_SPELLED else f"{line}  ({codes(token)})"


def _lines(key: str, value: object) -> list[str]:
    """JSON, with one line for each entry of a long list."""
    if key == "vocab" and isinstance(value, dict):
        return [_entry(token, token_id) for token, token_id in value.items()]
    if isinstance(value, list):
        return [json.dumps(entry, ensure_ascii=False) for entry in value]
    return json.dumps(value, ensure_ascii=False, indent=2).split("\n")
