"""`tokentrace train`: learn a tokenizer from a corpus, or extend one, and save it as a folder."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from viz.analysis import training
from viz.analysis.corpus import Corpus
from viz.analysis.summary import embedding_rows, summary
from viz.analysis.training.scheme import SPLITS, SYMBOLS
from viz.analysis.training.unigram.trainer import train_unigram
from viz.analysis.training.wordpiece.trainer import train_wordpiece
from viz.analysis.wording import counted
from viz.commands.arguments import TOKENIZER_HELP, Parser, load
from viz.commands.corpus_arguments import add_corpus_arguments, corpus_from
from viz.core.errors import TokenizerError, quote
from viz.loading import Loaded
from viz.progress import Progress, terminal_progress
from viz.render import terminal
from viz.saving.folder import save_folder

DEFAULT_MERGES = 1_000
DEFAULT_SIZE = 1_000
_CURVE_ROWS = 10

# For each kind of run, what to call it and the options that it has no use for.
_NOT_FOR = {
    "extend": ("--from", ("split", "symbols", "end_of_word", "special")),
    "bpe": ("BPE", ()),
    "wordpiece": ("WordPiece", ("symbols", "end_of_word", "held_out", "base")),
    "unigram": ("Unigram", ("symbols", "end_of_word", "held_out", "base", "merges")),
}


def run(arguments: Sequence[str], notes: list[str]) -> int:
    args = _parse(arguments)
    # Whatever can be refused is refused before the long part.
    _check_folder(args.out, args.base)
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
    save_folder(loaded, args.out)
    notes += [*corpus.notes, *loaded.notes]

    lines = [f"Saved to {quote(str(args.out), 200)}: {summary(loaded.pipeline)}"]
    if learned and learned.steps:
        before, after = learned.length, learned.steps[-1].length
        lines.append(f"The corpus went from {before:,} tokens to {after:,}.")
    if isinstance(learned, training.Extension):
        _save_new_tokens(learned, args.out / training.NEW_TOKENS_FILE)
        lines += _about_extension(learned)
    print(*lines, sep="\n", flush=True)
    if learned and held_out:
        for curve in training.size_curves(learned, held_out):
            print(*_curve_lines(curve), sep="\n")
            notes += filter(None, [curve.note])
    return 0


def _parse(arguments: Sequence[str]) -> Namespace:
    parser = Parser(prog="tokentrace train", description="Learn a tokenizer, or extend one.")
    add_corpus_arguments(parser)
    add = parser.add_argument
    add("--out", required=True, type=Path, metavar="FOLDER", help="for AutoTokenizer to load")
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
    add("--special", action="append", metavar="TOKEN", help="a special token; may be repeated")
    add("--held-out", type=Path, metavar="FILE", help="print tokens against size on this corpus")
    args = parser.parse_args(arguments)

    extends = args.model == "bpe" and args.base is not None
    name, unused = _NOT_FOR["extend" if extends else args.model]
    for option in unused:
        if getattr(args, option) is not None:
            flag = "from" if option == "base" else option.replace("_", "-")
            parser.error(f"--{flag} does not go with {name}")
    if args.merges is None:
        args.merges = DEFAULT_MERGES
    return args


def _check_folder(folder: Path, base: str | None) -> None:
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not nearest.is_dir():
        raise TokenizerError(f"--out must be a folder, but {quote(str(nearest), 200)} is a file")
    saved = (folder / "tokenizer.json").resolve()
    if base and saved.exists() and Path(base).resolve() in (saved, folder.resolve()):
        raise TokenizerError("--out would replace the tokenizer of --from; choose another folder")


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


def _save_new_tokens(extension: training.Extension, path: Path) -> None:
    try:
        path.write_bytes(extension.new_tokens_json().encode())
    except OSError as error:
        raise TokenizerError(f"{quote(str(path), 200)}: {error.strerror}") from None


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
