"""The options of every command that reads a corpus, and its results as CSV."""

import re
import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Iterable
from pathlib import Path

from viz.analysis.corpus import Columns, Corpus, open_corpus
from viz.render import terminal
from viz.render.spreadsheet import to_csv

_CONTROL_CODE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


def add_corpus_arguments(parser: ArgumentParser, required: bool = True) -> None:
    parser.add_argument(
        "--corpus",
        required=required,
        type=Path,
        metavar="FILE",
        help="text, CSV, TSV, JSON, JSON Lines, Parquet, or a folder of them",
    )
    parser.add_argument(
        "--text-column",
        action="append",
        default=[],
        metavar="NAME",
        help="may be repeated; default: each column that holds text is a group",
    )
    parser.add_argument("--group-column", metavar="NAME", help="groups the text column's lines")
    parser.add_argument("--only-group", metavar="NAME", help="read only this group's lines")
    parser.add_argument(
        "--header",
        action=BooleanOptionalAction,
        help="whether a table's first row names its columns; default: by its looks",
    )


def corpus_from(args: Namespace) -> Corpus:
    """Its `notes` are complete once it has been read."""
    columns = Columns(tuple(args.text_column), args.group_column, args.header, args.only_group)
    return open_corpus(args.corpus, columns)


def print_csv(rows: Iterable[Iterable[object]]) -> None:
    """A name from a file never brings a control code along: a pipe may end on a terminal too."""

    def harmless(text: str) -> str:
        if sys.stdout.isatty():
            return terminal.printable(text)
        return _CONTROL_CODE.sub(lambda code: terminal.printable(code[0]), text)

    cells = ([harmless(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    print(to_csv(cells), end="")
