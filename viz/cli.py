"""The `tokentrace` command."""

import argparse
import io
import json
import os
import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import NoReturn

from viz import loading
from viz.analysis.checkup import check
from viz.analysis.compare import compare
from viz.analysis.corpus import MAX_BYTES, read_corpus
from viz.core.errors import TokenizerError, quote
from viz.render import exports, terminal
from viz.render.spreadsheet import table_csv

_TOKENIZER_HELP = "a bundled name, a path to a file or folder, or a Hub id"
_COMMANDS_HELP = """other commands (each takes --help):
  tokentrace trace TOKENIZER [TEXT]                print the stages and steps
  tokentrace compare TOKENIZER ... --corpus FILE   print cost and loss on a corpus
  tokentrace check TOKENIZER                       print what is wrong with a tokenizer"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise TokenizerError(f"{message} (see `{self.prog} --help`)")


def _tell(message: str) -> None:
    print(f"tokentrace: {terminal.printable(message)}", file=sys.stderr)


def _load(source: str, notes: list[str]) -> loading.Loaded:
    loaded = loading.load(source)
    notes += [f"{source}: {note}" for note in loaded.notes]
    return loaded


def _port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 65_536):
        raise argparse.ArgumentTypeError(f"{quote(text)} is not a port from 1 to 65535")
    return int(text)


def _serve(arguments: Sequence[str], notes: list[str]) -> int:
    parser = _Parser(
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
    args = parser.parse_intermixed_args(arguments)
    from viz.ui.server import serve  # Streamlit is slow to import

    serve(args.files, args.host, args.port, open_browser=not args.no_browser)
    return 0


def _trace(arguments: Sequence[str], notes: list[str]) -> int:
    parser = _Parser(prog="tokentrace trace", description="Print each stage and each step.")
    parser.add_argument("tokenizer", metavar="TOKENIZER", help=_TOKENIZER_HELP)
    parser.add_argument("text", nargs="?", metavar="TEXT", help="default: standard input, verbatim")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print the trace as JSON")
    form.add_argument("--html", action="store_true", help="print a page that works offline")
    args = parser.parse_intermixed_args(arguments)

    loaded = _load(args.tokenizer, notes)
    try:
        text = sys.stdin.buffer.read().decode() if args.text is None else args.text
    except UnicodeDecodeError as error:
        raise TokenizerError(f"standard input is not UTF-8: see byte {error.start}") from None
    trace = loaded.pipeline.trace(text)
    if args.json:
        print(exports.trace_json(loaded.name, trace))
    elif args.html:
        print(exports.trace_html(loaded.name, loaded.pipeline, trace))
    else:
        print(*terminal.trace_lines(trace), sep="\n")
    return 0


def _compare(arguments: Sequence[str], notes: list[str]) -> int:
    parser = _Parser(prog="tokentrace compare", description="Print cost and loss on a corpus.")
    parser.add_argument("tokenizers", nargs="+", metavar="TOKENIZER", help=_TOKENIZER_HELP)
    parser.add_argument(
        "--corpus", required=True, type=Path, metavar="FILE", help="text, CSV, TSV or JSON Lines"
    )
    parser.add_argument("--text-column", metavar="NAME", help="default: each column is a group")
    parser.add_argument("--group-column", metavar="NAME", help="groups the text column's lines")
    parser.add_argument("--baseline", metavar="GROUP", help="for the premium; default: the first")
    parser.add_argument("--csv", action="store_true", help="print CSV")
    args = parser.parse_intermixed_args(arguments)

    try:
        with args.corpus.open("rb") as file:
            data = file.read(MAX_BYTES + 1)  # enough to be refused
    except OSError as error:
        raise TokenizerError(f"{quote(str(args.corpus), 120)}: {error.strerror}") from None
    corpus = read_corpus(data, args.corpus.name, args.text_column, args.group_column)
    notes += corpus.notes
    pipelines = {source: _load(source, notes).pipeline for source in args.tokenizers}
    notes += [
        f"{source}: its truncation and padding are ignored."
        for source, pipeline in pipelines.items()
        if pipeline.truncation or pipeline.padding
    ]
    table = compare(pipelines, corpus.groups, args.baseline)
    if not args.csv or sys.stdout.isatty():
        for column in ("tokenizer", "group"):
            table[column] = table[column].map(terminal.printable)
    if args.csv:
        print(table_csv(table), end="")
    else:
        print(table.to_string(index=False, float_format="{:.2f}".format, na_rep="-"))
    return 0


def _check(arguments: Sequence[str], notes: list[str]) -> int:
    parser = _Parser(
        prog="tokentrace check",
        description="Print what is wrong with a tokenizer. The exit status is 1 on an error.",
    )
    parser.add_argument("tokenizer", metavar="TOKENIZER", help=_TOKENIZER_HELP)
    parser.add_argument("--json", action="store_true", help="print the findings as a JSON list")
    args = parser.parse_args(arguments)

    findings = check(_load(args.tokenizer, notes))
    if args.json:
        print(json.dumps([asdict(finding) for finding in findings], indent=2))
    else:
        print(*terminal.finding_lines(findings), sep="\n")
    return int(any(finding.severity == "error" for finding in findings))


_COMMANDS = {"trace": _trace, "compare": _compare, "check": _check}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command. Notes follow a result on standard error; a refusal stands there alone."""
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    command = _COMMANDS.get(arguments[0]) if arguments else None
    notes: list[str] = []
    try:
        status = command(arguments[1:], notes) if command else _serve(arguments, notes)
        sys.stdout.flush()
    except TokenizerError as error:
        _tell(str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    for note in notes:
        _tell(note)
    return status
