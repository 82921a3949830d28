"""Stages that do not fit the way in which the vocabulary is spelled.

Such a tokenizer loses spaces, or never produces most of its tokens. This rule names the cause.
"""

from collections.abc import Iterator
from typing import NamedTuple

from viz.analysis.checkup.diagnosis import Diagnosis
from viz.analysis.checkup.reachability.earlier_stages import is_for_spelling
from viz.analysis.checkup.repairs import Draft, Repair, setting
from viz.analysis.checkup.subject import Subject
from viz.analysis.checkup.wording import quoted
from viz.analysis.finding import Severity
from viz.analysis.spelling import Spelling
from viz.core.byte_alphabet import ALPHABET
from viz.core.errors import TokenizerError
from viz.core.spec import Document

RULE = "wrong_stages"
_AGAIN = "Then check again: other rules were left out, as they would show only symptoms."
_MOVED_LETTERS = frozenset(letter for letter in ALPHABET if letter >= "Ā")  # for unprintable bytes
_LEAST_SHARE = 0.02  # of the vocabulary that has a mark, for the mark to be its spelling
_LEAST_CASED_SHARE = 0.1
_TRIES = 20
_BYTE_LEVEL = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True}
_METASPACE = {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "always"}


class _Mark(NamedTuple):
    """A way to spell that the vocabulary seems to use, and the stages do not."""

    meaning: str  # completes "The vocabulary ..."
    lack: str
    place: str
    tokens: list[str]  # those that have the mark
    spelling: Spelling
    repair: Repair


def diagnose(subject: Subject) -> Iterator[Diagnosis]:
    found = (_unused(subject, mark) for mark in _marks(subject))
    if diagnosis := next(filter(None, found), None) or _unlisted_space(subject):
        yield diagnosis
    else:
        yield from _lower_cased(subject)


def _marks(subject: Subject) -> Iterator[_Mark]:
    if subject.pipeline.version == "1.0":
        yield from _space_marks(subject)
        yield from _word_marks(subject)


def _is_usual(tokens: list[str], subject: Subject) -> bool:
    return len(tokens) > max(_LEAST_SHARE * len(subject.vocab), 1)


def _space_marks(subject: Subject) -> Iterator[_Mark]:
    spelling, vocab, byte_fallback = subject.spelling, subject.vocab, subject.model.byte_fallback
    if " " in vocab:
        return
    spaced = [] if spelling.byte_level else [token for token in vocab if token[:1] == "Ġ"]
    if _is_usual(spaced, subject) or (spaced and vocab.keys() >= _MOVED_LETTERS):
        stages = _stages(subject, _BYTE_LEVEL, _BYTE_LEVEL)
        repair = setting("Use the ByteLevel pre-tokenizer and decoder", **stages)
        meaning, lack = "is spelled in bytes, with Ġ for a space", "no stage spells the text so"
        yield _Mark(meaning, lack, "pre_tokenizer", spaced, Spelling(byte_level=True), repair)
    spaced = [] if spelling.space_marker == "▁" else [token for token in vocab if token[:1] == "▁"]
    if _is_usual(spaced, subject) or (spaced and (byte_fallback or subject.model.scores)):
        decoders = [_METASPACE, {"type": "ByteFallback"}] if byte_fallback else [_METASPACE]
        stages = _stages(subject, _METASPACE, {"type": "Sequence", "decoders": decoders})
        repair = setting("Use the Metaspace pre-tokenizer and decoder", **stages)
        meaning, lack = "writes a space as ▁", "no stage puts that marker into the text"
        yield _Mark(meaning, lack, "pre_tokenizer", spaced, Spelling(space_marker="▁"), repair)


def _word_marks(subject: Subject) -> Iterator[_Mark]:
    spelling, vocab = subject.spelling, subject.vocab

    def mark(key: str, affix: str, part: str, tokens: list[str], marked: Spelling) -> _Mark:
        repair = setting(f"Set {key} to {affix}", model={key: affix})
        meaning = f"marks the {part} of a word with {affix}"
        return _Mark(meaning, "the model is not told so", f"model.{key}", tokens, marked, repair)

    inner = [token for token in vocab if token[:2] == "##" and token.strip("#")]
    if spelling.prefix != "##" and _is_usual(inner, subject):
        yield mark(
            "continuing_subword_prefix", "##", "inside", inner, spelling._replace(prefix="##")
        )
    last = [token for token in vocab if token.endswith("</w>")]
    if spelling.suffix != "</w>" and _is_usual(last, subject):
        yield mark("end_of_word_suffix", "</w>", "end", last, spelling._replace(suffix="</w>"))


