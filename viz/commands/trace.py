"""`tokentrace trace`: print each stage and each step."""

import os
import sys
from collections.abc import Sequence

from viz.commands.arguments import TOKENIZER_HELP, Parser, load
from viz.commands.ids import add_ids_argument, report_ids
from viz.core.errors import TokenizerError, quote
from viz.render import exports, terminal
from viz.render.trace_json import trace_json_chunks


def run(arguments: Sequence[str], notes: list[str]) -> int:
    parser = Parser(prog="tokentrace trace", description="Print each stage and each step.")
    parser.add_argument("tokenizer", metavar="TOKENIZER", help=TOKENIZER_HELP)
    parser.add_argument("text", nargs="?", metavar="TEXT", help="default: standard input, verbatim")
    form = parser.add_mutually_exclusive_group()
    form.add_argument(
        "--steps", action="store_true", help="on a terminal, print all of a long text and its steps"
    )
    form.add_argument("--json", action="store_true", help="print the trace as JSON")
    form.add_argument("--html", action="store_true", help="print a page that works offline")
    add_ids_argument(form)
    args = parser.parse_intermixed_args(arguments)

    loaded = load(args.tokenizer, notes, args.assume)
    pipeline, roles = loaded.pipeline, loaded.settings.roles
    trace = pipeline.trace(_text_of(args.text, notes))
    if args.ids is not None:
        return report_ids(args.ids, pipeline, roles, trace)
    if args.json:
        sys.stdout.writelines(trace_json_chunks(loaded.name, trace))
        print()
    elif args.html:
        print(exports.trace_html(loaded.name, pipeline, trace, roles))
    elif sys.stdout.isatty():
        print(*terminal.readable_trace_lines(pipeline, trace, args.steps), sep="\n")
    else:
        print(*terminal.trace_lines(trace), sep="\n")
    return 0


def _text_of(argument: str | None, notes: list[str]) -> str:
    if argument is None:
        try:
            return sys.stdin.buffer.read().decode()
        except UnicodeDecodeError as error:
            raise TokenizerError(f"standard input is not UTF-8: see byte {error.start}") from None
    if os.path.isfile(argument):  # noqa: PTH113 (Path's own raises on a long text)
        notes.append(
            f"{quote(argument)} is the name of a file, and only that name was traced. "
            "To trace what the file holds, give it as standard input: < FILE"
        )
    return argument
