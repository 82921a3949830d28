"""What each tokenizer spends, and what it loses, on each group of a corpus."""

import math
import time
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from heapq import heappush, heappushpop
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from viz.core.errors import TokenizerError, quote
from viz.core.pipeline import Pipeline

if TYPE_CHECKING:
    from pandas import DataFrame

LOSS_LIMIT = 0.01
WORST_LINES = 10

# Each column of the table after `tokenizer` and `group`: its heading and its definition.
MEASURES = {
    "tokens": ("Tokens", "Tokens in all the lines, with no special tokens added."),
    "characters": ("Characters", "Code points in all the lines."),
    "lost_characters": (
        "Lost characters",
        "Characters that were dropped or became the unknown token. What a normalizer or "
        "pre-tokenizer removes by design, such as case, is not lost.",
    ),
    "premium": (
        "Premium",
        "The group's tokens divided by the baseline group's, for the same tokenizer. "
        "It is a fair price only where the groups say the same thing.",
    ),
    "bytes_per_token": ("Bytes per token", "The text's UTF-8 bytes divided by its tokens."),
    "tokens_per_word": (
        "Tokens per word",
        "Tokens divided by the runs of text between whitespace, so that every tokenizer is "
        "held to the same count. It is high for scripts that are written without spaces.",
    ),
    "lost_share": ("Lost share", "Lost characters divided by characters."),
    "exact_share": (
        "Decodes back exactly",
        "The share of lines whose ids decode to the very same line.",
    ),
    "lines": ("Lines", "Lines that hold text. Empty ones count for nothing."),
    "flagged": ("Flagged", f"More than {LOSS_LIMIT:.0%} of the characters were lost."),
    "best": ("Best", "The fewest tokens for the group, among tokenizers that are not flagged."),
}


def is_flagged(lost: int, characters: int) -> bool:
    return lost > LOSS_LIMIT * characters


class Line(NamedTuple):
    """One line's result. The order of the fields makes a worse line the greater."""

    lost: int
    altered: bool  # it does not decode back exactly
    tokens: int
    earliness: int  # minus its number, so that the first of equals ranks worst
    text: str

    @property
    def number(self) -> int:
        return -self.earliness


@dataclass
class Cell:
    """Running totals for one tokenizer on one group. They do not grow with the corpus."""

    tokens: int = 0
    characters: int = 0
    utf8_bytes: int = 0
    words: int = 0
    lost: int = 0
    exact_lines: int = 0
    lines_by_tokens: Counter[int] = field(default_factory=Counter)
    _worst: list[Line] = field(default_factory=list)

    def add(self, pipeline: Pipeline, text: str, number: int) -> None:
        trace = pipeline.trace(text, add_special_tokens=False)
        line = Line(trace.lost_characters, trace.decoded != text, len(trace.ids), -number, text)
        self.tokens += line.tokens
        self.characters += len(text)
        self.utf8_bytes += len(text.encode())
        self.words += len(text.split())
        self.lost += line.lost
        self.exact_lines += not line.altered
        self.lines_by_tokens[line.tokens] += 1
        (heappush if len(self._worst) < WORST_LINES else heappushpop)(self._worst, line)

    @property
    def flagged(self) -> bool:
        return is_flagged(self.lost, self.characters)

    def quantile(self, share: float) -> int:
        """The tokens in the line that is this far along, from the cheapest line to the dearest."""
        counts = sorted(self.lines_by_tokens)
        reached = list(accumulate(self.lines_by_tokens[count] for count in counts))
        return counts[bisect_left(reached, share * reached[-1])]

    @property
    def worst_lines(self) -> list[Line]:
        return sorted(self._worst, reverse=True)


Cells = Mapping[str, Mapping[str, Cell]]  # by tokenizer, then by group


