"""JSON that holds no tokenizer, or one that is not read: what each is, and what to bring."""

import re

from viz.core.errors import TokenizerError, quote
from viz.loading.file_names import role_of
from viz.loading.wrong_files import BRING, NO_TOKENIZER

_KERAS = (
    "this is a Keras tokenizer, which is not read yet; "
    "bring its word_index, saved as a JSON object of tokens and ids"
)

# A JSON object that has no vocabulary but has one of these keys.
_SETTINGS = {
    ("miditok_version",): "this file holds MidiTok's settings, and no vocabulary for text",
    (
        "tokenizer_class",
        "added_tokens_decoder",
        "model_max_length",
        "do_lower_case",
        "chat_template",
    ): f"this is a tokenizer_config.json, which holds settings and no vocabulary; {BRING}",
    ("architectures", "model_type"): f"this is a model's config.json; {BRING}",
    ("peft_type", "lora_alpha"): "this is an adapter's config; bring its base model's tokenizer",
    (
        "bos_token",
        "eos_token",
        "unk_token",
        "pad_token",
    ): f"this is a special_tokens_map.json or tokenizer_config.json, with no vocabulary; {BRING}",
}
_MOST_SETTINGS = 500
# The names of a model's sizes, and of its options for generating.
_MODEL_SETTING = re.compile(
    r"(n|num|d|max|top)_\w+|\w+_(size|dim|token_id|version)|dim|temperature|do_sample"
)


def refuse_unread_json(value: object, name: str) -> None:
    """Raise for JSON that would otherwise pass for a plain vocabulary, or get a vaguer message."""
    if isinstance(value, str) and "word_index" in value:  # Keras's own JSON, saved as JSON again
        raise TokenizerError(_KERAS)
    messages = value.get("messages") if isinstance(value, dict) else value
    match messages:
        case [{"role": _}, *_]:
            raise TokenizerError("this is a conversation, not a tokenizer; it goes on Chat")
    if not isinstance(value, dict):
        return
    if value.get("class_name") == "Tokenizer":
        raise TokenizerError(_KERAS)
    if role_of(name) == "added_tokens.json":
        raise TokenizerError(f"this file lists only the added tokens; {BRING}")


def refuse_settings(value: dict[str, object]) -> None:
    """Raise for a file of settings. A flat vocabulary may hold the same words as tokens."""
    ids = [item for item in value.values() if type(item) is int]
    counts_up = len(set(ids)) == len(value) and max(ids, default=0) <= 2 * len(value)
    if len(value) > _MOST_SETTINGS:
        return
    named = [key for key in value if _MODEL_SETTING.fullmatch(key)]
    if len(value) > 1 and counts_up and len(named) < len(value):
        return
    for keys, explanation in _SETTINGS.items():
        if any(key in value for key in keys):
            raise TokenizerError(explanation)
    if 4 * len(named) >= len(value) > 0:
        raise TokenizerError(
            f"this file holds a model's settings, such as {quote(named[0])}. It is {NO_TOKENIZER}"
        )
