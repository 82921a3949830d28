"""The tokens that start, end and pad a text: whether the files agree on them, and they work."""

from collections.abc import Iterator

from viz.analysis.checkup.diagnosis import Diagnosis
from viz.analysis.checkup.repairs import flagging
from viz.analysis.checkup.subject import Subject
from viz.analysis.checkup.wording import agree, others, quoted
from viz.analysis.wording import listed
from viz.core.errors import quote
from viz.loading.folder.config import (
    GENERATION_CONFIG,
    MODEL_CONFIG,
    SPECIAL_TOKENS,
    TOKENIZER_CONFIG,
    TokenSettings,
    ids_in,
)

_CONSEQUENCES = {
    "eos": "Generation may not stop where the model ends its reply.",
    "bos": "Generation from an empty prompt starts with another token than training did.",
    "pad": "That matters only to code that finds the padding by its id.",
}


def diagnose(subject: Subject) -> Iterator[Diagnosis]:
    yield from _named_twice(subject)
    for role in _CONSEQUENCES:
        yield from _other_id(subject, role)
    yield from _not_special(subject)
    yield from _padding_ends(subject)
    yield from _doubled(subject)


def _named_twice(subject: Subject) -> Iterator[Diagnosis]:
    configs = subject.settings.configs
    newer, older = (
        {role: stated["content"] for role, stated in roles.items() if stated}
        for name in (TOKENIZER_CONFIG, SPECIAL_TOKENS)
        for roles in [TokenSettings.read(configs.get(name, {})).roles]
    )
    differing = [role for role in newer if older.get(role, newer[role]) != newer[role]]
    for role in differing[:1]:
        yield Diagnosis(
            rule="settings_roles",
            severity="warning",
            title="The files give a role to different tokens",
            message=f"{role}_token is {quote(newer[role])} in {TOKENIZER_CONFIG}, and "
            f"{quote(older[role])} in {SPECIAL_TOKENS}. Transformers takes "
            f"{quote(subject.settings.roles.get(role))}.{others(len(differing), 'role')}",
            place=f"{SPECIAL_TOKENS}: {role}_token",
            fix="Name the same token in both files.",
        )


def _other_id(subject: Subject, role: str) -> Iterator[Diagnosis]:
    """Generation follows generation_config.json, and config.json only where that is silent."""
    key, token = f"{role}_token_id", subject.settings.roles.get(role)
    configs = subject.settings.configs
    for name in (GENERATION_CONFIG, MODEL_CONFIG):
        if ids := ids_in(configs.get(name, {}).get(key)):
            break
    token_id = subject.id_of(token) if token else None
    if not ids or token_id is None or token_id in ids:
        return
    owners = [subject.pipeline.detokenizer.token(each) for each in ids]
    theirs = [
        f"{each} ({quote(owner) if owner else 'no token'})"
        for each, owner in zip(ids, owners, strict=True)
    ]
    yield Diagnosis(
        rule=f"config_{role}",
        severity="note" if role == "pad" else "warning",
        title=f"The model and the tokenizer disagree on {role.upper()}",
        message=f"The tokenizer's {role}_token is {quote(token)}, with the id {token_id}, but "
        f"{name} has {listed(theirs)}. {_CONSEQUENCES[role]}",
        place=f"{name}: {key}",
        fix=f"Put {token_id} into {key}, or give the role to the token that the model learned.",
        tokens=tuple(filter(None, [token, *owners])),
    )


def _not_special(subject: Subject) -> Iterator[Diagnosis]:
    roles = subject.settings.roles
    plain = [
        role
        for role in ("bos", "eos", "pad")
        if (token := subject.added.get(roles.get(role, ""))) and not token.special
    ]
    if names := list(dict.fromkeys(roles[role] for role in plain)):
        repair = flagging(f"Register {quoted(names, 3)} as special", names, special=True)
        yield Diagnosis(
            rule="role_not_special",
            severity="warning",
            title="A token with a role is not special",
            message=f"{quoted(names)} {agree(names, 'is', 'are')} the model's "
            f"{listed([role.upper() for role in plain])}, but not marked as special, so decoding "
            f"leaves {agree(names, 'it', 'them')} in the text.",
            place=subject.added[names[0]].spec.place("special"),
            fix=f"{repair.summary}. No id changes.",
            example=names[0],
            tokens=tuple(names),
            repair=repair,
        )


def _padding_ends(subject: Subject) -> Iterator[Diagnosis]:
    settings = subject.settings
    token = settings.roles.get("pad")
    if token and token == settings.roles.get("eos") and subject.id_of(token) is not None:
        yield Diagnosis(
            rule="padding_is_end",
            severity="warning",
            title="The padding is also the end token",
            message=f"{quote(token)} is both PAD and EOS. Training code that masks the padding by "
            "its id masks the real end too, and a model that is tuned so never learns to stop.",
            place=f"{TOKENIZER_CONFIG}: pad_token"
            if TOKENIZER_CONFIG in settings.configs
            else "pad_token",
            fix="To fine-tune, give pad_token a token of its own, or mask by the attention mask. "
            "It does no harm to inference.",
            tokens=(token,),
        )


def _doubled(subject: Subject) -> Iterator[Diagnosis]:
    """One that a chat template doubles is among that template's findings."""
    text = subject.plain_text
    trace = subject.run_whole(text)
    first = subject.settings.roles.get("bos")
    inserted: list[str] = []
    for run in trace.runs if trace else ():
        if run.sequence is not None:
            break
        inserted += run.tokens if run.attention else ()
    for token in dict.fromkeys(inserted):
        if inserted.count(token) > 1 and first in (None, token):
            yield Diagnosis(
                rule="doubled_start",
                severity="warning",
                title="The start token is added twice",
                message=f"The post-processor puts {quote(token)} before each text "
                f"{inserted.count(token)} times. Models are trained with one.",
                place="post_processor",
                fix="Remove the second one, or the second processor that adds it.",
                example=text,
            )
            return
