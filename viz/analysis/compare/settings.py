"""How the settings of several tokenizer files differ."""

import json
import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from viz.core.added_tokens import AddedToken
from viz.core.component import Component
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


def ignored_ids(pipeline: Pipeline) -> list[AddedToken]:
    """The added tokens whose id in the file is not the one that they get."""
    return [t for t in pipeline.added_tokens if t.spec.data.get("id", t.id) != t.id]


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
    if "merges" in model.spec.data:
        spelled = [[model.token_of[rule.left], model.token_of[rule.right]] for rule in model.merges]
        sizes["merges"] = _counted(spelled)
    added = [
        [t.id, t.content, t.special, t.normalized, t.single_word, t.lstrip, t.rstrip]
        for t in pipeline.added_tokens
    ]
    special = [token.content for token in pipeline.added_tokens if token.special]
    written = [token.spec.data.get("id") for token in pipeline.added_tokens]
    return {
        "Added tokens": {
            "count": _counted(added),
            "special": _shown(special),
            "ids as written": _shown(written),
        },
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