def _stages(subject: Subject, pre_tokenizer: Document, decoder: Document) -> Document:
    """These two, and the normalizers without any that spells the text in another way."""
    stages = {"pre_tokenizer": pre_tokenizer, "decoder": decoder}
    normalizers = subject.pipeline.normalizers
    kept = [n for n in normalizers if not is_for_spelling(n)]
    if len(kept) < len(normalizers):
        stages["normalizer"] = {"type": "Sequence", "normalizers": [n.spec.data for n in kept]}
    return stages


def _unused(subject: Subject, mark: _Mark) -> Diagnosis | None:
    """Proved by texts that give marked tokens after the repair, and give none before it."""
    tokens = [token for token in mark.tokens if token not in subject.added]
    parts = [mark.spelling.parts(token) for token in sorted(tokens[:500], key=len)[-_TRIES:]]
    bodies = [(prefix, body.decode(errors="ignore")) for prefix, body, _ in reversed(parts)]
    texts = [f"a{body}" if prefix or body[:1] == " " else body for prefix, body in bodies]
    marked_ids = {subject.vocab[token] for token in tokens}
    if any(not marked_ids.isdisjoint(subject.ids(text)) for text in texts):
        return None
    try:
        draft = Draft(subject.bare)
        mark.repair.edit(draft)
        repaired = draft.finish()
        shown = [text for text in texts if not marked_ids.isdisjoint(repaired.encode(text))]
    except TokenizerError:
        return None
    if not shown:
        return None
    return Diagnosis(
        rule=RULE,
        severity=_severity(subject, shown[0]),
        title="The stages do not fit the vocabulary",
        message=f"The vocabulary {mark.meaning}, but {mark.lack}. So tokens such as "
        f"{quoted(tokens[:3])} are not produced.",
        place=mark.place,
        fix=f"{mark.repair.summary}. {_AGAIN}",
        example=shown[0],
        tokens=tuple(tokens),
        repair=mark.repair,
    )


def _severity(subject: Subject, text: str) -> Severity:
    trace = subject.run(text)
    return "error" if trace and any(loss.kind == "dropped" for loss in trace.losses) else "warning"


def _unlisted_space(subject: Subject) -> Diagnosis | None:
    """The other way round: a stage writes a mark that the vocabulary knows nothing of."""
    spelling, vocab = subject.spelling, subject.vocab
    mark = "Ġ" if spelling.byte_level else spelling.space_marker
    if not mark or mark in vocab or any(mark in token for token in vocab):
        return None
    if spelling.byte_level and len(_MOVED_LETTERS & vocab.keys()) > len(_MOVED_LETTERS) / 2:
        return None  # it is spelled in bytes, and lacks one
    stages = [*subject.pipeline.normalizers, *subject.pipeline.pre_tokenizers]
    stage = next(each for each in stages if Spelling().after(each) != Spelling())
    text = f"{subject.plain_text} {subject.plain_text}"
    if not any(mark in word for word in subject.words(text) or ()):
        return None
    how = (
        "spells the text in bytes, with Ġ for a space"
        if mark == "Ġ"
        else f"writes a space as {mark}"
    )
    return Diagnosis(
        rule=RULE,
        severity=_severity(subject, text),
        title="The stages do not fit the vocabulary",
        message=f"{stage.name} {how}, but no token holds {mark}: the vocabulary was made with "
        "other stages.",
        place=stage.spec.path or "model",
        fix=f"Use the stages that the vocabulary was trained with. {_AGAIN}",
        example=text,
    )


def _lower_cased(subject: Subject) -> Iterator[Diagnosis]:
    no_added = subject.bare.replace(added_tokens=[])  # an added token would make no word
    if not (capital := subject.words("A", no_added)) or capital != subject.words("a", no_added):
        return
    words = [t for t in subject.vocab if len(t) > 1 and t.isascii() and t.isalpha()]
    cased = [token for token in words if not token.islower() and token not in subject.added]
    if len(cased) > max(_LEAST_CASED_SHARE * len(words), 1):
        yield Diagnosis(
            rule="lower_cased",
            severity="warning",
            title="A cased vocabulary gets lower-cased text",
            message=f"The normalizer lower-cases the text, but {len(cased):,} tokens have "
            f"capitals, such as {quoted(cased[:3])}. The vocabulary was made without it.",
            place="normalizer",
            fix="Switch lower-casing off, unless the model was trained with it.",
            example=subject.shown_missing(cased),
            tokens=tuple(cased),
            never_produced=True,
        )
