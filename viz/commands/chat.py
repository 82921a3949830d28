"""`tokentrace chat`: print the tokens of a conversation, or check a training file."""

import argparse
import json
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from typing import BinaryIO

from viz.analysis.chat import chat_for_request
from viz.analysis.chat.files.check import check_rows
from viz.analysis.chat.files.rows import holds_conversations, opened, rows_of_file
from viz.analysis.chat.files.summary import checked_length, summarize
from viz.analysis.chat.mask import read_marker
from viz.analysis.chat.request import Request, read_request
from viz.analysis.chat.sandbox.protocol import MAX_CONVERSATION
from viz.analysis.chat.templates import CHATML
from viz.commands.arguments import TOKENIZER_HELP, Parser, load
from viz.commands.ids import add_ids_argument, report_ids
from viz.core.errors import TokenizerError
from viz.loading import Loaded
from viz.progress import terminal_progress
from viz.render import chat_exports, chat_terminal

_MOST_BYTES = 4 * MAX_CONVERSATION  # of one conversation, or of a template


def _parser() -> Parser:
    parser = Parser(
        prog="tokentrace chat",
        description="Print the tokens that a model gets for a conversation, and who wrote each. "
        "For a training file, print a summary; the exit status is 1 if a finding is an error.",
    )
    parser.add_argument("tokenizer", metavar="TOKENIZER", help=TOKENIZER_HELP)
    parser.add_argument(
        "file",
        nargs="?",
        default="-",
        metavar="FILE",
        help="a request or a list of messages as JSON, or many as JSONL, JSON or Parquet; "
        "default: standard input",
    )
    parser.add_argument(
        "--template",
        metavar="FILE",
        help=f"a Jinja file, the name of one of the tokenizer's templates, or {CHATML} for ours",
    )
    parser.add_argument("--mask", action="store_true", help="show which tokens are trained on")
    parser.add_argument(
        "--marker", metavar="TEXT", help="train on what follows this text; \\n is a newline"
    )
    parser.add_argument(
        "--max-length", type=int, metavar="N", help="check a training file as cut to N tokens"
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument(
        "--steps", action="store_true", help="on a terminal, print every token of a long prompt"
    )
    form.add_argument("--json", action="store_true", help="print the result as JSON")
    form.add_argument("--html", action="store_true", help="print a page that works offline")
    add_ids_argument(form)
    return parser


def run(arguments: Sequence[str], notes: list[str]) -> int:
    args = _parser().parse_intermixed_args(arguments)
    args.max_length, args.marker = checked_length(args.max_length), read_marker(args.marker)
    loaded = load(args.tokenizer, notes, args.assume)
    if args.template not in (None, CHATML, *loaded.settings.chat_templates):
        with _seekable(args.template) as file:
            args.template = _text_of(file, args.template)
    with _seekable(args.file) as file:
        request = None if args.max_length else _only_request(file, args.file)
        if request is None:
            return _check_file(loaded, file, args, notes)
    return _print_chat(loaded, request, args, notes)


@contextmanager
def _seekable(path: str) -> Iterator[BinaryIO]:
    """What comes through a pipe waits on disk, since its start is read twice."""
    with nullcontext(sys.stdin.buffer) if path == "-" else opened(path) as file:
        if file.seekable():
            yield file
            return
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(file, copy)
            copy.seek(0)
            yield copy


def _text_of(file: BinaryIO, path: str) -> str:
    name = "standard input" if path == "-" else path
    data = file.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise TokenizerError(f"{name} is past the limit of {MAX_CONVERSATION:,} characters")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise TokenizerError(f"{name} is not UTF-8: see byte {error.start}") from None


def _only_request(file: BinaryIO, path: str) -> Request | None:
    """None if the file holds many."""
    try:
        return read_request(_text_of(file, path))
    except TokenizerError:
        if holds_conversations(file):
            return None
        raise


def _print_chat(
    loaded: Loaded, request: Request, args: argparse.Namespace, notes: list[str]
) -> int:
    request = replace(request, wants_mask=args.mask or bool(args.marker), marker=args.marker)
    chat = chat_for_request(loaded, request, args.template)
    if chat.own_template_at:
        notes.append(f"gpt-oss has its own template: give {chat.own_template_at} as TOKENIZER.")
    if chat.stand_in and args.template is None:
        notes.append(_stand_in_note(args.tokenizer))
    if chat.estimate and not sys.stdout.isatty():
        notes.append(chat.estimate.explanation)
    if args.ids is not None:
        roles = loaded.settings.roles
        return report_ids(args.ids, chat.pipeline, roles, chat.trace, chat.mask.values)
    if args.json:
        print(chat_exports.chat_json(loaded.name, chat))
    elif args.html:
        print(chat_exports.chat_html(loaded.name, chat))
    elif sys.stdout.isatty():
        print(*chat_terminal.readable_chat_lines(chat, args.steps), sep="\n")
    else:
        print(*chat_terminal.chat_lines(chat), sep="\n")
    return int(request.wants_mask and any(each.severity == "error" for each in chat.findings))


def _check_file(loaded: Loaded, file: BinaryIO, args: argparse.Namespace, notes: list[str]) -> int:
    if args.html or args.ids is not None:
        raise TokenizerError("--html and --ids are for one conversation, not for a training file")
    with terminal_progress("Checking") as progress:
        checked = check_rows(loaded, rows_of_file(file), args.template, args.marker, progress)
    if not checked.rows:
        raise TokenizerError("the file is empty")
    if checked.stand_in and args.template is None:
        notes.append(_stand_in_note(args.tokenizer))
    summary = summarize(checked, args.max_length)
    if args.json:
        print(chat_exports.file_json(loaded.name, checked, summary))
    else:
        print(*chat_terminal.file_lines(checked, summary), sep="\n")
    return int(summary.has_error)


def _stand_in_note(name: str) -> str:
    return (
        f"{name} comes with no chat template, so a plain ChatML one of tokentrace's own stands "
        "in. This is not what any model gets: give its template with --template."
    )
