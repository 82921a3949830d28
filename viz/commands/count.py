"""`tokentrace count`: print how many tokens each file has."""

import sys
from collections.abc import Sequence
from pathlib import Path

from viz.analysis.wording import counted
from viz.commands.arguments import TOKENIZER_HELP, Parser, load
from viz.core.errors import TokenizerError
from viz.render.terminal import printable


def run(arguments: Sequence[str], notes: list[str]) -> int:
    parser = Parser(
        prog="tokentrace count",
        description="Print how many tokens each file has. A file is one text, newlines and all, "
        "and gets the special tokens that the tokenizer adds to a text.",
    )
    parser.add_argument("tokenizer", metavar="TOKENIZER", help=TOKENIZER_HELP)
    parser.add_argument("files", nargs="*", metavar="FILE", help="default: standard input")
    args = parser.parse_intermixed_args(arguments)

    original = load(args.tokenizer, notes, args.assume).pipeline
    pipeline = original.modified(leave_out=("truncation", "padding"))
    rows = []
    for path in args.files or ["-"]:
        name = "standard input" if path == "-" else path
        trace = pipeline.trace(_read(path, name))
        rows.append((len(trace.ids), path if args.files else ""))
        if trace.lost_characters:
            lost = counted(trace.lost_characters, "character")
            notes.append(f"{name}: the tokenizer drops or does not know {lost}.")
        if original.truncation and len(trace.ids) > original.truncation.max_length:
            kept = counted(original.truncation.max_length, "token")
            notes.append(f"{name}: counted whole; the tokenizer would truncate it to {kept}.")
    if len(rows) > 1:
        rows.append((sum(tokens for tokens, _ in rows), "total"))
    width = len(str(rows[-1][0]))
    for tokens, label in rows:
        print(f"{tokens:{width}} {printable(label)}" if label else tokens)
    return 0


def _read(path: str, name: str) -> str:
    try:
        data = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
        return data.decode("utf-8-sig")
    except OSError as error:
        raise TokenizerError(f"cannot read {name}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        raise TokenizerError(f"{name} is not UTF-8: see byte {error.start}") from None
