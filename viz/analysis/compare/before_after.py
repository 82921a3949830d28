"""Before and after: what an edit to a tokenizer changed on a corpus."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from viz.analysis.compare.causes import Cause, CauseFinder, differ
from viz.analysis.compare.measures import ratio
from viz.analysis.compare.totals import encode_line, lines_of
from viz.analysis.compare.vocabularies import Entry, token_ids
from viz.analysis.corpus import Corpus, CorpusSource, Line, open_corpus
from viz.core.aligned import Span
from viz.core.pipeline import Pipeline
from viz.core.totals import Encoding, Totals
from viz.progress import Progress

if TYPE_CHECKING:
    from pandas import DataFrame

# Finding causes takes two traces of a line, so it covers only this many changed characters a group.
EXPLAINED_CHARACTERS = 200_000
EXAMPLES = 3
_CONTEXT = 30  # characters on each side of an example's change
_LONGEST_CHANGE = 80


@dataclass
class GroupChange:
    lines: int = 0
    changed_lines: int = 0
    tokens_before: int = 0
    tokens_after: int = 0
    decoded_differently: int = 0
    explained_characters: int = 0

    @property
    def token_change(self) -> float:
        return ratio(self.tokens_after - self.tokens_before, self.tokens_before)

    def headline(self) -> str:
        """Such as `400 of 400 lines changed, +124% tokens`."""
        parts = [f"{self.changed_lines:,} of {self.lines:,} lines changed"]
        gained = self.tokens_after - self.tokens_before
        if gained and abs(self.token_change) >= 0.01:
            parts.append(f"{self.token_change:+.0%} tokens")
        elif gained:
            parts.append(f"{gained:+,} token{'s' if abs(gained) > 1 else ''}")
        if self.decoded_differently:
            parts.append(f"{self.decoded_differently:,} no longer decoding as before")
        return ", ".join(parts)


class Example(NamedTuple):
    group: str
    number: int  # of the line
    text: str  # the line, or a part of a long one
    span: Span  # what changed, within `text`


@dataclass
class CauseCount:
    lines: int = 0
    places: int = 0
    examples: list[Example] = field(default_factory=list)


@dataclass(frozen=True)
class Diff:
    groups: dict[str, GroupChange]
    causes: dict[Cause, CauseCount]  # most frequent first
    new_tokens: int
    unused: list[Entry]  # the new tokens that no line has
    all_explained: bool  # False if the causes cover only each group's first changed lines

    @property
    def harmed_by_added_tokens(self) -> bool:
        """Whether some group takes more tokens, and the most frequent cause is an added token."""
        costlier = any(g.tokens_after > g.tokens_before for g in self.groups.values())
        return costlier and next(iter(self.causes), Cause("")).kind == "added_token"

    @property
    def changed(self) -> bool:
        return any(g.changed_lines or g.decoded_differently for g in self.groups.values())


class _Differ:
    def __init__(self, old: Pipeline, new: Pipeline) -> None:
        self.old, self.new = old, new
        self.before, self.after = Totals(old), Totals(new)
        self.groups: dict[str, GroupChange] = defaultdict(GroupChange)
        self.causes: dict[Cause, CauseCount] = defaultdict(CauseCount)
        self.used_ids: set[int] = set()
        self.all_explained = True
        self._finder = CauseFinder(self.before.pipeline, self.after.pipeline)
        late_stages = {
            "post_processor": differ(old.post_processors, new.post_processors),
            "truncation": differ([old.truncation], [new.truncation]),
            "padding": differ([old.padding], [new.padding]),
        }
        self._late_edits = [stage for stage, edited in late_stages.items() if edited]

    def add(self, line: Line, before: Encoding, after: Encoding) -> None:
        group = self.groups[line.group]
        group.lines += 1
        group.tokens_before += len(before.ids)
        group.tokens_after += len(after.ids)
        self.used_ids.update(after.ids)
        other_text = before.decoded != after.decoded
        group.decoded_differently += other_text

        whole = (0, len(line.text))
        if before.ids != after.ids:
            group.changed_lines += 1
            if group.explained_characters < EXPLAINED_CHARACTERS:
                text = line.text[:EXPLAINED_CHARACTERS]
                group.explained_characters += len(text)
                self._count(line, list(self._finder.changes(text)) or [(whole, Cause("model"))])
            else:
                self.all_explained = False
        elif stage := self._late_cause(line.text):
            group.changed_lines += 1
            self._count(line, [(whole, Cause(stage))])
        elif other_text:
            self._count(line, [(whole, Cause("decoder"))])

    def _late_cause(self, text: str) -> str | None:
        """The edited stage after the model that changes the text's ids, if any does."""
        if not self._late_edits or self.old.encode(text) == self.new.encode(text):
            return None
        if self.before.pipeline.encode(text) != self.after.pipeline.encode(text):
            return "post_processor"
        old, new = self.old.trace(text), self.new.trace(text)
        return "padding" if sum(old.attention_mask) == sum(new.attention_mask) else "truncation"

    def _count(self, line: Line, changes: list[tuple[Span, Cause]]) -> None:
        seen = set()
        for span, cause in changes:
            count = self.causes[cause]
            count.places += 1
            if cause not in seen:
                seen.add(cause)
                count.lines += 1
                if len(count.examples) < EXAMPLES:
                    count.examples.append(_example(line, span))


