"""A checked training file as view data, for `pages/chat/file-summary.js`."""

from typing import TypedDict

from viz.analysis.chat.files.check import CheckedFile
from viz.analysis.chat.files.summary import summarize
from viz.analysis.finding import Severity

_MOST_LISTED = 60  # rows, of each finding and each bar


class RowLink(TypedDict):
    number: int  # from 1
    place: str


class RowsView(TypedDict):
    count: int
    first: list[RowLink]


class BinView(TypedDict):
    least: int
    most: int
    rows: RowsView


class GroupView(TypedDict):
    rule: str
    severity: Severity
    title: str
    message: str  # as it reads for the first row
    fix: str
    rows: RowsView


class FileView(TypedDict):
    headline: str
    cut: str | None
    maxLength: int | None
    standIn: bool
    bins: list[BinView]
    groups: list[GroupView]


def file_view(checked: CheckedFile, max_length: int | None) -> FileView:
    def rows_view(indexes: list[int]) -> RowsView:
        first = [
            RowLink(number=at + 1, place=checked.place_of(at)) for at in indexes[:_MOST_LISTED]
        ]
        return RowsView(count=len(indexes), first=first)

    summary = summarize(checked, max_length)
    return FileView(
        headline=summary.headline,
        cut=summary.cut,
        maxLength=max_length,
        standIn=checked.stand_in,
        bins=[BinView(least=b.least, most=b.most, rows=rows_view(b.rows)) for b in summary.bins],
        groups=[
            GroupView(
                rule=finding.rule,
                severity=finding.severity,
                title=finding.title,
                message=finding.message,
                fix=finding.fix,
                rows=rows_view(rows),
            )
            for finding, rows in summary.groups
        ],
    )
