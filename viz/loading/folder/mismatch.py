"""Signs that settings files were written for another tokenizer."""

from collections.abc import Sequence

from viz.core.errors import quote
from viz.loading import parts
from viz.loading.file_names import role_of
from viz.loading.files import File
from viz.loading.folder.config import FolderConfig
from viz.loading.loaded import Loaded


def mismatches(loaded: Loaded, files: Sequence[File]) -> list[str]:
    """Why these settings files do not fit the tokenizer, as sentences. Empty if they fit."""
    config = FolderConfig({role: file for file in files if (role := role_of(file.name))})
    pipeline, from_settings = loaded.pipeline, set(loaded.settings.settings_only)
    added = {t.content: t.id for t in pipeline.added_tokens if t.content not in from_settings}
    ids = pipeline.model.vocab | added
    token_of = pipeline.model.token_of | {token_id: token for token, token_id in added.items()}
    listed = {at: stated["content"] for at, stated in config.numbered().items()}

    sentences = []
    if taken := [at for at, token in listed.items() if token_of.get(at, token) != token]:
        more = f" {len(taken) - 1:,} more ids clash." if len(taken) > 2 else ""
        sentences.append(
            f"The settings give the id {taken[0]} to {quote(listed[taken[0]])}, "
            f"but here it is {quote(token_of[taken[0]])}.{more}"
        )
    elif moved := [at for at, token in listed.items() if ids.get(token, at) != at]:
        token = listed[moved[0]]
        sentences.append(
            f"The settings give {quote(token)} the id {moved[0]}, but here it has {ids[token]}."
        )
    new = [at for at in listed if at not in token_of]
    if new and new[0] > (last := max(token_of, default=-1)) + 1:
        sentences.append(
            f"The settings give {quote(listed[new[0]])} the id {new[0]}, "
            f"but this tokenizer's ids end at {last}."
        )
    named = dict.fromkeys(stated["content"] for stated in config.roles.values() if stated)
    if lacking := [token for token in named if token not in ids and token not in listed.values()]:
        sentences.append(f"The settings name {parts.listing(lacking)}, which this tokenizer lacks.")
    return sentences
