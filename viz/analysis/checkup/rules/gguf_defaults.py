"""Roles for which a GGUF file names no token, so that llama.cpp takes an ordinary one."""

from collections.abc import Iterator

from viz.analysis.checkup.diagnosis import Diagnosis
from viz.analysis.checkup.subject import Subject
from viz.core.errors import quote
from viz.loading.formats.gguf_specials import ROLE_KEYS


def diagnose(subject: Subject) -> Iterator[Diagnosis]:
    for role, name in ROLE_KEYS.items():
        key = f"{name}_token_id"
        if key in subject.loaded.origin.absent_keys:
            token = subject.settings.roles[role]
            yield Diagnosis(
                rule=f"gguf_no_{role}",
                severity="warning",
                title=f"An ordinary token stands in for {role.upper()}",
                message=f"The file names no {role.upper()} token, so llama.cpp takes the id "
                f"{subject.id_of(token)}, which is {quote(token)}.",
                place=f"tokenizer.ggml.{key}",
                fix=f"Set tokenizer.ggml.{key} to the id of the model's {role.upper()} token."
                + " If it has none, set tokenizer.ggml.add_bos_token to false." * (role == "bos"),
                tokens=(token,),
            )


def stand_ins(subject: Subject) -> set[str]:
    """The tokens that these findings are about. Other rules would only advise keeping them."""
    return {token for diagnosis in diagnose(subject) for token in diagnosis.tokens}
