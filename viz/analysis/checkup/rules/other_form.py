"""A folder may hold its tokenizer twice, as tokenizer.json and in the form that it was converted
from. The two should give the same ids."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from viz.analysis.checkup.diagnosis import Diagnosis
from viz.analysis.checkup.subject import Subject
from viz.analysis.compare.hard_cases import HARD_CASES
from viz.analysis.corpus import sample_corpus
from viz.analysis.spelling import spelling_of
from viz.analysis.wording import counted
from viz.core.errors import TokenizerError, quote
from viz.core.pipeline import Pipeline
from viz.core.trace import Trace
from viz.loading import Loaded

_LONGEST_QUOTE = 40


class _Encoded(NamedTuple):
    text: str
    ours: Trace
    theirs: Trace


def diagnose(subject: Subject) -> Iterator[Diagnosis]:
    if not (other := subject.other_form):
        return
    pipeline = other.pipeline.replace(post_processor=None)
    sentences = list(_encode(subject, pipeline, (line.text for line in sample_corpus())))
    if differing := _cut_differently(subject, pipeline, sentences):
        words = [word for each in differing for word in each.text.split()]
        shorter = _cut_differently(subject, pipeline, _encode(subject, pipeline, words))
        scope = f"{len(differing):,} of {counted(len(sentences), 'ordinary sentence')}"
        yield _other_tokens(other, shorter or differing, scope, is_ordinary=True)
    elif moved := _other_ids(other, sentences):
        yield moved
    elif differing := _cut_differently(subject, pipeline, _encode(subject, pipeline, HARD_CASES)):
        yield _other_tokens(other, differing, "some unusual texts", is_ordinary=False)


def _encode(subject: Subject, other: Pipeline, texts: Iterable[str]) -> Iterator[_Encoded]:
    """Without the texts that hold an added token: only tokenizer.json is meant to find those."""
    added = {
        token.id for token in subject.added.values() if token.content != subject.model.unk_token
    }
    for text in dict.fromkeys(texts):
        ours = subject.run(text)
        if ours and added.isdisjoint(ours.ids):
            with suppress(TokenizerError):
                yield _Encoded(text, ours, other.trace(text))


def _cut_differently(
    subject: Subject, other: Pipeline, encoded: Iterable[_Encoded]
) -> list[_Encoded]:
    ours, theirs = subject.spelling.bytes_of, spelling_of(other).bytes_of
    return [
        each
        for each in encoded
        if each.ours.ids != each.theirs.ids
        and list(map(ours, each.ours.tokens)) != list(map(theirs, each.theirs.tokens))
    ]


def _other_tokens(
    other: Loaded, differing: list[_Encoded], scope: str, is_ordinary: bool
) -> Diagnosis:
    def surplus(each: _Encoded) -> float:
        return abs(len(each.ours.ids) - len(each.theirs.ids)) / (len(each.text) + 10)

    text, ours, theirs = max(differing, key=surplus)
    if len(ours.ids) == len(theirs.ids):
        result = f"gets other tokens from {other.name}"
    else:
        result = f"is {counted(len(ours.ids), 'token')} here, and {len(theirs.ids):,} there"
    advice = (
        f"tokenizer.json is usually the copy, so convert {other.name} again, or use it instead."
        if is_ordinary
        else "If your texts are like this one, use the file that the model was trained with."
    )
    return Diagnosis(
        rule="forms_differ",
        severity="warning" if is_ordinary else "note",
        title=f"tokenizer.json and {other.name} disagree",
        message=f"The folder also holds this tokenizer as {other.name}, and the two cut {scope} "
        f"differently. {quote(text, _LONGEST_QUOTE)} {result}.",
        place=other.name,
        fix=f"{advice} tokentrace diff on the two files shows the causes.",
        example=text,
    )


def _other_ids(other: Loaded, sentences: list[_Encoded]) -> Diagnosis | None:
    """For sentences that the two cut alike."""
    moved = {
        token: (ours, theirs)
        for each in sentences
        if not each.ours.losses
        for token, ours, theirs in zip(
            each.ours.tokens, each.ours.ids, each.theirs.ids, strict=True
        )
        if ours != theirs
    }
    if not moved:
        return None
    token, (ours, theirs) = next(iter(moved.items()))
    # Models from fairseq, such as XLM-R, put tokens of their own before SentencePiece's.
    is_shifted = len({ours - theirs for ours, theirs in moved.values()}) == 1
    by_design = is_shifted and other.origin.format == "sentencepiece_model"
    return Diagnosis(
        rule="forms_differ",
        severity="note" if by_design else "warning",
        title=f"tokenizer.json and {other.name} give different ids",
        message=f"The two cut the sample sentences alike, but {quote(token)} has the id {ours} "
        f"here, and {theirs} in {other.name}.",
        place=other.name,
        fix="Use the file whose ids the model learned."
        + " For XLM-R and its relatives, that is tokenizer.json." * by_design,
        tokens=(token,),
    )
