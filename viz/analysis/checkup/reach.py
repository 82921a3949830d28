"""Whether any text can produce a token: it must get through the splitting, then the model."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from viz.analysis.checkup.merges import contested
from viz.analysis.checkup.subject import Subject
from viz.analysis.vocabulary.lineage import EDGE, bare, own_word
from viz.core.errors import TokenizerError
from viz.core.models.bpe import BPE, Merge
from viz.core.models.unigram import Unigram
from viz.core.models.wordlevel import WordLevel
from viz.core.models.wordpiece import WordPiece

_BATCH = 200
_LONGEST_TRIED = 128  # Unigram's work grows with the square of a token's length
# Each token's text is tried between these neighbours until it gets through. A `?` repeats the
# token's own first or last character, which suits any script.
_NEIGHBOURS = [
    ("?", "?"),
    ("", ""),
    ("?", ""),
    ("a", "a"),
    ("a", ""),
    ("", "a"),
    (" ", " a"),
    ("a ", "."),
    ("1", "1"),
    (".", ""),
]


@dataclass
class Reach:
    """The tokens that no text produces, by cause."""

    unmerged: list[str] = field(default_factory=list)  # BPE: no merge makes it
    outrun: list[str] = field(default_factory=list)  # BPE: its merges never get their turn
    outscored: list[str] = field(default_factory=list)  # Unigram: its own pieces score higher
    cut: list[str] = field(default_factory=list)  # its text never reaches the model in one piece
    builders: set[int] = field(default_factory=set)  # the winning rank, where several compete


def survey(subject: Subject, tokens: Sequence[str]) -> Reach:
    reach = Reach()
    tokens = [token for token in tokens if len(token) <= _LONGEST_TRIED]
    model = subject.model
    whole_only: set[str] = set()  # tokens that the model gives only for a word that is just that
    if isinstance(model, BPE):
        _survey_merges(subject, model, tokens, reach)
        if model.ignore_merges:
            whole_only, reach.unmerged, reach.outrun = {*reach.unmerged, *reach.outrun}, [], []
    elif isinstance(model, Unigram):
        for batch in _batches(subject, tokens, 0.0, 0.6):
            reach.outscored += [token for token in batch if _is_outscored(model, token)]
    elif isinstance(model, WordLevel):
        whole_only = set(tokens)
    settled = {*reach.unmerged, *reach.outrun, *reach.outscored}
    reach.cut = _cut(subject, [token for token in tokens if token not in settled], whole_only)
    return reach


def _batches(
    subject: Subject, tokens: Sequence[str], first: float, last: float
) -> Iterator[Sequence[str]]:
    """The tokens a few at a time, while the progress goes from `first` to `last`."""
    for start in range(0, len(tokens), _BATCH):
        subject.progress(first + (last - first) * start / len(tokens))
        yield tokens[start : start + _BATCH]


def _survey_merges(subject: Subject, model: BPE, tokens: Sequence[str], reach: Reach) -> None:
    merging = model.with_first_merges(len(model.pairs))  # never takes a word whole
    made, several = set(model.made), contested(model)
    for batch in _batches(subject, tokens, 0.0, 0.6):
        for token in batch:
            token_id = model.vocab[token]
            word = own_word(subject.spelling, token)
            # A first symbol needs no merge, and an id that is shared has a finding of its own.
            if len(word.strip(EDGE)) == 1 or model.token_of[token_id] != token:
                continue
            if token_id not in made:
                reach.unmerged.append(token)
                continue
            with suppress(TokenizerError):  # the unknown token is missing: another rule's finding
                encoded = merging.encode(word)
                if token_id not in encoded.ids:
                    reach.outrun.append(token)
                elif token_id in several:
                    steps = merging.steps(word, encoded)
                    reach.builders.update(s.rank for s in steps[-1:] if isinstance(s, Merge))


def _is_outscored(model: Unigram, token: str) -> bool:
    try:
        return len(token) > 1 and len(model.encode(token).ids) > 1
    except TokenizerError:  # there is no unknown token: another rule's finding
        return False


def _cut(subject: Subject, tokens: Sequence[str], whole_only: set[str]) -> list[str]:
    """The tokens whose text the model was never handed, in any company that was tried."""
    texts = {token: text for token in tokens if (text := subject.text_of(token))}
    left = list(texts)
    for attempt, (before, after) in enumerate(_NEIGHBOURS):
        blocked: list[str] = []
        for batch in _batches(subject, left, 0.95 if attempt else 0.6, 0.95):
            lines = (
                before.replace("?", text[0]) + text + after.replace("?", text[-1])
                for text in map(texts.__getitem__, batch)
            )
            blocked += _not_handed(subject, batch, "\n".join(lines), whole_only)
        left = blocked

    def alone(token: str) -> Iterable[str]:
        """For a file that does not cut at newlines, or whose markers can be typed."""
        text, (_, spelled, _) = texts[token], bare(subject.spelling, token)
        return dict.fromkeys([text, spelled, f"q{text}", f"{text}q"])

    return [
        token
        for batch in _batches(subject, left, 0.95, 1.0)
        for token in batch
        if all(_not_handed(subject, [token], text, whole_only) for text in alone(token))
    ]


def _not_handed(
    subject: Subject, tokens: Sequence[str], text: str, whole_only: set[str]
) -> list[str]:
    trace = subject.split(text)
    if trace is None:
        return []  # it proves nothing
    handed = [piece.text for piece in trace.sequences[0].pieces if piece.token_id is None]
    words = EDGE.join(["", *handed, ""])
    insides = EDGE.join([*(word[1:] for word in handed), ""])
    marks_starts = bool(subject.spelling.prefix) or isinstance(subject.model, WordPiece)

    def is_handed(token: str) -> bool:
        if token in whole_only:
            return EDGE + token + EDGE in words
        prefix, body, suffix = bare(subject.spelling, token)
        body += EDGE * bool(suffix)
        if prefix:  # inside a word; or at its start, where the marker is plain text
            return body in insides or EDGE + token in words
        return (EDGE * marks_starts + body) in words

    return [token for token in tokens if not is_handed(token)]
