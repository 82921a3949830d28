"""A view as JSON, without the parts that the browser already has."""

import hashlib
import json
from collections.abc import Collection, Mapping
from typing import Generic, TypeVar

T = TypeVar("T", covariant=True)

_SHORTEST_STAMPED = 120


def to_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), check_circular=False)


class Json(Generic[T]):
    """A value that is written as JSON once. Cache one for a large top-level part of a view."""

    def __init__(self, value: T) -> None:
        self.text = to_json(value)
        self.stamp = hashlib.blake2b(self.text.encode(), digest_size=6).hexdigest()


def write_parts(parts: Mapping[str, object], held: Collection[str]) -> str:
    """A JSON object in which each part is `[stamp, value]`, or `[stamp]` if that is `held`."""
    written = []
    for name, value in parts.items():
        part = value if isinstance(value, Json) else Json(value)
        if len(part.text) < _SHORTEST_STAMPED:
            entry = f"0,{part.text}"
        elif part.stamp in held:
            entry = f'"{part.stamp}"'
        else:
            entry = f'"{part.stamp}",{part.text}'
        written.append(f"{to_json(name)}:[{entry}]")
    return "{" + ",".join(written) + "}"
