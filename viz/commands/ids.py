"""`--ids`, which `trace` and `chat` share: compare a list of ids with the text's."""

import argparse
import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from viz.analysis.ids import check_ids, read_ids
from viz.analysis.wording import counted
from viz.core.errors import TokenizerError, quote
from viz.core.pipeline import Pipeline
from viz.core.trace import Trace
from viz.render.terminal import printable

_MOST_SHOWN = 12  # ids on each side of a difference


def add_ids_argument(group: argparse._ActionsContainer) -> None:
    group.add_argument(
        "--ids",
        metavar="IDS",
        help="compare with these ids, or those in this file; the exit status is 1 if they differ",
    )


def report_ids(
    argument: str,
    pipeline: Pipeline,
    roles: Mapping[str, str],
    trace: Trace,
    mask: Sequence[int] | None = None,
) -> int:
    """Print where the ids differ from the trace's, and return the exit status."""
    check = check_ids(pipeline, roles, read_ids(_text_of(argument)), trace, mask)
    if check.differences:
        places = counted(len(check.differences), "place")
        print(f"The ids differ in {places}: {len(check.theirs):,} given, {len(check.ours):,} here.")
    else:
        print(f"The ids are the same: {counted(len(check.ours), 'token')}.")
    for each in check.differences:
        print(printable(f"At index {each.place.theirs.start}, {each.cause}: {each.message}"))
        print(f"  expected {_listed(each.expected)}\n  got      {_listed(each.got)}")
    if check.labels:
        print(check.labels.message)
    return 0 if check.equal else 1


def _text_of(argument: str) -> str:
    if not os.path.isfile(argument):  # noqa: PTH113 (Path's own raises on a long text)
        return argument
    try:
        return Path(argument).read_text("utf-8")
    except (OSError, UnicodeDecodeError) as error:
        raise TokenizerError(f"{quote(argument)} cannot be read as UTF-8 text: {error}") from None


def _listed(ids: list[int]) -> str:
    more = f" and {len(ids) - _MOST_SHOWN:,} more" if len(ids) > _MOST_SHOWN else ""
    return f"{ids[:_MOST_SHOWN]}{more}"
