"""A model is its whole folder: the settings files add tokens, roles and chat templates."""

from collections.abc import Mapping
from dataclasses import replace

from viz.core.errors import TokenizerError, quote
from viz.core.pipeline import Pipeline
from viz.core.spec import Document
from viz.loading import parts
from viz.loading.files import File
from viz.loading.folder import auto_tokenizer, examples, tokens
from viz.loading.folder.classes import GENERIC, TokenizerClass, class_of
from viz.loading.folder.config import (
    GENERATION_CONFIG,
    MODEL_CONFIG,
    OWN_KEY,
    TOKENIZER_CONFIG,
    FolderConfig,
    ids_in,
)
from viz.loading.loaded import Record
from viz.loading.model_settings import ROLES

READER = "reader"  # the key of the assumption
_READERS = {"files": "as the files are written", "transformers": "as AutoTokenizer loads it"}
_PASS_THE_OBJECT = "To trace just what AutoTokenizer does, pass its object to viz.load."


def apply(
    pipeline: Pipeline, companions: Mapping[str, File], record: Record, from_json: bool
) -> Pipeline:
    """The main file's pipeline with what the other files add. `from_json`: it is tokenizer.json."""
    config = FolderConfig(companions)
    record.notes += config.notes
    for error in config.refusals.values():
        record.warn(f"Left out {str(error).rstrip('.')}.")
    byte_level = any(stage.name == "ByteLevel" for stage in pipeline.pre_tokenizers)
    tokenizer_class = class_of(config, byte_level)

    own = tokens.entries_of(pipeline)
    add_tokens = tokens.beside_tokenizer_json if from_json else tokens.beside_vocabulary
    pipeline = add_tokens(pipeline, config)
    new = [token.content for token in pipeline.added_tokens if token.content not in own]
    if new and from_json:
        record.notes.append(f"Added, as only the settings files list them: {parts.listing(new)}.")
    roles = _roles(pipeline, config, tokenizer_class, record.settings.roles)
    if not from_json:
        pipeline = tokens.with_ends(pipeline, config, roles)
    if tokenizer_class and auto_tokenizer.can_follow(pipeline, tokenizer_class):
        pipeline = _choose_reader(
            pipeline, config, tokenizer_class, record, own if from_json else None
        )
        if from_json:
            _note_unchecked(tokenizer_class, config, record)
    elif tokenizer_class and pipeline.model.name.startswith("SentencePiece"):
        record.notes.append(
            "The ids are those of the model file's own program. Transformers' AutoTokenizer "
            "converts the file and may give others."
        )
        record.python_advice.append(_PASS_THE_OBJECT)

    record.settings = replace(
        record.settings,
        roles=_roles(pipeline, config, tokenizer_class, roles),
        chat_templates=config.chat_templates or record.settings.chat_templates,
        stop_tokens=_stop_tokens(pipeline, config) or record.settings.stop_tokens,
        settings_only=tuple(new) if from_json else (),
        control_as_text=record.settings.control_as_text or bool(_kept(config, "control_as_text")),
        configs={**record.settings.configs, **config.configs},
    )
    return pipeline


def _kept(config: FolderConfig, key: str) -> object:
    """What `save` kept under its own key."""
    kept = config.configs.get(TOKENIZER_CONFIG, {}).get(OWN_KEY)
    return kept.get(key) if isinstance(kept, dict) else None


def _roles(
    pipeline: Pipeline,
    config: FolderConfig,
    tokenizer_class: TokenizerClass | None,
    from_format: Mapping[str, str],
) -> dict[str, str]:
    """The files' roles, and the usual ones of the class where the tokenizer has those tokens."""
    added = {token.content for token in pipeline.added_tokens}
    usual = tokenizer_class.roles if tokenizer_class else {}
    roles = {role: t for role, t in usual.items() if t in added or t in pipeline.model.vocab}
    roles |= from_format
    if isinstance(kept := _kept(config, "roles"), dict):
        roles |= {role: token for role, token in kept.items() if isinstance(token, str)}
    roles |= {role: config.role(role) for role in config.roles}
    return {role: roles[role] for role in dict.fromkeys([*ROLES, *roles]) if roles.get(role)}


def _stop_tokens(pipeline: Pipeline, config: FolderConfig) -> tuple[str, ...]:
    stated = (
        config.configs.get(name, {}).get("eos_token_id")
        for name in (GENERATION_CONFIG, MODEL_CONFIG)
    )
    found = next((ids for ids in (*stated, _kept(config, "stop_ids")) if ids is not None), [])
    ids = ids_in(found)
    return tuple(dict.fromkeys(filter(None, map(pipeline.detokenizer.token, ids))))


def _choose_reader(
    pipeline: Pipeline,
    config: FolderConfig,
    tokenizer_class: TokenizerClass,
    record: Record,
    own: tokens.Entries | None,
) -> Pipeline:
    """Where AutoTokenizer gives other results, say so and let the user choose."""
    theirs, reasons = pipeline, []
    entries: Document = {}
    for change in auto_tokenizer.changes(pipeline, config, tokenizer_class, own):
        try:
            before, theirs = theirs, theirs.replace(**change.entries)
        except TokenizerError:  # the class does not fit these files, so Transformers fails too
            return pipeline
        entries |= change.entries
        if examples.difference(before, theirs):
            reasons.append(change.reason)
    example = examples.difference(pipeline, theirs) if reasons else None
    differs = f" It {', and '.join(reasons)}. {example}" if example else ""
    if example or record.is_chosen(READER):
        reader = record.assume(READER, "which program to follow", _READERS, "files")
        record.notes.pop()  # the notes below say more
        if reader == "transformers":
            record.notes.append(f"Loaded as Transformers' AutoTokenizer loads it.{differs}")
            return theirs
    if example:
        record.notes.append(
            f"Transformers' AutoTokenizer differs from these files on some texts.{differs}"
        )
        record.python_advice.append(
            'To follow AutoTokenizer, load its object, or pass assume={"reader": "transformers"}.'
        )
    record.auto_entries = entries or None
    return pipeline


def _note_unchecked(tokenizer_class: TokenizerClass, config: FolderConfig, record: Record) -> None:
    """Say so where AutoTokenizer runs code that is not followed here."""
    if "AutoTokenizer" in str(config.configs.get(TOKENIZER_CONFIG, {}).get("auto_map", "")):
        how = "can run this model's own code"
    elif tokenizer_class.stages or tokenizer_class is GENERIC:
        return
    elif tokenizer_class.name:
        how = f"builds the stages anew, as {quote(tokenizer_class.name)} has them"
    else:
        how = "picks a class by the model's type, and may build the stages anew"
    record.notes.append(
        f"Transformers' AutoTokenizer {how}. Whether it then gives other ids was not checked."
    )
    record.python_advice.append(_PASS_THE_OBJECT)
