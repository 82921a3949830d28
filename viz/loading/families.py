"""The stages and roles of families of tokenizers whose files hold only a vocabulary."""

from collections.abc import Mapping

from viz.core.spec import Document

BERT_ROLES = {role: f"[{role.upper()}]" for role in ("unk", "sep", "pad", "cls", "mask")}
CLIP_ROLES = {"bos": "<|startoftext|>"} | dict.fromkeys(("eos", "unk", "pad"), "<|endoftext|>")
CTC_ROLES = {"bos": "<s>", "eos": "</s>", "unk": "<unk>", "pad": "<pad>", "word_delimiter": "|"}
ESM_ROLES = {role: f"<{role}>" for role in ("eos", "unk", "pad", "cls", "mask")}
ROBERTA_ROLES = {
    **dict.fromkeys(("bos", "cls"), "<s>"),
    **dict.fromkeys(("eos", "sep"), "</s>"),
    **{role: f"<{role}>" for role in ("unk", "pad", "mask")},
}

_CLIP_WORDS = (
    r"<\|startoftext\|>|<\|endoftext\|>|'s|'t|'re|'ve|'m|'ll|'d|\p{L}+|\p{N}|[^\s\p{L}\p{N}]+"
)
# Python's whitespace, which has four more control characters than Unicode's.
SPACE = r"[\s\x1c-\x1f]"


def replace(old: str, new: str, kind: str = "String") -> Document:
    """A normalizer or a decoder. `kind` is "String" or "Regex"."""
    return {"type": "Replace", "pattern": {kind: old}, "content": new}


def split(pattern: str, behavior: str, invert: bool = False) -> Document:
    return {"type": "Split", "pattern": {"Regex": pattern}, "behavior": behavior, "invert": invert}


def trim() -> Document:
    """The decoder that takes whitespace off both ends of a text that has been joined."""
    return replace(rf"\A{SPACE}+|(?<!{SPACE}){SPACE}+\z", "", "Regex")


def bert(switches: Mapping[str, bool]) -> Document:
    return {
        "normalizer": {
            "type": "BertNormalizer",
            "clean_text": True,
            "handle_chinese_chars": switches.get("tokenize_chinese_chars", True),
            "strip_accents": switches.get("strip_accents"),
            "lowercase": switches.get("do_lower_case", True),
        },
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "decoder": {"type": "WordPiece", "prefix": "##", "cleanup": True},
    }


def clip() -> Document:
    """Lower-cased words, spelled in bytes. The spaces are dropped, and </w> marks a word's end."""
    normalizers = [{"type": "NFC"}, replace(r"\s+", " ", "Regex"), {"type": "Lowercase"}]
    in_bytes = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True}
    splitters = [split(_CLIP_WORDS, "Removed", invert=True), in_bytes]
    return {
        "normalizer": {"type": "Sequence", "normalizers": normalizers},
        "pre_tokenizer": {"type": "Sequence", "pretokenizers": splitters},
        "decoder": {"type": "Sequence", "decoders": [in_bytes, replace("</w>", " "), trim()]},
    }


def roberta_ends(start: str, end: str, ids: Mapping[str, int], **settings: bool) -> Document:
    return {
        "type": "RobertaProcessing",
        "sep": [end, ids[end]],
        "cls": [start, ids[start]],
        "trim_offsets": True,
        "add_prefix_space": False,
        **settings,
    }
