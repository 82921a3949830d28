"""Mistral's tekken.json: tiktoken's ranks with their pattern, after a block of special tokens."""

from binascii import a2b_base64

from viz.core.byte_alphabet import spell
from viz.core.errors import quote
from viz.core.spec import Document, Spec
from viz.loading.byte_splits import byte_level_from_tiktoken
from viz.loading.content import Content
from viz.loading.loaded import Record
from viz.loading.model_settings import ModelSettings
from viz.loading.ranks import MERGES_NOTE, rank_document

MAX_SPECIAL_TOKENS = 100_000  # the file gives only their number, so its size does not bound it

# Files up to version 7 list no special tokens, and mistral-common supplies these.
_EARLY_VERSIONS = ("v1", "v2", "v3", "v7")
_EARLY_SPECIAL = """
    <unk> <s> </s> [INST] [/INST] [AVAILABLE_TOOLS] [/AVAILABLE_TOOLS] [TOOL_RESULTS]
    [/TOOL_RESULTS] [TOOL_CALLS] [IMG] <pad> [IMG_BREAK] [IMG_END] [PREFIX] [MIDDLE] [SUFFIX]
    [SYSTEM_PROMPT] [/SYSTEM_PROMPT] [TOOL_CONTENT]
"""
_ROLES = {"bos": "<s>", "eos": "</s>", "unk": "<unk>", "pad": "<pad>"}
_IN_TEXT = {
    "text": "it is plain text, as in mistral-common, except in a chat",
    "token": "it is that token, as in the model's tokenizer.json",
}


def recognises(content: Content) -> bool:
    value = content.json
    config = value.get("config") if isinstance(value, dict) else None
    return isinstance(config, dict) and "pattern" in config and "vocab" in value


def convert(content: Content, record: Record) -> Document:
    spec = Spec(content.json)
    config = spec.child("config")
    special = _special_tokens(spec, config)
    size = config.count("default_vocab_size", least=len(special) + 1)
    ranks = _ranks(spec, size - len(special), first_id=len(special))
    if both := next((token for token in special if token in ranks), None):
        raise spec.refuse(f"{quote(both)} is also an ordinary token", "special_tokens")
    stages = byte_level_from_tiktoken(config.get("pattern", str))
    document = rank_document(ranks, special, stages)
    question = "what becomes of a special token, such as [INST], that is typed in a text"
    as_text = record.assume("control", question, _IN_TEXT, "text") == "text"
    if as_text:
        for token in document["added_tokens"]:
            token["match"] = "never"
    record.notes.append(MERGES_NOTE)
    roles = {role: token for role, token in _ROLES.items() if token in special}
    record.settings = ModelSettings(roles, control_as_text=as_text)
    return document


def _special_tokens(spec: Spec, config: Spec) -> dict[str, int]:
    count = config.count("default_num_special_tokens")
    if count > MAX_SPECIAL_TOKENS:
        problem = f"{quote(count)} is past the limit of {MAX_SPECIAL_TOKENS:,}"
        raise config.refuse(problem, "default_num_special_tokens")
    if spec.data.get("special_tokens") is None and config.get("version", str) in _EARLY_VERSIONS:
        names = _EARLY_SPECIAL.split()
    else:
        names = [entry.get("token_str", str) for entry in spec.children("special_tokens")]
    names += [f"<SPECIAL_{token_id}>" for token_id in range(len(names), count)]
    special = {name: token_id for token_id, name in enumerate(names)}
    if not len(special) == len(names) == count:
        raise spec.refuse(f"expected at most {count:,} tokens, all different", "special_tokens")
    return special


def _ranks(spec: Spec, count: int, first_id: int) -> dict[str, int]:
    """The file may list more tokens than its model uses."""
    entries = spec.get("vocab", list)
    if len(entries) < count:
        raise spec.refuse(f"has {len(entries):,} tokens; the config needs {quote(count)}", "vocab")
    ranks: dict[str, int] = {}
    for rank, entry in enumerate(entries[:count]):
        try:
            token = spell(a2b_base64(entry["token_bytes"], strict_mode=True))
            is_sound = entry["rank"] == rank and token and token not in ranks
        except (KeyError, TypeError, ValueError):
            is_sound = False
        if not is_sound:
            problem = f"expected the rank {rank} and the token_bytes of a new token, in base64"
            raise spec.refuse(problem, f"vocab[{rank}]")
        ranks[token] = first_id + rank
    return ranks
