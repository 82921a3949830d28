"""A vocab.json with its merges.txt, as GPT-2, RoBERTa and CLIP have them."""

from viz.core.errors import TokenizerError, quote
from viz.core.spec import Document
from viz.core.special_names import looks_special
from viz.loading import byte_splits, families, parts, wrong_files, wrong_json
from viz.loading.content import Content
from viz.loading.files import HalfMissing, lines_of
from viz.loading.folder.classes import class_name
from viz.loading.folder.config import FolderConfig
from viz.loading.formats.gguf_splits import GPT2
from viz.loading.loaded import Record
from viz.loading.model_settings import ModelSettings

_ROBERTA_CLASSES = ("Roberta", "Bart", "Longformer", "LED")
_ROBERTA_FILLER = "madeupword0000"  # pads the vocabulary of RoBERTa and its descendants
CHARACTER_SPLITS = {
    **parts.WORD_SPLITS,
    "metaspace": "before each space, which is written ▁",
    "gpt2": "by GPT-2's pattern, so that a word keeps the space before it",
    "none": "not at all",
}
Merges = list[list[str]]


def recognises(content: Content) -> bool:
    return "merges" in content.companions


def convert(content: Content, record: Record) -> Document:
    wrong_json.refuse_unread_json(content.json, content.name)
    vocab = parts.checked_ids(content.json)
    merges_file = content.companions["merges"]
    with merges_file.named_in_errors():
        merges, prefix = _read_merges(wrong_files.text_of(merges_file), vocab)
    config = FolderConfig.required(content.companions)
    made = {left + right.removeprefix(prefix) for left, right in merges}
    special = _guess_special(vocab, made, record)
    added = parts.special_entries(special, vocab)
    suffix = "</w>" if any(token.endswith("</w>") for token in made) else ""

    if "Ġ" not in vocab:
        unknown = config.role("unk") or next((t for t in special if "unk" in t.lower()), None)
        model = parts.bpe(
            vocab,
            merges,
            unk_token=unknown,
            continuing_subword_prefix=prefix or None,
            end_of_word_suffix=suffix or None,
        )
        stages = _assume_character_stages(vocab, prefix, suffix, record)
        return parts.document(model, added_tokens=added, **stages)
    if prefix:
        raise TokenizerError(
            "these files spell bytes and also mark pieces with ##, and do not say how; "
            "bring the model's tokenizer.json instead"
        )
    if suffix:
        return _clip(vocab, merges, config, record) | {"added_tokens": added}
    guess = "qwen" if class_name(config).startswith("Qwen") else "gpt2"
    split = record.assume("split", parts.SPLIT_QUESTION, byte_splits.BYTE_SPLITS, guess)
    return parts.document(
        parts.bpe(vocab, merges),
        added_tokens=added,
        normalizer={"type": "NFC"} if guess == "qwen" else None,
        post_processor=_roberta_ends(vocab, added, config, record),
        **byte_splits.byte_level(split, config.switches.get("add_prefix_space", False)),
    )


def _read_merges(text: str, vocab: dict[str, int]) -> tuple[Merges, str]:
    """The merges, and the prefix that their right parts carry."""
    lines = [
        (number, line.strip(" \t").split(" "))
        for number, line in enumerate(lines_of(text), 1)
        if line.strip(" \t") and not line.startswith("#version")
    ]
    prefix = "##" if lines and all(pair[-1].startswith("##") for _, pair in lines) else ""
    for number, pair in lines:
        if len(pair) != 2:
            found = quote(" ".join(pair))
            raise HalfMissing(f"line {number}: expected two tokens and a space, found {found}")
        for token in (*pair, pair[0] + pair[1].removeprefix(prefix)):
            if token not in vocab:
                raise HalfMissing(  # the vocabulary still waits for its own merges
                    f"line {number}: the merge {quote(' '.join(pair))} needs {quote(token)}, "
                    "which is not in the vocabulary"
                )
    return [pair for _, pair in lines], prefix


def _guess_special(vocab: dict[str, int], made: set[str], record: Record) -> list[str]:
    """Tokens with the names of special ones, that no merge makes."""
    left_out = {"</w>", *(f"<0x{byte:02X}>" for byte in range(256))}
    if _ROBERTA_FILLER in vocab:
        left_out.add("<|endoftext|>")  # inherited from GPT-2, and never used
    special = [t for t in vocab if t not in made and t not in left_out and looks_special(t)]
    if special:
        record.notes.append(f"Taken as special tokens, by their names: {parts.listing(special)}.")
    return special


def _assume_character_stages(
    vocab: dict[str, int], prefix: str, suffix: str, record: Record
) -> Document:
    guess = "metaspace" if "▁" in vocab else "none" if " " in vocab else "words"
    split = record.assume("split", parts.SPLIT_QUESTION, CHARACTER_SPLITS, guess, doubtful=True)
    stages = character_stages(split, prefix, suffix)
    may_be_lower_cased = split in parts.WORD_SPLITS and not parts.has_capitals(vocab)
    if may_be_lower_cased and parts.assume_lower_case(record, guess=False):
        stages["normalizer"] = {"type": "Lowercase"}
    return stages


def character_stages(split: str, prefix: str, suffix: str) -> Document:
    """The pre-tokenizer and the decoder of a BPE that starts from characters."""
    if split == "none":
        return {"decoder": {"type": "Fuse"}}
    if split == "gpt2":
        return {"pre_tokenizer": families.split(GPT2, "Isolated"), "decoder": {"type": "Fuse"}}
    if split == "metaspace":
        stage = {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "always", "split": True}
        return {"pre_tokenizer": stage, "decoder": stage}
    stages: Document = {"pre_tokenizer": parts.word_splitter(split)}
    if suffix:
        stages["decoder"] = {"type": "BPEDecoder", "suffix": suffix}
    elif prefix:
        stages["decoder"] = {"type": "WordPiece", "prefix": prefix, "cleanup": False}
    return stages


def _clip(vocab: dict[str, int], merges: Merges, config: FolderConfig, record: Record) -> Document:
    record.notes.append("Read as CLIP's files: lower-cased words in bytes, each ending in </w>.")
    roles = config.roles_among(vocab, families.CLIP_ROLES)
    record.settings = ModelSettings(roles)
    ends = None
    if "bos" in roles and "eos" in roles:
        ends = families.roberta_ends(roles["bos"], roles["eos"], vocab, trim_offsets=False)
    model = parts.bpe(vocab, merges, unk_token=roles.get("unk"), end_of_word_suffix="</w>")
    return parts.document(model, post_processor=ends, **families.clip())


def _roberta_ends(
    vocab: dict[str, int], added: list[Document], config: FolderConfig, record: Record
) -> Document | None:
    """RoBERTa's post-processor, for a vocabulary that opens as those of its family do."""
    if [vocab.get(token) for token in ("<s>", "<pad>", "</s>")] != [0, 1, 2]:
        return None
    options = {"roberta": "<s> and </s>, as in RoBERTa", "none": "nothing"}
    likely = _ROBERTA_FILLER in vocab or class_name(config).startswith(_ROBERTA_CLASSES)
    guess = "roberta" if likely else "none"
    if record.assume("ends", "what is put round a text", options, guess) == "none":
        return None
    record.settings = ModelSettings(config.roles_among(vocab, families.ROBERTA_ROLES))
    for token in added:
        token["lstrip"] |= token["content"] == "<mask>"  # it stands for a word with its space
    prefix_space = config.switches.get("add_prefix_space", False)
    return families.roberta_ends("<s>", "</s>", vocab, add_prefix_space=prefix_space)
