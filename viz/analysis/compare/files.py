"""How tokenizer files differ: in their settings, in what their tokens mean, and in their ids."""

import json
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from viz.analysis.spelling import spelling_of
from viz.core.component import Component
from viz.core.models.bpe import BPE
from viz.core.pipeline import Pipeline

_LONGEST_VALUE = 200
_SUMMARISED = ("type", "vocab", "merges")


class Setting(NamedTuple):
    stage: str
    name: str
    values: tuple[str | None, ...]  # for each tokenizer; None where its file has no such entry

    @property
    def differs(self) -> bool:
        return len(set(self.values)) > 1


class _Value(NamedTuple):
    shown: str
    checksum: int = 0  # of all of it, where only a part or a count is shown


def compare_settings(pipelines: Sequence[Pipeline]) -> list[Setting]:
    """Every setting that any of the files has, in the order in which the stages run."""
    files = [_settings(pipeline) for pipeline in pipelines]
    return [
        Setting(stage, name, _told_apart([file[stage].get(name) for file in files]))
        for stage in files[0]
        for name in dict.fromkeys(name for file in files for name in file[stage])
    ]


def _told_apart(values: list[_Value | None]) -> tuple[str | None, ...]:
    """Where different values would look alike, each is shown with its checksum."""
    looks = Counter(value.shown for value in set(values) if value)
    return tuple(
        value and value.shown + f" (checksum {value.checksum:08x})" * (looks[value.shown] > 1)
        for value in values
    )


def _settings(pipeline: Pipeline) -> dict[str, dict[str, _Value]]:
    model = pipeline.model
    sizes = {"vocabulary": _counted(model.spec.data["vocab"])}
    if isinstance(model, BPE):
        spelled = [[model.token_of[token_id] for token_id in pair] for pair in model.pairs]
        sizes["merges"] = _counted(spelled)
    added = [
        [t.id, t.content, t.special, t.normalized, t.single_word, t.lstrip, t.rstrip]
        for t in pipeline.added_tokens
    ]
    special = [token.content for token in pipeline.added_tokens if token.special]
    return {
        "Added tokens": {"count": _counted(added), "special": _shown(special)},
        "Normalizer": _components(pipeline.normalizers),
        "Pre-tokenizer": _components(pipeline.pre_tokenizers),
        "Model": {"type": _Value(model.name)} | sizes | _components([model]),
        "Truncation": _components([pipeline.truncation] if pipeline.truncation else []),
        "Post-processor": _components(pipeline.post_processors),
        "Padding": _components([pipeline.padding] if pipeline.padding else []),
        "Decoder": _components(pipeline.decoders or []),
    }


def _components(components: Sequence[Component]) -> dict[str, _Value]:
    """Settings go by their component's name, so that like meets like wherever it stands."""
    settings = {"type": _Value(" → ".join(component.name for component in components) or "none")}
    seen: Counter[str] = Counter()
    for component in components:
        seen[component.name] += 1
        label = component.name + (f" {seen[component.name]}" if seen[component.name] > 1 else "")
        settings |= {
            f"{label}: {key}": _shown(value)
            for key, value in component.spec.data.items()
            if key not in _SUMMARISED and value is not None
        }
    return settings


def _shown(value: object) -> _Value:
    text = json.dumps(value, ensure_ascii=False, sort_keys=True)
    shown = text if len(text) <= _LONGEST_VALUE else text[: _LONGEST_VALUE // 3] + "…"
    return _Value(shown, _checksum(value))


def _counted(entries: Sequence[object] | Mapping[str, object]) -> _Value:
    return _Value(f"{len(entries):,}", _checksum(entries))


def _checksum(value: object) -> int:
    return zlib.crc32(json.dumps(value, sort_keys=True).encode())


class Entry(NamedTuple):
    token: str  # as the file spells it
    id: int


def token_ids(pipeline: Pipeline) -> dict[str, int]:
    return pipeline.model.vocab | {token.content: token.id for token in pipeline.added_tokens}


def meanings(pipeline: Pipeline) -> dict[bytes, Entry]:
    """The vocabulary by what each token stands for. Of two that mean the same, the first."""
    spelling = spelling_of(pipeline)
    added = {token.content for token in pipeline.added_tokens}
    found: dict[bytes, Entry] = {}
    for token, token_id in token_ids(pipeline).items():
        if token in added:
            meaning = token.encode()
        else:
            prefix, meaning, suffix = spelling.parts(token)
            # Where `##ing` continues a word, plain `the` starts one, as `Ġthe` does.
            if spelling.prefix and not prefix and not meaning.startswith(b" "):
                meaning = b" " + meaning
            if suffix:
                meaning += b" "
        found.setdefault(meaning, Entry(token, token_id))
    return found


class Overlap:
    """What several vocabularies share, by meaning."""

    def __init__(self, pipelines: Mapping[str, Pipeline]) -> None:
        vocabularies = {name: meanings(pipeline) for name, pipeline in pipelines.items()}
        holders = Counter(meaning for found in vocabularies.values() for meaning in found)
        self.in_all = sum(count == len(vocabularies) for count in holders.values())
        # A vocabulary shares its whole size with itself.
        self.shared = {
            name: {other: len(own.keys() & theirs.keys()) for other, theirs in vocabularies.items()}
            for name, own in vocabularies.items()
        }
        self.only = {
            name: {meaning: entry for meaning, entry in own.items() if holders[meaning] == 1}
            for name, own in vocabularies.items()
        }


class Move(NamedTuple):
    """A token whose id changed. It has no `before` if it is new, and no `after` if it is gone."""

    token: str
    before: int | None
    after: int | None
    successor: str | None  # the token that has its old id now


@dataclass(frozen=True)
class IdChanges:
    kept: int
    moved: list[Move]
    removed: list[Move]
    added: list[Move]

    @property
    def related(self) -> bool:
        """Whether these look like two versions: each has most of the other's tokens."""
        return self.kept + len(self.moved) > max(len(self.removed), len(self.added))


def id_changes(before: Pipeline, after: Pipeline) -> IdChanges:
    """Tokens are matched by spelling, as two versions of one tokenizer spell alike."""
    old, new = token_ids(before), token_ids(after)
    changes = list(_changes(old, new))
    return IdChanges(
        kept=sum(new.get(token) == token_id for token, token_id in old.items()),
        moved=[move for move in changes if move.before is not None and move.after is not None],
        removed=[move for move in changes if move.after is None],
        added=[move for move in changes if move.before is None],
    )


def _changes(old: dict[str, int], new: dict[str, int]) -> Iterator[Move]:
    holder = {token_id: token for token, token_id in new.items()}
    for token in old | new:
        before, after = old.get(token), new.get(token)
        if before != after:
            yield Move(token, before, after, None if before is None else holder.get(before))
