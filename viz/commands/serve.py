"""`tokentrace`: start the app."""

import argparse
import ipaddress
from collections.abc import Sequence
from pathlib import Path

from viz.commands.arguments import Parser
from viz.core.errors import quote
from viz.framework.host import Host
from viz.framework.memory import VARIABLE, plan_memory, read_megabytes
from viz.framework.shared import SharedTokenizers
from viz.pages.lessons import read_lessons

_COMMANDS_HELP = """other commands (each takes --help):
  tokentrace count TOKENIZER [FILE ...]            print how many tokens each file has
  tokentrace trace TOKENIZER [TEXT]                print the stages and steps
  tokentrace chat TOKENIZER [FILE]                 print a conversation's tokens, or check many
  tokentrace compare TOKENIZER ... --corpus FILE   print cost and loss on a corpus
  tokentrace diff OLD NEW [--corpus FILE]          print where two tokenizers differ
  tokentrace train --corpus FILE --out FOLDER      train a tokenizer, or extend one
  tokentrace train --corpus FILE --check MERGES    find the first wrong merge
  tokentrace check TOKENIZER                       print what is wrong with a tokenizer
  tokentrace site FOLDER [TOKENIZER ...]           write the app as static files"""


def _port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 65_536):
        raise argparse.ArgumentTypeError(f"{quote(text)} is not a port from 1 to 65535")
    return int(text)


def run(arguments: Sequence[str], notes: list[str]) -> int:
    parser = Parser(
        prog="tokentrace",
        description="Start the app, and watch a tokenizer work.",
        epilog=_COMMANDS_HELP,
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
    parser.add_argument(
        "--lessons", type=Path, metavar="FILE", help="a course's own lessons, for the Tour"
    )
    parser.add_argument(
        "--memory",
        metavar="MB",
        help=f"what the server may use in all; default: {VARIABLE}, or what the machine allows",
    )
    args = parser.parse_intermixed_args(arguments)
    memory = plan_memory(None if args.memory is None else read_megabytes(args.memory, "--memory"))
    lessons = read_lessons(args.lessons) if args.lessons else ()
    from viz.ui import server  # Streamlit is slow to import

    address, port = server.claim(args.host, args.port)
    # On loopback the server is private, unless it is told to be public.
    private = ipaddress.ip_address(address).is_loopback and not args.public
    shared = SharedTokenizers(args.files, private, args.assume)
    server.serve(Host(shared, lessons=lessons, memory=memory), address, port, not args.no_browser)
    return 0