class CorpusRun:
    """A comparison that can be taken a little at a time. It reads each group once."""

    def __init__(
        self, pipelines: Mapping[str, Pipeline], corpus: Mapping[str, Iterable[str]]
    ) -> None:
        self.cells = {name: {group: Cell() for group in corpus} for name in pipelines}
        self.characters_read = 0
        self.done = False
        self._pipelines = {name: without_limits(each) for name, each in pipelines.items()}
        self._lines = _numbered_lines(corpus)
        self._refusal: str | None = None

    def advance(self, seconds: float = math.inf) -> None:
        """Take at least one more line, and go on for about this long."""
        if self._refusal:  # going on would give totals that lack a line
            raise TokenizerError(self._refusal)
        deadline = time.monotonic() + seconds
        for group, number, text in self._lines:
            for name, pipeline in self._pipelines.items():
                try:
                    self.cells[name][group].add(pipeline, text, number)
                except TokenizerError as error:
                    self._refusal = f"{quote(name)} on line {number} of {quote(group)}: {error}"
                    raise TokenizerError(self._refusal) from None
            self.characters_read += len(text)
            if time.monotonic() >= deadline:
                return
        self.done = True


def _numbered_lines(corpus: Mapping[str, Iterable[str]]) -> Iterator[tuple[str, int, str]]:
    for group, lines in corpus.items():
        for number, text in enumerate(lines, 1):
            if not isinstance(text, str):
                raise TokenizerError(
                    f"line {number} of {quote(group)} must be a string, not {type(text).__name__}"
                )
            if text:
                yield group, number, text


def without_limits(pipeline: Pipeline) -> Pipeline:
    """With a file's truncation and padding, every line could cost the same."""
    if pipeline.truncation or pipeline.padding:
        return pipeline.modified(leave_out={"truncation", "padding"})
    return pipeline


def compare(
    pipelines: Mapping[str, Pipeline],
    corpus: Mapping[str, Iterable[str]],
    baseline: str | None = None,
) -> "DataFrame":
    """A row for each tokenizer and group. The baseline is the first group unless one is named."""
    if not isinstance(pipelines, Mapping) or not pipelines:
        raise TokenizerError("the tokenizers must be a mapping of one or more names to tokenizers")
    if not isinstance(corpus, Mapping) or not corpus:
        raise TokenizerError("the corpus must be a mapping of one or more groups to their lines")
    for group, lines in corpus.items():
        if isinstance(lines, str | bytes) or not isinstance(lines, Iterable):
            raise TokenizerError(
                f"the group {quote(group)} must be a list of lines, not {type(lines).__name__}"
            )
    if baseline is not None and baseline not in list(corpus):
        known = ", ".join(quote(group) for group in list(corpus)[:20])
        raise TokenizerError(f"the baseline {quote(baseline)} is not one of the groups: {known}")
    run = CorpusRun(pipelines, corpus)
    run.advance()
    return tabulate(run.cells, baseline)


def tabulate(cells: Cells, baseline: str | None = None) -> "DataFrame":
    from pandas import DataFrame

    rows = []
    for name, groups in cells.items():
        base = next(iter(groups.values())) if baseline is None else groups[baseline]
        for group, cell in groups.items():
            lines = cell.lines_by_tokens.total()
            fair = [other[group].tokens for other in cells.values() if not other[group].flagged]
            rows.append(
                {
                    "tokenizer": name,
                    "group": group,
                    "tokens": cell.tokens,
                    "characters": cell.characters,
                    "lost_characters": cell.lost,
                    "premium": _ratio(cell.tokens, base.tokens),
                    "bytes_per_token": _ratio(cell.utf8_bytes, cell.tokens),
                    "tokens_per_word": _ratio(cell.tokens, cell.words),
                    "lost_share": _ratio(cell.lost, cell.characters),
                    "exact_share": _ratio(cell.exact_lines, lines),
                    "lines": lines,
                    "flagged": cell.flagged,
                    "best": lines > 0 and not cell.flagged and cell.tokens == min(fair),
                }
            )
    return DataFrame(rows)


def _ratio(amount: int, per: int) -> float:
    return amount / per if per else math.nan
