"""Truncation and padding bring the tokens to a set length."""

from viz.core.component import Component
from viz.core.errors import quote
from viz.core.limits import MAX_PADDING
from viz.core.runs import Run, count_tokens
from viz.core.spec import Spec


class Truncation(Component):
    kind = "truncation"

    def configure(self, spec: Spec) -> None:
        self.max_length = spec.count("max_length")
        self.stride = spec.count("stride", 0)
        strategies = ("LongestFirst", "OnlyFirst", "OnlySecond")
        self.strategy = spec.choice("strategy", strategies, "LongestFirst")
        self.from_left = spec.choice("direction", ("Left", "Right"), "Right") == "Left"
        end = "start" if self.from_left else "end"
        self.about = f"Cuts tokens off the {end} until at most {self.max_length:,} are left."

    def truncate(self, runs: list[Run], reserved: int) -> list[Run]:
        """One run per sequence, cut to leave room for `reserved` special tokens."""
        room = self.max_length - reserved
        lengths = [len(run.ids) for run in runs]
        if room < 0 or sum(lengths) <= room:  # the library cuts nothing when there is no room
            return runs
        kept = self._share(lengths, room)
        if any(
            0 < keep < length and keep <= self.stride
            for keep, length in zip(kept, lengths, strict=True)
        ):
            raise self.spec.refuse(
                "it must be less than the number of tokens that are kept", "stride"
            )
        return [
            run.cut(length - keep, length) if self.from_left else run.cut(0, keep)
            for run, length, keep in zip(runs, lengths, kept, strict=True)
        ]

    def _share(self, lengths: list[int], room: int) -> list[int]:
        if room == 0:
            return [0] * len(lengths)
        if self.strategy == "LongestFirst":
            if len(lengths) == 1:
                return [room]
            shorter = min(*lengths, room // 2)
            return (
                [room - shorter, shorter] if lengths[0] > lengths[1] else [shorter, room - shorter]
            )
        target = int(self.strategy == "OnlySecond")
        if target == len(lengths):
            raise self.spec.refuse("OnlySecond needs a second text to cut", "strategy")
        kept = list(lengths)
        kept[target] -= sum(lengths) - room
        if kept[target] <= 0:
            raise self.spec.refuse(f"{self.strategy} cannot cut enough from its text", "strategy")
        return kept


class Padding(Component):
    kind = "padding"
    about = "Fills the result up with a padding token, which the attention mask marks with 0."

    def configure(self, spec: Spec) -> None:
        fixed = spec.data.get("strategy") != "BatchLongest"
        self.length = spec.child("strategy").count("Fixed") if fixed else None
        self.multiple = spec.count("pad_to_multiple_of", 0)
        for key, size in [("strategy.Fixed", self.length), ("pad_to_multiple_of", self.multiple)]:
            if size and size > MAX_PADDING:
                problem = f"padding to {quote(size)} tokens is past the limit of {MAX_PADDING:,}"
                raise spec.refuse(problem, key)
        self.on_left = spec.choice("direction", ("Left", "Right"), "Right") == "Left"
        self.id = spec.id("pad_id")
        self.token = spec.get("pad_token", str)
        self.type_id = spec.id("pad_type_id", 0)

    def pad(self, runs: list[Run]) -> list[Run]:
        length = count_tokens(runs)
        target = length if self.length is None else self.length
        if self.multiple:
            target += -target % self.multiple
        missing = target - length
        padding = Run.inserted(
            [self.id] * missing, [self.token] * missing, self.type_id, attention=0
        )
        return [padding, *runs] if self.on_left else [*runs, padding]
