"""`tokentrace train`: learn a tokenizer or extend one, and save it; or check someone's merges."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from viz.analysis import training
from viz.analysis.corpus import Corpus
from viz.analysis.summary import embedding_rows, summary
from viz.analysis.training.bpe.ties import TIE_RULES
from viz.analysis.training.review import check_merges
from viz.analysis.training.scheme import SPLITS, SYMBOLS
from viz.analysis.training.unigram.trainer import train_unigram
from viz.analysis.training.wordpiece.trainer import train_wordpiece
from viz.analysis.wording import counted
from viz.commands.arguments import TOKENIZER_HELP, Parser, load
from viz.commands.corpus_arguments import add_corpus_arguments, corpus_from
from viz.core.errors import quote
from viz.loading import Loaded
from viz.loading.coursework import read_merges
from viz.progress import Progress, terminal_progress
from viz.render import terminal
from viz.saving.folder import check_destination, save_folder

DEFAULT_MERGES = 1_000
DEFAULT_SIZE = 1_000
_CURVE_ROWS = 10

_ONLY_FOR_BPE = ("symbols", "end_of_word", "ties", "held_out", "base", "check")
# For each kind of run, what to call it and the options that it has no use for.
_NOT_FOR = {
    "extend": ("--from", ("split", "symbols", "end_of_word", "special", "ties")),
    "check": ("--check", ("base", "merges", "size", "held_out")),
    "bpe": ("BPE", ()),
    "wordpiece": ("WordPiece", _ONLY_FOR_BPE),
    "unigram": ("Unigram", (*_ONLY_FOR_BPE, "merges")),
}


def run(arguments: Sequence[str], notes: list[str]) -> int:
    args = _parse(arguments)
    return _train(args, notes) if args.check is None else _check(args, notes)


def _check(args: Namespace, notes: list[str]) -> int:
    merges = read_merges(args.check)
    corpus = corpus_from(args)
    # Given a text file's path, the review can read it whole, as most students' trainers do.
    is_one_text = corpus.drops_line_breaks and args.corpus.is_file()
    with terminal_progress("Checking") as progress:
        review = check_merges(
            merges,
            args.corpus if is_one_text else corpus,
            args.split or "whitespace",
            args.symbols or "characters",
            args.end_of_word,
            progress,
            special_tokens=args.special or (),
            ties=args.ties,
        )
    print(*map(terminal.printable, review.message.split("\n")), sep="\n")
    notes += corpus.notes
    return 0 if review.step is None else 1


def _train(args: Namespace, notes: list[str]) -> int:
    # Whatever can be refused is refused before the long part.
    check_destination(args.out, [args.base] if args.base else [])
    corpus = corpus_from(args)
    held_out = args.held_out and corpus_from(Namespace(**vars(args) | {"corpus": args.held_out}))
    base = None if args.base is None else load(args.base, notes, args.assume)

    learned = None
    with terminal_progress("Training") as progress:
        if args.model == "bpe":
            learned = _learn_merges(args, corpus, base, progress)
            loaded = learned.loaded
        else:
            loaded = _learn_other(args, corpus, progress)
    if (args.out / "tokenizer.json").exists():
        notes.append(f"The tokenizer that was in {quote(str(args.out), 200)} has been replaced.")
    extension = learned if isinstance(learned, training.Extension) else None
    extra = {training.NEW_TOKENS_FILE: extension.new_tokens_json()} if extension else {}
    save_folder(loaded, args.out, extra)
    notes += [*corpus.notes, *loaded.notes]

    lines = [f"Saved to {quote(str(args.out), 200)}: {summary(loaded.pipeline)}"]
    if learned and learned.steps:
        before, after = learned.length, learned.steps[-1].length
        lines.append(f"The corpus went from {before:,} tokens to {after:,}.")
    if extension:
        lines += _about_extension(extension)
    print(*lines, sep="\n", flush=True)
    if learned and held_out:
        for curve in training.size_curves(learned, held_out):
            print(*_curve_lines(curve), sep="\n")
            notes += filter(None, [curve.note])
    return 0


def _parse(arguments: Sequence[str]) -> Namespace:
    description = "Learn a tokenizer, extend one, or check the merges of your own BPE trainer."
    parser = Parser(prog="tokentrace train", description=description)
    add_corpus_arguments(parser)
    add = parser.add_argument
    task = parser.add_mutually_exclusive_group(required=True).add_argument
    task("--out", type=Path, metavar="FOLDER", help="for AutoTokenizer to load")
    task("--check", type=Path, metavar="MERGES", help="exit status 1 if one of these is wrong")
    add("--model", choices=("bpe", "wordpiece", "unigram"), default="bpe", help="default: bpe")
    add(
        "--from",
        dest="base",
        metavar="TOKENIZER",
        help=f"the BPE to extend: {TOKENIZER_HELP}",
    )
    amount = parser.add_mutually_exclusive_group().add_argument
    amount("--merges", type=int, metavar="N", help=f"to learn; default: {DEFAULT_MERGES}")
    amount("--size", type=int, metavar="N", help=f"in tokens; for Unigram, default: {DEFAULT_SIZE}")
    add("--split", help=f"{', '.join(SPLITS)} or a regex; default: whitespace")
    add("--symbols", choices=SYMBOLS, help="what BPE starts from; default: characters")
    add("--end-of-word", metavar="SUFFIX", help="for BPE, such as </w>")
    add("--ties", choices=TIE_RULES, help="BPE's tie rule; default: first, or with --check any")
    add("--special", action="append", metavar="TOKEN", help="a special token; may be repeated")
    add("--held-out", type=Path, metavar="FILE", help="print tokens against size on this corpus")
    args = parser.parse_args(arguments)

    kind = args.model
    if kind == "bpe" and (args.check or args.base is not None):
        kind = "check" if args.check else "extend"
    name, unused = _NOT_FOR[kind]
    for option in unused:
        if getattr(args, option) is not None:
            flag = "from" if option == "base" else option.replace("_", "-")
            parser.error(f"--{flag} does not go with {name}")
    if args.merges is None:
        args.merges = DEFAULT_MERGES
    return args


def _learn_merges(
    args: Namespace, corpus: Corpus, base: Loaded | None, progress: Progress
) -> training.Training:
    if base:
        return training.extend(base, corpus, args.merges, progress, size=args.size)
    split, symbols = args.split or "whitespace", args.symbols or "characters"
    return training.train(
        corpus,
        args.merges,
        split,
        symbols,
        args.end_of_word,
        progress,
        special_tokens=args.special or (),
        ties=args.ties or "first",
        size=args.size,
    )


def _learn_other(args: Namespace, corpus: Corpus, progress: Progress) -> Loaded:
    rest = args.split or "whitespace", args.special or (), progress
    if args.model == "unigram":
        return train_unigram(corpus, DEFAULT_SIZE if args.size is None else args.size, *rest).loaded
    if args.size is None:
        return train_wordpiece(corpus, args.merges, *rest).loaded
    first = train_wordpiece(corpus, 0, *rest).loaded.pipeline
    return train_wordpiece(
        corpus, training.merges_for(args.size, embedding_rows(first)), *rest
    ).loaded


def _about_extension(extension: training.Extension) -> list[str]:
    return [
        f"{counted(len(extension.new_tokens), 'new token')}; no old id moved. The model needs "
        f"{extension.embedding_rows:,} embedding rows, up from {extension.old_rows:,}.",
        f"{training.NEW_TOKENS_FILE} lists each one's old pieces, to initialise its row from.",
    ]


def _curve_lines(curve: training.SizeCurve) -> Iterator[str]:
    yield f"\n{terminal.printable(curve.group)}, held out"
    yield f"{'size':>10}{'merges':>10}{'tokens':>14}{'change':>10}"
    _, _, first = curve.points[0]
    for size, merges, tokens in curve.sample(_CURVE_ROWS):
        change = tokens / first - 1 if first else 0
        yield f"{size:>10,}{merges:>10,}{tokens:>14,}{change:>+10.1%}"
