"""Mechanical fixes. They are made to a copy of the file, and no token's id ever changes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial

from viz.core.errors import TokenizerError, quote
from viz.core.pipeline import Pipeline
from viz.core.spec import Document


def token_ids(pipeline: Pipeline) -> dict[str, int]:
    """The id that each token gets, added tokens included."""
    return pipeline.model.vocab | {token.content: token.id for token in pipeline.added_tokens}


class Draft:
    """A copy of a tokenizer's document that is being repaired."""

    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._ids = token_ids(pipeline)
        self._next_id = table_size(pipeline)
        # Only what a repair may change is copied. Merges and scores stay shared.
        self.document: Document = dict(pipeline.document)
        self.model: Document = dict(self.document["model"])
        self.model["vocab"] = self.model["vocab"].copy()
        self.document["model"] = self.model
        self._lowest_score = min(pipeline.model.scores, default=0.0)
        self._listed = set(pipeline.model.vocab)

    def rename(self, old: str, new: str) -> None:
        if old not in self._listed:
            return  # another finding's repair has done it
        entries = self.model["vocab"].items()
        self.model["vocab"] = {new if token == old else token: at for token, at in entries}
        self._ids[new] = self._ids.pop(old)
        self._listed ^= {old, new}

    def append(self, token: str) -> int:
        """Give a token an entry in the vocabulary, unless it has one, and return its id."""
        if token not in self._listed:
            # Added tokens that have no entry count up from the vocabulary's size, so a longer
            # vocabulary would move them. They get entries first.
            for added in self._pipeline.added_tokens:
                self._write(added.content)
            if token not in self._ids:
                self._ids[token] = self._next_id
                self._next_id += 1
            self._write(token)
        return self._ids[token]

    def append_all(self, tokens: Iterable[str]) -> None:
        for token in tokens:
            self.append(token)

    def _write(self, token: str) -> None:
        if token in self._listed:
            return
        self._listed.add(token)
        if isinstance(self.model["vocab"], list):
            self.model["vocab"].append([token, self._lowest_score])
        else:
            self.model["vocab"][token] = self._ids[token]

    def set_flags(self, tokens: Iterable[str], flags: dict[str, bool]) -> None:
        """Flag added tokens, after making one of each that is only in the vocabulary."""
        chosen = dict.fromkeys(tokens)
        entries = list(self.document.get("added_tokens") or [])
        listed = {entry["content"] for entry in entries}
        unset = dict.fromkeys(("single_word", "lstrip", "rstrip", "normalized"), False)
        if self._pipeline.version == "2.0":
            unset["control"] = False
        entries += [{"id": self._ids[t], "content": t, **unset} for t in chosen if t not in listed]
        self.document["added_tokens"] = [
            entry | flags if entry["content"] in chosen else entry for entry in entries
        ]

    def set_entries(self, entries: Document) -> None:
        """Replace top-level entries. Those under "model" replace the model's own."""
        self.model |= entries.get("model", {})
        self.document |= entries | {"model": self.model}

    def finish(self) -> Pipeline:
        before = self._pipeline.document
        changed = {key: new for key, new in self.document.items() if new != before.get(key)}
        repaired = self._pipeline.replace(**changed)
        ids = token_ids(repaired)
        for token, token_id in self._ids.items():
            if ids.get(token) != token_id:
                raise TokenizerError(f"this repair would change the id of {quote(token)}")
        return repaired


@dataclass(frozen=True)
class Repair:
    summary: str  # what it does, as a short order: "Add a Fuse decoder"
    # A module's own function or a `partial` of one, so that a worker process can send it.
    edit: Callable[[Draft], None] = field(compare=False)


def setting(summary: str, **entries: object) -> Repair:
    """A repair that replaces top-level entries, or with `model=` some of the model's."""
    return Repair(summary, partial(Draft.set_entries, entries=entries))


def appending(summary: str, tokens: Iterable[str]) -> Repair:
    """A repair that gives tokens new entries, with the lowest score where there are scores."""
    return Repair(summary, partial(Draft.append_all, tokens=list(tokens)))


def flagging(summary: str, tokens: Iterable[str], **flags: bool) -> Repair:
    """A repair that sets flags of some added tokens."""
    return Repair(summary, partial(Draft.set_flags, tokens=list(tokens), flags=flags))


def table_size(pipeline: Pipeline) -> int:
    """How many rows a model's embedding table needs."""
    ids = [*pipeline.model.token_of, *(token.id for token in pipeline.added_tokens)]
    return max(ids, default=-1) + 1
