"""Before and after: what an edit changed, on a corpus or on texts that are chosen for the pair."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from viz.analysis.compare.causes import Cause, CauseFinder, inserted_tokens
from viz.analysis.compare.chosen_texts import choose_texts
from viz.analysis.compare.difference import Pair, seen_length, shortest
from viz.analysis.compare.measures import ratio
from viz.analysis.compare.totals import encode_line, lines_of
from viz.analysis.compare.vocabularies import Entry, IdChanges, id_changes
from viz.analysis.corpus import Corpus, Line, open_corpus
from viz.analysis.wording import counted
from viz.core.aligned import Span
from viz.core.pipeline import Pipeline
from viz.core.totals import Encoding
from viz.progress import Progress, no_progress, terminal_progress

# Finding causes takes two traces of a line, so it covers only this many changed characters a group.
EXPLAINED_CHARACTERS = 200_000
EXAMPLES = 3
_CONTEXT = 30  # characters on each side of an example's change
_LONGEST_CHANGE = 80
_CANDIDATES = 5  # lines from which the shortest example is made


@dataclass
class GroupChange:
    lines: int = 0
    changed_lines: int = 0
    tokens_before: int = 0
    tokens_after: int = 0
    decoded_differently: int = 0
    # Of those lines, the ones that now decode to something nearer to the text, or further from it.
    decoded_better: int = 0
    decoded_worse: int = 0
    lost_before: int = 0  # characters
    lost_after: int = 0
    explained_characters: int = 0

    @property
    def token_change(self) -> float:
        return ratio(self.tokens_after - self.tokens_before, self.tokens_before)

    @property
    def changed(self) -> bool:
        return bool(self.changed_lines or self.decoded_differently)

    @property
    def keeps_more(self) -> bool:
        """Whether more of the text survives, which is worth some tokens."""
        return self.lost_after < self.lost_before or self.decoded_better > 0

    @property
    def worse(self) -> bool:
        if self.lost_after > self.lost_before or self.decoded_worse:
            return True
        return self.tokens_after > self.tokens_before and not self.keeps_more

    def headline(self) -> str:
        """Such as `400 of 400 lines changed, +124% tokens`."""
        parts = [f"{self.changed_lines:,} of {self.lines:,} lines changed"]
        gained = self.tokens_after - self.tokens_before
        if gained and abs(self.token_change) >= 0.01:
            parts.append(f"{self.token_change:+.0%} tokens")
        elif gained:
            parts.append(f"{gained:+,} token{'s' if abs(gained) > 1 else ''}")
        if other := self.decoded_differently - self.decoded_better:
            parts.append(f"{other:,} no longer decoding as before")
        if self.decoded_better:
            parts.append(f"{self.decoded_better:,} now decoding closer to the text")
        if lost := self.lost_after - self.lost_before:
            parts.append(
                f"{counted(abs(lost), 'character')} {'now' if lost > 0 else 'no longer'} lost"
            )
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
    # The causes that are counted as this one, such as each token whose id moved.
    members: dict[Cause, None] = field(default_factory=dict)

    @property
    def tokens(self) -> list[str]:
        return [token for member in self.members for token in member.tokens]


@dataclass(frozen=True)
class Diff:
    groups: dict[str, GroupChange]
    causes: dict[Cause, CauseCount]  # most frequent first
    shortest: str | None  # the shortest text found on which they differ
    edited: list[str]  # the stages that the files write differently
    ids: IdChanges
    unused: list[Entry]  # the new tokens that no line of a corpus has
    all_explained: bool  # False if the causes cover only each group's first changed lines
    tried: list[str] | None  # with no corpus, the kinds of text that were tried

    @property
    def new_tokens(self) -> int:
        return len(self.ids.added)

    @property
    def harmed_by_added_tokens(self) -> bool:
        """Whether some group of a corpus costs more, and the commonest cause is an added token."""
        costlier = any(g.worse and g.tokens_after > g.tokens_before for g in self.groups.values())
        commonest = next(iter(self.causes), Cause(""))
        return self.tried is None and costlier and commonest.kind == "added_token"

    @property
    def changed(self) -> bool:
        """With no corpus, an id that moved counts even if no text produces it."""
        moved = self.tried is not None and bool(self.ids.moved)
        return moved or any(group.changed for group in self.groups.values())


class _Differ:
    """With `by_kind`, all the causes of one kind are counted as one. Moved ids always are."""

    def __init__(self, pair: Pair, by_kind: bool) -> None:
        self._pair, self._by_kind = pair, by_kind
        self.groups: dict[str, GroupChange] = defaultdict(GroupChange)
        self.causes: dict[Cause, CauseCount] = defaultdict(CauseCount)
        self.used_ids: set[int] = set()
        self.all_explained = True
        self._finder = CauseFinder(pair.before.pipeline, pair.after.pipeline)
        old, new = inserted_tokens(pair.old), inserted_tokens(pair.new)
        self._inserts_others = old != new
        self._post_processor = Cause(
            "post_processor", tuple(e.token for e in new - old or old - new)
        )
        # The first and the shortest lines: whose ids differ, whose last stages do, or their text.
        self._candidates: tuple[list[str], ...] = ([], [], [])

    def add(self, line: Line, before: Encoding | None, after: Encoding | None) -> None:
        """None stands for a refusal."""
        group = self.groups[line.group]
        group.lines += 1
        whole = (0, len(line.text))
        if before is None or after is None:
            if before or after:
                group.changed_lines += 1
                self._remember(0, line.text)
                self._count(line, [(whole, Cause("refusal"))])
            return
        self.used_ids.update(after.ids)
        _add_totals(group, line.text, before, after)
        if before.ids != after.ids:
            group.changed_lines += 1
            self._remember(0, line.text)
            self._explain(line, group)
        elif cause := self._late_cause(line.text):
            group.changed_lines += 1
            self._remember(1, line.text)
            self._count(line, [(whole, cause)])
        elif before.decoded != after.decoded:
            self._remember(2, line.text)
            self._count(line, [(whole, self._decoding_cause(before.ids))])

    def _explain(self, line: Line, group: GroupChange) -> None:
        if group.explained_characters >= EXPLAINED_CHARACTERS:
            self.all_explained = False
            return
        text, whole = line.text[:EXPLAINED_CHARACTERS], (0, len(line.text))
        group.explained_characters += len(text)
        changes = list(self._finder.changes(text)) or [(whole, Cause("model"))]
        self._count(line, changes + [(whole, self._post_processor)] * self._inserts_others)

    def _late_cause(self, text: str) -> Cause | None:
        """The edited stage after the model that changes the text's ids, if any does."""
        pair = self._pair
        is_edited = self._inserts_others or pair.has_edited(
            "post_processor", "truncation", "padding"
        )
        if not is_edited or pair.old.encode(text) == pair.new.encode(text):
            return None
        if pair.before.pipeline.encode(text) != pair.after.pipeline.encode(text):
            return self._post_processor
        old, new = pair.old.trace(text), pair.new.trace(text)
        same_length = sum(old.attention_mask) == sum(new.attention_mask)
        return Cause("padding" if same_length else "truncation")

    def _decoding_cause(self, ids: list[int]) -> Cause:
        """Decoding hides special tokens, so the decoder is not to blame if only one has it so."""
        old, new = self._pair.old.detokenizer, self._pair.new.detokenizer
        for before, after in zip(map(old.token, ids), map(new.token, ids), strict=True):
            if after is not None and (before in old.special) != (after in new.special):
                return Cause("special_flag", (after,))
        return Cause("decoder" if self._pair.has_edited("decoder") else "model")

    def _count(self, line: Line, changes: list[tuple[Span, Cause]]) -> None:
        seen = set()
        for span, member in changes:
            cause = Cause(member.kind) if self._by_kind or member.kind == "moved_id" else member
            count = self.causes[cause]
            count.members[member] = None
            count.places += 1
            if cause not in seen:
                seen.add(cause)
                count.lines += 1
                if len(count.examples) < EXAMPLES:
                    count.examples.append(_example(line, span))

    def _remember(self, level: int, text: str) -> None:
        texts = self._candidates[level]
        if len(texts) <= _CANDIDATES:
            texts.append(text)
        elif len(text) < len(texts[-1]):
            texts[-1] = text

    def shortest(self) -> str | None:
        """A text that only decodes differently is the example if no ids differ."""
        pair = self._pair
        tests = (pair.other_ids, pair.other_final_ids, pair.other_ids_or_text)
        *with_other_ids, with_other_text = map(shortest, self._candidates, tests)
        return min(filter(None, with_other_ids), key=seen_length, default=with_other_text)


