"""`tokentrace chat`: print the tokens that a model gets for a conversation."""

import sys
from collections.abc import Sequence
from pathlib import Path

from viz.analysis.chat import chat_for_request
from viz.analysis.chat.request import read_request
from viz.analysis.chat.templates import CHATML
from viz.commands.arguments import TOKENIZER_HELP, Parser, load
from viz.core.errors import TokenizerError
from viz.render import chat_exports


def run(arguments: Sequence[str], notes: list[str]) -> int:
    parser = Parser(
        prog="tokentrace chat",
        description="Print the tokens that a model gets for a conversation, and who wrote each.",
    )
    parser.add_argument("tokenizer", metavar="TOKENIZER", help=TOKENIZER_HELP)
    parser.add_argument(
        "file",
        nargs="?",
        default="-",
        metavar="FILE",
        help="a request or a list of messages, as JSON; default: standard input",
    )
    parser.add_argument(
        "--template",
        metavar="FILE",
        help=f"a Jinja file, the name of one of the tokenizer's templates, or {CHATML} for ours",
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print the result as JSON")
    form.add_argument("--html", action="store_true", help="print a page that works offline")
    args = parser.parse_intermixed_args(arguments)

    loaded = load(args.tokenizer, notes, args.assume)
    template = args.template
    if template not in (None, CHATML, *loaded.settings.chat_templates):
        template = _read(template)
    chat = chat_for_request(loaded, read_request(_read(args.file)), template)
    if chat.stand_in and template is None:
        notes.append(
            f"{args.tokenizer} comes with no chat template, so a plain ChatML one of tokentrace's "
            "own stands in. This is not what any model gets: give its template with --template."
        )
    if args.json:
        print(chat_exports.chat_json(loaded.name, chat))
    elif args.html:
        print(chat_exports.chat_html(loaded.name, chat))
    else:
        print(*chat_exports.chat_lines(chat), sep="\n")
    return 0


def _read(path: str) -> str:
    name = "standard input" if path == "-" else path
    try:
        data = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
        return data.decode("utf-8-sig")
    except OSError as error:
        raise TokenizerError(f"cannot read {name}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        raise TokenizerError(f"{name} is not UTF-8: see byte {error.start}") from None
