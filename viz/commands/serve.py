"""`tokentrace`: start the app."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from viz.commands.arguments import Parser
from viz.core.errors import quote

_COMMANDS_HELP = """other commands (each takes --help):
  tokentrace trace TOKENIZER [TEXT]                print the stages and steps
  tokentrace chat TOKENIZER [FILE]                 print the tokens of a conversation
  tokentrace compare TOKENIZER ... --corpus FILE   print cost and loss on a corpus
  tokentrace diff OLD NEW --corpus FILE            print what an edit changed
  tokentrace train --corpus FILE --out FOLDER      train a tokenizer, or extend one
  tokentrace check TOKENIZER                       print what is wrong with a tokenizer"""


def _port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 65_536):
        raise argparse.ArgumentTypeError(f"{quote(text)} is not a port from 1 to 65535")
    return int(text)


def run(arguments: Sequence[str], notes: list[str]) -> int:
    parser = Parser(
        prog="tokentrace",
        description="Start the app, and watch a tokenizer work.",
        epilog=_COMMANDS_HELP,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "files",
        nargs="*",
        type=Path,
        metavar="FILE",
        help="joins the picker; it opens on the first",
    )
    parser.add_argument("--port", type=_port, help="default: the first free one from 8501")
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets a class in")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--public", action="store_true", help="others reach it through a proxy: use no Hub token"
    )
    args = parser.parse_intermixed_args(arguments)
    from viz.ui.server import serve  # Streamlit is slow to import

    serve(args.files, args.host, args.port, open_browser=not args.no_browser, public=args.public)
    return 0
