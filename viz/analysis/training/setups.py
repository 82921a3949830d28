"""Training as the Train page does it: a setup and a typed or uploaded corpus, within limits."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from viz.analysis.corpus import Columns, read_corpus
from viz.analysis.corpus.sources import uploaded_files
from viz.analysis.training.bpe.extension import extend
from viz.analysis.training.bpe.trainer import train
from viz.analysis.training.corpus import count_words, is_table, whole_text
from viz.analysis.training.history import AnyTraining
from viz.analysis.training.presets import Setup
from viz.analysis.training.review import Review, check_merges
from viz.analysis.training.scheme import Scheme
from viz.analysis.training.unigram.trainer import train_unigram
from viz.analysis.training.word_counts import read_word_counts
from viz.analysis.training.wordpiece.trainer import train_wordpiece
from viz.core.errors import TokenizerError
from viz.loading import Loaded
from viz.loading.coursework import read_merges
from viz.progress import Progress

MAX_BYTES = 5 * 2**20
MAX_MERGES = 10_000  # and the largest size
MAX_UNIGRAM_CHARACTERS = 400_000  # in the distinct words
MAX_TOKEN_CHARACTERS = 2_000_000  # in all the learned tokens
MAX_MERGES_CHARACTERS = 2_000_000  # in a list to check
COMMAND = "tokentrace train --corpus FILE --out FOLDER"
CHECK_COMMAND = "tokentrace train --corpus FILE --check MERGES"

_USUAL_PIECES = (2, 1_000)  # the least and the most, when no size is given

Corpus: TypeAlias = str | list[str] | Mapping[str, int]


class Source(NamedTuple):
    """A typed corpus, or an upload and the choice of its columns."""

    content: str | bytes
    file_name: str = ""
    columns: Columns = Columns()


def read_source(source: Source, form: str) -> Corpus:
    """Word counts, one text, or the lines of a table or of several files."""
    content, name, columns = source
    if len(content if isinstance(content, bytes) else content.encode()) > MAX_BYTES:
        raise _over_limit(f"the corpus is over the page's limit of {MAX_BYTES // 2**20} MB")
    if isinstance(content, bytes):
        if form == "text" and has_groups(content, name):
            return [line.text for line in read_corpus(content, name, columns)]
        content = whole_text(content, name)
    return read_word_counts(content) if form == "counts" else content


def has_groups(content: bytes, file_name: str) -> bool:
    """Whether an upload is read as Compare reads it, and not as one text."""
    return is_table(file_name) or len(uploaded_files(content, file_name)) > 1


def likely_form(content: bytes, file_name: str) -> str:
    """A table is word counts if every row of it can be read as one."""
    try:
        is_counts = is_table(file_name) and read_source(Source(content, file_name), "counts")
    except TokenizerError:
        return "text"
    return "counts" if is_counts else "text"


def lines_of(text: str) -> list[str]:
    return [line for line in text.split("\n") if line.strip()]


def train_setup(
    setup: Setup, corpus: Corpus, base: Loaded | None = None, progress: Progress | None = None
) -> AnyTraining:
    merges, split, special = setup.merges, setup.split, setup.special
    if base:
        lines = lines_of(corpus) if isinstance(corpus, str) else corpus
        return extend(base, lines, merges, progress, most_characters=MAX_TOKEN_CHARACTERS)
    if setup.model == "wordpiece":
        return train_wordpiece(corpus, merges, split, special, progress, MAX_TOKEN_CHARACTERS)
    if setup.model == "unigram":
        return train_unigram(corpus, _unigram_size(setup, corpus), split, special, progress)
    return train(
        corpus,
        merges,
        split,
        setup.symbols,
        setup.suffix,
        progress,
        special_tokens=special,
        ties=setup.ties or "first",
        most_characters=MAX_TOKEN_CHARACTERS,
    )


def review_setup(setup: Setup, corpus: Corpus, merges: str, progress: Progress) -> Review:
    if len(merges) > MAX_MERGES_CHARACTERS:
        raise TokenizerError(
            f"the page takes up to {MAX_MERGES_CHARACTERS:,} characters of merges. "
            f"For more, run: {CHECK_COMMAND}"
        )
    given = read_merges(merges)
    if len(given) > MAX_MERGES:
        raise TokenizerError(
            f"there are {len(given):,} merges, and the page takes up to {MAX_MERGES:,}. "
            f"For more, run: {CHECK_COMMAND}"
        )
    return check_merges(
        given,
        corpus,
        setup.split,
        setup.symbols,
        setup.suffix,
        progress,
        special_tokens=setup.special,
        ties=setup.ties,
    )


def _unigram_size(setup: Setup, corpus: Corpus) -> int:
    """The size given, or room for a piece to every two words. Refuses a very slow corpus."""
    words = count_words(corpus, Scheme(setup.split, special_tokens=setup.special))
    letters = "".join(words)
    if len(letters) > MAX_UNIGRAM_CHARACTERS:
        raise _over_limit(
            f"the distinct words hold {len(letters):,} characters, and the page's limit for "
            f"Unigram is {MAX_UNIGRAM_CHARACTERS:,}"
        )
    if setup.size is not None:
        return setup.size
    least, most = _USUAL_PIECES
    pieces = min(max(len(words) // 2, least), most)
    return len(set(letters)) + pieces + 1 + len(setup.special)


def _over_limit(problem: str) -> TokenizerError:
    return TokenizerError(f"{problem}. For more, run: {COMMAND}")
