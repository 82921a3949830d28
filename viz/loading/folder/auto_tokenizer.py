"""What Transformers' AutoTokenizer changes when it loads a folder."""

from collections.abc import Iterator
from typing import NamedTuple

from viz.core.pipeline import Pipeline
from viz.core.spec import Document
from viz.loading import families
from viz.loading.folder import tokens
from viz.loading.folder.classes import TokenizerClass
from viz.loading.folder.config import FLAGS, FolderConfig, Stated

_STANDARD_MODELS = ("BPE", "Unigram", "WordLevel", "WordPiece")
_CLEAN_UP = [
    {"type": "Fuse"},
    families.replace(" (?=[.?!,])", "", "Regex"),
    families.replace(" ' ", "'"),
    families.replace(" (?=n't|'m|'s|'ve|'re)", "", "Regex"),
]
# With no decoder, the tokens are joined with spaces.
_JOIN_WITH_SPACES = [
    families.replace(r"\A", " ", "Regex"),
    {"type": "Fuse"},
    {"type": "Strip", "content": " ", "start": 1, "stop": 0},
]


class Change(NamedTuple):
    reason: str  # completes "It ..."
    entries: Document  # for `Pipeline.replace`


def changes(
    pipeline: Pipeline,
    config: FolderConfig,
    tokenizer_class: TokenizerClass,
    own: tokens.Entries | None,
) -> Iterator[Change]:
    """To be made in order. `own` has the added tokens of tokenizer.json, if there is one."""
    document = pipeline.document
    if pipeline.truncation or pipeline.padding:
        reason = "turns the file's truncation and padding off"
        yield Change(reason, {"truncation": None, "padding": None})
    extra = config.extra
    if tokenizer_class.name == "LlamaTokenizer" and pipeline.model.name == "SentencePieceBPE":
        stages = _converted(pipeline, config, tokenizer_class)
        yield Change("turns the SentencePiece model into a list of merges", stages)
        pieces = (
            token for token in pipeline.added_tokens if token.content != pipeline.model.unk_token
        )
        extra = extra or [
            {"content": token.content, "special": token.special, "normalized": False}
            for token in pieces
            if token.content in pipeline.model.vocab
        ]
    elif stages := _class_stages(pipeline, config, tokenizer_class):
        yield Change(f"builds the stages anew, as {tokenizer_class.name} has them", stages)

    if own is None and not stages:
        entries = tokens.entries_of(pipeline)
    else:
        entries = _added_tokens(own or {}, config, tokenizer_class, extra, bool(stages))
    if _flags(entries) != _flags(tokens.entries_of(pipeline)):
        reason = "takes the added tokens and their flags from the settings files and its class"
        yield Change(reason, {"added_tokens": tokens.numbered(pipeline, entries)})
    if config.switches.get("split_special_tokens"):
        listed = never_sought(tokens.numbered(pipeline, entries))
        yield Change("follows split_special_tokens", {"added_tokens": listed})
    if config.switches.get("clean_up_tokenization_spaces") and not pipeline.model.name.endswith(
        "BPE"
    ):
        decoder = cleaning_up((document | stages).get("decoder"))
        yield Change("follows clean_up_tokenization_spaces", {"decoder": decoder})


def never_sought(entries: list[Document]) -> list[Document]:
    """The added tokens, with the special ones no longer looked for in a text."""
    return [entry | {"match": "never"} if entry["special"] else entry for entry in entries]


def cleaning_up(decoder: Document | None) -> Document:
    """The decoder, and after it the removal of spaces before punctuation and English endings."""
    own = [decoder] if decoder else _JOIN_WITH_SPACES
    return {"type": "Sequence", "decoders": [*own, *_CLEAN_UP]}


def can_follow(pipeline: Pipeline, tokenizer_class: TokenizerClass) -> bool:
    """Whether it is known here what the class makes of this tokenizer."""
    if pipeline.model.name == "SentencePieceBPE":
        return tokenizer_class.name == "LlamaTokenizer"
    return pipeline.version == "1.0" and pipeline.model.name in _STANDARD_MODELS


def _converted(
    pipeline: Pipeline, config: FolderConfig, tokenizer_class: TokenizerClass
) -> Document:
    """Any two pieces that spell a third become a merge, ranked by its id and not its score."""
    vocab = pipeline.model.vocab
    merges = [
        [piece[:cut], piece[cut:]]
        for piece in sorted(vocab, key=vocab.__getitem__)
        for cut in range(1, len(piece))
        if piece[:cut] in vocab and piece[cut:] in vocab
    ]
    stages = tokenizer_class.stages(config.switches) if tokenizer_class.stages else {}
    return stages | {"model": tokenizer_class.model | {"vocab": vocab, "merges": merges}}


def _class_stages(
    pipeline: Pipeline, config: FolderConfig, tokenizer_class: TokenizerClass
) -> Document:
    if not tokenizer_class.stages or tokenizer_class.model["type"] != pipeline.model.name:
        return {}
    stages, own = tokenizer_class.stages(config.switches), pipeline.document["model"]
    settings = {key: value for key, value in tokenizer_class.model.items() if key != "type"}
    # A large model takes a while to build, so it is replaced only where a setting differs.
    if any((own.get(key) or None) != (value or None) for key, value in settings.items()):
        stages["model"] = own | settings
    return stages


def _added_tokens(
    own: tokens.Entries,
    config: FolderConfig,
    tokenizer_class: TokenizerClass,
    extra: list[Stated],
    rebuilt: bool,
) -> tokens.Entries:
    """`own` has those of tokenizer.json. A class that rebuilds the stages starts with none."""
    listed = {at: tokens.new_entry(stated) for at, stated in config.numbered().items()}
    if config.reads_older_files:
        listed |= {entry["id"]: entry for entry in own.values()}
    entries = {} if rebuilt else dict(own)
    for _, entry in sorted(listed.items()):
        earlier = entries.get(entry["content"], entry)
        entries[entry["content"]] = entry | {"special": entry["special"] or earlier["special"]}

    roles = {
        role: {"content": token} for role, token in tokenizer_class.roles.items()
    } | config.roles
    for stated in tokens.special_tokens(roles, extra):
        entries.setdefault(stated["content"], tokens.new_entry(stated))
    for stated in tokens.special_tokens(roles, []):
        entries[stated["content"]] = entries[stated["content"]] | {"special": True}
    return entries


def _flags(entries: tokens.Entries) -> list[tuple[object, ...]]:
    return [(content, *map(entry.get, (*FLAGS, "match"))) for content, entry in entries.items()]
