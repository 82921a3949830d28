"""`tokentrace compare`: print cost and loss on a corpus."""

from collections.abc import Sequence

from viz.analysis.compare import compare
from viz.commands.arguments import TOKENIZER_HELP, Parser, load_all
from viz.commands.corpus_arguments import add_corpus_arguments, corpus_from, print_csv
from viz.render import terminal


def run(arguments: Sequence[str], notes: list[str]) -> int:
    parser = Parser(prog="tokentrace compare", description="Print cost and loss on a corpus.")
    parser.add_argument("tokenizers", nargs="+", metavar="TOKENIZER", help=TOKENIZER_HELP)
    add_corpus_arguments(parser)
    parser.add_argument("--baseline", metavar="GROUP", help="for the premium; default: the first")
    parser.add_argument("--csv", action="store_true", help="print CSV")
    args = parser.parse_intermixed_args(arguments)

    corpus = corpus_from(args)
    found = load_all(args.tokenizers, notes, args.assume)
    pipelines = {name: each.pipeline for name, each in zip(args.tokenizers, found, strict=True)}
    notes += [
        f"{source}: its truncation and padding are ignored."
        for source, pipeline in pipelines.items()
        if pipeline.truncation or pipeline.padding
    ]
    table = compare(pipelines, corpus, args.baseline)
    notes += corpus.notes + corpus.size_note()
    notes += [
        f"{note} `tokentrace count` counts a file whole." for note in corpus.line_break_note()
    ]
    if args.csv:
        print_csv([table.columns, *table.astype(object).itertuples(index=False)])
        return 0
    for column in ("tokenizer", "group"):
        table[column] = table[column].map(terminal.printable)
    print(table.to_string(index=False, float_format="{:.2f}".format, na_rep="-"))
    return 0
