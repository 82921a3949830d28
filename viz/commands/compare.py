"""`tokentrace compare`: print cost and loss on a corpus."""

import sys
from collections.abc import Sequence
from pathlib import Path

from viz.analysis.compare import compare
from viz.analysis.corpus import MAX_BYTES, read_corpus
from viz.commands.arguments import TOKENIZER_HELP, Parser, load
from viz.core.errors import TokenizerError, quote
from viz.render import terminal
from viz.render.spreadsheet import table_csv


def run(arguments: Sequence[str], notes: list[str]) -> int:
    parser = Parser(prog="tokentrace compare", description="Print cost and loss on a corpus.")
    parser.add_argument("tokenizers", nargs="+", metavar="TOKENIZER", help=TOKENIZER_HELP)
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
    pipelines = {source: load(source, notes).pipeline for source in args.tokenizers}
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
