"""`tokentrace diff`: print whether two tokenizers differ, where, and why."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from viz.analysis.compare.before_after import CauseCount, Diff, find_diff
from viz.analysis.compare.causes import Cause
from viz.analysis.compare.diff_report import (
    group_rows,
    moves_of,
    stage_edit,
    verdict,
    what_was_tried,
)
from viz.analysis.compare.difference import outcome
from viz.analysis.corpus import Corpus
from viz.analysis.spelling import spelling_of
from viz.analysis.wording import counted, listed
from viz.commands.arguments import TOKENIZER_HELP, Parser, load_all
from viz.commands.corpus_arguments import add_corpus_arguments, corpus_from, print_csv
from viz.core.errors import quote
from viz.core.pipeline import Pipeline
from viz.render import terminal

_LISTED = 10
_NAMED = 3  # tokens on one cause's line
_MOST_TOKENS = 20  # of an example
_STRAY_BYTE = re.compile("[\udc80-\udcff]")  # as "surrogateescape" writes one
_ADDED_TOKEN_ADVICE = (
    "Added tokens are matched inside any word. `tokentrace train --from OLD` extends a "
    "BPE tokenizer so that no text gets more tokens."
)


def run(arguments: Sequence[str], notes: list[str]) -> int:
    parser = Parser(
        prog="tokentrace diff",
        description="Print how two tokenizers differ, on a corpus or else on texts that are "
        "chosen to tell them apart. The exit status is 1 if they do.",
    )
    parser.add_argument("old", metavar="OLD", help=TOKENIZER_HELP)
    parser.add_argument("new", metavar="NEW", help="the same, after an edit or a conversion")
    add_corpus_arguments(parser, required=False)
    parser.add_argument("--csv", action="store_true", help="print the table of groups as CSV")
    args = parser.parse_intermixed_args(arguments)

    corpus = None if args.corpus is None else corpus_from(args)
    old, new = (each.pipeline for each in load_all([args.old, args.new], notes, args.assume))
    found = find_diff(old, new, corpus)
    if corpus is not None:
        notes += corpus.notes
        if found.edited and not found.changed:
            notes.append("Leave out --corpus to try texts that are chosen to tell them apart.")
    if found.harmed_by_added_tokens:
        notes.append(_ADDED_TOKEN_ADVICE)
    if args.csv:
        print_csv(group_rows(found))
    else:
        sections = ("\n".join(map(terminal.printable, s)) for s in _report(found, old, new, corpus))
        print("\n\n".join(filter(None, sections)))
    return int(found.changed)


def _report(
    found: Diff, old: Pipeline, new: Pipeline, corpus: Corpus | None
) -> Iterator[Iterable[str]]:
    """Scripts read a corpus's groups from the first line on, so a pipe gets no verdict there."""
    if corpus is None or sys.stdout.isatty():
        yield [verdict(found), *_shortest(found, old, new)]
    if corpus is not None:
        yield [
            f"{group}: {change.headline()} ({change.tokens_before:,} -> {change.tokens_after:,})"
            for group, change in found.groups.items()
        ]
    yield _causes(found, old, new, corpus)
    yield _unused(found, new)
    yield what_was_tried(found)


def _shortest(found: Diff, old: Pipeline, new: Pipeline) -> Iterator[str]:
    if found.shortest is None:
        return
    # An accent that is a character of its own looks just like one that is not.
    text = quote(found.shortest)
    spelled_out = "" if found.shortest.isascii() else f" ({found.shortest[:20]!a})"
    yield f"Shortest example: {text}{spelled_out}"
    before, after = outcome(old, found.shortest), outcome(new, found.shortest)
    for side, each, pipeline in (("old", before, old), ("new", after, new)):
        tokens = " ".join(_readable([token], pipeline) for token in each.tokens[:_MOST_TOKENS])
        ids = str(each.ids[:_MOST_TOKENS])
        more = f" ... ({len(each.ids):,} tokens)" if each.ids[_MOST_TOKENS:] else ""
        decoded = f"  decodes to {quote(each.decoded)}" if before.decoded != after.decoded else ""
        yield f"  {side}: " + (each.refusal or f"{ids}  {tokens}{more}{decoded}")


def _causes(found: Diff, old: Pipeline, new: Pipeline, corpus: Corpus | None) -> Iterator[str]:
    if found.causes:
        scope = "" if found.all_explained else ", in the first changed lines of each group"
        yield f"Causes, most frequent first{scope}:"
    for cause, count in islice(found.causes.items(), _LISTED):
        named = f"{cause.title} {_tokens_of(found, cause, count, old, new)}".strip()
        amount = counted(count.lines, "text" if corpus is None else "line")
        edit = stage_edit(cause, old, new)
        yield f"  {named}: {amount}" + (f" ({edit})" if edit else "")
        example = count.examples[0]
        place = "" if corpus is None else f"{example.group}, {corpus.unit} {example.number}: "
        yield f"    {place}{quote(example.text, 100)}"
    if len(found.causes) > _LISTED:
        yield f"  and {len(found.causes) - _LISTED:,} more"


def _tokens_of(found: Diff, cause: Cause, count: CauseCount, old: Pipeline, new: Pipeline) -> str:
    if cause.kind == "post_processor":  # `stage_edit` names them
        return ""
    if cause.kind == "moved_id":
        moves = moves_of(found, count)
        named = [f"{_readable([m.token], new)} {m.before} -> {m.after}" for m in moves[:_NAMED]]
        more = len(moves) - len(named)
    else:
        members = [member.tokens for member in count.members if member.tokens]
        named = [_readable(each, old if cause.is_gone else new) for each in members[:_NAMED]]
        more = len(members) - len(named)
    return listed([*named, f"{more:,} more"] if more else named)


def _unused(found: Diff, new: Pipeline) -> Iterator[str]:
    if found.unused:
        named = [_readable([entry.token], new) for entry in found.unused[:_LISTED]]
        more = " ..." if len(found.unused) > _LISTED else ""
        yield f"Never used: {len(found.unused):,} of {counted(found.new_tokens, 'new token')}"
        yield f"  {', '.join(named)}{more}"


def _readable(tokens: Sequence[str], pipeline: Pipeline) -> str:
    """A token, or a merge's parts and what they make, as text: `áĥĺ` says little."""
    spelling = spelling_of(pipeline)
    added = {token.content for token in pipeline.added_tokens}
    if not spelling.byte_level or added.issuperset(tokens):
        return " + ".join(map(quote, tokens))
    parts = list(map(spelling.bytes_of, tokens))
    shown = " + ".join(map(_quoted_bytes, parts))
    return f"{shown} = {_quoted_bytes(b''.join(parts))}" if len(parts) > 1 else shown


def _quoted_bytes(data: bytes) -> str:
    """A byte that is part of a character shows as <E1>."""
    text = data.decode(errors="surrogateescape")
    return quote(_STRAY_BYTE.sub(lambda byte: f"<{ord(byte[0]) - 0xDC00:02X}>", text))
