"""Names and numbers for Compare's charts. Plotly reads text as HTML, so names are escaped."""

import html
import math
import textwrap
from collections.abc import Iterable

from viz.analysis.compare.measures import Row
from viz.analysis.shared_start import shared_start
from viz.render.tokens import clip


def escaped(name: str, limit: int = 60) -> str:
    return html.escape(clip(name, limit), quote=False)


def shortened(names: Iterable[str], limit: int) -> dict[str, str]:
    """Each name in about `limit` characters, and still unlike the others."""
    names = list(dict.fromkeys(names))
    labels: dict[str, str] = {}
    for number, name in enumerate(names, 1):
        label = name
        if len(name) > limit:
            label = _with_telling_part(name, [n for n in names if n[:limit] == name[:limit]], limit)
        labels[name] = f"{label} ({number})" if label in labels.values() else label
    return labels


def _with_telling_part(name: str, alike: list[str], limit: int) -> str:
    """The name's start, and the part where it differs from the others that start the same."""
    if len(alike) == 1:
        return clip(name, limit)
    head = limit // 3
    room = limit - head
    # A little of what comes before the difference makes it readable.
    start = min(shared_start(*alike) - room // 3, len(name) - room)
    return f"{name[:head]}…{clip(name[start:], room)}"


def tokenizer_labels(names: Iterable[str], limit: int = 32) -> dict[str, str]:
    """A Hub id goes without its owner, unless another tokenizer would then have the same name."""
    tails = {name: name.rpartition("/")[2] for name in names}
    plain = {n: tail if list(tails.values()).count(tail) == 1 else n for n, tail in tails.items()}
    short = shortened(plain.values(), limit)
    return {name: short[label] for name, label in plain.items()}


def stacked(label: str, width: int) -> str:
    """On several lines, to fit a narrow column."""
    return "<br>".join(map(escaped, textwrap.wrap(label, width)))


def times(ratio: float) -> str:
    return "–" if math.isnan(ratio) else f"{ratio:.2f}×"


def percent(share: float) -> str:
    """Never rounded to 0% or 100%, which would claim too much."""
    if 0 < share < 0.1 or 0.99 < share < 1:
        return f"{min(max(share, 0.001), 0.999):.1%}"
    return f"{share:.0%}"


def hover_text(row: Row) -> str:
    lines = [
        f"<b>{escaped(row.group, 120)}</b>",
        escaped(row.tokenizer),
        f"{row.tokens:,} tokens, premium {times(row.premium)}",
        f"{row.lost_characters:,} characters lost ({percent(row.lost_share)})",
        f"{percent(row.exact_share)} of lines decode back exactly",
    ]
    if row.stripped_characters:
        lines.append(f"{row.stripped_characters:,} characters had their marks stripped")
    return "<br>".join(lines)
