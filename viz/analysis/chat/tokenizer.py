"""A tokenizer as a chat uses it, and what its special tokens are for."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from weakref import WeakKeyDictionary

from viz.core.added_tokens import AddedToken
from viz.core.pipeline import Pipeline
from viz.core.totals import Totals
from viz.loading.model_settings import ModelSettings

# Such as <|im_start|>, <｜User｜>, </think> and [INST].
TAG = re.compile(r"<[|｜][^<>\n]{1,40}>|<\/?[A-Za-z][\w:|▁-]{0,40}>|\[\/?[A-Z][A-Z_]{1,30}\]")
# Tags like <tools> are often plain text on purpose. These are never.
CONTROL_TAG = re.compile(r"[|｜]|^<\/?s>$|_of_(?:turn|text)>")

_finding_control: WeakKeyDictionary[Pipeline, Pipeline] = WeakKeyDictionary()


@dataclass(eq=False, repr=False)
class ChatTokenizer:
    """What holds for all of a tokenizer's conversations is worked out once."""

    source: Pipeline
    settings: ModelSettings
    auto_tokenizer: Pipeline | None = None  # what Transformers builds instead, if it does

    @cached_property
    def pipeline(self) -> Pipeline:
        """Transformers neither cuts nor pads a chat."""
        pipeline = self.source
        if self.settings.control_as_text:
            pipeline = _finding_control_tokens(pipeline)
        if pipeline.truncation or pipeline.padding:
            pipeline = pipeline.modified(leave_out=("truncation", "padding"))
        return pipeline

    @cached_property
    def totals(self) -> Totals:
        return Totals(self.pipeline, cached=True)

    @cached_property
    def auto_totals(self) -> Totals | None:
        return Totals(self.auto_tokenizer, cached=True) if self.auto_tokenizer else None

    @cached_property
    def added(self) -> dict[int, AddedToken]:
        return {token.id: token for token in self.pipeline.added_tokens}

    @cached_property
    def special_ids(self) -> set[int]:
        return {token.id for token in self.pipeline.added_tokens if token.special}

    @cached_property
    def stop_tokens(self) -> list[str]:
        """Those that end generation. Only a model's settings files name them."""
        named = [self.settings.roles.get("eos"), *self.settings.stop_tokens]
        return list(dict.fromkeys(filter(None, named)))

    @cached_property
    def stop_ids(self) -> set[int]:
        """Where the settings name no stop token, any special token is taken to end a reply."""
        if not self.stop_tokens:
            return self.special_ids
        return {found for token in self.stop_tokens if (found := self.id_of(token)) is not None}

    @cached_property
    def opening_id(self) -> int | None:
        """The token that the post-processor puts before a text."""
        runs = takewhile(lambda run: run.sequence is None, self.pipeline.trace("").runs)
        return next((run.ids[0] for run in runs if run.ids), None)

    @cached_property
    def bos_id(self) -> int | None:
        if self.opening_id is None and "bos" in self.settings.roles:
            return self.id_of(self.settings.roles["bos"])
        return self.opening_id

    def id_of(self, token: str) -> int | None:
        added = (each.id for each in self.pipeline.added_tokens if each.content == token)
        return next(added, self.pipeline.model.vocab.get(token))


def _finding_control_tokens(pipeline: Pipeline) -> Pipeline:
    """sentencepiece and mistral-common read `[INST]` as text, but a template means the token."""
    if pipeline not in _finding_control:
        entries = [
            entry | {"match": "leftmost"} if entry.get("match") == "never" else entry
            for entry in pipeline.document["added_tokens"]
        ]
        _finding_control[pipeline] = pipeline.replace(added_tokens=entries)
    return _finding_control[pipeline]
