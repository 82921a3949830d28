"""The tokens that a model's settings files add to its tokenizer."""

from collections.abc import Iterable, Mapping

from viz.core.pipeline import Pipeline
from viz.core.spec import Document
from viz.loading import parts
from viz.loading.folder.config import FolderConfig, Stated
from viz.loading.model_settings import ROLES

Entries = dict[str, Document]  # the entries of `added_tokens` by their content, in order


def entries_of(pipeline: Pipeline) -> Entries:
    return {token.content: token.spec.data | {"id": token.id} for token in pipeline.added_tokens}


def new_entry(stated: Stated) -> Document:
    """An entry with the library's default for each flag that is not stated. Its id comes later."""
    return parts.added_token(stated["content"], 0, stated.get("special", False)) | stated


def special_tokens(roles: Mapping[str, Stated | None], extra: Iterable[Stated]) -> list[Stated]:
    """The tokens with a role and then the other special ones, as Transformers orders them."""
    # A speech model's word delimiter is text: decoding turns it into a space, and never hides it.
    ordered = [role for role in dict.fromkeys([*ROLES, *roles]) if role != "word_delimiter"]
    with_roles = [stated | {"special": True} for role in ordered if (stated := roles.get(role))]
    return [*with_roles, *({"special": True} | stated for stated in extra)]


def numbered(pipeline: Pipeline, entries: Entries) -> list[Document]:
    """The entries with the ids that they get: that in the vocabulary, or else the next free one."""
    vocab, next_id = pipeline.model.vocab, pipeline.model.size
    defaults = {"control": False} if pipeline.version == "2.0" else {}
    listed = []
    for content, entry in entries.items():
        if content:
            listed.append(defaults | entry | {"id": vocab.get(content, next_id)})
            next_id += content not in vocab
    return listed


def beside_tokenizer_json(pipeline: Pipeline, config: FolderConfig) -> Pipeline:
    """Add what the file lacks. Its own entries stay as they are."""
    own, entries = entries_of(pipeline), entries_of(pipeline)
    with_roles = {stated["content"] for stated in config.roles.values() if stated}
    for stated in (*config.numbered().values(), *special_tokens(config.roles, config.extra)):
        entry = new_entry(stated)
        entry["special"] |= entry["content"] in with_roles
        entries.setdefault(entry["content"], entry)
    if new := [entry for entry in numbered(pipeline, entries) if entry["content"] not in own]:
        return pipeline.replace(added_tokens=[*(pipeline.document.get("added_tokens") or ()), *new])
    return pipeline


def beside_vocabulary(pipeline: Pipeline, config: FolderConfig) -> Pipeline:
    """Without a tokenizer.json, the settings are the best word on each token's flags and id."""
    listed = config.numbered(every_file=True)
    stated_by_content: dict[str, Stated] = {}
    for stated in (*listed.values(), *special_tokens(config.roles, config.extra)):
        stated_by_content[stated["content"]] = stated_by_content.get(stated["content"], {}) | stated
    stated_by_content.pop(config.role("word_delimiter"), None)
    if not stated_by_content:
        return pipeline
    pipeline = _with_listed_ids(pipeline, listed)
    entries = entries_of(pipeline)
    for content, stated in stated_by_content.items():
        own = entries.get(content, {})
        # A SentencePiece model never looks for its control pieces, but a chat template needs that.
        if own.get("match", "never") == "never":
            guessed = {flag: True for flag in ("special", "lstrip", "rstrip") if own.get(flag)}
            entries[content] = new_entry(guessed | stated)
    return pipeline.replace(added_tokens=numbered(pipeline, entries))


def _with_listed_ids(pipeline: Pipeline, listed: Mapping[int, Stated]) -> Pipeline:
    """Added tokens are numbered on from the vocabulary's size. Any other id must stand in it."""
    model = pipeline.model
    outside = {token.content: token.id for token in pipeline.added_tokens}
    outside |= {stated["content"]: token_id for token_id, stated in listed.items()}
    outside = {token: token_id for token, token_id in outside.items() if token not in model.vocab}
    in_order = list(outside.values()) == list(range(model.size, model.size + len(outside)))
    if in_order or not isinstance(model.spec.data["vocab"], dict):
        return pipeline
    return pipeline.replace(model=model.spec.data | {"vocab": model.vocab | outside})


def with_ends(pipeline: Pipeline, config: FolderConfig, roles: Mapping[str, str]) -> Pipeline:
    """Follow add_bos_token and add_eos_token, unless the tokenizer's family has its own ends."""
    if config.switches.keys().isdisjoint({"add_bos_token", "add_eos_token"}) or "cls" in roles:
        return pipeline
    ids = pipeline.model.vocab | {token.content: token.id for token in pipeline.added_tokens}
    before, after = (
        [roles[role]] if config.switches.get(f"add_{role}_token") and roles.get(role) in ids else []
        for role in ("bos", "eos")
    )
    if any(processor.name == "RobertaProcessing" for processor in pipeline.post_processors):
        return pipeline
    template = parts.template(before, after, ids) if before or after else None
    return pipeline.replace(post_processor=template)
