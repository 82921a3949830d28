"""The rules speak of tokenizer.json. This puts a finding into the terms of the file at hand."""

import re
from dataclasses import replace

from viz.analysis.checkup.diagnosis import Diagnosis

# For each format, what its files call the places of a tokenizer.json. "" stands for all others.
_PLACES = {
    "gguf": {
        "model.merges": "tokenizer.ggml.merges",
        "model.unk_token": "tokenizer.ggml.unknown_token_id",
        "model.unk_id": "tokenizer.ggml.unknown_token_id",
        "model.vocab": "tokenizer.ggml.tokens",
        "added_tokens": "tokenizer.ggml.token_type",
        "pre_tokenizer": "tokenizer.ggml.pre",
        "post_processor": "tokenizer.ggml.add_bos_token",
        "pad_token": "tokenizer.ggml.padding_token_id",
        "": "tokenizer.ggml.model",
    },
    "sentencepiece_model": {
        "model.byte_fallback": "trainer_spec.byte_fallback",
        "normalizer": "normalizer_spec",
        "pre_tokenizer": "normalizer_spec",
        "decoder": "denormalizer_spec",
        "pad_token": "trainer_spec.pad_piece",
        "": "pieces",
    },
    "tekken": {"added_tokens": "special_tokens", "pre_tokenizer": "config.pattern", "": "vocab"},
    "rank_file": {
        "added_tokens": "the special tokens",
        "pre_tokenizer": "the split",
        "normalizer": "the maker's code",
        "": "the ranks",
    },
}
_PLACES_OF_A_VOCABULARY = {
    "model.merges": "the merges",
    "model.vocab": "the vocabulary",
    "added_tokens": "the special tokens",
    "pre_tokenizer": "the split",
    "": "what was assumed",
}
_JSON_PLACE = re.compile(
    r"(model\.\w+|model|added_tokens|normalizer|pre_tokenizer|post_processor|decoder|pad_token)"
    r"(?:$|\[|\.(?!json))"
)
_JSON_TERMS = re.compile(
    r"added_tokens(?![_.]\w)|model\.vocab|byte_fallback|ignore_merges|[lr]strip|single_word"
    r"|Set (special|normalized)|Register|the decoder|Raise the limit|pre-tokenizer cut"
)
_NO_SUCH_SETTING = "This format has no setting for it. In a tokenizer.json made from it: "

_TO_CONTROL = "Set the token_type of each to 3 (CONTROL). No id changes."
_TO_NORMAL = "Set the token_type of each to 1 (NORMAL). No id changes."
_PIECE_TO_NORMAL = "Set the type of each piece to NORMAL. No id changes."
_PIECE_TO_CONTROL = "Set the type of each piece to CONTROL. No id changes."
_FIXES = {
    "gguf": {
        "unregistered_special": "Set the token_type of each to 3 (CONTROL), or to 4 (USER_DEFINED) "
        "if decoding should keep it. No id changes.",
        "template_not_special": _TO_CONTROL,
        "role_not_special": _TO_CONTROL,
        "ordinary_special": "Set the token_type of each to 4 (USER_DEFINED), which decoding keeps. "
        "No id changes.",
        "special_pieces": "Set the token_type of each to 1 (NORMAL), or to 6 (BYTE) for one such "
        "as <0x0A>. No id changes.",
        "cutting_added_tokens": _TO_NORMAL,
        "garbled_added_tokens": _TO_NORMAL,
        "unmerged_tokens": "Add the missing merges, or set the token_type of each to 4 "
        "(USER_DEFINED), which is matched whole.",
        "unreachable_merges": "Put the merges back in the order of training, or set the token_type "
        "of each token to 4 (USER_DEFINED), which is matched whole.",
        "swallowed_whitespace": "llama.cpp decides this by the model's general.name, as for Phi-3. "
        "Change that name, unless the model was trained this way.",
        "idle_bytes": "llama.cpp falls back on bytes only where tokenizer.ggml.model is llama or "
        "gemma4. Convert the model again.",
        "padding_is_end": "To fine-tune, set tokenizer.ggml.padding_token_id to a token of its "
        "own, or mask by the attention mask. It does no harm to inference.",
    },
    "sentencepiece_model": {
        "unregistered_special": "Set the type of each piece to USER_DEFINED, which is matched "
        "whole. No id changes.",
        "template_not_special": _PIECE_TO_CONTROL,
        "role_not_special": _PIECE_TO_CONTROL,
        "ordinary_special": "Set the type of each piece to USER_DEFINED, which decoding keeps. "
        "No id changes.",
        "special_pieces": _PIECE_TO_NORMAL,
        "cutting_added_tokens": _PIECE_TO_NORMAL,
        "idle_bytes": "Set trainer_spec.byte_fallback to true, and their type to BYTE.",
    },
}


def in_terms_of(format_name: str, diagnosis: Diagnosis, from_settings: bool) -> Diagnosis:
    """`from_settings` says that a settings file, and not the main one, lists its tokens."""
    match = _JSON_PLACE.match(diagnosis.place)
    if format_name == "tokenizer_json" or not match:
        return diagnosis
    if from_settings and match[1] == "added_tokens":
        fix = diagnosis.fix.replace("added_tokens", "added_tokens_decoder")
        return replace(diagnosis, place="tokenizer_config.json: added_tokens_decoder", fix=fix)
    places = _PLACES.get(format_name, _PLACES_OF_A_VOCABULARY)
    preface = _NO_SUCH_SETTING if _JSON_TERMS.search(diagnosis.fix) else ""
    fix = _FIXES.get(format_name, {}).get(diagnosis.rule, preface + diagnosis.fix)
    return replace(diagnosis, place=places.get(match[1], places[""]), fix=fix)