def _add_totals(group: GroupChange, text: str, before: Encoding, after: Encoding) -> None:
    group.tokens_before += len(before.ids)
    group.tokens_after += len(after.ids)
    group.lost_before += before.lost_characters
    group.lost_after += after.lost_characters
    if before.decoded != after.decoded:
        was, now = _distance(text, before.decoded), _distance(text, after.decoded)
        group.decoded_differently += 1
        group.decoded_better += now < was
        # A character that was dropped, and now comes back in another case, is still a gain.
        group.decoded_worse += now > was and after.lost_characters >= before.lost_characters


def _distance(text: str, decoded: str) -> int:
    """Roughly: the characters that only one of them has."""
    first, second = Counter(text), Counter(decoded)
    return (text != decoded) + (first - second).total() + (second - first).total()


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
    old: Pipeline, new: Pipeline, corpus: Corpus | None = None, progress: Progress | None = None
) -> Diff:
    """Progress goes to `progress`, or else to a terminal."""
    if progress is None:
        with terminal_progress("Comparing") as on_terminal:
            return find_diff(old, new, corpus, on_terminal)
    pair = Pair(old, new)
    found = _Differ(pair, by_kind=corpus is None)
    ids = id_changes(old, new)
    tried, unused = None, []
    if corpus is None:
        chosen = choose_texts(pair, progress)
        tried, corpus = chosen.tried, open_corpus(chosen.groups)
        for line in lines_of(corpus, no_progress):
            found.add(line, *pair.encodings(line.text))
    else:
        for line in lines_of(corpus, progress):
            before = encode_line("old", pair.before, line, corpus)
            found.add(line, before, encode_line("new", pair.after, line, corpus))
        added = (Entry(move.token, move.after or 0) for move in ids.added)
        unused = [entry for entry in added if entry.id not in found.used_ids]
    return Diff(
        groups={group: found.groups[group] for group in corpus.sizes},
        causes=dict(sorted(found.causes.items(), key=lambda c: (-c[1].lines, -c[1].places))),
        shortest=found.shortest(),
        edited=pair.edited,
        ids=ids,
        unused=unused,
        all_explained=found.all_explained,
        tried=tried,
    )
