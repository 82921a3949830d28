"""The tokens that are put round a text, or after it as padding."""

from collections.abc import Iterator

from viz.analysis.checkup.diagnosis import Diagnosis
from viz.analysis.checkup.repairs import flagging
from viz.analysis.checkup.rules import gguf_defaults
from viz.analysis.checkup.subject import Subject
from viz.analysis.checkup.wording import agree, others, quoted
from viz.core.errors import quote
from viz.core.trace import Trace


def diagnose(subject: Subject) -> Iterator[Diagnosis]:
    text = subject.plain_text
    single = subject.run_whole(text)
    pair = subject.run_whole(text, text)
    for trace, second in [(single, None), (pair, text)]:
        if trace and (left_out := _left_out(trace, text, second)):
            yield left_out
    in_single, in_pair = _inserted(single), _inserted(pair)
    yield from _wrong_ids(subject, text, in_single, in_pair)
    yield from _wrong_padding_id(subject, text, single)
    yield from _not_special(subject, text, in_single)

    lacking = [token for token, at in in_single if at not in {at for _, at in in_pair}]
    if pair and lacking:
        yield Diagnosis(
            rule="pair_template",
            severity="warning",
            title="A pair of texts gets no special tokens"
            if not in_pair
            else "A pair of texts lacks special tokens",
            message=f"The template for a pair lacks {quoted(lacking)}, which the template for a "
            "single text adds. The example shows it when given as both texts of a pair.",
            place=_place(subject, "pair"),
            fix="If the model takes pairs, write the special tokens into the pair template too.",
            example=text,
            pair=text,
        )


def inserted_ids(subject: Subject) -> set[int]:
    """The ids that come from the template or the padding, and so need no text."""
    text = subject.plain_text
    traces = [subject.run_whole(text), subject.run_whole(text, text)]
    padding = subject.pipeline.padding
    return {at for trace in traces for _, at in _inserted(trace)} | {padding.id if padding else -1}


def _inserted(trace: Trace | None) -> list[tuple[str, int]]:
    runs = [run for run in trace.runs if run.sequence is None and run.attention] if trace else []
    return list(dict.fromkeys(e for run in runs for e in zip(run.tokens, run.ids, strict=True)))


def _place(subject: Subject, key: str) -> str:
    for processor in subject.pipeline.post_processors:
        if key in processor.spec.data:
            return processor.spec.place(key)
    return "post_processor"


def _left_out(trace: Trace, text: str, pair: str | None) -> Diagnosis | None:
    absent = {sequence.index for sequence in trace.sequences} - {r.sequence for r in trace.runs}
    if not absent:
        return None
    key, letter = "single" if pair is None else "pair", "AB"[min(absent)]
    which = "the text" if pair is None else f"the {('first', 'second')[min(absent)]} text of a pair"
    return Diagnosis(
        rule=f"{key}_template_drops_text",
        severity="error",
        title="The template leaves a text out",
        message=f"The {key} template has no place for {which}, so all of its tokens are dropped.",
        place=f"post_processor.{key}",
        fix=f"Put the sequence {letter} into the template.",
        example=text,
        pair=pair,
    )


def _disagreement(subject: Subject, token: str, token_id: int) -> str | None:
    """What the vocabulary says instead, if it does not give this token this id."""
    listed_id, owner = subject.id_of(token), subject.pipeline.detokenizer.token(token_id)
    if listed_id == token_id or owner == token:
        return None
    if not token:  # a version 2.0 template gives ids alone
        return f"the id {token_id}, which no token has."
    owned = "no token has that id" if owner is None else f"that is the id of {quote(owner)}"
    has = "is not in the vocabulary" if listed_id is None else f"has the id {listed_id}"
    return f"{quote(token)} with the id {token_id}, but {owned}, and {quote(token)} {has}."


def _wrong_ids(
    subject: Subject, text: str, in_single: list[tuple[str, int]], in_pair: list[tuple[str, int]]
) -> Iterator[Diagnosis]:
    wrong = {
        entry: problem
        for entry in in_single + in_pair
        if (problem := _disagreement(subject, *entry))
    }
    taken = [entry for entry in wrong if subject.pipeline.detokenizer.token(entry[1]) is not None]
    for first in (taken or list(wrong))[:1]:
        yield Diagnosis(
            rule="template_ids",
            severity="error" if taken else "warning",
            title="The template's ids disagree with the vocabulary",
            message=f"The template inserts {wrong[first]}{others(len(wrong), 'token')}",
            place=_place(subject, "special_tokens"),
            fix="Give each of the template's tokens the id that it has in the vocabulary.",
            example=text,
            pair=None if first in in_single else text,
        )


def _wrong_padding_id(subject: Subject, text: str, single: Trace | None) -> Iterator[Diagnosis]:
    padding = subject.pipeline.padding
    if padding and (problem := _disagreement(subject, padding.token, padding.id)):
        yield Diagnosis(
            rule="padding_id",
            severity="warning",  # the attention mask still tells the padding apart
            title="The padding's id disagrees with the vocabulary",
            message=f"Padding inserts {problem}",
            place="padding.pad_id",
            fix="Set pad_token and pad_id to one entry of the vocabulary.",
            example=text if single and 0 in single.attention_mask else None,
        )


def _not_special(
    subject: Subject, text: str, inserted: list[tuple[str, int]]
) -> Iterator[Diagnosis]:
    special = subject.pipeline.detokenizer.special
    special = special | gguf_defaults.stand_ins(subject)
    plain = [token for token, at in inserted if subject.id_of(token) == at and token not in special]
    if plain:
        repair = flagging(f"Register {quoted(plain, 3)} as special", plain, special=True)
        yield Diagnosis(
            rule="template_not_special",
            severity="warning",
            title="The template's tokens are not special",
            message=f"The template inserts {quoted(plain)}, which {agree(plain, 'is', 'are')} not "
            f"marked as special, so decoding leaves {agree(plain, 'it', 'them')} in the text.",
            place="added_tokens",
            fix=f"{repair.summary} in added_tokens. No id changes.",
            example=text,
            tokens=tuple(plain),
            repair=repair,
        )
