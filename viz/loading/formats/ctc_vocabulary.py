"""A speech model's vocab.json, as wav2vec 2.0 has: characters, and `|` between words."""

from viz.core.errors import TokenizerError
from viz.core.spec import Document, is_id
from viz.core.special_names import looks_special
from viz.loading import families, parts
from viz.loading.content import Content
from viz.loading.folder.classes import class_name
from viz.loading.folder.config import TOKENIZER_CONFIG, FolderConfig
from viz.loading.formats import plain_vocabulary
from viz.loading.loaded import Record
from viz.loading.model_settings import ModelSettings

_CLASS = "Wav2Vec2CTCTokenizer"
_DELIMITERS = {"space": "a space, as in a speech model's CTC vocabulary", "itself": "itself"}
_BRACKETED_ROLES = {"unk": "[UNK]", "pad": "[PAD]"}  # as most fine-tuned models name them
_CASED_LETTERS_END = 0x2200  # past the Latin, Greek, Cyrillic, Armenian and Georgian letters


def recognises(content: Content) -> bool:
    value = content.json
    if not isinstance(value, dict):
        return False
    if class_name(FolderConfig(content.companions)) == _CLASS:
        return True
    has_blank = "<pad>" in value or "[PAD]" in value
    return (
        has_blank
        and "|" in value
        and " " not in value
        and all(is_id(at) and (len(t) == 1 or looks_special(t)) for t, at in value.items())
    )


def convert(content: Content, record: Record) -> Document:
    config = FolderConfig.required(content.companions)
    vocab = _vocabulary(content.json, config, record)
    stated = class_name(config) == _CLASS
    meaning = "itself" if record.is_chosen("split") else "space"  # only a plain one has a split
    if not stated:
        meaning = record.assume("delimiter", "what | means", _DELIMITERS, meaning)
    if meaning == "itself":
        return plain_vocabulary.build(vocab, record)
    record.notes.append(
        "Read as a speech model's CTC vocabulary. Its decoder is meant for the model's output, "
        "so it makes one letter of two that are the same."
    )
    usual = families.CTC_ROLES | {r: t for r, t in _BRACKETED_ROLES.items() if t in vocab}
    roles = config.roles_among(vocab, usual)
    record.settings = ModelSettings(roles)
    delimiter = config.role("word_delimiter", "|")

    added = [
        parts.added_token(token, token_id, token in roles.values())
        | {"lstrip": True, "rstrip": True, "normalized": False}
        for token, token_id in vocab.items()
        if len(token) > 1
    ]
    if stated and not config.numbered():  # Transformers gives the missing ones the next ids
        missing = [usual[role] for role in ("bos", "eos") if role not in roles | config.roles]
        added += [parts.added_token(token, at) for at, token in enumerate(missing, len(vocab))]
    to_capitals, to_small = (
        _case_changes(vocab) if config.switches.get("do_lower_case") else ([], [])
    )
    blank = {"pad_token": roles.get("pad", "<pad>"), "word_delimiter_token": delimiter}
    decoders = [
        {"type": "CTC", **blank, "cleanup": False},
        families.replace(delimiter, " "),
        {"type": "Fuse"},
        families.trim(),
        *to_small,
    ]
    return parts.document(
        parts.bpe(vocab, [], unk_token=roles.get("unk")),
        added_tokens=added,
        normalizer={
            "type": "Sequence",
            "normalizers": [*to_capitals, families.replace(" ", delimiter)],
        },
        decoder={"type": "Sequence", "decoders": decoders},
    )


def _vocabulary(value: Document, config: FolderConfig, record: Record) -> dict[str, int]:
    """A multilingual model's file holds a vocabulary for each language."""
    if not value:
        raise TokenizerError("the vocabulary is empty")
    if not all(isinstance(entry, dict) for entry in value.values()):
        return parts.checked_ids(value)
    stated = config.text(TOKENIZER_CONFIG, "target_lang")
    guess = stated if stated in value else next(iter(value))
    language = record.assume("language", "which language to use", {k: k for k in value}, guess)
    return parts.checked_ids(value[language], language)


def _case_changes(vocab: dict[str, int]) -> tuple[list[Document], list[Document]]:
    """Despite its name, do_lower_case turns the text into capitals; decoding turns them back.

    The file format has no stage for either, so each letter that matters gets a replacement.
    """
    to_capitals = [
        families.replace(letter, letter.upper())
        for letter in map(chr, range(_CASED_LETTERS_END))
        if letter != letter.upper() and any(c in vocab for c in letter + letter.upper())
    ]
    capitals = [token for token in vocab if len(token) == 1 and token != token.lower()]
    return to_capitals, [families.replace(letter, letter.lower()) for letter in capitals]
