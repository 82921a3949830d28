"""What a file's name says about its part in a tokenizer."""

import re
from collections.abc import Collection
from fnmatch import fnmatchcase

SETTINGS_FILES = (
    "tokenizer_config.json",
    "special_tokens_map.json",
    "added_tokens.json",
    "chat_template.jinja",
    "chat_template.json",
    "generation_config.json",
    "config.json",  # last, as other names here end in it
)
TEMPLATES_FOLDER = "additional_chat_templates"
OTHER_FORM = "other form"  # the role of a tekken.json or tokenizer.model beside tokenizer.json

# What a folder's tokenizer may be called, best first.
_MAIN_NAMES = (
    "tokenizer.json",
    "tekken*.json",
    "*vocab.json",
    "encoder.json",
    "*vocab.txt",
    "*.tiktoken",
    "*token*.model",
    "*token*.model.v*",
    "*piece*.model",
    "spm*.model",
    "*.spm",
    "*.gguf",
)
_COPY = r"(?: ?\(\d+\)| copy(?: \d+)?)?"  # as a browser or a file manager names a second file
_MERGES = re.compile(r"merges.*\.txt$|\.bpe$")
_VOCABULARY = re.compile(r"vocab.*\.(json|txt)$|^encoder.*\.json$")
_WEIGHTS = re.compile(r"\.(safetensors|bin|pt|pth|ckpt|h5|onnx|msgpack|ot|tflite|npz)$")
_NO_VOCABULARY = re.compile(r"(mmproj|imatrix).*\.gguf$")  # a vision encoder, or statistics
_OTHER_CONFIG = re.compile(r"(processor|adapter|quantize|quant|bert|vocoder|ds)_config")
_USUAL_WORDS = re.compile(
    r"special_tokens_map|added_tokens|chat_template|generation|config|tokenizer|vocabulary"
    r"|vocab|merges|encoder|tekken|sentencepiece|spiece|\bbpe\b|^source$|^target$"
)


def role_of(path: str) -> str | None:
    """What a file adds to a tokenizer, or None for one that should stand alone."""
    *folders, name = path.split("/")
    if folders[-1:] == [TEMPLATES_FOLDER] and name.endswith(".jinja"):
        return f"{TEMPLATES_FOLDER}/{name}"
    name = name.lower()
    if _MERGES.search(name):
        return "merges"
    if name.endswith(".jinja"):
        return "chat_template.jinja"
    if _OTHER_CONFIG.search(name):
        return None
    for usual in SETTINGS_FILES:
        stem, extension = usual.split(".")
        ending = _COPY if stem == "config" else ".*"
        if re.search(rf"{stem}{ending}\.{extension}$", name):
            return usual
    return None


def is_weights(name: str) -> bool:
    return bool(_WEIGHTS.search(name.lower()))


def is_vocabulary(name: str) -> bool:
    return bool(_VOCABULARY.search(name.lower()))


def preference(name: str) -> int | None:
    """Where a name stands among those of main files, from 0 for the best. None for any other."""
    name = re.sub(rf"{_COPY}(?=\.\w+$)", "", name.lower())
    if _NO_VOCABULARY.search(name):
        return None
    return next((i for i, pattern in enumerate(_MAIN_NAMES) if fnmatchcase(name, pattern)), None)


def label_of(name: str) -> str:
    """What sets a name apart from the usual one: "big" in big-vocab.json and merges_big.txt."""
    stem = re.sub(r"(\.model)?\.\w+$", "", name.lower())
    return "-".join(re.findall(r"[^\W_]+", _USUAL_WORDS.sub(" ", stem)))


def is_other_form(name: str, main: str) -> bool:
    """Whether a file holds all of the tokenizer that a tokenizer.json beside it was made from."""
    is_whole = preference(name) and not is_vocabulary(name) and not name.endswith(".tiktoken")
    return bool(is_whole) and preference(main) == 0


def choose(names: Collection[str], wanted: str = "", other_form: bool = True) -> list[str]:
    """From a folder's listing: the main file, which may be `wanted`, and then its companions.

    With `other_form`, those include the best other form of the tokenizer, for Check-up to compare.
    """
    ranked = [(rank, name) for name in names if (rank := preference(name)) is not None]
    main = wanted or min(ranked, default=(0, ""))[1]
    if role_of(main) == "merges":
        main = _partner(main, names) or main
    if not main:
        return []
    if wanted and not is_vocabulary(main):
        return [main]
    merges = _partner(main, names) if is_vocabulary(main) else None
    settings = [name for name in SETTINGS_FILES if name in names]
    templates = [name for name in sorted(names) if (role_of(name) or "").count("/")]
    forms = [name for _, name in sorted(ranked) if other_form and is_other_form(name, main)]
    return [main, *([merges] if merges else []), *settings, *templates, *forms[:1]]


def _partner(name: str, names: Collection[str]) -> str | None:
    """The merges.txt that goes with a vocab.json, or the reverse."""
    for other in sorted(names):
        vocabulary, merges = (other, name) if role_of(name) == "merges" else (name, other)
        is_pair = is_vocabulary(vocabulary) and role_of(merges) == "merges"
        if is_pair and vocabulary.endswith(".json") and label_of(other) == label_of(name):
            return other
    return None
