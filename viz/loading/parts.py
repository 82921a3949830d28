"""Entries of a tokenizer.json document, for the formats that are converted into one."""

import re
from collections.abc import Iterable, Mapping

from viz.core.errors import TokenizerError, quote
from viz.core.spec import Document, describe, is_id
from viz.loading.loaded import Record

SPLIT_QUESTION = "how text is split"

_ENDINGS = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)"
_LEAD = r"[^\r\n\p{L}\p{N}]?"
_UPPER, _LOWER = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]", r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
_SYMBOLS = r" ?[^\s\p{L}\p{N}]+"
_SPACES = r"\s*[\r\n]+|\s+(?!\S)|\s+"

# In the file format's regex dialect, where tiktoken's `{1,3}+` and `$` mean something else.
_PATTERNS = {
    "cl100k": rf"{_ENDINGS}|{_LEAD}\p{{L}}+|\p{{N}}{{1,3}}|{_SYMBOLS}[\r\n]*|\s++\z|{_SPACES}",
    "o200k": rf"{_LEAD}{_UPPER}*{_LOWER}+{_ENDINGS}?|{_LEAD}{_UPPER}+{_LOWER}*{_ENDINGS}?"
    rf"|\p{{N}}{{1,3}}|{_SYMBOLS}[\r\n/]*|{_SPACES}",
    "llama3": rf"{_ENDINGS}|{_LEAD}\p{{L}}+|\p{{N}}{{1,3}}|{_SYMBOLS}[\r\n]*|{_SPACES}",
    "qwen": rf"{_ENDINGS}|{_LEAD}\p{{L}}+|\p{{N}}|{_SYMBOLS}[\r\n]*|{_SPACES}",
}
BYTE_SPLITS = {
    "gpt2": "GPT-2's pattern (r50k and p50k)",
    "cl100k": "GPT-4's pattern (cl100k)",
    "o200k": "GPT-4o's pattern (o200k)",
    "llama3": "Llama 3's pattern",
    "qwen": "Qwen's pattern",
    "none": "not at all",
}
WORD_SPLITS = {"words": "into words and punctuation", "whitespace": "at whitespace only"}

_SPECIAL = re.compile(r"<\|?/?\w[\w -]*\|?>|\[\w{2,}\]|__[A-Za-z]+__")


def looks_special(token: str) -> bool:
    """Whether a token is named like `<pad>`, `[CLS]` or `<|endoftext|>`."""
    return bool(_SPECIAL.fullmatch(token))


def listing(tokens: Iterable[str], most: int = 6) -> str:
    shown = [quote(token) for token in tokens]
    rest = f" and {len(shown) - most:,} more" if len(shown) > most else ""
    return ", ".join(shown[:most]) + rest


def checked_ids(entries: object, path: str = "") -> dict[str, int]:
    """A JSON object of tokens and ids."""
    if not isinstance(entries, dict):
        found = describe(entries)
        raise TokenizerError(f"{path or 'the file'}: expected tokens with ids, found {found}")
    for token, value in entries.items():
        if not is_id(value):
            raise TokenizerError(f"{path}[{quote(token)}]: expected an id, found {describe(value)}")
    return entries


def ids_by_token(entries: Iterable[tuple[int, str]], record: Record) -> dict[str, int]:
    """Turn a list of tokens round. A repeated token gets its last id, as in a Python dict."""
    vocab: dict[str, int] = {}
    repeated: dict[str, None] = {}
    for token_id, token in entries:
        if token in vocab:
            repeated[token] = None
        vocab[token] = token_id
    if repeated:
        record.notes.append(f"Listed more than once, and given the last id: {listing(repeated)}.")
    return vocab


def has_capitals(tokens: Iterable[str]) -> bool:
    return any(token != token.lower() and not looks_special(token) for token in tokens)


def assume_lower_case(record: Record, guess: bool) -> bool:
    options = {"keep": "capitals are kept", "lower": "text is lower-cased"}
    question = "what happens to capitals"
    return record.assume("case", question, options, "lower" if guess else "keep") == "lower"


def added_token(content: str, token_id: int, special: bool = True) -> Document:
    flags = dict.fromkeys(("single_word", "lstrip", "rstrip"), False)
    return {
        "id": token_id,
        "content": content,
        **flags,
        "normalized": not special,
        "special": special,
    }


def special_entries(tokens: Iterable[str], vocab: Mapping[str, int]) -> list[Document]:
    """`added_tokens` for special tokens that are in the vocabulary."""
    return [
        added_token(token, vocab[token]) for token in sorted(set(tokens), key=vocab.__getitem__)
    ]


def template(
    before: list[str], after: list[str], ids: Mapping[str, int], before_second: bool = True
) -> Document:
    """The post-processor that puts these tokens round a text, and round the second of a pair."""

    def wrapped(sequence: str, type_id: int, opening: list[str]) -> list[Document]:
        return [
            *({"SpecialToken": {"id": token, "type_id": type_id}} for token in opening),
            {"Sequence": {"id": sequence, "type_id": type_id}},
            *({"SpecialToken": {"id": token, "type_id": type_id}} for token in after),
        ]

    return {
        "type": "TemplateProcessing",
        "single": wrapped("A", 0, before),
        "pair": wrapped("A", 0, before) + wrapped("B", 1, before if before_second else []),
        "special_tokens": {
            token: {"id": token, "ids": [ids[token]], "tokens": [token]} for token in before + after
        },
    }


def bpe(vocab: Mapping[str, int], merges: list[list[str]], **settings: object) -> Document:
    return {"type": "BPE", **settings, "vocab": vocab, "merges": merges}


def word_splitter(split: str) -> Document:
    return {"type": "Whitespace" if split == "words" else "WhitespaceSplit"}


def byte_level(split: str, prefix_space: bool = False) -> Document:
    """The pre-tokenizer and the decoder of a byte-level BPE."""
    stage = {
        "type": "ByteLevel",
        "add_prefix_space": prefix_space,
        "trim_offsets": True,
        "use_regex": split == "gpt2",
    }
    if split not in _PATTERNS:
        return {"pre_tokenizer": stage, "decoder": stage}
    pattern = {"Regex": _PATTERNS[split]}
    splitter = {"type": "Split", "pattern": pattern, "behavior": "Isolated", "invert": False}
    return {
        "pre_tokenizer": {"type": "Sequence", "pretokenizers": [splitter, stage]},
        "decoder": stage,
    }


def document(model: Document, **stages: object) -> Document:
    """A whole document, with its keys in the library's order."""
    absent = dict.fromkeys(("normalizer", "pre_tokenizer", "post_processor", "decoder"))
    head: Document = {"version": "1.0", "truncation": None, "padding": None, "added_tokens": []}
    return {**head, **absent, **stages, "model": model}
