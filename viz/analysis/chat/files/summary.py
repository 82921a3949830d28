"""A checked file at a maximum length: its lengths, what is cut, and each finding's rows."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from viz.analysis.chat.files.check import CheckedFile, CheckedRow, Kind
from viz.analysis.finding import SEVERITIES, Finding
from viz.analysis.wording import counted
from viz.core.errors import TokenizerError, quote

COLUMNS = ("tokens", "trained", "findings", "line", "problem")
_MOST_BINS = 30

TRUNCATED = Finding(
    rule="truncated",
    severity="warning",
    title="Cut at the maximum length",
    message="The row has more tokens than the maximum, so its end is lost.",
    place="max_length",
    fix="Raise the maximum, or leave such rows out.",
)
CUT_TO_NOTHING = Finding(
    rule="truncated_untrained",
    severity="error",
    title="The cut leaves no trained token",
    message="All of the row's replies lie past the maximum, so every label would be -100.",
    place="max_length",
    fix="Raise the maximum, shorten the prompt, or leave such rows out.",
)
STOP_CUT_OFF = Finding(
    rule="truncated_stop_token",
    severity="warning",
    title="The cut takes the last stop token",
    message="The row no longer shows the model where its last reply ends.",
    place="max_length",
    fix="Raise the maximum, or leave such rows out.",
)


class Group(NamedTuple):
    finding: Finding  # as it reads for the first of the rows
    rows: list[int]  # indexes


class Bin(NamedTuple):
    least: int
    most: int
    rows: list[int]


@dataclass(frozen=True)
class Summary:
    rows: int
    max_length: int | None
    lengths: list[int]  # of the rows that have tokens, shortest first
    trained: int  # after the cut
    bins: list[Bin]
    groups: list[Group]  # most severe first

    @property
    def headline(self) -> str:
        rows, lengths = counted(self.rows, "row"), self.lengths
        if not lengths:
            return f"{rows}, and none gives any tokens."
        failed = self.rows - len(lengths)
        rows += f" ({failed:,} with no tokens)" if failed else ""
        after = " after the cut" if self.rows_with(TRUNCATED) else ""
        return (
            f"{rows}: {counted(sum(lengths), 'token')}, of which {self.trained:,} are trained "
            f"on{after}. The median row has {lengths[len(lengths) // 2]:,} tokens, and the longest "
            f"{lengths[-1]:,}."
        )

    @property
    def cut(self) -> str | None:
        """What the maximum length does, if there is one."""
        if self.max_length is None:
            return None
        maximum = f"A maximum of {counted(self.max_length, 'token')}"
        if not (rows := self.rows_with(TRUNCATED)):
            return f"{maximum} cuts no row."
        return (
            f"{maximum} cuts {counted(rows, 'row')}. That leaves "
            f"{self.rows_with(CUT_TO_NOTHING):,} with no trained token, and "
            f"{self.rows_with(STOP_CUT_OFF):,} without the last stop token."
        )

    @property
    def has_error(self) -> bool:
        return any(group.finding.severity == "error" for group in self.groups)

    def rows_with(self, finding: Finding) -> int:
        return sum(len(group.rows) for group in self.groups if group.finding is finding)


def checked_length(max_length: object) -> int | None:
    if max_length is None:
        return None
    if not hasattr(max_length, "__index__") or operator.index(max_length) < 1:
        raise TokenizerError(f"max_length must be a whole number from 1, not {quote(max_length)}")
    return operator.index(max_length)


def trained_tokens(row: CheckedRow, max_length: int | None) -> int:
    end = max_length or row.tokens
    return sum(max(min(tokens.stop, end) - tokens.start, 0) for tokens in row.trained)


def cut_findings(row: CheckedRow, max_length: int | None) -> Iterator[Finding]:
    if not max_length or row.tokens <= max_length:
        return
    yield TRUNCATED
    if row.trained and row.trained[0].start >= max_length:
        yield CUT_TO_NOTHING
    if row.stop is not None and row.stop >= max_length:
        yield STOP_CUT_OFF


def summarize(checked: CheckedFile, max_length: int | None) -> Summary:
    by_kind: dict[Kind, list[int]] = {}
    by_cut: dict[Finding, list[int]] = {}
    for index, row in enumerate(checked.rows):
        for kind in row.kinds:
            by_kind.setdefault(kind, []).append(index)
        for finding in cut_findings(row, max_length):
            by_cut.setdefault(finding, []).append(index)
    groups = [Group(*item) for item in by_cut.items()]
    groups += [Group(checked.examples[kind], rows) for kind, rows in by_kind.items()]
    lengths = sorted(row.tokens for row in checked.rows if row.problem is None)
    return Summary(
        rows=len(checked.rows),
        max_length=max_length,
        lengths=lengths,
        trained=sum(trained_tokens(row, max_length) for row in checked.rows),
        bins=_histogram(checked.rows, lengths[-1]) if lengths else [],
        groups=sorted(groups, key=lambda group: SEVERITIES.index(group.finding.severity)),
    )


def _histogram(rows: list[CheckedRow], longest: int) -> list[Bin]:
    """Bins are a power of two wide, so the usual maximum lengths fall between two of them."""
    width = 1
    while width * _MOST_BINS < longest:
        width *= 2
    bins = [Bin(start + 1, start + width, []) for start in range(0, max(longest, 1), width)]
    for index, row in enumerate(rows):
        if row.problem is None:
            bins[max(row.tokens - 1, 0) // width].rows.append(index)
    return bins


def records(checked: CheckedFile, max_length: int | None) -> Iterator[dict[str, object]]:
    for row in checked.rows:
        rules = [each.rule for each in row.kinds]
        rules += [each.rule for each in cut_findings(row, max_length)]
        values = (row.tokens, trained_tokens(row, max_length), list(dict.fromkeys(rules)))
        yield dict(zip(COLUMNS, (*values, row.line, row.problem), strict=True))
