"""`tokentrace trace`: print each stage and each step."""

import sys
from collections.abc import Sequence

from viz.commands.arguments import TOKENIZER_HELP, Parser, load
from viz.core.errors import TokenizerError
from viz.render import exports, terminal
from viz.render.trace_json import trace_json_chunks


def run(arguments: Sequence[str], notes: list[str]) -> int:
    parser = Parser(prog="tokentrace trace", description="Print each stage and each step.")
    parser.add_argument("tokenizer", metavar="TOKENIZER", help=TOKENIZER_HELP)
    parser.add_argument("text", nargs="?", metavar="TEXT", help="default: standard input, verbatim")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print the trace as JSON")
    form.add_argument("--html", action="store_true", help="print a page that works offline")
    args = parser.parse_intermixed_args(arguments)

    loaded = load(args.tokenizer, notes, args.assume)
    try:
        text = sys.stdin.buffer.read().decode() if args.text is None else args.text
    except UnicodeDecodeError as error:
        raise TokenizerError(f"standard input is not UTF-8: see byte {error.start}") from None
    trace = loaded.pipeline.trace(text)
    if args.json:
        sys.stdout.writelines(trace_json_chunks(loaded.name, trace))
        print()
    elif args.html:
        print(exports.trace_html(loaded.name, loaded.pipeline, trace, loaded.settings.roles))
    else:
        print(*terminal.trace_lines(trace), sep="\n")
    return 0
