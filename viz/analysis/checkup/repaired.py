"""A repaired copy of a tokenizer, and how it differs from the original."""

import difflib
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from viz.analysis.checkup.repair import Draft, Repair, table_size
from viz.core.spec import Document
from viz.loading import Loaded

_CONTEXT_LINES = 1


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
        Loaded(name, pipeline),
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
        _, _, *lines = difflib.unified_diff(_lines(key, old), _lines(key, new), n=_CONTEXT_LINES)
        yield from (f"@@ {path}{key} @@" if line.startswith("@@") else line for line in lines)


def _lines(key: str, value: object) -> list[str]:
    """JSON, with one line for each entry of a long list."""
    if key == "vocab" and isinstance(value, dict):
        return [f"{json.dumps(token, ensure_ascii=False)}: {at}" for token, at in value.items()]
    if isinstance(value, list):
        return [json.dumps(entry, ensure_ascii=False) for entry in value]
    return json.dumps(value, ensure_ascii=False, indent=2).split("\n")
