"""`tokentrace diff`: print what an edit to a tokenizer changed on a corpus."""

import re
import sys
from collections.abc import Iterator, Sequence
from itertools import islice

from viz.analysis.compare.before_after import Diff, find_diff, group_rows
from viz.analysis.compare.causes import KINDS
from viz.analysis.spelling import spelling_of
from viz.analysis.wording import counted
from viz.commands.arguments import TOKENIZER_HELP, Parser, load
from viz.commands.corpus_arguments import add_corpus_arguments, corpus_from
from viz.core.errors import quote
from viz.core.pipeline import Pipeline
from viz.render import terminal
from viz.render.spreadsheet import to_csv

_LISTED = 10
_STRAY_BYTE = re.compile("[\udc80-\udcff]")  # as "surrogateescape" writes one


def run(arguments: Sequence[str], notes: list[str]) -> int:
    parser = Parser(
        prog="tokentrace diff",
        description="Print what an edit changed on a corpus. The exit status is 1 if a line did.",
    )
    parser.add_argument("old", metavar="OLD", help=TOKENIZER_HELP)
    parser.add_argument("new", metavar="NEW", help="the same, after the edit")
    add_corpus_arguments(parser)
    parser.add_argument("--csv", action="store_true", help="print the table of groups as CSV")
    args = parser.parse_intermixed_args(arguments)

    corpus = corpus_from(args)
    old, new = load(args.old, notes).pipeline, load(args.new, notes).pipeline
    found = find_diff(old, new, corpus)
    notes += corpus.notes
    if found.harmed_by_added_tokens:
        notes.append(
            "Added tokens are matched inside any word. `tokentrace train --from OLD` extends a "
            "BPE tokenizer so that no text gets more tokens."
        )
    if args.csv:
        rows = group_rows(found)
        if sys.stdout.isatty():
            rows = [[terminal.printable(str(group)), *rest] for group, *rest in rows]
        print(to_csv(rows), end="")
    else:
        print(*map(terminal.printable, _report(found, old, new, corpus.unit)), sep="\n")
    return int(found.changed)


def _report(found: Diff, old: Pipeline, new: Pipeline, unit: str) -> Iterator[str]:
    for group, change in found.groups.items():
        totals = f"{change.tokens_before:,} -> {change.tokens_after:,}"
        yield f"{group}: {change.headline()} ({totals})"
    if found.causes:
        scope = "" if found.all_explained else ", in the first changed lines of each group"
        yield ""
        yield f"Causes, most frequent first{scope}:"
    for cause, count in islice(found.causes.items(), _LISTED):
        tokens = _readable(cause.tokens, old if cause.is_gone else new)
        named = f"{KINDS[cause.kind]} {tokens}".strip()
        example = count.examples[0]
        yield f"  {named}: {counted(count.lines, 'line')}"
        yield f"    {example.group}, {unit} {example.number}: {quote(example.text, 100)}"
    if len(found.causes) > _LISTED:
        yield f"  and {len(found.causes) - _LISTED:,} more"
    if found.unused:
        listed = [_readable([entry.token], new) for entry in found.unused[:_LISTED]]
        more = " ..." if len(found.unused) > _LISTED else ""
        yield ""
        yield f"Never used: {len(found.unused):,} of {counted(found.new_tokens, 'new token')}"
        yield f"  {', '.join(listed)}{more}"


def _readable(tokens: Sequence[str], pipeline: Pipeline) -> str:
    """A token, or a merge's halves and what they make, as text: `áĥĺ` says little."""
    spelling = spelling_of(pipeline)
    added = {token.content for token in pipeline.added_tokens}
    if not spelling.byte_level or added.issuperset(tokens):
        return " + ".join(map(quote, tokens))
    halves = list(map(spelling.bytes_of, tokens))
    shown = " + ".join(map(_quoted_bytes, halves))
    return f"{shown} = {_quoted_bytes(b''.join(halves))}" if len(halves) > 1 else shown


def _quoted_bytes(data: bytes) -> str:
    """A byte that is part of a character shows as <E1>."""
    text = data.decode(errors="surrogateescape")
    return quote(_STRAY_BYTE.sub(lambda byte: f"<{ord(byte[0]) - 0xDC00:02X}>", text))
