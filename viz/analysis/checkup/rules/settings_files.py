"""The files of a model's folder should agree on its tokens, their ids and their number."""

from collections.abc import Iterator
from typing import NamedTuple

from viz.analysis.checkup.diagnosis import Diagnosis
from viz.analysis.checkup.repairs import table_size
from viz.analysis.checkup.rules.post_processor import inserted_ids
from viz.analysis.checkup.subject import Subject
from viz.analysis.checkup.wording import agree, others, quoted
from viz.analysis.wording import counted
from viz.core.errors import quote
from viz.core.spec import Document, is_id
from viz.loading.folder.config import (
    ADDED_TOKENS,
    FLAGS,
    MODEL_CONFIG,
    SPECIAL_TOKENS,
    TOKENIZER_CONFIG,
    TokenSettings,
)

_USUAL_SPARE_ROWS = 1_024  # tables are rounded up, for speed


class _Listed(NamedTuple):
    """A token as one of the settings files lists it."""

    place: str
    id: int | None
    stated: Document

    @property
    def content(self) -> str:
        return str(self.stated["content"])


def diagnose(subject: Subject) -> Iterator[Diagnosis]:
    listed = [each for each in _listed(subject) if each.content]
    yield from _other_ids(subject, listed)
    yield from _only_in_settings(subject)
    yield from _ignored(subject, listed)
    yield from _other_flags(subject, listed)
    yield from _size(subject)


def _listed(subject: Subject) -> Iterator[_Listed]:
    configs = subject.settings.configs
    newer = TokenSettings.read(configs.get(TOKENIZER_CONFIG, {}))
    for token_id, stated in (newer.numbered or {}).items():
        yield _Listed(f"{TOKENIZER_CONFIG}: added_tokens_decoder['{token_id}']", token_id, stated)
    for token, token_id in configs.get(ADDED_TOKENS, {}).items():
        yield _Listed(f"{ADDED_TOKENS}: {quote(token)}", token_id, {"content": token})
    older = TokenSettings.read(configs.get(SPECIAL_TOKENS, {}))
    for named in filter(None, [*older.roles.values(), *(older.extra or ())]):
        yield _Listed(SPECIAL_TOKENS, None, {"content": named["content"]})


def _other_ids(subject: Subject, listed: list[_Listed]) -> Iterator[Diagnosis]:
    wrong = [e for e in listed if e.id is not None and subject.id_of(e.content) not in (None, e.id)]
    if not wrong:
        return
    first, names = wrong[0], list(dict.fromkeys(each.content for each in wrong))
    actual, owner = subject.id_of(first.content), subject.pipeline.detokenizer.token(first.id or 0)
    taken = f", and {first.id} is the id of {quote(owner)}" if owner else ""
    yield Diagnosis(
        rule="settings_ids",
        severity="warning",
        title="The files give a token different ids",
        message=f"{first.place.partition(':')[0]} gives {quote(first.content)} the id {first.id}, "
        f"but it gets {actual}{taken}.{others(len(names), 'token')}",
        place=first.place,
        fix="Find out which id the model learned, and write that one into every file.",
        example=first.content if actual in subject.ids(first.content) else None,
        tokens=tuple(names),
    )


def _only_in_settings(subject: Subject) -> Iterator[Diagnosis]:
    if names := subject.settings.settings_only:
        it = agree(names, "it", "them")
        yield Diagnosis(
            rule="settings_only",
            severity="warning",
            title="tokenizer.json lacks a token that the settings add",
            message=f"Only the files beside tokenizer.json make {quoted(names)} "
            f"{agree(names, 'an added token', 'added tokens')}. Transformers follows them, but a "
            f"program that reads tokenizer.json alone treats {it} as ordinary text.",
            place="added_tokens",
            fix=f"Download the tokenizer or save it with tok.save, which writes {it} in.",
            example=names[0],
            tokens=tuple(names),
        )


def _ignored(subject: Subject, listed: list[_Listed]) -> Iterator[Diagnosis]:
    lost = [each for each in listed if subject.id_of(each.content) is None]
    if names := list(dict.fromkeys(each.content for each in lost)):
        yield Diagnosis(
            rule="ignored_tokens",
            severity="warning",
            title="A listed token is never added",
            message=f"{lost[0].place.partition(':')[0]} lists {quoted(names)}, but is not read, "
            f"because {TOKENIZER_CONFIG} has added_tokens_decoder.",
            place=lost[0].place,
            fix=f"Add {agree(names, 'it', 'them')} to added_tokens_decoder and to tokenizer.json, "
            "or delete the older file.",
            example=names[0],
        )


def _other_flags(subject: Subject, listed: list[_Listed]) -> Iterator[Diagnosis]:
    differing = {
        each.content: (each, flag)
        for each in listed
        if (token := subject.added.get(each.content)) and token.match == "leftmost"
        for flag in FLAGS
        if each.stated.get(flag, getattr(token, flag)) != getattr(token, flag)
        and not (flag == "special" and subject.settings.roles_of(each.content))
    }
    for first, flag in list(differing.values())[:1]:
        yield Diagnosis(
            rule="settings_flags",
            severity="warning",
            title="The files give a token different flags",
            message=f"{TOKENIZER_CONFIG} sets {flag} to {str(first.stated[flag]).lower()} for "
            f"{quote(first.content)}, and tokenizer.json does not. Transformers follows the first, "
            f"and other programs the second.{others(len(differing), 'token')}",
            place=first.place,
            fix="Give the token the same flags in both files.",
            tokens=tuple(differing),
        )


def _size(subject: Subject) -> Iterator[Diagnosis]:
    config = subject.settings.configs.get(MODEL_CONFIG, {})
    inner = config.get("text_config")
    rows = (inner if isinstance(inner, dict) else {}).get("vocab_size", config.get("vocab_size"))
    if not (is_id(rows) and rows):
        return
    needed = table_size(subject.pipeline)
    if needed <= rows <= needed + max(_USUAL_SPARE_ROWS, needed // 50):
        return
    sizes = f"{MODEL_CONFIG} gives the model {counted(rows, 'row')}; the tokens need {needed:,}."
    place = f"{MODEL_CONFIG}: vocab_size"
    if rows > needed:
        yield Diagnosis(
            rule="spare_rows",
            severity="note",
            title="The model has many more rows than there are tokens",
            message=f"{sizes} The other ids decode to nothing.",
            place=place,
            fix="Make sure that this is the model's own tokenizer, and that no file is missing.",
        )
        return
    past = [token for token, token_id in subject.token_ids.items() if token_id >= rows]
    # A special token that no plain text gives may be for another part of the model, such as images.
    inserted = inserted_ids(subject)
    in_use = [
        token
        for token in past
        if token not in subject.pipeline.detokenizer.special or subject.id_of(token) in inserted
    ]
    texts = ((token, subject.text_of(token)) for token in (in_use or past)[:20])
    yield Diagnosis(
        rule="missing_rows",
        severity="error" if in_use else "warning",
        title="Some ids are too high for the model",
        message=f"{sizes} The model fails on a text that gives {quoted(in_use or past, 3)}.",
        place=place,
        fix="Resize the model's embeddings, as with resize_token_embeddings, or remove the tokens.",
        example=next(
            (t for token, t in texts if t and subject.id_of(token) in subject.ids(t)), None
        ),
        tokens=tuple(past),
    )
