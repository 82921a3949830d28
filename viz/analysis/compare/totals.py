"""What a tokenizer spends, and what it loses, on each group of a corpus."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from heapq import heappush, heappushpop
from itertools import accumulate
from typing import NamedTuple

from viz.analysis.compare.marks import MarkStripping
from viz.analysis.corpus import Corpus, Line, with_progress
from viz.analysis.corpus.lines import MAX_GROUPS
from viz.core.errors import TokenizerError, quote
from viz.core.pipeline import Pipeline
from viz.core.totals import Encoding, Totals
from viz.progress import Progress

LOSS_LIMIT = 0.01
STRIPPED_LIMIT = 0.001  # an English text with the odd `café` stays under this
WORST_LINES = 10


class LineResult(NamedTuple):
    """The order of the fields makes a worse line the greater."""

    lost: int
    stripped: int
    altered: bool  # it does not decode back exactly
    tokens: int
    earliness: int  # minus its number, so that the first of equals ranks worst
    text: str

    @property
    def number(self) -> int:
        return -self.earliness


@dataclass
class GroupTotals:
    """For one tokenizer on one group. They do not grow with the corpus."""

    tokens: int = 0
    characters: int = 0
    utf8_bytes: int = 0
    words: int = 0
    lost: int = 0
    stripped: int = 0
    exact_lines: int = 0
    lines_by_tokens: Counter[int] = field(default_factory=Counter)
    _worst: list[LineResult] = field(default_factory=list)

    def add(self, line: Line, encoding: Encoding, stripped: int) -> None:
        text, tokens, lost = line.text, len(encoding.ids), encoding.lost_characters
        exact = encoding.decoded == text
        self.tokens += tokens
        self.characters += len(text)
        self.utf8_bytes += len(text.encode())
        self.words += len(text.split())
        self.lost += lost
        self.stripped += stripped
        self.exact_lines += exact
        self.lines_by_tokens[tokens] += 1
        result = LineResult(lost, stripped, not exact, tokens, -line.number, text)
        (heappush if len(self._worst) < WORST_LINES else heappushpop)(self._worst, result)

    @property
    def loses_text(self) -> bool:
        return self.lost > LOSS_LIMIT * self.characters

    @property
    def flagged(self) -> bool:
        return self.loses_text or self.stripped > STRIPPED_LIMIT * self.characters

    def quantile(self, share: float) -> int:
        """The tokens in the line that is this far along, from the cheapest line to the dearest."""
        counts = sorted(self.lines_by_tokens)
        reached = list(accumulate(self.lines_by_tokens[count] for count in counts))
        return counts[bisect_left(reached, share * reached[-1])]

    @property
    def worst_lines(self) -> list[LineResult]:
        return sorted(self._worst, reverse=True)


Results = Mapping[str, Mapping[str, GroupTotals]]  # by tokenizer, then by group


def measure(
    pipelines: Mapping[str, Pipeline], corpus: Corpus, progress: Progress | None = None
) -> dict[str, dict[str, GroupTotals]]:
    """Reads the corpus once. A tokenizer that refuses a line stops the run."""
    encoders = {name: Totals(pipeline) for name, pipeline in pipelines.items()}
    marks = {name: MarkStripping(encoder.pipeline) for name, encoder in encoders.items()}
    results: dict[str, dict[str, GroupTotals]] = {
        name: defaultdict(GroupTotals) for name in pipelines
    }
    for line in lines_of(corpus, progress):
        for name, encoder in encoders.items():
            encoding = encode_line(name, encoder, line, corpus)
            results[name][line.group].add(line, encoding, marks[name].count(line.text))
    return {name: {group: results[name][group] for group in corpus.sizes} for name in pipelines}


def lines_of(corpus: Corpus, progress: Progress | None) -> Iterator[Line]:
    """Progress goes to `progress`, or else to a terminal."""
    groups: set[str] = set()
    for line in with_progress(corpus, "Comparing", progress):
        groups.add(line.group)
        if len(groups) > MAX_GROUPS and corpus.name is not None:
            raise TokenizerError(
                f"{quote(corpus.name)}: it makes more groups than the limit of {MAX_GROUPS}"
            )
        yield line


def encode_line(name: str, encoder: Totals, line: Line, corpus: Corpus) -> Encoding:
    """A refusal names the tokenizer and the line."""
    try:
        return encoder.of(line.text)
    except TokenizerError as error:
        place = f"{corpus.unit} {line.number} of {quote(line.group)}"
        raise TokenizerError(f"{quote(name)} on {place}: {error}") from None
