"""A tokenizer that has been read and checked, with what the app says about it."""

import json
from dataclasses import dataclass

from viz.core.pipeline import Pipeline


@dataclass(frozen=True, eq=False)
class Loaded:
    name: str  # for people: a bundled name, a Hub id or a file name
    pipeline: Pipeline
    notes: tuple[str, ...] = ()  # what had to be done or assumed to read it, as sentences

    def to_json(self) -> str:
        """A tokenizer.json that gives the same ids in Hugging Face's library."""
        return json.dumps(self.pipeline.document, ensure_ascii=False, indent=2)
