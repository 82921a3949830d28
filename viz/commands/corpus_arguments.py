"""The options of every command that reads a corpus."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path

from viz.analysis.corpus import Columns, Corpus, open_corpus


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