def _example(line: Line, span: Span) -> Example:
    """The change with some text around it, cut at spaces where there are any."""
    text = line.text
    start, end = span[0], min(span[1], span[0] + _LONGEST_CHANGE)
    left, right = max(start - _CONTEXT, 0), end + _CONTEXT
    if left and (space := text.find(" ", left, start + 1)) >= 0:
        left = space
    if right < len(text) and (space := text.rfind(" ", end, right)) >= 0:
        right = space
    return Example(line.group, line.number, text[left:right], (start - left, end - left))


def find_diff(
    old: Pipeline, new: Pipeline, corpus: Corpus, progress: Progress | None = None
) -> Diff:
    found = _Differ(old, new)
    for line in lines_of(corpus, progress):
        before = encode_line("old", found.before, line, corpus)
        found.add(line, before, encode_line("new", found.after, line, corpus))
    known = token_ids(old)
    new_tokens = [Entry(*entry) for entry in token_ids(new).items() if entry[0] not in known]
    return Diff(
        groups={group: found.groups[group] for group in corpus.sizes},
        causes=dict(sorted(found.causes.items(), key=lambda c: (-c[1].lines, -c[1].places))),
        new_tokens=len(new_tokens),
        unused=[entry for entry in new_tokens if entry.id not in found.used_ids],
        all_explained=found.all_explained,
    )


GROUP_COLUMNS = (
    *("lines", "changed_lines", "tokens_before", "tokens_after"),
    *("token_change", "decoded_differently"),
)


def group_rows(found: Diff) -> list[list[object]]:
    """The table of groups, header first."""
    return [
        ["group", *GROUP_COLUMNS],
        *(
            [group, *(getattr(change, column) for column in GROUP_COLUMNS)]
            for group, change in found.groups.items()
        ),
    ]


def diff(old: Pipeline, new: Pipeline, corpus: CorpusSource) -> "DataFrame":
    """A row for each group. `attrs` holds the causes and the new tokens that were never used."""
    from pandas import DataFrame

    opened = open_corpus(corpus)
    found = find_diff(old, new, opened)
    header, *rows = group_rows(found)
    table = DataFrame(rows, columns=header)
    table.attrs = {
        "causes": [
            {
                "kind": cause.kind,
                "tokens": list(cause.tokens),
                "lines": count.lines,
                "places": count.places,
                "example": count.examples[0].text,
            }
            for cause, count in found.causes.items()
        ],
        "unused_tokens": [entry.token for entry in found.unused],
        "notes": opened.notes,
    }
    return table
