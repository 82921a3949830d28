"""Files that people bring by mistake, or that are not read yet: what each is, and what to bring."""

import re

from viz.core.errors import TokenizerError, quote
from viz.loading import json_text
from viz.loading.file_names import role_of
from viz.loading.files import File, HalfMissing

_BRING = "bring the model's tokenizer.json instead"
_NO_TOKENIZER = (
    "not a tokenizer; bring a model's tokenizer.json, tokenizer.model or .gguf file, "
    "or a vocabulary"
)
_RAW = "download the file itself, with the page's download or raw button"

GGUF = "this is a GGUF model, which is not read yet; bring the original model's tokenizer.json"
MERGES_ALONE = "this is a merges.txt, which is half of a tokenizer; bring it with its vocab.json"
VOCAB_ALONE = (
    "this is the vocab.json of a BPE model, which is half of a tokenizer; "
    "bring it with its merges.txt"
)
INTEGER_MERGES = (
    "this is an integer-merge file, as minbpe-style trainers write, which is not read yet; "
    "bring a tokenizer.json or a .tiktoken file instead"
)
_KERAS = (
    "this is a Keras tokenizer, which is not read yet; "
    "bring its word_index, saved as a JSON object of tokens and ids"
)

_SIGNATURES = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|(?s:RIFF.{4}WEBP)": f"this is a picture, {_NO_TOKENIZER}",
    rb"%PDF-": f"this is a PDF document, {_NO_TOKENIZER}",
    rb"PK\x03\x04|\x1f\x8b": "this is an archive; unpack it and bring the tokenizer.json inside",
    rb"\x80[\x02-\x05]": "this is a Python pickle, which is never opened, as it can run code; "
    "save the vocabulary as JSON",
    rb'(?s).{4}\0{4}\{"': f"this file holds a model's weights; {_BRING}",
}
_STRAY_NAME = re.compile(
    r"^(\.|readme|license|notice)|^(params|modules|trainer_state|\w+_results)\.json$"
    r"|\.index\.json$|_config\.json$"
    r"|\.(safetensors|bin|pt|pth|h5|onnx|msgpack|ot|tflite|py|ipynb|ya?ml|csv|tsv)$"
)
_LFS_POINTER = re.compile(r"\s*version https://git-lfs")
_HTML = re.compile(r"\s*(<\?xml[^>]*>\s*)?<(!doctype\s|!--|(html|head|body|meta)[\s>])", re.I)

# A JSON object that has no vocabulary but has one of these keys.
_SETTINGS = {
    ("miditok_version",): "this file holds MidiTok's settings, and no vocabulary for text",
    (
        "tokenizer_class",
        "added_tokens_decoder",
        "model_max_length",
        "do_lower_case",
        "chat_template",
    ): f"this is a tokenizer_config.json, which holds settings and no vocabulary; {_BRING}",
    ("architectures", "model_type"): f"this is a model's config.json; {_BRING}",
    (
        "bos_token",
        "eos_token",
        "unk_token",
        "pad_token",
    ): f"this is a special_tokens_map.json or tokenizer_config.json, with no vocabulary; {_BRING}",
}


def why_stray(file: File) -> str | None:
    """What a file is, where its name or first bytes show that it is no part of a tokenizer."""
    if _STRAY_NAME.search(file.base_name.lower()) and not role_of(file.name):
        return _by_signature(file) or "it is no part of a tokenizer"
    return _by_signature(file)


def _by_signature(file: File) -> str | None:
    if isinstance(file.data, bytes):
        for signature, explanation in _SIGNATURES.items():
            if re.match(signature, file.data):
                return explanation
    return None


def text_of(file: File) -> str:
    """The file's text, unless it plainly holds no tokenizer."""
    if explanation := _by_signature(file):
        raise TokenizerError(explanation)
    text = file.text()
    if not text or text.isspace():
        raise TokenizerError("the file is empty")
    if _LFS_POINTER.match(text):
        raise TokenizerError(f"this is a Git LFS pointer; run git lfs pull, or {_RAW}")
    if _HTML.match(text):
        raise TokenizerError(f"this is a saved HTML page; {_RAW}")
    return text


def refuse_unread_text(text: str, name: str) -> None:
    """Raise for text that is in none of the text formats, and is not JSON either."""
    if text.startswith("#version") or role_of(name) == "merges":
        raise HalfMissing(MERGES_ALONE)
    if text.startswith("minbpe v"):
        raise TokenizerError(INTEGER_MERGES)
    if not json_text.looks_like_json(text):
        raise TokenizerError(
            "line 1: expected a JSON object or list, a vocab.txt or a .tiktoken file, "
            f"found {quote(text, 30)}"
        )


def refuse_unread_json(value: object, name: str) -> None:
    """Raise for JSON that would otherwise pass for a plain vocabulary, or get a vaguer message."""
    if isinstance(value, str) and "word_index" in value:  # Keras's own JSON, saved as JSON again
        raise TokenizerError(_KERAS)
    if not isinstance(value, dict):
        return
    if value.get("class_name") == "Tokenizer":
        raise TokenizerError(_KERAS)
    if (merges := value.get("merges")) and isinstance(merges, list | dict):
        first = next(iter(merges))
        if re.fullmatch(r"[\d\s,()\[\]]+", str(first)):
            raise TokenizerError(INTEGER_MERGES)
        raise TokenizerError(
            "merges: a list of merges outside a model is not read yet; "
            "bring a tokenizer.json, or a vocab.json with its merges.txt"
        )
    if role_of(name) == "added_tokens.json":
        raise TokenizerError(f"this file lists only the added tokens; {_BRING}")


def refuse_settings(value: dict[str, object]) -> None:
    """Raise for a file of settings. A flat vocabulary may hold the same words as tokens."""
    if len(value) > 1 and set(map(type, value.values())) == {int}:
        return
    for keys, explanation in _SETTINGS.items():
        if any(key in value for key in keys):
            raise TokenizerError(explanation)
